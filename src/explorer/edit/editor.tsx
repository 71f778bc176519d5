import './editor.css';
import { useMutation } from '@tanstack/react-query';
import type { KeyboardEvent, ReactNode } from 'react';
import { Notice } from '../parts/states.js';
import { type Field, itemsOf } from './fields.js';
import { ListInput } from './list-input.js';
import { Conflict, save } from './save.js';
import { TextInput } from './text-input.js';
import type { Draft } from './use-draft.js';

interface Props {
  readonly urn: string;
  readonly field: Field;
  readonly draft: Draft;
  /** With null when the editing is over. */
  readonly onChange: (draft: Draft | null) => void;
}

export default function Editor({ urn, field, draft, onChange }: Props): ReactNode {
  const isList = field.kind === 'owners' || field.kind === 'tags';
  const text = isList ? itemsOf(draft.text).join('\n') : draft.text;
  const close = (): void => onChange(null);
  const saving = useMutation({
    mutationFn: (before: string) => save(urn, field, text, before),
    onSuccess: close,
  });
  const conflict = saving.error instanceof Conflict ? saving.error : undefined;
  const before = conflict?.theirs ?? draft.before;

  const submit = (): void => {
    if (saving.isPending) return;
    // Saving a file's or a feed's text unchanged would hide whatever they say later.
    if (text === before) close();
    else saving.mutate(before);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || event.defaultPrevented) return;
    const savesOnEnter =
      field.kind === 'text' && !event.shiftKey && event.target instanceof HTMLTextAreaElement;
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey || savesOnEnter)) {
      event.preventDefault();
      submit();
    }
    if (event.key === 'Escape' && (text === draft.before || confirm('Discard what you typed?'))) close();
  };
  const Input = isList ? ListInput : TextInput;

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
        isLocked={saving.isPending}
        onChange={(text) => onChange({ ...draft, text })}
      />
      {saving.error && (
        <Notice tone="danger">
          <strong>Not saved.</strong> {saving.error.message} What you typed is kept.
          {conflict && <blockquote>{conflict.theirs || 'It is now empty.'}</blockquote>}
        </Notice>
      )}
      <div className="row">
        <button type="submit" className="button primary" aria-disabled={saving.isPending}>
          {conflict ? 'Save mine instead' : 'Save'}
        </button>
        <button type="button" className="button" onClick={close}>
          Cancel
        </button>
      </div>
    </form>
  );
}
