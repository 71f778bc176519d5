import { Pencil } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react';
import type { Entity } from '../entity/entity.js';
// The editor is loaded with the page, since keys that are pressed while a script loads would be lost.
import { Editor } from './editor.js';
import { type Field, isList } from './fields.js';
import { useDraft } from './use-draft.js';

export interface Editing {
  /** The editor to show in place of the value, or null if the value is not being edited. */
  readonly editor: ReactNode;
  /**
   * Props for the button that opens the editor and regains focus after it. Undefined if the viewer cannot
   * edit.
   */
  readonly opener?: ComponentProps<'button'> & { readonly onClick: () => void };
}

export function useEditor(entity: Entity, field: Field): Editing {
  const [draft, setDraft] = useDraft(entity, field);
  const button = useRef<HTMLButtonElement>(null);
  const wasOpen = useRef(false);
  useEffect(() => {
    if (wasOpen.current && !draft && document.activeElement === document.body) button.current?.focus();
    wasOpen.current = draft !== null;
  }, [draft]);

  const start = (): void => {
    const before = field.read(entity);
    // In a list the last line is the item being typed.
    setDraft({ before, text: isList(field) ? `${before}\n` : before });
  };
  return {
    editor: draft && <Editor entity={entity} field={field} draft={draft} onChange={setDraft} />,
    opener: entity.viewerCanEdit
      ? { type: 'button', ref: button, onClick: start, 'aria-label': `Edit ${field.label}` }
      : undefined,
  };
}

export function EditButton({ editor, opener }: Editing): ReactNode {
  return (
    !editor &&
    opener && (
      <button className="button small" {...opener}>
        <Pencil aria-hidden /> Edit
      </button>
    )
  );
}
