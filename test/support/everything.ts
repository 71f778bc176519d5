import { readFileSync } from 'node:fs';
import { ndjson } from './client.js';
import { manifest } from './dbt.js';
import { check } from './health.js';
import { dataset, event } from './openlineage.js';
import { columns, edge, range, table, urn } from './records.js';

/** Stores some of everything that a catalog can hold. When the catalog stores a new kind of data, add some here. */
export async function storeEverything(server) {
  const odd = {
    ...columns('id', '007'),
    row_count: 1e21,
    nothing: null,
    text: 'a\t"b"\\\n🚲',
    tags: ['raw'],
  };
  await server.post(readFileSync('examples/catalog.yaml'));
  await server.ingest([manifest({ 'model.shop.a': { compiled_code: 'select 1 as one' } })], '?host=db');
  await server.ingest([event('load', 'r1', 'START', 0, { inputs: ['db.main.a'], outputs: ['db.main.b'] })]);
  // This job is large enough to be stored in slices, and its table has enough aliases to count as partitioned.
  const symlinks = { identifiers: [{ namespace: 'hive://metastore', name: 'web.visits', type: 'TABLE' }] };
  const outputs = range(110).map((n) => dataset(`visits/hour=${n}`, { symlinks }, 's3://lake'));
  await server.ingest([event('stream', 'r2', 'RUNNING', 0, { outputs })]);
  // This table is wide enough for its columns to be stored in slices.
  await server.ingest([table('wide', { properties: columns(...range(501).map((n) => `c${n}`)) })]);
  await server.edit({ urn: urn('wide'), columns: [{ name: 'c1', addTags: ['pk'] }] });
  await server.ingest([table('gone'), table('kept')], '?feed=db');
  await server.ingest([
    check('kept', 'FAILED', 1, { message: 'Empty.' }),
    { urn: urn('kept'), run: 'r', status: 'FAILED' },
  ]);
  await server.edit({ urn: urn('gone'), description: 'Outlives it.' });
  await server.ingest(
    [table('kept', { properties: odd, reads: ['gone'], owners: ['x'] })],
    '?feed=db&full=true',
  );
  await server.post(
    ndjson([edge(urn('unnamed'), 'generates', urn('kept'), { properties: { a: [1] } }), {}]),
    '?feed=sink',
  );
  await server.edit({
    urn: urn('kept'),
    removeTags: ['raw'],
    deprecation: 'No.',
    columns: [{ name: 'id', description: 'Key.', addTags: ['pk'] }],
  });
  await server.edit({
    urn: 'urn:rat:shop:table:silver.orders',
    description: 'Edited.',
    owners: ['a', 'b@example.com'],
  });
  await server.gql(`mutation { linkEntities(urn: "${urn('kept')}", sameAs: "${urn('unnamed')}") { id } }`);
  await server.gql(
    `mutation { addEdge(input: {sourceUrn: "${urn('kept')}", type: "references", targetUrn: "urn:x"}) { id } }`,
  );
  await server.gql(
    'mutation { createEntity(input: {type: "term", name: "Key", synonyms: ["handle"]}) { id } }',
  );
  await server.gql('mutation { createEntity(input: {type: "domain", name: "Stores"}) { id } }');
  await server.edit({
    urn: urn('wide'),
    domain: 'Stores',
    certification: 'Checked.',
    properties: { tier: 1 },
    columns: [{ name: 'c1', addTerms: ['Key'] }],
  });
  // Its filter matches no entity, so nothing is ever sent.
  await server.gql(
    'mutation { createWebhook(input: {url: "http://127.0.0.1:1/", filter: {urns: []}}) { secret } }',
  );
}

const ORIGIN = '{ kind name at }';
const TEXTS = `{ text origin ${ORIGIN} }`;

/** The answers to queries that together read everything that `storeEverything` stores. */
export async function readEverything(server) {
  const { feeds, ...rest } = await server.gql(`{
    entities(filter: {statuses: [ACTIVE, PLACEHOLDER, REMOVED]}, first: 1000) { nodes {
      id aliases sql lastRun { status at } type name source status properties location version createdAt updatedAt deprecation origins ${ORIGIN}
      descriptions ${TEXTS} sourcedTags ${TEXTS} owners { urn } ownerOrigin ${ORIGIN}
      columns { id dataType inSchema descriptions ${TEXTS} sourcedTags ${TEXTS} }
      synonyms domain { urn } certification ${TEXTS} certificationNeedsReview
      health { own upstream } checks { id status message results { at } } runs { nodes { status at } }
      lineage(direction: DOWNSTREAM) { steps { nodes { distance entity { urn } } } }
      tableMetadata { owner createdAt drift { field } metaFile { path content etag problems } }
    } }
    edges(first: 1000) { nodes { id source properties origins ${ORIGIN} } }
    filtered: entities(filter: {properties: {nothing: null}, owned: true}) { totalCount }
    search(text: "ordres") { totalCount nodes { entity { urn } matchedColumns } owners { value count } }
    columns(filter: {tags: ["pk"]}) { totalCount }
    withTerm: columns(filter: {terms: ["Key"], entity: {domains: ["Stores"]}}) { totalCount }
    bySynonym: search(text: "handle") { totalCount }
    coverage(by: OWNER) { key columns documentedColumns }
    changes(first: 1000) { nodes { id at field before after entity { urn } origin ${ORIGIN} } }
    browse { value count }
    webhooks { id host filter events }
    feeds { name entityCount lastReportedAt lastError }
  }`);
  // Every server scans the tree when it starts, so the time of that feed's last report cannot be compared.
  return {
    ...rest,
    feeds: feeds.map((feed) => (feed.name === 'pipeline-tree' ? { ...feed, lastReportedAt: null } : feed)),
  };
}
