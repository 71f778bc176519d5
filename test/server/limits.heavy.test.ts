// Tests each limit of docs/limits.md just within it and just beyond it, on a server whose heap is capped.

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ndjson } from '../support/client.js';
import { serverProcess } from '../support/process.js';
import { columns, inFolder, nested, range, table, urn } from '../support/records.js';
import { testStorage } from '../support/server.js';
import { scratchTree } from '../support/storage.js';

const MB = 2 ** 20;
const HEAP_MB = 384;
const SLOW = 300_000;

async function cappedServer(storage?) {
  const flags = [`--max-old-space-size=${HEAP_MB}`];
  const server = await serverProcess(storage ?? (await testStorage()), ['--file-ttl', '0'], flags);
  const status = `/proc/${server.pid}/status`;
  const resident = (field) =>
    Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(status, 'utf8'))[1]) / 1024;
  const atStart = existsSync(status) ? resident('VmHWM') : undefined;
  return {
    ...server,
    /**
     * Expects the server to still work. Buffers are outside the heap, so on Linux its peak memory is checked
     * too.
     */
    async expectWell(growthMb = 900) {
      await server.ingest([table('afterwards')]);
      expect((await server.entity(urn('afterwards'))).name).toBe('afterwards');
      if (atStart) expect(resident('VmHWM') - atStart).toBeLessThan(growthMb);
    },
  };
}

const padded = (size, before, after = '') => before + 'x'.repeat(size - before.length - after.length) + after;
const record = (entity) => JSON.stringify({ urn: 'urn:a', name: 'a', ...entity });
const EVENT = '{"eventTime": "2026-01-01T00:00:00Z", "job": {"namespace": "a", "name": "b"}, "x": "';
const DBT = '{"metadata": {"dbt_schema_version": "manifest/v12"}';
const YAML = '- urn: urn:a\n  name: a\n  properties:\n    a: ';

/** Each case has the expected error, and a function that makes an input `more` beyond the limit. */
const RECORDS = [
  [
    'is larger than 10 MB',
    (more) => padded(10 * MB + more, '{"urn": "urn:a", "name": "a", "properties": {"a": "', '"}}'),
  ],
  ['is larger than 10 MB', (more) => padded(10 * MB + more, EVENT, '"}')],
  [
    'is larger than 10 MB',
    (more) => `${DBT}, "nodes": {${padded(10 * MB + more, '"model.a.b": {"name": "b", "x": "', '"}')}}}`,
  ],
  ['has more than 500,000 values', (more) => record({ properties: { a: Array(499_995 + more).fill({}) } })],
  ['is larger than 10 MB', (more) => padded(10 * MB + more, YAML, '\n')],
  ['tokens of YAML', (more) => padded(16 * (299_950 + 100 * more), `${YAML}"`, '"\n')],
  ['has more than 300,000 tokens of YAML', (more) => `${YAML}[${'1,'.repeat(149_985 + 5 * more)}]\n`],
  [
    'aliases expand to too much',
    (more) => `${YAML}[&a ${'x'.repeat(5 * MB - 100 + 100 * more)}, *a, *a, *a]\n`,
  ],
  ['nested more than 100 levels', (more) => record({ properties: nested(100 + more) })],
  ['urn is longer than 2,000 bytes', (more) => record({ urn: padded(2000 + more, 'urn:') })],
  ['type is longer than 255 bytes', (more) => record({ type: padded(255 + more, '') })],
  ['source is longer than 255 bytes', (more) => record({ source: padded(255 + more, '') })],
  ["1,000 of dbt's files at most", (more) => `${DBT}}`.repeat(1000 + more)],
];

test(
  'records at each limit are stored, and those beyond it are refused by name',
  async () => {
    const server = await cappedServer();
    for (const [reason, input] of RECORDS) {
      expect([reason, (await server.post(input(0))).body.rejected]).toEqual([reason, []]);
      const { status, body } = await server.post(input(1));
      expect([status, body.rejected]).toMatchObject([422, [{ reason: expect.stringContaining(reason) }]]);
    }
    const refused = async (count) => (await server.post(`[${Array(count).fill(1)}]`)).body.rejected;
    expect(await refused(1000)).toHaveLength(1000);
    expect((await refused(1002)).slice(1000)).toEqual([
      { at: 'further on', reason: '2 more records were refused' },
    ]);
    await server.expectWell();
  },
  SLOW,
);

const FILES = [
  ['.meta.yaml', 'is larger than 1 MB', (more) => padded(MB + more, 'description: ')],
  ['config.yaml', 'is larger than 1 MB', (more) => padded(MB + more, 'description: ')],
  [
    '.meta.yaml',
    'more than 300,000 tokens',
    (more) =>
      `columns:\n${range(49_999 + more)
        .map((n) => ` c${n}: text\n`)
        .join('')}`,
  ],
  [
    '.meta.yaml',
    'aliases expand to too much',
    (more) => `description: &a ${'x'.repeat(MB / 2 - 100 + 100 * more)}\ncolumns: {a: *a, b: *a, c: *a}`,
  ],
  [
    'config.yaml',
    'nested more than 100 levels',
    (more) => `a: ${'['.repeat(99 + 1000 * more)}${']'.repeat(99 + 1000 * more)}`,
  ],
  ['.meta.yaml', 'a tag is longer than 255 bytes', (more) => `tags: ${padded(255 + more, '')}`],
  ['pipeline.sql', 'is larger than 10 MB', (more) => padded(10 * MB + more, '-- ')],
  ['pipeline.py', 'is larger than 10 MB', (more) => padded(10 * MB + more, '# ')],
  [
    'pipeline.sql',
    'more than 10,000 calls',
    (more) =>
      range(10_000 + more)
        .map((n) => `{{ ref('a.t${n}') }}`)
        .join(),
  ],
];

test(
  'pipeline files at each limit are read, and those beyond it are named',
  async () => {
    const storage = await testStorage();
    const server = await cappedServer(storage);
    for (const [at, [name, problem, content]] of FILES.entries()) {
      await storage.put(inFolder(`a/b/t${at}`), '');
      const problems = async (more) => {
        await storage.put(inFolder(`a/b/t${at}`, name), content(more));
        return (await server.table(`a/b/t${at}`)).metaFile.problems;
      };
      expect([problem, await problems(0)]).toEqual([problem, []]);
      expect(await problems(1)).toEqual([expect.stringContaining(problem)]);
    }
    await server.expectWell();
  },
  SLOW,
);

test(
  'a backup holds a file of 64 MB, and names a larger one',
  async () => {
    const { data } = (await testStorage()).flags;
    scratchTree(
      { 'pipelines/within': Buffer.alloc(64 * MB), 'pipelines/beyond': Buffer.alloc(64 * MB + 1) },
      data,
    );
    const server = await cappedServer({ flags: { data }, env: {} });
    const backup = gunzipSync(await (await fetch(`${server.url}/api/v1/backup`)).arrayBuffer());
    expect(backup.includes('{"file":"within"')).toBe(true);
    expect(backup.includes('{"skipped":"beyond","reason":"is larger than 64 MB"}')).toBe(true);
    await server.expectWell();
  },
  SLOW,
);

const put = (path, body) => [path, { method: 'PUT', body, headers: { 'content-type': 'application/json' } }];
const toGraphQL = (body) => [
  '/graphql',
  { method: 'POST', body, headers: { 'content-type': 'application/json' } },
];
const query = (text) => toGraphQL(JSON.stringify({ query: text }));
const TYPENAME = '{"query": "{ __typename }", "variables": {"a": ';
const metadata = '/api/v1/metadata/a/b/';

const REQUESTS = [
  [/larger than 10 MB/, (more) => put(`${metadata}c`, `{"description": "a"}`.padEnd(10 * MB + more))],
  [/more than 500,000 values/, (more) => put(`${metadata}c`, more ? `[${'{},'.repeat(3 * MB)}{}]` : '{}')],
  [/128/, (more) => put(metadata + padded(128 + more, ''), '{}')],
  [/larger than 1 MB/, (more) => put('/api/v1/pipelines/a/b/c/meta', padded(MB + more, '#'))],
  [
    /longer than 255 bytes/,
    (more) => [`/api/v1/ingest?feed=${padded(255 + more, '')}`, { method: 'POST', body: record({}) }],
  ],
  [/larger than 32 MB/, (more) => toGraphQL(padded(32 * MB + more, `${TYPENAME}"`, '"}}'))],
  [/more than 1,500,000 values/, (more) => toGraphQL(`${TYPENAME}[${'{},'.repeat(1_499_995 + more)}{}]}}`)],
  [/between 0 and 1000/, (more) => query(`{ entities(first: ${1000 + more}) { totalCount } }`)],
  [
    /more than 100000 tokens/,
    (more) => query(`{ browse(location: [${'"a" '.repeat(99_988 + more)}]) { value } }`),
  ],
  [/longer than 4 MB/, (more) => query(padded(4 * MB + more, '{ __typename } #'))],
  [/more than 100000 lines/, (more) => query(`${'\n'.repeat(99_999 + more)}{ __typename }`)],
  [/text of over 1 MB/, (more) => query(`{ entity(urn: "${padded(MB + more, 'urn:')}") { urn } }`)],
  [
    /more than 500 fields of the schema/,
    (more) => query(`{ __schema { ${range(500 + more).map((n) => `a${n}: description`)} } }`),
  ],
  [/more than 5000 fields/, (more) => query(`{ ${range(5000 + more).map((n) => `a${n}: __typename`)} }`)],
  [/more than 100 times/, (more) => query(`{ ${'__typename '.repeat(100 + more)} }`)],
  [
    /more than 50 fields deep/,
    (more) =>
      query(`{ entity(urn: "urn:none") { ${'owners { '.repeat(48 + more)} urn ${'} '.repeat(48 + more)} } }`),
  ],
  [/units of work/, (more) => query(`{ ${range(395 + 6 * more).map((n) => `a${n}: feeds { name }`)} }`)],
];

test(
  'requests at each limit are answered, and those beyond it are refused by name',
  async () => {
    const server = await cappedServer();
    for (const [reason, call] of REQUESTS) {
      const within = await server.http(...call(0));
      expect([reason, within.status, within.body.errors]).toEqual([reason, 200, undefined]);
      const beyond = await server.http(...call(1));
      expect(beyond.text).toMatch(reason);
      expect(beyond.status).toBeLessThan(500);
    }

    const words = range(150_000).map((n) => `w${n.toString(36)}x`);
    const ofSql = (length) => ({ ...columns('id'), sql: padded(length, 'select id from base -- ') });
    await server.ingest([
      table('wordy', { description: `first ${words.join(' ')}` }),
      table('base', { properties: columns('id') }),
      table('long', { properties: ofSql(1_000_000), reads: ['base'] }),
      table('longer', { properties: ofSql(1_000_001), reads: ['base'] }),
    ]);
    const hits = async (text) =>
      (await server.gql('query ($text: String!) { search(text: $text) { totalCount } }', { text })).search
        .totalCount;
    expect([await hits('first'), await hits(`${'first'.padEnd(2000)}absent`)]).toEqual([1, 1]);
    const traced = async (name) =>
      (
        await server.gql(
          `{ entity(urn: "${urn(name)}") { columns { lineage(direction: UPSTREAM, depth: 1) { totalCount } } } }`,
        )
      ).entity.columns[0].lineage.totalCount;
    expect([await traced('long'), await traced('longer')]).toEqual([1, 0]);
    await server.expectWell();
  },
  SLOW,
);

/** Makes a gzip bomb by repeating one small member, since gzip members may be concatenated. */
function bomb(before, filler, megabytes, after = '') {
  const member = gzipSync(filler.repeat(Math.ceil(MB / filler.length)));
  return Buffer.concat([gzipSync(before), ...Array(megabytes).fill(member), gzipSync(after)]);
}

const good = ndjson([table('good')]);
const endless = bomb(`${good}{"urn": "`, 'x', 512, `"}\n${good}`);
const tenMegabytes = /"rejected":\[\{"at":"[^"]*","reason":"is larger than 10 MB"\}\]/;

function dbtMetadata() {
  const value = gzipSync(`"${'x'.repeat(MB)}"`);
  return Buffer.concat([
    gzipSync(DBT.slice(0, -1)),
    ...range(1024).flatMap((n) => [gzipSync(`, "k${n}": `), value]),
  ]);
}

function upload(bytes) {
  const form = new FormData();
  form.append('file', new Blob([bytes]), 'bomb.gz');
  return form;
}

test(
  'a gzip bomb is refused at each route that takes gzip, while others are answered',
  async () => {
    const server = await cappedServer();
    const bombs = [
      ['ingest', endless, 422, /"unchanged":1.*"line 2","reason":"is larger than 10 MB"/],
      ['ingest', upload(bomb('- urn: ', 'x', 512)), 422, /is larger than 10 MB/],
      ['ingest', bomb('- urn: |\n', '  x\n', 11), 422, /is larger than 10 MB/],
      ['ingest', bomb(good, '\n', 2, good), 200, /"unchanged":2/],
      ['ingest', bomb('[', '[', 16), 422, /cut short/],
      ['ingest', dbtMetadata(), 422, /metadata, groups and args are larger than 10 MB/],
      ['impact', bomb(`${good}{"urn": "`, 'x', 512), 422, tenMegabytes],
      ['lineage', endless, 413, /larger than 10 MB/],
      ['lineage/batch', bomb(`[${EVENT}`, 'x', 16, '"}]'), 200, /"failed":1.*larger than 10 MB/],
      ['restore', bomb('{"metagraph":"backup"', 'x', 512), 400, /line 1 does not belong in it/],
    ];
    for (const [route, body, status, text] of bombs) {
      const [reply, health] = await Promise.all([
        server.http(`/api/v1/${route}`, { method: 'POST', body }),
        server.http('/healthz'),
      ]);
      expect([route, reply.status, reply.text, health.status]).toEqual([
        route,
        status,
        expect.stringMatching(text),
        200,
      ]);
    }
    await server.expectWell(350);
  },
  SLOW,
);

test(
  'a bomb of records to compare, long or short, is refused at 256 MB',
  async () => {
    const server = await cappedServer();
    for (const entity of [{ description: 'x'.repeat(MB) }, {}]) {
      const body = bomb('', `${record(entity)}\n`, 1024);
      const { status, text } = await server.http('/api/v1/impact', { method: 'POST', body });
      expect([status, text]).toEqual([413, expect.stringContaining('may hold 256 MB')]);
    }
    await server.expectWell();
  },
  SLOW,
);

test('a client that sends all before it reads is not left waiting by an early refusal', async () => {
  const server = await cappedServer();
  const large = Buffer.alloc(64 * MB, 'x');
  for (const [route, body, status] of [
    ['lineage', gzipSync(large, { level: 0 }), 413],
    ['lineage/batch', large, 400],
  ]) {
    const sending = request(`${server.url}/api/v1/${route}`, { method: 'POST' }).end(body);
    const [[response]] = await Promise.all([once(sending, 'response'), once(sending, 'finish')]);
    expect([response.statusCode, sending.socket.destroyed]).toEqual([status, false]);
    sending.destroy();
  }
});

test(
  'a huge value in any argument is answered or refused in a few words',
  async () => {
    const server = await cappedServer();
    await server.ingest([table('a', { properties: columns('id') })]);
    const huge = 'x.'.repeat(15.5 * MB);
    const long = huge.slice(0, 9 * MB);
    const many = range(1_400_000).map((n) => `v${n}`);
    const filtered = 'query ($v: EntityFilter) { entities(filter: $v) { totalCount } }';
    const edit = 'mutation ($v: UpdateEntityInput!) { updateEntity(input: $v) { urn } }';
    const cases = [
      ['query ($v: String!) { search(text: $v) { totalCount } }', huge, /"totalCount":0/],
      ['query ($v: String!) { entity(urn: $v) { urn } }', huge, /over 1 MB/],
      [
        'query ($v: ID!) { node(id: $v) { id } }',
        Buffer.from(`[${'{},'.repeat(7 * MB)}1]`).toString('base64url'),
        /over 1 MB/,
      ],
      ['query ($v: CoverageGroup!) { coverage(by: $v) { key } }', huge, /not a value of CoverageGroup/],
      ['query ($v: Int) { entities(first: $v) { totalCount } }', huge, /Int cannot represent|invalid value/],
      [filtered, { [huge]: 1 }, /which EntityFilter lacks/],
      [filtered, { properties: huge, ...Object.fromEntries(range(50).map((n) => [`f${n}`, 1])) }, /lacks/],
      [filtered, { tags: many }, /"totalCount":0|units of work/],
      [filtered, { urns: many }, /"totalCount":0/],
      [edit, { urn: urn('a'), description: huge }, /over 10 MB/],
      [edit, { urn: urn('a'), ifVersion: long, description: 'A.' }, /errors/],
      [edit, { urn: urn('a'), owners: [long] }, /errors/],
    ];
    for (const [query, v, expected] of cases) {
      const { text } = await server.http('/graphql', { method: 'POST', json: { query, variables: { v } } });
      expect([query, text.length < 3000]).toEqual([query, true]);
      expect(text).toMatch(expected);
    }
    await server.expectWell();
  },
  SLOW,
);

test(
  'a page of very wide tables is refused for its work, and they can still be listed by name and exported',
  async () => {
    const server = await cappedServer();
    const properties = {
      columns: range(2000).map((n) => ({
        name: `c${n}`,
        description: `${String(n).padEnd(59, 'x')} `.repeat(15),
      })),
    };
    for (const n of range(150)) await server.ingest([table(`wide${n}`, { properties })]);
    const page = (field) => server.send(`{ entities(first: 1000) { nodes { ${field} } } }`);
    expect((await page('description')).errors).toMatchObject([{ extensions: { code: 'LIMIT_EXCEEDED' } }]);
    expect((await page('name')).data.entities.nodes).toHaveLength(150);
    expect(
      (await server.gql('{ columns(filter: {}, first: 1000) { nodes { name } } }')).columns.nodes,
    ).toHaveLength(1000);
    let size = 0;
    for await (const part of (await fetch(`${server.url}/api/v1/export?format=meteor`)).body)
      size += part.length;
    expect(size).toBeGreaterThan(150 * JSON.stringify(properties).length);
    await server.expectWell();
  },
  SLOW,
);
