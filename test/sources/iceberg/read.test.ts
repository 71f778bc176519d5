import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { parseAddress } from '../../../src/sources/iceberg/address.js';
import {
  fault,
  fieldsOf,
  readCatalog,
  standInCatalog,
  tableOf,
  VENDED_KEY,
  viewOf,
} from '../../support/iceberg.js';

async function read(url: string, options = {}) {
  const lines = (await readCatalog(url, options))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const records = lines.filter(({ entity }) => entity);
  return {
    records,
    names: records.map(({ entity }) => entity.urn.replace('urn:iceberg:lake:table:', '')).sort(),
    gaps: lines.flatMap(({ incomplete }) => incomplete ?? []),
  };
}

const propertiesOf = async (metadata) =>
  (await read((await standInCatalog({ 'a.t': metadata })).url)).records[0].entity.properties;
const manyTables = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`a.t${at}`, tableOf('1:id')]));
const isLoad = ({ url }) => /\/tables\/./.test(url.pathname);

describe('a table', () => {
  test('has its nested columns, comments and partitioning, and none of its credentials', async () => {
    const point = { type: 'struct', fields: fieldsOf('5:x:double') };
    const fields = [
      { id: 1, name: 'at', type: 'timestamptz', required: true, doc: 'When it began.' },
      { id: 2, name: 'stops', type: { type: 'list', element: point }, required: false },
      { id: 3, name: 'fares', type: { type: 'map', key: 'string', value: 'decimal(9, 2)' }, required: false },
    ];
    const partitions = [
      { 'source-id': 1, name: 'at_day', transform: 'day' },
      { 'source-id': 5, name: 'x', transform: 'identity' },
      { 'source-id': 3, name: 'old', transform: 'void' },
    ];
    const catalog = await standInCatalog({
      'city.trips': tableOf('1:unused', {
        'current-schema-id': 7,
        schemas: [
          { 'schema-id': 7, fields, 'identifier-field-ids': [1] },
          { 'schema-id': 2, fields: fieldsOf('1:began') },
        ],
        'default-spec-id': 1,
        'partition-specs': [
          { 'spec-id': 0, fields: [] },
          { 'spec-id': 1, fields: partitions },
        ],
        properties: { comment: 'Every trip.', 's3.secret-access-key': VENDED_KEY },
      }),
    });
    const { records } = await read(catalog.url);
    expect(records[0].entity).toMatchObject({
      urn: 'urn:iceberg:lake:table:city.trips',
      description: 'Every trip.',
      properties: {
        primary_key: ['at'],
        partitioned_by: ['day(at)', 'stops.x'],
        row_count: 0,
        columns: [
          { name: 'at', is_nullable: false, description: 'When it began.', former_names: ['began'] },
          {
            data_type: 'list<struct<x: double>>',
            columns: [{ name: 'x', data_type: 'double', field_id: 5 }],
          },
          { data_type: 'map<string, decimal(9, 2)>' },
        ],
      },
    });
    expect(JSON.stringify(records)).not.toContain(VENDED_KEY);
  });

  test('of format version 1 needs no list of schemas', async () => {
    const old = {
      'format-version': 1,
      schema: { fields: fieldsOf('1:id') },
      'partition-spec': [{ 'source-id': 1, name: 'id_bucket', transform: 'bucket[8]' }],
      'current-snapshot-id': -1,
    };
    expect(await propertiesOf(old)).toMatchObject({
      columns: [{ name: 'id' }],
      partitioned_by: ['bucket[8](id)'],
      row_count: 0,
    });
  });

  test('counts the rows of its current snapshot, and was last written before it was compacted', async () => {
    // These ids are all the same number once they are rounded to a double.
    const id = (day: number) => 2n ** 62n + BigInt(day);
    const snapshots = ['append', 'replace', 'append'].map((operation, at) => ({
      'snapshot-id': id(at + 1),
      'parent-snapshot-id': id(at),
      'timestamp-ms': Date.UTC(2026, 0, at + 1),
      summary: { operation, 'total-records': `${at}0`, 'total-files-size': `${at}00` },
    }));
    const table = tableOf('1:id', { 'current-snapshot-id': id(2), snapshots });
    const catalog = await standInCatalog({ 'a.t': table });
    catalog.intercept = ({ url }) =>
      url.search === '?snapshots=refs'
        ? { body: { metadata: { ...table, snapshots: snapshots.slice(1) } } }
        : undefined;
    expect((await read(catalog.url)).records[0].entity.properties).toMatchObject({
      row_count: 10,
      size_bytes: 100,
      last_written_at: '2026-01-01T00:00:00.000Z',
    });
  });
});

test.each([
  ['orders', {}, 'shop.gold.orders'],
  ['orders', { 'default-namespace': ['shop', 'silver'] }, 'shop.silver.orders'],
  ['SHOP.`silver`.Orders', {}, 'shop.silver.orders'],
  ['nessie.shop.silver.orders', {}, 'shop.silver.orders'],
  ['silver.orders', { 'default-namespace': ['shop'] }, 'shop.silver.orders'],
  ['other.shop.silver.orders', { 'default-catalog': 'nessie' }, 'other.shop.silver.orders'],
  ['nessie.shop.hidden', { 'default-catalog': 'nessie' }, 'shop.hidden'],
])('a view on %s with %j reads %s', async (name, defaults, input) => {
  const catalog = await standInCatalog({
    'shop.silver.orders': tableOf('1:id'),
    'shop.gold.v': viewOf('1:id', `select id from ${name}`, defaults),
  });
  const view = (await read(catalog.url)).records.find(({ entity }) => entity.name === 'v');
  expect(view.edges.map(({ target_urn }) => target_urn)).toEqual([`urn:iceberg:lake:table:${input}`]);
});

describe('the walk', () => {
  const names = ['a.b.c.deep', 'a.t 1', 'a.t/2', 'a.t3', 'b.t', 'c.t', 'scratch.x.t'];
  const tables = Object.fromEntries(names.map((name) => [name, tableOf('1:id')]));

  test('follows pages and nested namespaces, and asks for nothing that is excluded', async () => {
    const catalog = await standInCatalog(tables);
    expect(await read(catalog.url)).toMatchObject({ names, gaps: [] });
    catalog.requests.length = 0;
    expect((await read(catalog.url, { exclude: ['scratch', '*.t3'] })).names).toEqual(
      names.filter((name) => !/scratch|t3/.test(name)),
    );
    expect(catalog.requests.filter(({ url }) => /scratch|t3/.test(url.href))).toEqual([]);
  });

  test('ends on a catalog that ignores the parent and has no views', async () => {
    const catalog = await standInCatalog(tables);
    catalog.intercept = ({ url }) => {
      if (url.pathname.endsWith('/views')) return fault(404);
      return url.pathname.endsWith('/namespaces') ? { body: { namespaces: [['b'], ['c']] } } : undefined;
    };
    expect(await read(catalog.url)).toMatchObject({ names: ['b.t', 'c.t'], gaps: [] });
  });

  test('has 16 requests under way at most, and tells its progress', async () => {
    const catalog = await standInCatalog(manyTables(40));
    let [open, most] = [0, 0];
    catalog.intercept = async (request) => {
      if (!isLoad(request)) return;
      most = Math.max(most, ++open);
      while (most < 16) await sleep(5);
      await sleep(20);
      open -= 1;
    };
    const steps = [];
    await read(catalog.url, { progress: (...step) => steps.push(step) });
    expect(most).toBe(16);
    expect(steps).toEqual(Array.from({ length: 41 }, (_, done) => [done, 40]));
  });

  test('stops at once when it is aborted', async () => {
    const catalog = await standInCatalog(manyTables(40));
    const reading = new AbortController();
    catalog.intercept = (request) => (isLoad(request) ? new Promise(() => reading.abort()) : undefined);
    await expect(read(catalog.url, { signal: reading.signal })).rejects.toThrow(/aborted/);
    expect(catalog.requests.filter(isLoad).length).toBeLessThanOrEqual(16);
  });

  test.each([
    ['/b/tables', fault(403, 'not yours'), 'cannot list the tables in "b": status 403, "not yours"'],
    ['/b/views', fault(403), 'cannot list the views in "b": status 403'],
    ['/b/tables/t', fault(404), 'cannot read "b.t": status 404'],
    ['/b/tables', { body: {} }, "does not follow Iceberg's specification at identifiers"],
    [
      '/b/tables',
      { body: { identifiers: [], 'next-page-token': 'again' } },
      'its pages go round in a circle',
    ],
    ['/b/tables/t', { body: `{"config": {"key": ${VENDED_KEY}` }, /"b.t": the reply is not JSON$/],
    [
      '/b/tables/t',
      { status: 302, headers: { location: '/away' }, body: '' },
      'a redirect, which is not followed',
    ],
  ])('goes on, and says what it missed, when %s gives %j', async (path, reply, reason) => {
    const catalog = await standInCatalog(tables);
    catalog.intercept = ({ url }) => (url.pathname.endsWith(path) ? reply : undefined);
    const result = await read(catalog.url);
    expect(result.names).toEqual(expect.arrayContaining(names.filter((name) => name !== 'b.t')));
    expect(result.gaps).toHaveLength(1);
    expect(result.gaps[0]).toMatch(reason);
  });

  test('tries again after a 5xx or a broken connection, and waits as long as a 429 asks', async () => {
    const catalog = await standInCatalog({ 'a.t': tableOf('1:id') });
    const faults = [fault(503), 'hang up', fault(429, 'slow down', { 'retry-after': '2' })];
    const times = [];
    catalog.intercept = (request) =>
      isLoad(request) ? faults[times.push(performance.now()) - 1] : undefined;
    expect(await read(catalog.url)).toMatchObject({ names: ['a.t'], gaps: [] });
    expect(times[3] - times[2]).toBeGreaterThan(1900);
  });

  test('gives up on a catalog that goes down half-way, without trying every table', async () => {
    // This makes the pauses between the attempts as short as they can be.
    vi.spyOn(Math, 'random').mockReturnValue(0);
    const catalog = await standInCatalog(manyTables(100));
    catalog.intercept = (request) =>
      isLoad(request) && !request.url.pathname.endsWith('/t0') ? fault(502) : undefined;
    expect(await read(catalog.url)).toMatchObject({
      names: ['a.t0'],
      gaps: expect.arrayContaining([expect.stringMatching(/^cannot read the Iceberg catalog at .*502/)]),
    });
    expect(new Set(catalog.requests.filter(isLoad).map(({ url }) => url.pathname)).size).toBeLessThan(60);
  });
});

describe('the prefix', () => {
  const nessie = { uri: 'http://internal:19120/iceberg/' };
  test.each([
    [
      '/catalog?warehouse=sales',
      {},
      { prefix: 'f81d' },
      '/catalog/v1/config?warehouse=sales',
      '/catalog/v1/f81d/namespaces',
    ],
    ['/iceberg', { prefix: 'main%7Cpii' }, nessie, '/iceberg/v1/config', '/iceberg/v1/main%7Cpii/namespaces'],
    ['/iceberg/dev', { prefix: 'dev' }, nessie, '/iceberg/dev/v1/config', '/iceberg/v1/dev/namespaces'],
    [
      '/iceberg?branch=a/b&warehouse=pii',
      { prefix: 'main' },
      nessie,
      '/iceberg/v1/config?warehouse=pii',
      '/iceberg/v1/a%2Fb%7Cpii/namespaces',
    ],
    ['/?prefix=catalogs/12', {}, {}, '/v1/config', '/v1/catalogs/12/namespaces'],
  ])(
    'of %s, with the defaults %j and the overrides %j',
    async (given, defaults, overrides, first, second) => {
      const catalog = await standInCatalog({ 'a.t': tableOf('1:id') });
      catalog.intercept = ({ url }) =>
        url.pathname.endsWith('/config') ? { body: { defaults, overrides } } : undefined;
      await read(catalog.url + given);
      const [config, list] = catalog.requests.map(({ url }) => url);
      expect([config.pathname + config.search, list.pathname]).toEqual([first, second]);
    },
  );

  test('that was asked for is never exchanged for another', async () => {
    const catalog = await standInCatalog({});
    catalog.intercept = () => ({ body: { overrides: { prefix: 'main' } } });
    await expect(read(`${catalog.url}?branch=dev`)).rejects.toThrow(
      'it sets another prefix than the URL gives',
    );
  });
});

describe('signing in', () => {
  test('renews an expired token once for all the requests that used it', async () => {
    const catalog = await standInCatalog(manyTables(30));
    let issued = 0;
    catalog.intercept = (request) => {
      if (request.url.pathname === '/sso/token') return { body: { access_token: `token-${++issued}` } };
      const valid = isLoad(request) ? 'token-2' : 'token-1';
      return request.headers.authorization === `Bearer ${valid}` ? undefined : fault(419);
    };
    const sso = `${catalog.url.replace('iceberg+', '')}/sso/token`;
    const { names, gaps } = await read(
      `${catalog.url}?credential=me:a+b:c%26=&scope=PRINCIPAL_ROLE:ALL&oauth2-server-uri=${sso}&header.Polaris-Realm=east`,
    );
    expect([names.length, gaps, issued]).toEqual([30, [], 2]);
    expect(Object.fromEntries(new URLSearchParams(catalog.requests[0].body))).toEqual({
      grant_type: 'client_credentials',
      client_id: 'me',
      client_secret: 'a+b:c&=',
      scope: 'PRINCIPAL_ROLE:ALL',
    });
    expect(catalog.requests.at(-1).headers['polaris-realm']).toBe('east');
  });

  test.each([
    ['token=top/secret', 'status 401, "refused Bearer ***"'],
    [
      'credential=me:top/secret',
      'cannot get a token: status 401, "refused grant_type=client_credentials&client_secret=***&',
    ],
  ])('with a wrong %s fails at once, and hides what the server repeats', async (login, message) => {
    const catalog = await standInCatalog({});
    catalog.intercept = ({ headers, body }) => fault(401, `refused ${headers.authorization ?? body}`);
    await expect(read(`${catalog.url}?${login}`)).rejects.toThrow(message);
    expect(catalog.requests).toHaveLength(1);
  });

  test('takes the secret from the environment only if the URL has none', () => {
    const env = { METAGRAPH_ICEBERG_CREDENTIAL: 'me:secret' };
    expect(parseAddress('iceberg+https://lake/api', env).oauth).toMatchObject({
      url: 'https://lake/api/v1/oauth/tokens',
      secret: 'secret',
    });
    expect(parseAddress('iceberg+https://lake/api?token=t', env)).toMatchObject({
      token: 't',
      oauth: undefined,
      label: 'lake/api',
    });
  });

  test.each([
    ['me:hunter2@lake', 'has a login'],
    ['lake?token=a#hunter2', 'has a "#"'],
    ['lake?token=a&hunter2', 'has an unknown parameter'],
    ['lake?token=%hunter2', 'has a stray "%" in its token'],
    ['lake?token=', 'has an empty token'],
    ['lake:hunter2', 'is not valid'],
    ['lake?token=hunter2&credential=hunter2', 'and not both'],
  ])('the URL %s is refused, without being shown', (rest, fault) => {
    const parse = () => parseAddress(`iceberg+https://${rest}`, {});
    expect(parse).toThrow(fault);
    expect(parse).not.toThrow('hunter2');
  });
});
