import './editor.css';
import { useMutation } from '@tanstack/react-query';
import type { KeyboardEvent, ReactNode } from 'react';
import type { Entity } from '../entity/entity.js';
import { WhomToAsk } from '../entity/whom-to-ask.js';
import { Notice } from '../parts/states.js';
import { useDropped } from './dropped.js';
import { type Field, isList, itemsOf } from './fields.js';
import { ListInput } from './list-input.js';
import { withKnownOwners } from './owners.js';
import { Conflict, save } from './save.js';
import { TextInput } from './text-input.js';
import type { Draft } from './use-draft.js';

interface Props {
  readonly entity: Entity;
  readonly field: Field;
  readonly draft: Draft;
  /** With null when the editing is over. */
  readonly onChange: (draft: Draft | null) => void;
}

export default function Editor({ entity, field, draft, onChange }: Props): ReactNode {
  const text = isList(field) ? itemsOf(draft.text).join('\n') : draft.text;
  const { forget } = useDropped();
  const close = (): void => onChange(null);
  const saving = useMutation({
    async mutationFn(before: string) {
      const wanted = field.kind === 'owners' ? await withKnownOwners(text, before) : text;
      // Saving a file's or a feed's text unchanged would hide whatever they say later.
      if (wanted === before) return;
      await save(entity.urn, field, wanted, before);
      forget(field);
    },
    onSuccess: close,
  });
  const { error, isPending } = saving;
  const onlyDrops = field.kind !== 'tags' && text.trim() === '' && draft.before !== '';

  const submit = (): void => {
    if (!isPending && entity.viewerCanEdit) saving.mutate(draft.before);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || event.defaultPrevented || isPending) return;
    const savesOnEnter =
      field.kind === 'text' && !event.shiftKey && event.target instanceof HTMLTextAreaElement;
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey || savesOnEnter)) {
      event.preventDefault();
      submit();
    }
    if (event.key === 'Escape' && (text === draft.before || confirm('Discard what you typed?'))) close();
  };
  const Input = isList(field) ? ListInput : TextInput;

  return (
    <form
      className="editor"
      aria-label={`Edit ${field.label}`}
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <Input
        field={field}
        text={draft.text}
        isLocked={isPending}
        onChange={(text) => onChange({ ...draft, text })}
      />
      {onlyDrops && (
        <p className="hint" role="status">
          Saving this empty only drops the edit. What a file or a feed says will show.
        </p>
      )}
      {!entity.viewerCanEdit && (
        <Notice tone="warning">
          <WhomToAsk entity={entity} /> What you typed is kept.
        </Notice>
      )}
      {entity.viewerCanEdit && error && (
        <Notice tone="danger">
          <strong>Not saved.</strong> {error.message} What you typed is kept.
          {error instanceof Conflict && (
            <>
              <blockquote>{error.theirs || 'It is now empty.'}</blockquote>
              {/* Apart from Save, so that no repeated key or click overwrites the other's text. */}
              <button type="button" className="button small" onClick={() => saving.mutate(error.theirs)}>
                Save mine instead
              </button>
            </>
          )}
        </Notice>
      )}
      <div className="row">
        {entity.viewerCanEdit && (
          <button type="submit" className="button primary" aria-disabled={isPending}>
            Save
          </button>
        )}
        <button type="button" className="button" disabled={isPending} onClick={close}>
          Cancel
        </button>
      </div>
    </form>
  );
}
