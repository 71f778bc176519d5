import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { IMPACT_LIMITS } from '../../../src/features/impact/limits.js';
import { ndjson } from '../../support/client.js';
import { view } from '../../support/column-lineage.js';
import { compare, summary } from '../../support/impact.js';
import { dataset, datasetEvent, datasetUrn, event, jobUrn, lifecycle } from '../../support/openlineage.js';
import { columns, edge, range, table, urn } from '../../support/records.js';
import { sharedServer, WITH_TOKENS } from '../../support/server.js';
import { onServers } from '../../support/storage.js';
import { warehouse } from '../../support/warehouse.js';

const server = sharedServer(WITH_TOKENS);
const typed = (name, types, more = {}) =>
  table(name, {
    properties: { columns: Object.entries(types).map(([name, data_type]) => ({ name, data_type })) },
    ...more,
  });
const changes = async (records, query) => summary(await compare(server, ndjson(records), query));

describe('of a URN', () => {
  test('lists all that is downstream, past any page, and whom to tell', async () => {
    const many = range(1200).map((n) => table(`wide${n}`, { reads: ['mid'], owners: n < 2 ? ['bi'] : [] }));
    await server.ingest([table('top'), table('mid', { reads: ['top'], owners: ['core'] }), ...many]);
    const { code, stdout } = await (await server.as('ann', 'reader')).run(['impact', urn('top')]);
    expect(code).toBe(0);
    expect(stdout).toContain(`Downstream\n  mid (${urn('mid')}), 1 step away, owned by core\n`);
    expect(stdout.match(/2 steps away/g)).toHaveLength(1200);
    expect(stdout).toContain(
      'Whom to tell\n  bi, who owns 2\n  core, who owns 1\n\nDownstream of top: 1201 entities\n',
    );
  });

  test('follows a column, and says what is unknown', async () => {
    await server.ingest([
      typed('a', { x: 'int', w: 'int' }),
      view('b', 'select x as y from a', ['a'], ['y']),
      view('c', 'select y + 1 as z from b', ['b'], ['z'], { owners: ['core'] }),
      view('d', 'select w from a', ['a'], ['w'], { owners: ['spared'] }),
      table('board', { reads: ['b'], owners: ['bi'] }),
    ]);
    const found = JSON.parse((await server.run(['impact', urn('a'), '--column', 'x', '--json'])).stdout);
    expect(found).toMatchObject({
      affected: [
        { name: 'b', column: 'y', distance: 1 },
        { name: 'c', column: 'z', distance: 2 },
      ],
      unknown: [{ name: 'board', distance: 2 }],
      owners: [{ name: 'bi' }, { name: 'core' }],
    });
    for (const [args, message] of [
      [[urn('a'), '--column', 'typo'], 'has no column "typo"'],
      [[urn('a'), '--column', ''], '--column is empty'],
      [[urn('nothing')], 'no entity has the URN'],
      [[urn('a'), '--full'], 'a URN goes alone'],
      [['-', '--column', 'x'], '--column needs a URN'],
    ]) {
      expect(await server.run(['impact', ...args])).toEqual({
        code: 2,
        stdout: '',
        stderr: expect.stringContaining(message),
      });
    }
  });

  test('an empty name does not pass for a column that nothing reads', async () => {
    await server.ingest([table('bare'), view('over', 'select x from bare', ['bare'], ['x'])]);
    const { status, body } = await server.http(`/api/v1/impact?urn=${urn('bare')}&column=`);
    expect([status, body.error.message]).toEqual([400, 'the name of the column is empty']);
  });
});

describe('of records', () => {
  test("a reader's token finds a break, exits 1, and makes the server write nothing", async () => {
    await server.ingest([table('kept'), table('read'), table('unread')], '?feed=first');
    const isWrite = (statement) => /\b(insert|update|delete|merge|truncate|lock)\b/i.test(statement);
    const ofIngest = await server.statementsDuring(() =>
      server.ingest([table('chart', { reads: ['read'], owners: ['bi'] })]),
    );
    expect(ofIngest.filter(isWrite)).not.toEqual([]);
    const reader = await server.as('bob', 'reader');
    const run = (records, ...flags) =>
      reader.run(['impact', '-', '--feed', 'first', ...flags], ndjson(records));

    const statements = await server.statementsDuring(async () => {
      expect(await run([table('kept')], '--full')).toEqual({
        code: 1,
        stderr: '',
        stdout: [
          `Dropped table read (${urn('read')})`,
          `  breaks chart (${urn('chart')}), 1 step away, owned by bi\n`,
          `These break nothing\n  Dropped table unread (${urn('unread')})\n`,
          'Whom to tell\n  bi, who owns 1\n',
          '2 changes in first: 1 would break something\n',
        ].join('\n'),
      });
      expect(await run([table('read')], '--full')).toMatchObject({
        code: 0,
        stdout: expect.stringContaining('none would break'),
      });
      expect(await run([table('kept')])).toMatchObject({
        code: 0,
        stdout: expect.stringContaining('only with --full'),
      });
    });
    expect(statements).not.toEqual([]);
    expect(statements.filter(isWrite)).toEqual([]);
  });

  test('input that is refused, cut short or empty exits 2, and a new feed says that it is', async () => {
    const good = ndjson([table('kept')]);
    for (const [input, message] of [
      [`${good}{"name": "x"}\n`, 'standard input: line 2: entity.urn is missing'],
      [`[${good},`, 'standard input: '],
      ['', 'the input is empty'],
    ]) {
      expect(await server.run(['impact', '-'], input)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(message),
      });
    }
    expect(await server.run(['impact', '-', '--feed', 'new'], good)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/"new" has reported nothing so far.*\nNothing to compare with\n$/),
    });
    expect(await server.feed('new')).toBeUndefined();
  });

  test('a reader that the change drops or rewires is not broken, and one that it adds is', async () => {
    const readers = ['gone', 'moved', 'stays'].map((name) => table(name, { reads: ['old'] }));
    await server.ingest([table('old'), ...readers, table('behind', { reads: ['moved'] })], '?feed=wires');
    const next = [
      table('moved', { reads: ['new'] }),
      table('behind', { reads: ['moved'] }),
      readers[2],
      table('added', { reads: ['old'] }),
    ];
    expect(await changes(next, '?feed=wires&full=true')).toEqual([
      'DROPPED old: added, stays',
      'DROPPED gone',
    ]);
  });

  test('what another feed still reports under the same URN stays, be it a table or a reader', async () => {
    const both = [table('shared'), table('twice', { reads: ['own', 'shared'] })];
    await server.ingest([...both, table('own'), table('rest')], '?feed=one');
    await server.ingest(both, '?feed=two');
    expect(await changes([table('rest')], '?feed=one&full=true')).toEqual([
      'DROPPED own: twice',
      'DROPPED shared (still in two)',
      'DROPPED twice (still in two)',
    ]);
  });

  test('two feeds of one input do not keep alive what both drop', async () => {
    const from = (source, name) => table(name, { source });
    await server.ingest(
      [from('left', 'common'), from('left', 'l'), from('right', 'common'), from('right', 'r')],
      '',
    );
    await server.ingest([table('user', { reads: ['common'] })], '?feed=third');
    const rest = [from('left', 'l'), from('right', 'r')];
    expect(await changes(rest, '?full=true')).toEqual(['DROPPED common: user']);
    expect(await changes([...rest, from('right', 'common')], '?full=true')).toEqual(['DROPPED common']);
  });

  test('a column breaks what reads it, and may break what has no column lineage', async () => {
    const before = { id: 'INT', used: 'text', typed: 'int', idle: 'text' };
    await server.ingest([typed('t', before), typed('plain', before)], '?feed=cols');
    await server.ingest([
      view('v', 'select used as u, typed from t', ['t'], ['u', 'typed']),
      view('vv', 'select u from v', ['v'], ['u']),
      table('opaque', { reads: ['plain'] }),
    ]);
    expect(await changes([typed('t', { id: 'int', typed: 'bigint', added: 'int' })], '?feed=cols')).toEqual([
      'DROPPED t.used: v.u, vv.u',
      'RETYPED t.typed int to bigint: v.typed',
      'DROPPED t.idle',
    ]);
    const { idle: _, ...less } = before;
    expect(await server.run(['impact', '-', '--feed', 'cols'], ndjson([typed('plain', less)]))).toMatchObject(
      {
        code: 1,
        stdout: expect.stringMatching(/may break opaque .*no column lineage\n[\s\S]*1 may break something/),
      },
    );
    const stubs = [table('t'), { urn: urn('plain') }, edge(urn('t'), 'references', urn('plain'))];
    expect(await changes(stubs, '?feed=cols')).toEqual([]);
  });

  test('a reader that only names a column breaks, however far it is', async () => {
    await server.ingest([typed('ord', { id: 'int', note: 'text' })], '?feed=far');
    await server.ingest([
      view('stg', 'select * from ord', ['ord']),
      view('mart', 'with s as (select id, note from stg) select id from s', ['stg'], [], { owners: ['far'] }),
    ]);
    expect(await changes([typed('ord', { id: 'int' })], '?feed=far')).toEqual([
      'DROPPED ord.note: stg.note, mart',
    ]);
    expect((await server.http(`/api/v1/impact?urn=${urn('ord')}&column=note`)).body).toMatchObject({
      affected: [{ name: 'stg' }, { name: 'mart', distance: 2 }],
      owners: [{ name: 'far' }],
    });
  });

  test('work past the budget is refused', async () => {
    await server.ingest([typed('costly', { id: 'int', x: 'int' })], '?feed=costly');
    await server.ingest([view('user', 'select x from costly', ['costly'])]);
    const limit = vi.spyOn(IMPACT_LIMITS, 'work', 'get').mockReturnValue(10);
    onTestFinished(() => limit.mockRestore());
    const body = ndjson([typed('costly', { id: 'int' })]);
    for (const reply of [
      await server.http(`/api/v1/impact?urn=${urn('costly')}&column=x`),
      await server.http('/api/v1/impact?feed=costly', { method: 'POST', body }),
    ])
      expect(reply).toMatchObject({ status: 413, text: expect.stringContaining('10 units of work') });
  });

  test('a nested field is a column, and a struct that grows is not retyped', async () => {
    const struct = (...fields) =>
      table('nest', {
        properties: { columns: [{ name: 's', data_type: `struct<${fields}>`, ...columns(...fields) }] },
      });
    await server.ingest([struct('a', 'b')], '?feed=nest');
    expect(await changes([struct('a', 'c', 'd')], '?feed=nest')).toEqual(['DROPPED nest.s.b']);
  });
});

test('events drop only what they say, and what they leave out stays', async () => {
  const schema = (...names) => ({ schema: { fields: names.map((name) => ({ name, type: 'int' })) } });
  await server.ingest([
    event('load', 'r1', 'COMPLETE', 1, { outputs: [dataset('raw', schema('a', 'b')), 'side'] }),
    event('clean', 'r2', 'COMPLETE', 2, { inputs: ['raw'], outputs: ['tidy'] }),
  ]);
  const drop = datasetEvent(5, 'raw', lifecycle('DROP'));
  expect(await changes([event('load', 'r3', 'COMPLETE', 3, { outputs: ['raw'] })])).toEqual([]);
  expect((await compare(server, ndjson([drop]))).notes).toEqual([]);
  expect(await changes([datasetEvent(4, 'raw', schema('a'))])).toEqual(['DROPPED raw.b: maybe tidy']);
  expect((await compare(server, ndjson([drop]))).changes).toMatchObject([
    { urn: datasetUrn('raw'), affected: [{ urn: jobUrn('clean') }, { urn: datasetUrn('tidy') }] },
  ]);
  const rewired = event('clean', 'r4', 'COMPLETE', 6, { inputs: ['side'], outputs: ['tidy'] });
  expect(await changes([drop, rewired])).toEqual(['DROPPED raw']);
  const { namespace } = dataset('raw');
  expect(await changes([datasetEvent(7, 'fresh', lifecycle('RENAME', { namespace, name: 'raw' }))])).toEqual([
    `RENAMED raw ${datasetUrn('raw')} to ${datasetUrn('fresh')}: clean, tidy`,
  ]);
});

test.runIf(onServers)(
  'a live database is compared whole, and its own views vouch for themselves',
  async () => {
    const db = await warehouse(`
    create table t (id int, old text, price numeric(10, 2));
    create table gone (id int);
    create view v as select old from t;
    create view w as select id from gone`);
    await server.run(['ingest', db.url]);
    const reading = (name, sql, from) =>
      view(name, sql, [], [], { edges: [edge(urn(name), 'derived_from', db.urn(from))] });
    await server.ingest([
      reading('prices', 'select price from t', 't'),
      reading('ids', 'select id from w', 'w'),
    ]);
    expect(await server.run(['impact', db.url])).toMatchObject({
      code: 0,
      stdout: `No drop or change of type in ${db.feed}\n`,
    });

    const copy = await warehouse('create table t (id int)');
    expect(await server.run(['impact', copy.url, '--feed', db.feed])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`the input is the database "${copy.name}"`),
    });

    await db.sql(
      'alter table t rename old to new; alter table t alter price type numeric(10); drop table gone cascade',
    );
    const { code, stdout } = await server.run(['impact', db.url, '--json']);
    expect([code, summary(JSON.parse(stdout))]).toEqual([
      1,
      [
        'RETYPED t.price numeric(10,2) to numeric(10): prices.price',
        'DROPPED w: ids',
        'DROPPED gone',
        'DROPPED t.old',
      ],
    ]);
  },
);

test('a reader whose facet leaves out a column may break', async () => {
  const fields = (...names) => ({ schema: { fields: names.map((name) => ({ name })) } });
  const columnLineage = { fields: { y: { inputFields: [{ ...dataset('half.in'), field: 'x' }] } } };
  const run = (second, ...names) =>
    event('half', `r${second}`, 'COMPLETE', second, {
      inputs: [dataset('half.in', fields(...names))],
      outputs: [dataset('half.out', { ...fields('y', 'v'), columnLineage })],
    });
  await server.ingest([run(1, 'x', 'w')]);
  const drop = datasetEvent(2, 'half.in', fields('x'));
  for (const next of [[drop], [drop, run(2, 'x')]])
    expect(await changes(next)).toEqual(['DROPPED half.in.w: maybe half.out']);
});
