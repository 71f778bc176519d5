import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { createConnection } from 'mysql2/promise';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openUrl } from '../../../src/sources/url.js';
import { dbtUrn, manifest, together } from '../../support/dbt.js';
import { keysOf } from '../../support/keys.js';
import { linkTo } from '../../support/link.js';
import { sharedServer } from '../../support/server.js';
import { onServers, services } from '../../support/storage.js';

const SHOP = `
  create table customers (id bigint primary key, name varchar(40) not null comment 'As on the card.', vip int) comment 'People who buy.';
  create table orders (id int, region char(2), buyer bigint, total decimal(10, 2),
    primary key (region, id), foreign key (buyer) references customers (id));
  create table \`order lines\` (no int not null unique, area char(2), foreign key (area, no) references orders (region, id));
  create view spend as with big as (select buyer, total from orders where total > 1)
    select name, sum(total) as spent, 'it''s from here' as note from customers c join big on buyer = c.id group by name;`;

const BEST = `
  create function top() returns decimal(10, 2) reads sql data return (select max(total) from orders);
  create function half() returns decimal(10, 2) reads sql data return top() / 2;
  create view best as select name, half() as bar from customers;`;

/** Creates a database on the tests' MariaDB. `DB` in a statement stands for its name. */
async function database(statements) {
  const name = `m${randomUUID().slice(0, 8)}`;
  const { host } = new URL(services.mariadb);
  const root = await createConnection({ uri: services.mariadb, multipleStatements: true });
  const sql = async (text) => (await root.query(text.replaceAll('DB', name)))[0];
  onTestFinished(() => sql('drop database DB; drop user if exists DB').finally(() => root.end()));
  await sql(`create database DB; use DB; create user DB identified by 'hunter/2'; ${statements}`);
  return {
    name,
    sql,
    url: `mysql://root@${host}/${name}`,
    userUrl: `mysql://${name}:hunter%2F2@${host}/${name}`,
    feed: `mysql:${host}/${name}`,
    urn: (table) => `urn:mysql:127.0.0.1:table:${name}.${table}`,
  };
}

describe.runIf(onServers)('a live MariaDB database', () => {
  const server = sharedServer();

  /** Does what `metagraph ingest` does, without the time that a process takes to start. */
  async function ingest(url, options = {}) {
    const told = [];
    const opened = await openUrl(url, { warn: (warning) => told.push(warning), ...options });
    const { body } = await server.post(await buffer(await opened.read()), `?full=true&feed=${opened.feed}`);
    expect(body.rejected).toEqual([]);
    return { ...body, told };
  }
  const edgesOf = async (urn) =>
    (await server.entity(urn)).edges.nodes.map(({ type, targetUrn }) => [type, targetUrn]);
  async function affectedBy(urn, column) {
    const { text } = await server.http(`/api/v1/impact?${new URLSearchParams({ urn, column })}`);
    return ['spend', 'best'].filter((view) => text.includes(`.${view}"`));
  }

  test('gives tables, views, comments and keys, and never shows the password', async () => {
    const db = await database(`${SHOP} grant select, show view on DB.* to DB`);
    expect(await server.run(['ingest', db.userUrl])).toEqual({
      code: 0,
      stdout: '4 created, 0 updated, 0 unchanged, 0 removed\n',
      stderr: '',
    });
    expect((await server.feed(db.feed)).entityCount).toBe(4);
    expect(await server.entity(db.urn('customers'))).toMatchObject({
      source: 'mysql',
      description: 'People who buy.',
      location: ['mysql', '127.0.0.1', db.name],
      columns: [
        { name: 'id' },
        { dataType: 'varchar(40)', nullable: false, description: 'As on the card.' },
        { nullable: true },
      ],
    });
    expect((await server.entity(db.urn('spend'))).description).toBeNull();
    expect(await keysOf(server, db.urn('orders'))).toEqual({
      primary: ['region', 'id'],
      joins: ['buyer > customers.id'],
    });
    expect(await keysOf(server, db.urn('order lines'))).toEqual({
      primary: [],
      joins: ['area,no > orders.region,id'],
    });
    expect(await ingest(db.url.replace('mysql:', 'mariadb:'))).toMatchObject({ unchanged: 4 });
    await expect(ingest(db.userUrl.replace('hunter%2F2', 'hunter3'))).rejects.toThrow(
      /^(?!.*hunter).*Access denied/,
    );
  });

  test('views have column lineage, also through the functions that they call', async () => {
    const db = await database(SHOP + BEST);
    await ingest(db.url);
    const inputs = ['customers', 'orders'].map((table) => ['derived_from', db.urn(table)]);
    expect([await edgesOf(db.urn('spend')), await edgesOf(db.urn('best'))]).toEqual([inputs, inputs]);
    expect(await affectedBy(db.urn('orders'), 'total')).toEqual(['spend', 'best']);
    expect(await affectedBy(db.urn('orders'), 'buyer')).toEqual(['spend']);
    expect(await affectedBy(db.urn('customers'), 'vip')).toEqual([]);
  });

  test("its tables are one with dbt's and OpenLineage's", async () => {
    const db = await database(SHOP);
    await ingest(db.url);
    const nodes = { 'model.shop.orders': { database: null, schema: db.name } };
    await server.post(together(manifest(nodes, { metadata: { adapter_type: 'mariadb' } })));
    await server.ingest([
      {
        eventType: 'COMPLETE',
        eventTime: '2026-01-01T00:00:00Z',
        run: { runId: randomUUID() },
        job: { namespace: 'prod', name: 'load' },
        outputs: [{ namespace: `mysql://${new URL(db.url).host}`, name: `${db.name}.orders` }],
      },
    ]);
    const { entity } = await server.gql(`{ entity(urn: "${dbtUrn('model.shop.orders')}") { sources } }`);
    expect(entity.sources.toSorted()).toEqual(['dbt', 'mysql', 'openlineage']);
  });

  test.each([
    ['grant select on DB.orders to DB', /sees only the tables that are granted/],
    [
      'grant select (name) on DB.customers to DB',
      /customers is left as it was: the user needs SELECT on all of it/,
    ],
    ['grant select on DB.* to DB', /\(and 1 more\) is left as it was: .* SHOW VIEW/],
    ['grant show view on DB.* to DB', /sees only the tables/],
    ['grant select, show view, execute on DB.* to DB', /best is left as it was: to see the functions/],
  ])('after "%s", nothing is removed or erased', async (grant, why) => {
    const db = await database(`${SHOP + BEST} create table gone (a int); ${grant}`);
    await ingest(db.url);
    const all = () =>
      Promise.all(
        ['customers', 'orders', 'spend', 'best', 'gone'].map((name) => server.entity(db.urn(name))),
      );
    const before = (await all()).map(({ updatedAt, ...entity }) => entity);
    await db.sql('drop table gone');
    expect(await ingest(db.userUrl)).toMatchObject({ removed: 0, notRemoved: expect.stringMatching(why) });
    expect(await all()).toMatchObject(before);
    expect((await server.feed(db.feed)).lastError).toMatch(why);
    expect(await ingest(db.url)).toMatchObject({ removed: 1 });
  });

  test('a view that has lost its table keeps its columns, and the table is removed', async () => {
    const db = await database('create table a (id int); create view v as select id from a');
    await ingest(db.url);
    await db.sql('drop table a');
    expect(await ingest(db.url)).toMatchObject({
      removed: 1,
      told: [expect.stringContaining('the view is broken')],
    });
    expect((await server.entity(db.urn('v'))).columns).toMatchObject([{ name: 'id' }]);
    expect(await edgesOf(db.urn('v'))).toEqual([['derived_from', db.urn('a')]]);
  });

  test('a URL without a database reads all that the patterns take', async () => {
    const one = await database(`${SHOP} grant select, show view on DB.* to DB`);
    const two = await database(`create view names as select name from ${one.name}.customers`);
    const whole = (url) => url.replace(/\w+$/, '');
    const include = [one.name, two.name];
    expect(await ingest(whole(one.url), { include })).toMatchObject({ created: 5, told: [] });
    expect(await edgesOf(two.urn('names'))).toEqual([['derived_from', one.urn('customers')]]);
    expect((await ingest(whole(one.userUrl), { include })).notRemoved).toContain('name one database');
    expect(await ingest(whole(one.url), { include, exclude: ['*.spend'] })).toMatchObject({ removed: 1 });
    expect((await server.entity(one.urn('spend'))).status).toBe('REMOVED');
  });

  test.each(['key_column_usage', 'prepare probe'])(
    'a connection that is lost at %s gives nothing to store',
    async (words) => {
      const db = await database(SHOP);
      const url = new URL(db.url);
      const link = await linkTo(Number(url.port));
      link.onSend = (text, connection) => text.includes(words) && connection.reset();
      url.port = link.port;
      await expect(ingest(url.href)).rejects.toThrow('cannot read the database');
    },
  );

  test('no statement writes, or reads a row of data', async () => {
    const db = await database(SHOP + BEST);
    const url = new URL(db.url);
    const link = await linkTo(Number(url.port));
    const statements = [];
    // A packet has four bytes of length and order, and then the byte 3 if it is a query.
    link.onSend = (text) => text.startsWith('\0\x03', 3) && statements.push(text.slice(5).trim());
    url.port = link.port;
    await ingest(url.href);
    const harmless = /^(set session|show|prepare) |^select .* from information_schema\./s;
    expect(statements.filter((text) => !harmless.test(text))).toEqual([]);
    expect(statements).toContain('show warnings');
  });

  test('a name with a dot, and a view that uses a sequence, are read like any other', async () => {
    const db = await database(`create table \`a.b\` (x int); create sequence s;
      create view v as select x, nextval(s) as n from \`a.b\``);
    expect(await ingest(db.url)).toMatchObject({ created: 2, told: [] });
    expect((await server.entity(db.urn('v'))).columns).toHaveLength(2);
    expect(await edgesOf(db.urn('v'))).toEqual([['derived_from', db.urn('a.b')]]);
  });

  test('a server without TLS is refused if the URL asks for it', async () => {
    await expect(ingest(`${services.mariadb}?ssl-mode=REQUIRED`)).rejects.toThrow('does not support secure');
  });
});

test.each([
  ['mysql://bob:12/secret@host/db', 'write "/" as %2F'],
  ['mysql://bob:secret%@host/db', 'must look like mysql://'],
  ['mysql://bob@host/db?password=secret', 'the only parameters'],
  ['mysql://bob@host/db?ssl-mode=secret', 'ssl-mode must be one of'],
  ['mysql://bob@127.0.0.1/db?ssl-mode=VERIFY_IDENTITY', "needs the server's name"],
  ['mysql://bob@host/db?ssl-ca=/secret', 'cannot read the file that ssl-ca names'],
])('%s is refused without being shown', async (url, message) => {
  const error = await openUrl(url, { warn: vi.fn() }).catch((refusal) => refusal);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain('secret');
});
