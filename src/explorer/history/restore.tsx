import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  columnDescription,
  DEPRECATION,
  DESCRIPTION,
  type Field,
  OWNERS,
  writtenOwner,
} from '../edit/fields.js';
import { revert } from '../edit/save.js';
import { useWrite, WriteButton, WriteFailure } from '../edit/use-write.js';
import type { Entity } from '../entity/entity.js';
import { DOMAIN, SYNONYMS } from '../meaning/fields.js';
import { type Change, changedFieldOf, textsOf } from './changes.js';

interface WayBack {
  readonly field: Field;
  readonly label: string;
  /** The text to save as an edit. An empty one drops the edit. */
  readonly text: string;
}

/** A button that brings back an earlier value, if this change has one to offer. */
export function Restore({ entity, change }: { entity: Entity; change: Change }): ReactNode {
  const way = entity.viewerCanEdit && change.entity.urn === entity.urn && wayBack(entity, change);
  return way && <RestoreButton entity={entity} way={way} />;
}

function RestoreButton({ entity, way: { field, label, text } }: { entity: Entity; way: WayBack }): ReactNode {
  const saving = useWrite((_, signal) => revert(entity, field, text, signal));
  return (
    <>
      <WriteButton className="button small" label={`${label}: ${field.label}`} write={saving}>
        <Undo2 aria-hidden /> {label}
      </WriteButton>
      <WriteFailure {...saving} />
    </>
  );
}

function wayBack(entity: Entity, change: Change): WayBack | undefined {
  const field = fieldOf(change);
  const items = textsOf(change.after).map((item) => (field === OWNERS ? writtenOwner(item) : item));
  const text = items.join('\n');
  if (!field || text === '') return undefined;

  // The way back to what a file or a feed still says is to drop the edit. A copy would hide their later changes.
  const {
    origin,
    others: [next],
  } = field.sources(entity);
  if (origin?.kind === 'EDIT' && (next?.origin.kind === 'FILE' || next?.origin.kind === 'FEED')) {
    const isShownEdit = change.isWritten && change.at === origin.at;
    const label = `Go back to what ${next.origin.kind === 'FILE' ? 'the file says' : 'is reported'}`;
    if (isShownEdit || (!change.isWritten && next.text === items.join(', ')))
      return { field, label, text: '' };
  }
  if (text === field.read(entity)) return undefined;
  if (change.isWritten) return { field, label: 'Restore what this edit wrote', text };
  return change.origin.kind === 'FILE' ? { field, label: 'Restore this as an edit', text } : undefined;
}

function fieldOf(change: Change): Field | undefined {
  const { aspect, column } = changedFieldOf(change);
  if (column === undefined)
    return [DESCRIPTION, DEPRECATION, OWNERS, DOMAIN, SYNONYMS].find(({ label }) => label === change.field);
  return aspect === 'description' ? columnDescription(column) : undefined;
}
