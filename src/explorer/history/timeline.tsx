import { type ReactNode, useEffect, useState } from 'react';
import { usePages } from '../api/hooks.js';
import type { Entity } from '../entity/entity.js';
import { Origin } from '../entity/origin.js';
import type { ChangeFilter } from '../generated/graphql.js';
import { address } from '../parts/addresses.js';
import { number, typeLabel } from '../parts/format.js';
import { EntityLink } from '../parts/links.js';
import { ListFooter, Notice, ShowMore } from '../parts/states.js';
import { Wrapped } from '../parts/wrapped.js';
import { CHANGES, type Change, changedFieldOf } from './changes.js';
import { Difference } from './difference.js';
import { Restore } from './restore.js';

const AT_FIRST = 8;
/** Pages are loaded unasked until there are this many changes. */
const LEAST_LOADED = 50;
const LABELS: ReadonlyMap<string, string> = new Map([
  ['dataType', 'type'],
  ['removedTags', 'stopped tags'],
  ['sql', 'SQL'],
  ['aliases', 'Links'],
]);

export function Timeline({ entity, filter }: { entity: Entity; filter: ChangeFilter }): ReactNode {
  const pages = usePages(CHANGES, { filter }, ({ changes }) => changes);
  const { items, more, isBusy, error } = pages;
  // A page may end early in a run of writes that changed nothing, so keep loading until there is enough to
  // show.
  const goOn = items.length < LEAST_LOADED && !isBusy && !error ? more : undefined;
  useEffect(() => void goOn?.(), [goOn]);

  const isUpstream = !!filter.upstreamOf;
  const writes = [...Map.groupBy(items, ({ at, urn, origin }) => `${at} ${urn} ${origin.name}`)];
  const { rest = [], firsts = [] } = Object.groupBy(writes, ([, changes]) =>
    isUpstream && changes.some(isFirstReport) ? 'firsts' : 'rest',
  );
  const listOf = (some: typeof writes): ReactNode => (
    <ul className="timeline">
      {some.map(([key, changes]) => (
        <Write key={key} entity={entity} changes={changes.toReversed()} isNamed={isUpstream} />
      ))}
    </ul>
  );
  const completeSince = pages.first?.changes.completeSince;
  return (
    <>
      {pages.first && writes.length === 0 && !more && !completeSince && (
        <p className="muted">Nothing changed in this time.</p>
      )}
      {listOf(rest)}
      {firsts.length > 0 && (
        <details className="first-reports">
          <summary>
            Seen for the first time ({number(firsts.length)}
            {more && ' so far'})
          </summary>
          {listOf(firsts)}
        </details>
      )}
      <ListFooter pages={pages} />
      {completeSince && (
        <Notice tone="info">
          The feeds' history before {new Date(completeSince).toLocaleString()} has expired. Of that time only
          edits are listed.
        </Notice>
      )}
    </>
  );
}

function isFirstReport({ field, before, after }: Change): boolean {
  return field === 'status' && (before === null || (before === 'PLACEHOLDER' && after === 'ACTIVE'));
}

/** The changes that one source made to one entity at one time. */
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
  // The status comes first, and the entity's own fields before those of its columns, which may be many.
  const rank = ({ field }: Change): number =>
    field === 'status' ? -1 : Number(field.startsWith('columns.'));
  const ordered = changes.toSorted((a, b) => rank(a) - rank(b));
  const [first] = changes;
  if (!first) return null;
  const isOfAlias = first.urn !== first.entity.urn;
  return (
    <li>
      <div className="row">
        {isNamed && (
          <EntityLink entity={first.entity} href={address('/history', { urn: first.entity.urn })} />
        )}
        {isNamed && !isOfAlias && <span className="muted clip">{first.entity.location.join(' / ')}</span>}
        {isOfAlias && <span className="muted clip">as {first.urn}</span>}
        <Origin origin={first.origin} />
      </div>
      <dl>
        {ordered.slice(0, most).map((change) => {
          const { aspect, column, property } = changedFieldOf(change);
          return (
            <div key={change.id}>
              <dt>
                {column !== undefined && (
                  <code>
                    <Wrapped name={column} />
                  </code>
                )}{' '}
                {LABELS.get(aspect) ?? typeLabel(aspect)}{' '}
                {property !== undefined && (
                  <code>
                    <Wrapped name={property} />
                  </code>
                )}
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
