// What is wrong with one entity, and whom to ask about it.
import type { ReactNode } from 'react';
import { graphql } from '../generated/gql.js';
import type { CheckStatus, FaultyFragment } from '../generated/graphql.js';
import { counted, exactly } from '../parts/format.js';
import { EntityLink, OwnerLink } from '../parts/links.js';
import { Time } from '../parts/time.js';

graphql(`
  fragment Faulty on Entity {
    ...Named
    location
    owners { ...Named }
    checks { id name kind status at message }
    failedRun { at job { ...Named } }
    written: edges(types: ["generates"], first: 10) { nodes { targetEntity { owners { ...Named } } } }
  }
`);

const VERBS: Partial<Record<CheckStatus, string>> = {
  FAILED: 'failed',
  ERRORED: 'could not run',
  WARNED: 'gave a warning',
};
const MOST_CHECKS = 3;

/** The failed run and the worst checks. */
export function Faults({ entity: { checks, failedRun: run } }: { entity: FaultyFragment }): ReactNode {
  const faulty = checks.filter(({ status }) => status in VERBS);
  return (
    <ul className="faults">
      {run && (
        <li>
          {run.job ? (
            <>
              The last run of <strong>{run.job.name}</strong>
            </>
          ) : (
            'Its last run'
          )}{' '}
          failed <Time at={run.at} />
        </li>
      )}
      {faulty.slice(0, MOST_CHECKS).map(({ id, name, kind, status, at, message }) => (
        <li key={id}>
          The check <strong>{name}</strong>{' '}
          {/* Data goes stale by itself, so the time of the last report is not when this began. */}
          {kind === 'FRESHNESS' && status !== 'ERRORED' ? (
            'finds the data too old'
          ) : (
            <>
              {VERBS[status]} {at && <Time at={at} />}
            </>
          )}
          {message && (
            <>
              .{' '}
              <span className="muted">
                <Message text={message} />
              </span>
            </>
          )}
        </li>
      ))}
      {faulty.length > MOST_CHECKS && (
        <li className="muted">and {counted(faulty.length - MOST_CHECKS, 'more check')}</li>
      )}
    </ul>
  );
}

/** A check's message, with its timestamps in the reader's time zone. */
export function Message({ text }: { text: string }): ReactNode {
  return text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) =>
    Number.isNaN(Date.parse(time)) ? time : exactly(time),
  );
}

/** Jobs seldom have an owner, so the owners of what a job writes stand in. */
export function OwnersToAsk({ entity: { owners, written } }: { entity: FaultyFragment }): ReactNode {
  const ofWritten = written.nodes.flatMap(({ targetEntity }) => targetEntity.owners);
  const asked = owners.length > 0 ? owners : [...new Map(ofWritten.map((each) => [each.urn, each])).values()];
  const standIn = asked.length > 0 ? 'No owner; what it writes is owned by' : 'No owner';
  return (
    <span className="row owners-to-ask">
      <span className="muted">{owners.length > 0 ? 'Owned by' : standIn}</span>{' '}
      {asked.map((owner) => (
        <OwnerLink key={owner.urn} owner={owner} />
      ))}
    </span>
  );
}

export function FaultyList({ entities }: { entities: readonly FaultyFragment[] }): ReactNode {
  if (entities.length === 0) return null;
  return (
    <ul className="faulty">
      {entities.map((entity) => (
        <li key={entity.urn}>
          <div className="row">
            <EntityLink entity={entity} /> <span className="muted clip">{entity.location.join(' / ')}</span>{' '}
            <OwnersToAsk entity={entity} />
          </div>
          <Faults entity={entity} />
        </li>
      ))}
    </ul>
  );
}
