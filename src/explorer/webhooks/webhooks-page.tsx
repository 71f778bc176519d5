import './webhooks.css';
import { type ReactNode, useRef, useState } from 'react';
import { useData } from '../api/hooks.js';
import { ROLE } from '../api/role.js';
import { graphql } from '../generated/gql.js';
import { Card } from '../parts/card.js';
import { useParams } from '../parts/params.js';
import { MessagePage, Waiting, WaitingPage } from '../parts/states.js';
import { useTitle } from '../parts/use-title.js';
import { type Created, WebhookForm } from './form.js';
import { WebhookRow } from './webhook-row.js';

const WEBHOOKS = graphql(`
  query Webhooks { webhooks { ...WebhookState } }
`);

/** A delivery makes no revision, so the page asks again this often. */
const POLL_MS = 5000;

export default function WebhooksPage(): ReactNode {
  useTitle('Webhooks');
  const query = useData(ROLE, {});
  if (!query.data) return <WaitingPage {...query} />;
  if (query.data.viewer.role !== 'ADMIN') {
    return (
      <MessagePage title="Only admins manage webhooks">
        Ask an admin to have your team told of failures and breaking changes.
      </MessagePage>
    );
  }
  return <Webhooks />;
}

function Webhooks(): ReactNode {
  const owner = useParams().get('owner') ?? undefined;
  const query = useData(WEBHOOKS, {}, { everyMs: POLL_MS });
  const [isAdding, setIsAdding] = useState(owner !== undefined);
  const [created, setCreated] = useState<Created>();
  const addButton = useRef<HTMLButtonElement>(null);
  const onDeleted = (id: string): void => {
    setCreated((shown) => (shown?.webhook.id === id ? undefined : shown));
    focus(addButton.current);
  };
  return (
    <div className="page webhooks">
      <header className="row">
        <div className="page-head">
          <h1>Webhooks</h1>
          <p className="muted">
            Tell a team, or a program, when something that it relies on fails or changes.
          </p>
        </div>
        <button
          ref={addButton}
          type="button"
          className="button"
          aria-expanded={isAdding}
          onClick={() => setIsAdding(!isAdding)}
        >
          Add a webhook
        </button>
      </header>
      {isAdding && (
        <WebhookForm
          owner={owner}
          onClose={(webhook) => {
            if (webhook) setCreated(webhook);
            else focus(addButton.current);
            setIsAdding(false);
          }}
        />
      )}
      {created && <Secret key={created.secret} {...created} />}
      <Card title="In use">
        {!query.data && <Waiting {...query} />}
        {query.data?.webhooks.length === 0 && <p className="muted">There is no webhook yet.</p>}
        <ul>
          {query.data?.webhooks.toReversed().map((webhook) => (
            <WebhookRow key={webhook.id} webhook={webhook} onDeleted={() => onDeleted(webhook.id)} />
          ))}
        </ul>
      </Card>
    </div>
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}

/** It takes the focus from the form that has just closed. Slack checks no signature, so it needs no secret. */
function Secret({ secret, webhook: { host, format } }: Created): ReactNode {
  return (
    <section className="notice new-webhook" data-tone="good" aria-label="Created" tabIndex={-1} ref={focus}>
      <div>
        <strong>The webhook for {host} is ready.</strong>{' '}
        {format === 'SLACK' ? (
          'Send a test to see it in Slack.'
        ) : (
          <>
            Its messages are signed with this secret. Copy it now, since it is never shown again.
            <pre>{secret}</pre>
          </>
        )}
      </div>
    </section>
  );
}
