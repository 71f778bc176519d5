import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { address } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { counted } from '../parts/format.js';
import { useParams } from '../parts/params.js';
import { Notice } from '../parts/states.js';
import { storedToken } from '../session/session.js';

interface Way {
  readonly name: string;
  readonly brings: string;
  readonly steps: readonly { readonly text: string; readonly code: string }[];
}

const { origin } = location;
const ingest = (what: string): string => `metagraph ingest ${what} --url ${origin}`;
const RECORD = '{"urn": "urn:postgres:prod:table:shop.orders", "name": "orders"}';

function database(name: string, url: string): Way {
  const text =
    'Give the address of a database. Only its structure is read, never a row, and the password stays on your machine.';
  return { name, brings: 'Tables, views and comments', steps: [{ text, code: ingest(url) }] };
}

const DBT: Way = {
  name: 'dbt',
  brings: 'Models, docs and lineage',
  steps: [
    { text: "In your dbt project's folder, have dbt describe the project.", code: 'dbt docs generate' },
    {
      text: 'Send what it wrote. Do this again after each run in production.',
      code: ingest('target/ --full'),
    },
  ],
};

const WAYS: readonly Way[] = [
  DBT,
  database('PostgreSQL', 'postgres://USER@HOST/DATABASE'),
  database('MySQL', 'mysql://USER@HOST/DATABASE'),
  {
    name: 'Iceberg',
    brings: 'Tables of a REST catalog',
    steps: [
      { text: 'Give the address of an Iceberg REST catalog.', code: ingest('iceberg+https://HOST/PATH') },
    ],
  },
  {
    name: 'OpenLineage',
    brings: 'Airflow, Spark and Flink jobs',
    steps: [
      {
        text: 'For Airflow, install apache-airflow-providers-openlineage and set this. Each job appears when it next runs.',
        code: `export AIRFLOW__OPENLINEAGE__TRANSPORT='{"type": "http", "url": "${origin}"}'`,
      },
      {
        text: 'For Spark, add the openlineage-spark jar, and put this in spark-defaults.conf.',
        code: [
          'spark.extraListeners io.openlineage.spark.agent.OpenLineageSparkListener',
          'spark.openlineage.transport.type http',
          `spark.openlineage.transport.url ${origin}`,
        ].join('\n'),
      },
      { text: 'Or send a file of events that you already have.', code: ingest('events.ndjson') },
    ],
  },
  {
    name: 'Meteor',
    brings: 'Warehouses, topics, dashboards',
    steps: [
      {
        text: 'Add this sink to a Meteor recipe, and run the recipe.',
        code: `sinks:\n  - name: compass\n    config:\n      host: ${origin}`,
      },
      { text: 'Or send a file of records, as NDJSON, JSON or YAML.', code: ingest('records.ndjson') },
      { text: 'Or try a single record.', code: `echo '${RECORD}' | ${ingest('-')}` },
    ],
  },
  {
    name: 'Pipelines',
    brings: "RAT's folders of SQL",
    steps: [
      {
        text: "Start this server again with a folder or an s3:// address added. Each pipeline's folder becomes a table, described by its .meta.yaml.",
        code: 'metagraph serve --pipelines ./pipelines',
      },
    ],
  },
  {
    name: 'An example',
    brings: 'To look around first',
    steps: [
      {
        text: 'Start a second server with a small made-up company, and open the address that it prints. This catalog is not touched.',
        code: 'metagraph serve --example --port 8081',
      },
    ],
  },
];

/** Says how to load data from each source. `size` is how many entities the catalog has. */
export function Welcome({ size }: { size: number }): ReactNode {
  const asked = useParams().get('add');
  const chosen = WAYS.find(({ name }) => name === asked) ?? DBT;
  return (
    <>
      <header className="page-head">
        <h1>{size === 0 ? 'This catalog is empty' : 'Add more data'}</h1>
        <p className="muted" role="status">
          Choose where your data is.{' '}
          {size === 0 ? (
            'It shows here as soon as it is loaded.'
          ) : (
            <>
              The catalog now has <Link href="/search">{counted(size, 'entity')}</Link>.
            </>
          )}
        </p>
      </header>
      <nav className="ways" aria-label="Sources">
        {WAYS.map(({ name, brings }) => (
          <Link key={name} href={address('/', { add: name })} replace aria-current={name === chosen.name}>
            <strong>{name}</strong> <span className="muted">{brings}</span>
          </Link>
        ))}
      </nav>
      <Card title={chosen.name}>
        <div className="stack steps-to-load">
          {chosen.steps.map(({ text, code }) => (
            <div key={code}>
              <p>{text}</p>
              <pre>{code}</pre>
            </div>
          ))}
        </div>
      </Card>
      {storedToken() && (
        <Notice tone="info">
          Whatever sends data to this server needs a token with the role <code>ingester</code>. The{' '}
          <code>metagraph</code> command reads it from <code>METAGRAPH_TOKEN</code>.
        </Notice>
      )}
    </>
  );
}
