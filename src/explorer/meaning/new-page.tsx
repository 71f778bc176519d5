import '../edit/editor.css';
import { type ReactNode, useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { request } from '../api/client.js';
import { useNames } from '../api/names.js';
import { focusAtEnd } from '../edit/text-input.js';
import { CancelButton, useWrite, WriteFailure } from '../edit/use-write.js';
import type { CreateEntityInput } from '../generated/graphql.js';
import { address, glossaryOf, isGlossaryType, pageOf } from '../parts/addresses.js';
import { typeLabel } from '../parts/format.js';
import { EntityLink } from '../parts/links.js';
import { useParams } from '../parts/params.js';
import { MessagePage } from '../parts/states.js';
import { useTitle } from '../parts/use-title.js';
import { CREATE, useMayMake } from './making.js';

const USUAL_TYPES = ['term', 'domain', 'team', 'user', 'metric', 'document', 'dashboard'];

/** Makes an entity that no tool reports. The URL may give its type, its parent, and a name to start from. */
export default function NewPage(): ReactNode {
  const params = useParams();
  const [givenType, givenName, parent] = ['type', 'name', 'parent'].map(
    (param) => params.get(param) ?? undefined,
  );
  const [form, setForm] = useState({ type: givenType ?? '', name: givenName ?? '', description: '' });
  const named = useNames(parent ? [parent] : []);
  const title = `New ${typeLabel(givenType ?? 'entity')}`;
  useTitle(title);
  const making = useWrite(
    (input: CreateEntityInput, signal) => request(CREATE, { input }, signal),
    ({ createEntity }) => navigate(pageOf(createEntity), { replace: true }),
  );
  if (useMayMake() === false)
    return <MessagePage title="You may not make entities">Ask an editor or an admin to make it.</MessagePage>;

  const submit = (): void => making.run({ ...form, parent, description: form.description || undefined });
  const cancel = (): void => {
    const isUntouched = form.name === (givenName ?? '') && form.description === '';
    if (!isUntouched && !confirm('Discard what you typed?')) return;
    const list = isGlossaryType(form.type) ? glossaryOf(form.type) : '/';
    navigate(parent ? address('/entity', { urn: parent }) : list, { replace: true });
  };
  const inputOf = (key: keyof typeof form) => ({
    value: form[key],
    readOnly: making.isPending,
    onChange({ target }: { target: { value: string } }): void {
      // "Try again" would send what was typed before.
      making.dismiss();
      setForm({ ...form, [key]: target.value });
    },
  });
  return (
    <div className="page glossary">
      <header className="page-head">
        <h1>{title}</h1>
        {parent && (
          <div className="row">
            <span className="muted">Below</span> <EntityLink entity={named(parent)} />
          </div>
        )}
      </header>
      <form
        className="card editor new-entity"
        aria-label={title}
        onKeyDown={({ key, ctrlKey, metaKey, nativeEvent, currentTarget }) => {
          if (nativeEvent.isComposing) return;
          if (key === 'Escape') (making.isPending ? making.stopWaiting : cancel)();
          if (key === 'Enter' && (ctrlKey || metaKey)) currentTarget.requestSubmit();
        }}
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        {!givenType && (
          <label>
            Type
            <input
              ref={focusAtEnd}
              required
              list="usual-types"
              placeholder="One word, such as team or metric"
              autoCapitalize="none"
              {...inputOf('type')}
            />
            <datalist id="usual-types">
              {USUAL_TYPES.map((type) => (
                <option key={type} value={type} />
              ))}
            </datalist>
          </label>
        )}
        <label>
          {form.type === 'user' ? 'E-mail address' : 'Name'}
          <input
            ref={givenType ? focusAtEnd : undefined}
            required
            placeholder="It cannot be changed later"
            autoComplete="off"
            {...inputOf('name')}
          />
        </label>
        <label>
          {form.type === 'term' ? 'Definition' : 'Description'}
          <textarea className="markdown" placeholder="Markdown" {...inputOf('description')} />
        </label>
        <p className="hint">You can give it owners and more on its page.</p>
        <WriteFailure {...making} />
        <div className="row">
          <button type="submit" className="button primary" aria-disabled={making.isPending}>
            {making.isPending ? 'Creating…' : 'Create'}
          </button>
          <CancelButton write={making} onCancel={cancel} />
        </div>
      </form>
    </div>
  );
}
