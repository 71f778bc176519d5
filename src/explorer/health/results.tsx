// An entity's checks and runs, each with a strip of recent results.
import { CircleAlert, CircleCheck, CircleX, Clock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import type { CheckStatus, ResultsOfQuery, RunStatus } from '../generated/graphql.js';
import { Card } from '../parts/card.js';
import { counted, exactly, number } from '../parts/format.js';
import { EntityLink } from '../parts/links.js';
import { ShowMore } from '../parts/states.js';
import { Time } from '../parts/time.js';
import { Wrapped } from '../parts/wrapped.js';
import { Message } from './faults.js';
import { Badge, HEALTH_LOOKS, type Look, POLLED } from './mark.js';

const RESULTS_OF = graphql(`
  query ResultsOf($urn: String!) {
    entity(urn: $urn) {
      checks { id name description status at message column { path } results { status at message } }
      runs(first: 30) { nodes { status at job { ...Named } } }
    }
  }
`);

type Results = NonNullable<ResultsOfQuery['entity']>;
type Check = Results['checks'][number];

interface Result {
  readonly status: CheckStatus | RunStatus;
  readonly at: string;
  readonly message?: string | null;
}

const LOOKS: Readonly<Record<Result['status'], Look>> = {
  FAILED: { label: 'Failed', tone: 'danger', Icon: CircleX },
  ERRORED: { label: 'Could not run', tone: 'danger', Icon: CircleAlert },
  WARNED: HEALTH_LOOKS.WARNING,
  PASSED: { label: 'Passed', tone: 'good', Icon: CircleCheck },
  UNKNOWN: HEALTH_LOOKS.UNKNOWN,
  RUNNING: { label: 'Running', tone: 'info', Icon: Clock },
  SUCCEEDED: { label: 'Succeeded', tone: 'good', Icon: CircleCheck },
};

const AT_FIRST = { checks: 6, runs: 3 } as const;

function useResults(urn: string): Results | null | undefined {
  return useData(RESULTS_OF, { urn }, POLLED).data?.entity;
}

export function Checks({ urn }: { urn: string }): ReactNode {
  const checks = useResults(urn)?.checks ?? [];
  const [most, setMost] = useState<number>(AT_FIRST.checks);
  if (checks.length === 0) return null;
  const passed = checks.filter(({ status }) => status === 'PASSED').length;
  const summary = `${number(passed)} of ${number(checks.length)} passed`;
  return (
    <Card title="Checks" aside={<span className="muted">{summary}</span>}>
      <ul className="checks">
        {checks.slice(0, most).map((check) => (
          <CheckRow key={check.id} check={check} />
        ))}
      </ul>
      <ShowMore left={checks.length - most} onClick={() => setMost(most + 50)} />
    </Card>
  );
}

function CheckRow({ check }: { check: Check }): ReactNode {
  const { name, description, status, at, message, column, results } = check;
  const [isOpen, setIsOpen] = useState(false);
  return (
    <li>
      <Badge look={LOOKS[status]} />
      <div className="about-check">
        <strong>
          <Wrapped name={name} />
        </strong>{' '}
        {column && <code>{column.path}</code>}
        {description && <p className="muted">{description}</p>}
        {message && (
          <p className="muted">
            <Message text={message} />
          </p>
        )}
      </div>
      <div className="recent">
        {results.length > 0 && (
          <button type="button" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
            <span className="unseen">{name}: </span>
            <Strip results={results} noun="result" />
          </button>
        )}
        {at && <Time at={at} />}
      </div>
      {isOpen && (
        <ul className="past-results">
          {results.map(({ status, at, message }) => (
            <li key={`${at} ${status}`}>
              <Badge look={LOOKS[status]} /> <Time at={at} wording={exactly} />{' '}
              <span className="muted">{message}</span>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}

export function Runs({ urn }: { urn: string }): ReactNode {
  const runs = useResults(urn)?.runs.nodes ?? [];
  const [most, setMost] = useState<number>(AT_FIRST.runs);
  if (runs.length === 0) return null;
  return (
    <Card title="Recent runs" aside={<Strip results={runs} noun="run" />}>
      <ul className="runs">
        {runs.slice(0, most).map(({ status, at, job }) => (
          <li key={`${at} ${status}`}>
            <Badge look={LOOKS[status]} /> {job && <EntityLink entity={job} />}{' '}
            <span className="count">
              <Time at={at} />
            </span>
          </li>
        ))}
      </ul>
      <ShowMore left={runs.length - most} onClick={() => setMost(runs.length)} />
    </Card>
  );
}

/** A bar for each result, the newest on the right. The worse the result, the taller its bar. */
function Strip({ results, noun }: { results: readonly Result[]; noun: string }): ReactNode {
  const counts = [...Map.groupBy(results, ({ status }) => LOOKS[status].label.toLowerCase())];
  const words = counts.map(([label, { length }]) => `${length} ${label}`).join(', ');
  return (
    <span className="strip" role="img" aria-label={`The last ${counted(results.length, noun)}: ${words}`}>
      {results.toReversed().map(({ status, at, message }) => (
        <span
          key={`${at} ${status}`}
          data-tone={LOOKS[status].tone}
          title={[LOOKS[status].label, exactly(at), message].filter(Boolean).join(' · ')}
        />
      ))}
    </span>
  );
}
