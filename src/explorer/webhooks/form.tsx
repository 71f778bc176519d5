import { type ReactNode, useState } from 'react';
import { request } from '../api/client.js';
import { focusAtEnd } from '../edit/text-input.js';
import { CancelButton, useWrite, WriteFailure } from '../edit/use-write.js';
import { graphql } from '../generated/gql.js';
import type {
  CreateWebhookMutation,
  WebhookEvent,
  WebhookFormat,
  WebhookInput,
} from '../generated/graphql.js';
import { Card } from '../parts/card.js';
import { Notice } from '../parts/states.js';
import { Choice, keysOf, type Wording } from './choice.js';
import { filterFor, type Subject, SubjectFields } from './subject.js';

const CREATE = graphql(`
  mutation CreateWebhook($input: WebhookInput!) {
    createWebhook(input: $input) { secret webhook { id host format } }
  }
`);

export type Created = CreateWebhookMutation['createWebhook'];

export const FORMATS: Readonly<Record<WebhookFormat, Wording>> = {
  STANDARD: { label: 'Standard', hint: 'Signed JSON, for a program' },
  SLACK: { label: 'Slack', hint: 'A message for an incoming webhook' },
};

export const EVENTS: Readonly<Record<WebhookEvent, Wording>> = {
  HEALTH: { label: 'Failures', hint: 'When one begins, and when it ends' },
  BREAKING_CHANGE: { label: 'Breaking changes', hint: 'Such as a dropped column' },
  ANY_CHANGE: { label: 'Every change', hint: 'Both of those, and all other history' },
};

interface Props {
  /** The URN of the owner that the form starts with. */
  readonly owner?: string;
  readonly onClose: (created?: Created) => void;
}

export function WebhookForm({ owner, onClose }: Props): ReactNode {
  const [url, setUrl] = useState('');
  const [format, setFormat] = useState<WebhookFormat>('STANDARD');
  const [subject, setSubject] = useState<Subject>(
    owner ? { field: 'owners', values: [owner] } : { field: 'all', values: [] },
  );
  const [upstream, setUpstream] = useState(true);
  const [events, setEvents] = useState<WebhookEvent[]>(['HEALTH', 'BREAKING_CHANGE']);
  const [wasSent, setWasSent] = useState(false);
  const creating = useWrite(
    (input: WebhookInput, signal) => request(CREATE, { input }, signal),
    ({ createWebhook }) => onClose(createWebhook),
  );
  const isAboutAll = subject.field === 'all';
  const gap =
    (!isAboutAll && subject.values.length === 0 && 'Choose which entities it is about.') ||
    (events.length === 0 && 'Choose at least one thing to tell of.');
  const submit = (): void => {
    setWasSent(true);
    if (!gap)
      creating.run({ url, format, events, filter: filterFor(subject), upstream: upstream && !isAboutAll });
  };
  return (
    <Card title="New webhook">
      <form
        className="stack webhook-form"
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <label className="field">
          <span>
            URL <span className="muted">(only its host is shown afterwards)</span>
          </span>
          <input
            ref={focusAtEnd}
            required
            inputMode="url"
            autoComplete="off"
            spellCheck={false}
            placeholder="https://"
            value={url}
            onChange={({ target }) => setUrl(target.value.trim())}
          />
        </label>
        <fieldset>
          <legend>Format</legend>
          <div className="options">
            {keysOf(FORMATS).map((each) => (
              <Choice
                key={each}
                group="format"
                {...FORMATS[each]}
                isChosen={each === format}
                onChange={() => setFormat(each)}
              />
            ))}
          </div>
        </fieldset>
        <SubjectFields subject={subject} onChange={setSubject}>
          <Choice
            label="Also all that is upstream"
            hint="So that they hear when an input fails or changes"
            isChosen={upstream}
            onChange={setUpstream}
          />
        </SubjectFields>
        <fieldset>
          <legend>Tell of</legend>
          <div className="options">
            {keysOf(EVENTS).map((each) => (
              <Choice
                key={each}
                {...EVENTS[each]}
                isChosen={events.includes(each)}
                onChange={(isOn) =>
                  setEvents(isOn ? [...events, each] : events.filter((other) => other !== each))
                }
              />
            ))}
          </div>
        </fieldset>
        {wasSent && gap && <Notice tone="danger">{gap}</Notice>}
        <WriteFailure error={creating.error} retry={submit} />
        <div className="row">
          <button type="submit" className="button primary" aria-disabled={creating.isPending}>
            Create the webhook
          </button>
          <CancelButton write={creating} onCancel={() => onClose()} />
        </div>
      </form>
    </Card>
  );
}
