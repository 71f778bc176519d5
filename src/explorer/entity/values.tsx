// The cards for an entity's description, owners, tags and deprecation.

import type { ReactNode } from 'react';
import { ownersToldApart } from '../api/names.js';
import { DEPRECATION, DESCRIPTION, type Field, OWNERS, TAGS } from '../edit/fields.js';
import { EditButton, useEditor } from '../edit/use-editor.js';
import { Card } from '../parts/card.js';
import { OwnerLink } from '../parts/links.js';
import { Markdown } from '../parts/markdown.js';
import type { Entity } from './entity.js';
import { Provenance } from './origin.js';
import { TagGroups } from './tag-groups.js';

export function Description({ entity }: { entity: Entity }): ReactNode {
  const editing = useEditor(entity, DESCRIPTION);
  const [winner] = entity.descriptions;
  return (
    <Card title={entity.type === 'term' ? 'Definition' : 'Description'} aside={<EditButton {...editing} />}>
      {editing.editor ?? (
        <>
          {winner && <Markdown text={winner.text} />}
          {!winner && !editing.opener && <p className="muted">No description yet.</p>}
          {!winner && editing.opener && (
            <button type="button" className="placeholder" onClick={editing.opener.onClick}>
              No description yet. Say what this is, and how to use it.
            </button>
          )}
          <Provenance entity={entity} field={DESCRIPTION} />
        </>
      )}
    </Card>
  );
}

interface FieldCardProps {
  readonly entity: Entity;
  readonly field: Field;
  readonly title: string;
  /** Shown if there are no children. */
  readonly none: string;
  readonly children: ReactNode;
}

/** Shows a value with its origin, or its editor while that is open. */
export function FieldCard({ entity, field, title, none, children }: FieldCardProps): ReactNode {
  const editing = useEditor(entity, field);
  return (
    <Card title={title} aside={<EditButton {...editing} />}>
      {editing.editor ?? (
        <>
          {children || <p className="muted">{none}</p>}
          <Provenance entity={entity} field={field} />
        </>
      )}
    </Card>
  );
}

export function Owners({ entity }: { entity: Entity }): ReactNode {
  return (
    <FieldCard entity={entity} field={OWNERS} title="Owners" none="Nobody owns it yet.">
      {entity.owners.length > 0 && (
        <ul className="owners">
          {ownersToldApart(entity.owners).map((owner) => (
            <li key={owner.urn}>
              <OwnerLink owner={owner} />
            </li>
          ))}
        </ul>
      )}
    </FieldCard>
  );
}

export function Tags({ entity }: { entity: Entity }): ReactNode {
  return (
    <FieldCard entity={entity} field={TAGS} title="Tags" none="No tags.">
      {entity.sourcedTags.length + entity.hiddenTags.length > 0 && <TagGroups tagged={entity} of="/search" />}
    </FieldCard>
  );
}

export function Deprecation({ entity }: { entity: Entity }): ReactNode {
  return (
    <FieldCard entity={entity} field={DEPRECATION} title="Deprecation" none="Not deprecated.">
      {entity.deprecation && <Markdown text={entity.deprecation} />}
    </FieldCard>
  );
}
