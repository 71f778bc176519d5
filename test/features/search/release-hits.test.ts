import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { columns, table } from '../../support/records.js';
import { testServer } from '../../support/server.js';

const { tables, found } = parse(readFileSync('test/features/search/release-hits.yaml', 'utf8'));

test('whatever version 0.1.0 found is still found, and not as a partial hit', async () => {
  const server = await testServer();
  await server.ingest(
    tables.map(([name, description, ...names]) =>
      table(name, { description, properties: columns(...names) }),
    ),
  );
  const query =
    'query ($text: String!) { search(text: $text, first: 100) { nodes { partial entity { name } } } }';
  for (const [text, before] of Object.entries(found)) {
    const { nodes } = (await server.gql(query, { text })).search;
    const now = nodes.filter(({ partial }) => !partial).map(({ entity }) => entity.name);
    expect(now, text).toEqual(expect.arrayContaining(before));
  }
}, 120_000);
