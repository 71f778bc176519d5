import { type ReactNode, useState } from 'react';
import { request } from '../api/client.js';
import { useNames } from '../api/names.js';
import { useWrite, WriteButton, WriteFailure } from '../edit/use-write.js';
import { graphql } from '../generated/gql.js';
import type { WebhookStateFragment } from '../generated/graphql.js';
import { counted, fromNow } from '../parts/format.js';
import { Time } from '../parts/time.js';
import { EVENTS, FORMATS } from './form.js';

graphql(`
  fragment WebhookState on Webhook {
    id host format filter upstream events lastDeliveredAt lastError waiting nextAttemptAt
  }
`);

const TEST = graphql(`
  mutation TestWebhook($id: ID!) { testWebhook(id: $id) { lastError } }
`);

const DELETE = graphql(`
  mutation DeleteWebhook($id: ID!) { deleteWebhook(id: $id) }
`);

export function WebhookRow({
  webhook,
  onDeleted,
}: {
  webhook: WebhookStateFragment;
  onDeleted: () => void;
}): ReactNode {
  const { id, host, format, events } = webhook;
  const [outcome, setOutcome] = useState<string>();
  const [isAsking, setIsAsking] = useState(false);
  const testing = useWrite(async (_, signal) => {
    setOutcome(undefined);
    const { testWebhook } = await request(TEST, { id }, signal);
    setOutcome(testWebhook.lastError ? 'The test did not get through.' : 'The test got through.');
  });
  const deleting = useWrite((_, signal) => request(DELETE, { id }, signal), onDeleted);
  return (
    <li className="webhook">
      <div className="row">
        <h3 className="clip">{host}</h3> <span className="badge">{FORMATS[format].label}</span>
        <div className="row actions">
          <WriteButton className="button small" write={testing}>
            Send a test
          </WriteButton>
          <button
            type="button"
            className="button small"
            aria-expanded={isAsking}
            onClick={() => setIsAsking(!isAsking)}
          >
            {isAsking ? 'Keep it' : 'Delete'}
          </button>
        </div>
      </div>
      {isAsking && (
        <div className="notice" data-tone="warning">
          <div>Its URL, its secret and any waiting messages will be lost.</div>
          <WriteButton className="button small" write={deleting}>
            Delete for good
          </WriteButton>
        </div>
      )}
      <dl>
        <dt>About</dt>
        <dd>
          <About {...webhook} />
        </dd>
        <dt>Tells of</dt>
        <dd>{events.map((event) => EVENTS[event].label).join(' · ')}</dd>
        <Delivery {...webhook} />
      </dl>
      <p role="status">{testing.isPending ? 'Sending the test…' : outcome}</p>
      <WriteFailure {...testing} />
      <WriteFailure {...deleting} />
    </li>
  );
}

function Delivery({ lastDeliveredAt, lastError, waiting, nextAttemptAt }: WebhookStateFragment): ReactNode {
  return (
    <>
      <dt>Last delivery</dt>
      <dd>{lastDeliveredAt ? <Time at={lastDeliveredAt} /> : 'None yet'}</dd>
      {lastError && <dt>Error</dt>}
      {lastError && <dd data-tone="danger">{lastError}</dd>}
      {waiting > 0 && <dt>Waiting</dt>}
      {waiting > 0 && (
        <dd>
          {counted(waiting, 'message')}, {nextAttemptAt ? 'next try ' : 'held until a test gets through'}
          {nextAttemptAt && <Time at={nextAttemptAt} wording={fromNow} />}
        </dd>
      )}
    </>
  );
}

/** The filter in words. A field that only the API can set is shown as JSON. */
function About({ filter, upstream }: WebhookStateFragment): ReactNode {
  const fields = new Map<string, unknown>(Object.entries(filter ?? {}));
  const listOf = (field: string): string[] => [fields.get(field) ?? []].flat().map(String);
  const named = useNames([...listOf('owners'), ...listOf('urns')]);
  const namesIn = (field: string): string[] => listOf(field).map((urn) => named(urn).name);
  const words: Readonly<Record<string, string>> = {
    owners: `Owned by ${namesIn('owners').join(' or ')}`,
    location: `In ${listOf('location').join(' / ')}`,
    tags: `Tagged ${listOf('tags').join(' or ')}`,
    urns: namesIn('urns').join(', '),
  };
  const parts = [...fields].map(([field, value]) => words[field] ?? `${field}: ${JSON.stringify(value)}`);
  if (parts.length === 0) return 'Everything';
  return `${parts.join('; ')}${upstream ? ', and all that is upstream' : ''}`;
}
