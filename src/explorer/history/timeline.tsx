import { type ReactNode, useState } from 'react';
import { usePages } from '../api/hooks.js';
import type { Entity } from '../entity/entity.js';
import { Origin } from '../entity/origin.js';
import type { ChangeFilter } from '../generated/graphql.js';
import { address } from '../parts/addresses.js';
import { spelt } from '../parts/format.js';
import { EntityLink } from '../parts/links.js';
import { Rest, ShowMore } from '../parts/states.js';
import { CHANGES, type Change, subjectOf } from './changes.js';
import { Difference } from './difference.js';
import { Restore } from './restore.js';

const AT_FIRST = 8;
const LABELS: ReadonlyMap<string, string> = new Map([
  ['dataType', 'type'],
  ['sql', 'SQL'],
]);

export function Timeline({ entity, filter }: { entity: Entity; filter: ChangeFilter }): ReactNode {
  const pages = usePages(CHANGES, { filter }, ({ changes }) => changes);
  const writes = Map.groupBy(pages.items, ({ at, entity, origin }) => `${at} ${entity.urn} ${origin.name}`);
  return (
    <>
      {pages.first && writes.size === 0 && <p className="muted">Nothing changed in this time.</p>}
      <ul className="timeline">
        {[...writes].map(([key, changes]) => (
          <Write key={key} entity={entity} changes={changes.toReversed()} isNamed={!!filter.upstreamOf} />
        ))}
      </ul>
      <Rest pages={pages} />
    </>
  );
}

/** What one source changed of one entity at one time. */
function Write({
  entity,
  changes,
  isNamed,
}: {
  entity: Entity;
  changes: Change[];
  isNamed: boolean;
}): ReactNode {
  const [most, setMost] = useState(AT_FIRST);
  // Its own fields come before its columns', which may be many.
  const ordered = changes.toSorted(
    (a, b) => Number(a.field.startsWith('columns.')) - Number(b.field.startsWith('columns.')),
  );
  const [first] = changes;
  if (!first) return null;
  return (
    <li>
      <div className="row">
        {isNamed && (
          <EntityLink entity={first.entity} href={address('/history', { urn: first.entity.urn })} />
        )}
        <Origin origin={first.origin} />
      </div>
      <dl>
        {ordered.slice(0, most).map((change) => {
          const { aspect, column } = subjectOf(change);
          return (
            <div key={change.id}>
              <dt>
                {column !== undefined && <code>{column}</code>} {LABELS.get(aspect) ?? spelt(aspect)}
              </dt>
              <dd>
                <Difference change={change} />
                <Restore entity={entity} change={change} />
              </dd>
            </div>
          );
        })}
      </dl>
      <ShowMore left={changes.length - most} onClick={() => setMost(Number.POSITIVE_INFINITY)} />
    </li>
  );
}
