import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../../src/plumbing/limits.js';
import { columns, range, table, urn } from '../support/records.js';
import { sharedServer, testServer, WITH_TOKENS } from '../support/server.js';

const server = sharedServer({ ...WITH_TOKENS, mcpEdits: true });

async function assistant({ url, token }) {
  const client = new Client({ name: 'test', version: '0' });
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit: { headers } }));
  onTestFinished(() => client.close());
  return {
    tools: async () => (await client.listTools()).tools,
    async call(name, input) {
      const { content, isError } = await client.callTool({ name, arguments: input });
      return (isError ? 'error: ' : '') + content[0].text;
    },
  };
}

test('an assistant finds a table, reads it, follows it and learns what changed', async () => {
  const stored = { columns: [{ name: 'net', data_type: 'numeric', description: 'After VAT.' }] };
  await server.ingest([
    table('sales', { description: 'Each sale.', properties: stored }),
    table('report', {
      reads: ['sales'],
      owners: ['finance'],
      properties: { ...columns('amount'), sql: 'select net as amount from sales' },
    }),
  ]);
  const { call } = await assistant(await server.as('assistant', 'reader'));
  expect(await call('search', { text: 'vat' })).toBe(
    `Matches (1):\n- ${urn('sales')} (table sales) | Each sale. | matching columns: net`,
  );
  expect(await call('describe', { urn: urn('report') })).toContain(
    '- amount text: After VAT. (inherited)\nSQL:\nselect net',
  );
  expect(await call('lineage', { urn: urn('report'), direction: 'UPSTREAM' })).toBe(
    `UPSTREAM (1):\n- hop 1: ${urn('sales')}`,
  );
  expect(await call('lineage', { urn: urn('report'), direction: 'UPSTREAM', column: 'amount' })).toContain(
    'column net (COPY)',
  );
  expect(await call('impact', { urn: urn('sales'), column: 'net' })).toContain(
    `hop 1: ${urn('report')} column amount (table; finance)`,
  );
  expect(await call('changes', { urn: urn('report'), upstream: true })).toContain(
    `${urn('sales')} columns.net: added (numeric) (feed test)`,
  );
});

test('each answer that is cut says so', async () => {
  const wide = { description: 'x '.repeat(5000), properties: columns(...range(150).map((n) => `c${n}`)) };
  await server.ingest([table('hub', wide), ...range(60).map((n) => table(`spoke${n}`, { reads: ['hub'] }))]);
  const { call } = await assistant(server);
  const hub = { urn: urn('hub') };
  expect(await call('search', { text: 'spoke' })).toContain('[cut: 10 of 60 shown');
  expect(await call('describe', hub)).toMatch(
    /\[cut: 10000 characters in all; set whole\].*\[cut: 100 of 150 shown/s,
  );
  expect(await call('lineage', { ...hub, direction: 'DOWNSTREAM' })).toContain('[cut: 50 of 60 shown');
  expect(await call('impact', hub)).toContain('[cut: 30 of 60 shown');
  expect(await call('changes', hub)).toContain('[cut: 50 shown');
});

test('what was cut can be had', async () => {
  const texts = ['old', 'new'].map((word) => `${word} ${'x '.repeat(3000)}${word}`);
  const properties = columns(...range(5).map((n) => `c${n}`));
  for (const description of texts) await server.ingest([table('long', { description, properties })]);
  const { call } = await assistant(server);
  const long = { urn: urn('long') };
  expect(await call('describe', { ...long, whole: true })).toContain(texts[1]);
  const [, description] = /description: (.*)/.exec(await call('describe', long));
  expect(await call('update_documentation', { ...long, description })).toMatch(
    /^error: this text has been cut/,
  );
  expect(await call('changes', { ...long, limit: 1 })).toContain('[cut: they differ further on; set whole]');
  expect(await call('changes', { ...long, whole: true })).toContain(`"${texts[0]}" -> "${texts[1]}"`);

  const linesOf = (answer) => answer.split('\n').filter((line) => line.startsWith('- '));
  const start = await call('changes', { ...long, limit: 3 });
  const rest = await call('changes', { ...long, after: /set after to (\S+)\]/.exec(start)[1] });
  expect([...linesOf(start), ...linesOf(rest)]).toEqual(linesOf(await call('changes', long)));
});

test("a call has a request's budget", async () => {
  await server.ingest([table('costly')]);
  const { call } = await assistant(server);
  const { queryWork } = LIMITS;
  onTestFinished(() => void Object.assign(LIMITS, { queryWork }));
  Object.assign(LIMITS, { queryWork: 10 });
  expect(await call('changes', { urn: urn('costly') })).toMatch(/^error: this needs more work/);
});

test('history that has expired is said to be cut', async () => {
  const own = await testServer({ historyDays: '0' });
  for (const description of ['One.', 'Two.']) await own.ingest([table('t', { description })]);
  const { call } = await assistant(own);
  await expect
    .poll(() => call('changes', {}), { timeout: 20_000 })
    .toMatch(/^No change since .*\n\[cut: .* has expired/);
});

test('a mistake is named', async () => {
  await server.ingest([table('mistaken', { properties: columns('id'), owners: ['audit'] })]);
  const { call } = await assistant(server);
  expect(await call('lineage', { urn: urn('mistaken'), direction: 'UPSTREAM', column: 'di' })).toBe(
    `error: ${urn('mistaken')} has no column "di"`,
  );
  expect(await call('changes', { upstream: true })).toMatch(/^error: "upstream" needs/);
  expect(await call('changes', { until: '2020-01-02' })).toMatch(/^No change since 2020-01-01T/);
  expect(await call('search', { text: 'mistaken', types: ['Table'], owners: ['Audit'] })).toContain(
    `- types: table\n- owners: ${urn('audit', 'team')}`,
  );
  expect(await call('describe', { urn: 'orders' })).toBe('error: no entity has the URN "orders"');
  expect(await call('changes', { since: 'yesterday' })).toMatch(/^error: "since" must be/);
  expect(await call('search', { text: 'a', type: 'table' })).toMatch(/^error: .*"type/s);
});

test("an edit needs the caller's own right, and is made in their name", async () => {
  await server.ingest([table('documented')]);
  await server.edit({ urn: urn('documented'), owners: ['owner@example.com'] });
  const update = async (name, role, more = {}) =>
    (await assistant(await server.as(name, role))).call('update_documentation', {
      urn: urn('documented'),
      description: 'New.',
      ...more,
    });
  expect(await update('owner@example.com', 'reader')).toMatch(/^error: .* may not edit/);
  expect(await update('other@example.com', 'editor')).toMatch(/^error: .* ask its owner, owner@example.com/);
  expect(await update('owner@example.com', 'editor', { ifVersion: '0' })).toMatch(
    /^error: .* has been edited since/,
  );
  expect(await update('owner@example.com', 'editor')).toMatch(/^Saved/);
  expect((await server.entity(urn('documented'))).descriptions).toEqual([
    { text: 'New.', origin: { kind: 'EDIT', name: 'owner@example.com' } },
  ]);
  await expect(assistant({ url: server.url })).rejects.toThrow(/needs a token/);
});

test('an assistant learns why a table cannot be trusted, and whom to ask', async () => {
  await server.ingest([
    table('feeding', { owners: ['platform'] }),
    table('spoilt', { reads: ['feeding'] }),
    { urn: urn('feeding'), check: 'rows', status: 'FAILED', at: '2026-01-01T00:00:00Z', message: 'None.' },
  ]);
  const { call } = await assistant(server);

  expect((await call('health', { urn: urn('spoilt') })).split('\n')).toEqual([
    `spoilt (${urn('spoilt')}): UNKNOWN; upstream: FAILING`,
    `Cause: feeding (${urn('feeding')}), owned by ${urn('platform', 'team')}`,
    '  FAILED: rows at 2026-01-01T00:00:00.000Z: None.',
  ]);
});

test('unless it is turned on, no tool edits', async () => {
  const { tools, call } = await assistant(await testServer());
  expect((await tools()).map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual(
    ['search', 'describe', 'lineage', 'impact', 'health', 'changes'].map((name) => [name, true]),
  );
  expect(await call('update_documentation', { urn: 'urn:a' })).toMatch(/^error: .*not found/);
});

test('an assistant gives a term and a certification, and finds the table by them', async () => {
  await server.ingest([table('ledger', { properties: columns('nr') })]);
  await server.gql(
    'mutation { createEntity(input: {type: "term", name: "Yield", synonyms: ["harvest"]}) { id } }',
  );
  const { call } = await assistant(server);
  const edit = { urn: urn('ledger'), certification: 'Audited.', properties: { tier: 1 } };
  expect(await call('update_documentation', { ...edit, addTerms: ['Nope'] })).toMatch(
    /^error: .*"Nope" is not defined/,
  );
  await call('update_documentation', { ...edit, columns: [{ name: 'nr', addTerms: ['Yield'] }] });
  expect(await call('search', { text: 'harvest', certified: true })).toBe(
    `Matches (1):\n- ${urn('ledger')} (table ledger, certified) | matching columns: nr`,
  );
  expect(await call('describe', { urn: urn('ledger') })).toMatch(
    /certified: Audited\. \(by .*\nproperties: \{"tier":1\}.*- nr text \[term yield\]/s,
  );
  expect(await call('describe', { urn: 'urn:metagraph:catalog:term:yield' })).toContain(
    `Entities with this term (0)\nColumns with this term (1):\n- ${urn('ledger')} column nr`,
  );
  await server.ingest([table('ledger', { properties: columns('number') })]);
  expect(await call('search', { text: 'ledger' })).toContain('(table ledger, certified but needs review)');
});
