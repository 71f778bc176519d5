import { randomUUID } from 'node:crypto';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { metagraph } from '../../support/command.js';
import { keysOf } from '../../support/keys.js';
import { range } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';
import { onServers, scratchFile } from '../../support/storage.js';
import { portTo, warehouse } from '../../support/warehouse.js';

const SHOP = `
  create type mood as enum ('good', 'bad');
  create table customers (id bigint primary key, gone int, name varchar(40) not null, moods mood[]);
  alter table customers drop column gone;
  comment on table customers is 'People who buy.';
  comment on column customers.name is 'As on the card.';
  create schema sales;
  create table sales.orders (id int, customer_id bigint references customers, total numeric(10, 2));
  create view spend as select name, total from customers c join sales.orders o on o.customer_id = c.id;
  create materialized view sales.best as select name from spend where total > 100;`;

describe.runIf(onServers)('a live PostgreSQL database', () => {
  const server = sharedServer();
  const edgesOf = async (urn) =>
    (await server.entity(urn)).edges.nodes.map(({ type, targetUrn }) => [type, targetUrn]);
  const ingest = async (...args) => {
    const { code, stdout, stderr } = await server.run(['ingest', ...args, '--json']);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    return JSON.parse(stdout);
  };

  test('gives tables, views, columns, comments, foreign keys and what each view reads', async () => {
    const db = await warehouse(SHOP);
    expect(await ingest(db.url)).toMatchObject({ created: 4 });
    expect((await server.feed(db.feed)).entityCount).toBe(4);

    const customers = await server.entity(db.urn('customers'));
    expect(customers).toMatchObject({
      type: 'table',
      name: 'customers',
      source: 'postgres',
      description: 'People who buy.',
      location: ['postgres', '127.0.0.1', db.name, 'public'],
    });
    expect(customers.properties.columns).toEqual([
      { name: 'id', data_type: 'bigint', is_nullable: false },
      {
        name: 'name',
        data_type: 'character varying',
        is_nullable: false,
        length: 40,
        description: 'As on the card.',
      },
      { name: 'moods', data_type: 'public.mood[]', is_nullable: true },
    ]);
    expect((await server.entity(db.urn('sales.orders'))).properties.columns[2]).toMatchObject({
      data_type: 'numeric',
      precision: 10,
      scale: 2,
    });
    expect(await edgesOf(db.urn('sales.orders'))).toEqual([['references', db.urn('customers')]]);
    expect(await edgesOf(db.urn('spend'))).toEqual([
      ['derived_from', db.urn('customers')],
      ['derived_from', db.urn('sales.orders')],
    ]);
    expect(await edgesOf(db.urn('sales.best'))).toEqual([['derived_from', db.urn('spend')]]);
    expect((await server.entity(db.urn('sales.best'))).properties).toMatchObject({
      table_type: 'materialized view',
      sql: expect.stringContaining('FROM public.spend'),
    });
    expect(await ingest(db.url.replace('postgres:', 'postgresql:'))).toMatchObject({ unchanged: 4 });
  });

  test('gives keys in their own order, and removes a table that is newly excluded', async () => {
    const db = await warehouse(`
      create schema scratch;
      create table scratch.orders (id int, region text, primary key (region, id));
      create table lines (no int, area text, was int, foreign key (area, no) references scratch.orders,
        foreign key (was, area) references scratch.orders (id, region));
      create view ids as select id from scratch.orders`);
    await ingest(db.url);
    expect(await keysOf(server, db.urn('scratch.orders'))).toEqual({ primary: ['region', 'id'], joins: [] });
    expect(await keysOf(server, db.urn('ids'))).toEqual({ primary: null, joins: [] });
    expect(await keysOf(server, db.urn('lines'))).toEqual({
      primary: [],
      joins: ['area,no > orders.region,id', 'was,area > orders.id,region'],
    });

    expect(await server.run(['ingest', db.url, '--exclude', 'scratch.*', '--exclude', 'typo'])).toEqual({
      code: 0,
      stdout: '0 created, 0 updated, 2 unchanged, 1 removed\n',
      stderr: expect.stringContaining('the pattern "typo" matches no schema or table'),
    });
    expect((await server.entity(db.urn('scratch.orders'))).status).toBe('REMOVED');
    expect(await edgesOf(db.urn('ids'))).toEqual([['derived_from', db.urn('scratch.orders')]]);
  });

  test('types, lengths and grants agree with the information schema, which Meteor reads', async () => {
    const db = await warehouse(`
      create table t (a char(3), b varchar, c bit(5), d varbit(9), e timestamptz(3), f jsonb not null, g float8);
      grant select, insert on t to public`);
    await ingest(db.url);
    const { columns, grants } = (await server.entity(db.urn('t'))).properties;
    expect(columns.map((column) => ({ length: null, ...column }))).toEqual(
      await db.sql(`
        select column_name as name, data_type, is_nullable = 'YES' as is_nullable, character_maximum_length as length
        from information_schema.columns where table_name = 't' order by ordinal_position`),
    );
    expect(grants).toEqual(
      await db.sql(`
        select grantee as user, array_agg(privilege_type::text order by privilege_type) as privilege_types
        from information_schema.table_privileges where table_name = 't' group by 1 order by 1`),
    );
  });

  test('partitions count as their table, and what an extension or a session owns is left out', async () => {
    const db = await warehouse(`
      create extension pg_buffercache;
      create extension file_fdw;
      create server files foreign data wrapper file_fdw;
      create foreign table outside (line text) server files options (filename 'none.csv');
      create temporary table scratch (id int);
      create table events (id int primary key) partition by range (id);
      create table early partition of events for values from (0) to (10) partition by range (id);
      create table earliest partition of early for values from (0) to (5);
      create table notes (event_id int references events);
      create view firsts as select id from earliest, pg_buffercache, pg_class`);
    expect(await ingest(db.url)).toMatchObject({ created: 4 });
    expect((await server.entity(db.urn('outside'))).properties.table_type).toBe('foreign table');
    expect((await server.entity(db.urn('events'))).properties.table_type).toBe('partitioned table');
    expect(await edgesOf(db.urn('notes'))).toEqual([['references', db.urn('events')]]);
    expect((await keysOf(server, db.urn('notes'))).joins).toEqual(['event_id > events.id']);
    expect(await edgesOf(db.urn('firsts'))).toEqual([['derived_from', db.urn('events')]]);
  });

  test('odd names are kept, and two that would share a URN stay two', async () => {
    const db = await warehouse(`
      create schema a;
      create table a.b (); create table "a.b" (); create table "v1.2" (); create table " " ();
      create table "It's ""Größe"": 1" ("__proto__" int, "a b" int)`);
    expect(await ingest(db.url, '--scope', 'prod')).toMatchObject({ created: 5 });
    const entity = (name) => server.entity(db.urn(name, 'prod'));
    expect([(await entity('a.b')).name, (await entity('"a.b"')).name]).toEqual(['b', 'a.b']);
    expect((await entity('v1.2')).name).toBe('v1.2');
    expect((await entity(`It's "Größe": 1`)).columns.map(({ name }) => name)).toEqual(['__proto__', 'a b']);
  });

  test('on a server without TLS, sslmode=prefer falls back and require fails in one line', async () => {
    const db = await warehouse('create table t ()');
    expect(await ingest(`${db.url}?sslmode=prefer`)).toMatchObject({ created: 1 });
    expect(await server.run(['ingest', `${db.url}?sslmode=require`])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^.*does not support SSL.*\n$/),
    });
  });

  test('is a full report, with a dry run and the guard', async () => {
    const db = await warehouse(
      range(450)
        .map((n) => `create table t${n} ();`)
        .join(''),
    );
    expect(await ingest(db.url)).toMatchObject({ created: 450 });
    await db.sql('drop table t0');
    expect(await ingest(db.url, '--dry-run')).toMatchObject({ wouldRemove: [db.urn('t0')] });
    expect(await ingest(db.url)).toMatchObject({ removed: 1 });
    expect(await server.run(['ingest', db.url, '--include', 'public.t1'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("nothing was removed: it would end 448 of the feed's 449"),
    });
    await db.sql('drop schema public cascade');
    expect(await server.run(['ingest', db.url])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('nothing was removed: the report is empty'),
    });
    expect(await ingest(db.url, '--force')).toMatchObject({ removed: 449 });
  });

  test('two databases of a host, and two ports, are feeds of their own', async () => {
    const [one, two] = [await warehouse('create table a ()'), await warehouse('create table b ()')];
    await ingest(one.url);
    expect(await ingest(two.url)).toMatchObject({ created: 1, removed: 0 });
    expect(await ingest(await portTo(one.url), '--scope', 'other')).toMatchObject({ created: 1, removed: 0 });
    await ingest(one.url, '--feed', 'named');
    expect((await server.feed('named')).entityCount).toBe(1);
  });

  test('a failure half-way stores and removes nothing', async () => {
    const tables = range(250).map((n) => `create table t${n} (id int);`);
    const db = await warehouse(`${tables.join('')} create view z as select id from t1`);
    await ingest(db.url);
    await db.sql(`drop table t0; comment on table t10 is 'New.'`);
    await db.sql('begin; lock table t1');
    const cutOff = server.run(['ingest', db.url]);
    const waiting = `select pg_terminate_backend(pid) from pg_locks where not granted and relation = 't1'::regclass`;
    await vi.waitFor(async () => expect(await db.sql(waiting)).toHaveLength(1), 60_000);
    expect(await cutOff).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('cannot read the database'),
    });
    expect(await server.run(['ingest', db.url])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('is locked'),
    });
    expect((await server.entity(db.urn('t0'))).status).toBe('ACTIVE');
    expect((await server.entity(db.urn('t10'))).description).toBeNull();
  });

  test('a lock that only an excluded view waits for does not stop the reading', async () => {
    const db = await warehouse(
      'create table kept (id int); create schema scratch; create table scratch.busy (id int); create view scratch.v as select * from scratch.busy',
    );
    await db.sql('begin; lock table scratch.busy');
    const { code } = await server.run(['ingest', db.url, '--exclude', 'scratch']);
    await db.sql('rollback');

    expect([code, (await server.entity(db.urn('kept'))).status]).toEqual([0, 'ACTIVE']);
  });

  test('a role with no rights sees the same, and its password reaches neither the server nor the output', async () => {
    const role = `r${randomUUID().slice(0, 8)}`;
    const db = await warehouse(`${SHOP} create role ${role} login password 'hunter/2'`);
    const [{ hba_file: rules }] = await db.sql('show hba_file');
    const before = readFileSync(rules, 'utf8');
    writeFileSync(rules, `host all ${role} 127.0.0.1/32 scram-sha-256\n${before}`);
    onTestFinished(() => writeFileSync(rules, before));
    await db.sql('select pg_reload_conf()');
    await ingest(db.url);

    const sent = [];
    const url = await portTo(server.url, sent);
    const { port } = new URL(db.url);
    const as = (user) => db.url.replace('postgres@', `${user}@`);
    const run = (database, env = {}) => metagraph(['ingest', database, '--url', url], { env });
    const passwords = scratchFile('pgpass', `127.0.0.1:${port}:*:${role}:hunter/2\n`);
    chmodSync(passwords, 0o600);
    const variables = { PGHOST: '127.0.0.1', PGPORT: port, PGUSER: role, PGDATABASE: db.name };
    for (const ran of [
      await run(as(`${role}:hunter%2F2`)),
      await run(`${as(role)}?password=hunter%2F2`),
      await run('postgres://', { ...variables, PGPASSWORD: 'hunter/2' }),
      await run(as(role), { PGPASSFILE: passwords }),
    ]) {
      expect(ran).toEqual({ code: 0, stdout: '0 created, 0 updated, 4 unchanged, 0 removed\n', stderr: '' });
    }
    expect(sent.join('')).toContain('People who buy.');
    expect(sent.join('')).not.toContain('hunter');

    for (const [database, message] of [
      [as(`${role}:hunter3`), 'password authentication failed'],
      [as(role), 'it asks for a password'],
    ]) {
      const { code, stderr } = await run(database, { PGPASSFILE: `${passwords}.none` });
      expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
      expect(stderr).not.toContain('hunter');
    }
  });
});
