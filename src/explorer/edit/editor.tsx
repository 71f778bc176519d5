import './editor.css';
import type { KeyboardEvent, ReactNode } from 'react';
import type { Entity } from '../entity/entity.js';
import { WhomToAsk } from '../entity/whom-to-ask.js';
import { Notice } from '../parts/states.js';
import { useDropped } from './dropped.js';
import { type Field, finished, isList, itemsOf, writtenOwner } from './fields.js';
import { ListInput } from './list-input.js';
import { checkedOwners, LOCKS_OUT, OwnerDoubt } from './owners.js';
import { Conflict, save } from './save.js';
import { TextInput } from './text-input.js';
import type { Draft } from './use-draft.js';
import { CancelButton, Unanswered, useWrite } from './use-write.js';

interface Props {
  readonly entity: Entity;
  readonly field: Field;
  readonly draft: Draft;
  /** Called with the new draft, or with null when editing ends. */
  readonly onChange: (draft: Draft | null) => void;
}

interface Attempt {
  /** The value that this save may replace. */
  readonly before: string;
  /** The viewer has been warned, and wants to save all the same. */
  readonly isSure?: boolean;
}

export function Editor({ entity, field, draft, onChange }: Props): ReactNode {
  const text = finished(field, draft.text);
  const { forget } = useDropped();
  const close = (): void => onChange(null);
  const saving = useWrite(async ({ before, isSure = false }: Attempt, signal) => {
    const wanted =
      field.kind === 'owners' ? await checkedOwners(entity.urn, { text, before }, isSure, signal) : text;
    // Skip unchanged text. Saving a file's or a feed's text as an edit would hide their later changes.
    if (wanted === before) return;
    await save(entity.urn, field, wanted, before, signal);
    forget(field);
  }, close);
  const { error, isPending } = saving;
  const onlyDrops = field.kind !== 'tags' && text.trim() === '' && draft.before !== '';

  const change = (text: string): void => {
    // The buttons of a notice about owners skip the checks, so they must not outlast the text that was checked.
    if (field.kind === 'owners' && error) saving.dismiss();
    onChange({ ...draft, text });
  };
  const submit = (): void => {
    if (entity.viewerCanEdit) saving.run({ before: draft.before });
  };
  const cancel = (): void => {
    if (text === draft.before || confirm('Discard what you typed?')) close();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || event.defaultPrevented) return;
    const savesOnEnter =
      field.kind === 'text' && !event.shiftKey && event.target instanceof HTMLTextAreaElement;
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey || savesOnEnter)) {
      event.preventDefault();
      submit();
    }
    if (event.key === 'Escape') (isPending ? saving.stopWaiting : cancel)();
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
      <Input field={field} text={draft.text} isLocked={isPending} onChange={change} />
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
      {entity.viewerCanEdit && error instanceof OwnerDoubt && (
        <OwnerWarning
          doubt={error}
          text={text}
          onChange={change}
          onSure={() => saving.run({ before: draft.before, isSure: true })}
        />
      )}
      {entity.viewerCanEdit && error && !(error instanceof OwnerDoubt) && (
        <Notice tone="danger">
          {!(error instanceof Unanswered) && <strong>Not saved.</strong>} {error.message} What you typed is
          kept.
          {error instanceof Conflict && (
            <>
              <blockquote>{error.theirs || 'It is now empty.'}</blockquote>
              {/* Not the Save button, so that a repeated key or click cannot overwrite their text. */}
              <button
                type="button"
                className="button small"
                onClick={() => saving.run({ before: error.theirs, isSure: true })}
              >
                Save mine instead
              </button>
            </>
          )}
        </Notice>
      )}
      <div className="row">
        {entity.viewerCanEdit && !(error instanceof OwnerDoubt) && (
          <button type="submit" className="button primary" aria-disabled={isPending}>
            {isPending ? 'Saving…' : 'Save'}
          </button>
        )}
        <CancelButton write={saving} onCancel={cancel} />
      </div>
    </form>
  );
}

interface WarningProps {
  readonly doubt: OwnerDoubt;
  readonly text: string;
  readonly onChange: (text: string) => void;
  readonly onSure: () => void;
}

function focusInput(within: Element | null): void {
  within?.closest('form')?.querySelector('input')?.focus();
}

/** It replaces the Save button, whose focus goes to the input so that a repeated key cannot confirm. */
function OwnerWarning({ doubt, text, onChange, onSure }: WarningProps): ReactNode {
  const replace = (typo: string, urn: string): void =>
    onChange(
      itemsOf(text)
        .map((item) => `${item === typo ? writtenOwner(urn) : item}\n`)
        .join(''),
    );
  return (
    <div className="owner-warning" role="alert" ref={focusInput}>
      <Notice tone="warning">
        {doubt.unknown.map(({ written, nearest }) => (
          <p key={written}>
            No team or user is called <strong>“{written}”</strong>, so saving makes a new one.{' '}
            {nearest && (
              <button
                type="button"
                className="link"
                onClick={({ currentTarget }) => {
                  focusInput(currentTarget);
                  replace(written, nearest.urn);
                }}
              >
                Use {nearest.name} instead
              </button>
            )}
          </p>
        ))}
        {doubt.locksOut && <p>{LOCKS_OUT}</p>}
        <button type="button" className="button small" onClick={onSure}>
          Save anyway
        </button>
      </Notice>
    </div>
  );
}
