import type { ReactNode } from 'react';
import { Card } from '../parts/card.js';

const RECORD = '{"urn": "urn:postgres:prod:table:shop.orders", "name": "orders"}';

export function Welcome(): ReactNode {
  const { origin } = location;
  const ways = [
    {
      title: 'Send records',
      text: 'A file of Meteor records, as NDJSON, JSON or YAML. Or try a single one:',
      code: `metagraph ingest records.ndjson --url ${origin}\necho '${RECORD}' | metagraph ingest - --url ${origin}`,
    },
    {
      title: 'Point Meteor here',
      text: 'Add this sink to a recipe, and each run reports to the catalog.',
      code: `sinks:\n  - name: compass\n    config:\n      host: ${origin}`,
    },
    {
      title: 'Read a pipeline tree',
      text: 'Each pipeline folder becomes a table, with its .meta.yaml and its ref() lineage.',
      code: 'metagraph serve --pipelines ./pipelines',
    },
    {
      title: 'Look around first',
      text: 'The example is a small company, in a data folder of its own.',
      code: 'metagraph serve --example --port 8081',
    },
  ];
  return (
    <>
      <header className="page-head">
        <h1>This catalog is empty</h1>
        <p className="muted">Fill it in any of these ways, then come back to this page.</p>
      </header>
      <div className="pair">
        {ways.map(({ title, text, code }) => (
          <Card key={title} title={title}>
            <p>{text}</p>
            <pre>{code}</pre>
          </Card>
        ))}
      </div>
    </>
  );
}
