// Removes an entity that a person made, and brings it back.
import { Trash2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../api/client.js';
import { useWrite, WriteButton, WriteFailure } from '../edit/use-write.js';
import type { Entity } from '../entity/entity.js';
import { graphql } from '../generated/gql.js';
import { Card } from '../parts/card.js';
import { typeLabel } from '../parts/format.js';
import { Notice } from '../parts/states.js';
import { CREATE } from './making.js';

const REMOVE = graphql(`
  mutation Remove($urn: String!) {
    removeEntity(urn: $urn) { urn }
  }
`);

export function Removal({
  entity: { urn, type, name, removable, viewerCanEdit },
}: {
  entity: Entity;
}): ReactNode {
  // The notice that takes this card's place is at the top of the page.
  const removing = useWrite(
    (_, signal) => request(REMOVE, { urn }, signal),
    () => document.querySelector('main')?.focus(),
  );
  if (!removable || !viewerCanEdit) return null;
  const run = (): void => {
    if (!removing.isPending && confirm(`Remove the ${typeLabel(type)} “${name}”?`)) removing.run();
  };
  const button = (
    <WriteButton className="button small" write={{ ...removing, run }}>
      <Trash2 aria-hidden /> Remove
    </WriteButton>
  );
  return (
    <Card title="Made by hand" aside={button}>
      <div className="stack tight">
        <p className="muted">
          No tool reports it. If you remove it, you can bring it back with its edits and its uses.
        </p>
        <WriteFailure {...removing} />
      </div>
    </Card>
  );
}

/** The URNs that `createEntity` gives. Making an entity with any other URN again would make a different one. */
const MADE_URN = /^urn:(metagraph:(catalog|owners)|user):/;

/** Says why an entity is removed. */
export function Removed({
  entity: { urn, type, name, origins, viewerCanEdit },
}: {
  entity: Entity;
}): ReactNode {
  const making = useWrite((_, signal) => request(CREATE, { input: { type, name } }, signal));
  if (origins.length > 0 || !MADE_URN.test(urn))
    return (
      <Notice tone="warning">
        The tools that reported this no longer list it. These are its last known values.
      </Notice>
    );
  return (
    <>
      <Notice tone="warning">
        <div className="row">
          This {typeLabel(type)} has been removed. These are its last values.
          {viewerCanEdit && (
            <WriteButton className="button small" write={making}>
              <Undo2 aria-hidden /> Bring it back
            </WriteButton>
          )}
        </div>
      </Notice>
      <WriteFailure {...making} />
    </>
  );
}
