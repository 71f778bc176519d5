// The cards for an entity's description, owners, tags and deprecation.

import type { ReactNode } from 'react';
import { ownersToldApart } from '../api/names.js';
import { DEPRECATION, DESCRIPTION, OWNERS, TAGS } from '../edit/fields.js';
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
    <Card title="Description" aside={<EditButton {...editing} />}>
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

export function Owners({ entity }: { entity: Entity }): ReactNode {
  const editing = useEditor(entity, OWNERS);
  return (
    <Card title="Owners" aside={<EditButton {...editing} />}>
      {editing.editor ?? (
        <>
          {entity.owners.length === 0 && <p className="muted">Nobody owns it yet.</p>}
          <ul className="owners">
            {ownersToldApart(entity.owners).map((owner) => (
              <li key={owner.urn}>
                <OwnerLink owner={owner} />
              </li>
            ))}
          </ul>
          <Provenance entity={entity} field={OWNERS} />
        </>
      )}
    </Card>
  );
}

export function Tags({ entity }: { entity: Entity }): ReactNode {
  const editing = useEditor(entity, TAGS);
  return (
    <Card title="Tags" aside={<EditButton {...editing} />}>
      {editing.editor ?? (
        <>
          {entity.sourcedTags.length + entity.hiddenTags.length === 0 && <p className="muted">No tags.</p>}
          <TagGroups tagged={entity} of="/search" />
        </>
      )}
    </Card>
  );
}

export function Deprecation({ entity }: { entity: Entity }): ReactNode {
  const editing = useEditor(entity, DEPRECATION);
  return (
    <Card title="Deprecation" aside={<EditButton {...editing} />}>
      {editing.editor ?? (
        <>
          {entity.deprecation ? (
            <Markdown text={entity.deprecation} />
          ) : (
            <p className="muted">Not deprecated.</p>
          )}
          <Provenance entity={entity} field={DEPRECATION} />
        </>
      )}
    </Card>
  );
}
