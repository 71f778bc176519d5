import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { startPgBouncer } from '../../scripts/services.js';
import { startApp } from '../../src/app.js';
import { readConfig } from '../../src/config.js';
import { createLog } from '../../src/server/log.js';
import { changesOf } from '../support/changes.js';
import { testPostgres } from '../support/cluster.js';
import { range } from '../support/records.js';
import { testServer, testStorage } from '../support/server.js';
import { scratchFolder } from '../support/storage.js';

// RAT keeps a ledger of its migrations, and creates its table with narrow columns and without "if not exists".
const RAT_BEGINS = `
  create table schema_migrations (version varchar(255) primary key, applied_at timestamptz not null default now());
  insert into schema_migrations (version) values ('001_initial.sql')`;
const RAT_GOES_ON = `
  create table table_metadata (
    id uuid primary key default gen_random_uuid(),
    namespace varchar(63) not null, layer varchar(10) not null, name varchar(255) not null,
    description text not null default '', owner varchar(255), column_descriptions jsonb not null default '{}',
    created_at timestamptz not null default now(), updated_at timestamptz not null default now(),
    unique (namespace, layer, name)
  );
  insert into schema_migrations (version) values ('012_table_metadata.sql')`;
const SOON = { timeout: 15_000, interval: 200 };

const insert = (name, description) =>
  `insert into table_metadata (namespace, layer, name, description) values ('shop', 'gold', '${name}', '${description}')`;
const put = (server, path, json) => server.http(`/api/v1/metadata/${path}`, { method: 'PUT', json });

/** Asks only for the count, because reading an entity would itself bring its row in. */
async function hits(server, text) {
  return (await server.gql(`{ search(text: "${text}") { totalCount } }`)).search.totalCount;
}

test('Metagraph waits for a RAT that is half-way through its migrations, and then uses its table', async () => {
  const storage = await testStorage(true);
  await storage.sql(RAT_BEGINS);
  await expect(testServer({}, storage)).rejects.toThrow(/012_table_metadata.sql.*start or upgrade RAT/);
  await storage.sql(RAT_GOES_ON);
  const server = await testServer({}, storage);

  expect((await put(server, 'shop/ten-letter/orders', { owner: 'é'.repeat(255) })).status).toBe(200);
  for (const [path, json, message] of [
    [`${'n'.repeat(64)}/gold/orders`, { description: 'x' }, /the namespace .* holds 63/],
    ['shop/intermediate/orders', { description: 'x' }, /the layer .*intermediate.* holds 10/],
    ['shop/gold/orders', { owner: 'o'.repeat(256) }, /the owner .* holds 255/],
  ]) {
    expect(await put(server, path, json)).toMatchObject({
      status: 400,
      text: expect.stringMatching(message),
    });
  }
  const input = { urn: 'urn:rat:shop:table:intermediate.orders', description: 'x' };
  expect((await server.failure(server.editDocument, { input })).code).toBe('BAD_USER_INPUT');
});

test('a RAT that comes later is noticed, and the log has the statement that lets it go on', async () => {
  const storage = await testStorage(true);
  const server = await testServer({}, storage);
  expect(server.logs.map(({ msg }) => msg)).toContainEqual(expect.stringContaining('if RAT is set up'));
  await storage.sql(RAT_BEGINS);
  await expect(storage.sql(RAT_GOES_ON)).rejects.toThrow('already exists');

  const advice = () => server.logs.map(({ msg }) => /run "(.*)" and start RAT/.exec(msg)?.[1]).find(Boolean);
  await expect.poll(advice, SOON).toBeDefined();
  await storage.sql(advice());
  expect(await storage.sql('select max(version) from schema_migrations')).toEqual([
    { max: '012_table_metadata.sql' },
  ]);
});

test("a column edit of a wide table waits for another program's write to the row, and neither is lost", async () => {
  const storage = await testStorage(true);
  const server = await testServer({}, storage);
  const urn = 'urn:rat:shop:table:gold.wide';
  const describe = (name, description) => server.edit({ urn, columns: [{ name, description }] });
  await server.edit({ urn, columns: range(600).map((n) => ({ name: `c${n}`, description: 'Known.' })) });
  await describe('c1', 'First.');

  const rat = new pg.Client(storage.flags.databaseUrl);
  await rat.connect();
  onTestFinished(() => rat.end());
  await rat.query(
    `begin; update table_metadata set column_descriptions = column_descriptions || '{"c1": "Theirs.", "c2": "Theirs."}'`,
  );
  const edit = describe('c1', 'Ours.');
  const waiting = `select from pg_stat_activity where datname = current_database() and wait_event = 'transactionid'`;
  await expect.poll(() => storage.sql(waiting), SOON).toHaveLength(1);
  await rat.query('commit');
  await edit;
  await describe('c3', null);

  const [{ column_descriptions: stored }] = await storage.sql(
    'select column_descriptions from table_metadata',
  );
  expect([stored.c1, stored.c2, stored.c3, stored.c4]).toEqual(['Ours.', 'Theirs.', undefined, 'Known.']);
  const edits = `select body #>> '{columns,0,description}' as text from claims where part like '%"c2"%' order by id`;
  expect(await storage.sql(edits)).toEqual([{ text: 'Known.' }, { text: 'Theirs.' }]);
});

test('rows that are written behind a pooler reach search and history unread, and an idle server leaves them alone', async () => {
  const postgres = await testPostgres();
  const pooler = await startPgBouncer(postgres.port);
  onTestFinished(() => pooler.stop());
  await postgres.sql(
    `${RAT_BEGINS}; ${RAT_GOES_ON}; ${insert('early', 'aardvark')}; ${insert('bad name', 'x')}`,
  );
  const storage = await testStorage(false);
  const server = await testServer({ databaseUrl: pooler.url }, storage);
  const found = (text, count) => expect.poll(() => hits(server, text), SOON).toBe(count);
  await found('aardvark', 1);

  // This transaction begins first and commits last, so a watcher that followed times or ids would miss it.
  const slow = await postgres.session();
  await slow.query(`begin; ${insert('slow', 'tortoise')}`);
  await postgres.sql(insert('orders', 'badger'));
  await found('badger', 1);
  await slow.query('commit').finally(() => slow.end());
  await postgres.sql(`update table_metadata set description = 'cheetah' where name = 'orders'`);
  await Promise.all([found('tortoise', 1), found('cheetah', 1)]);

  await put(server, 'shop/gold/brief', { description: 'mayfly' });
  await postgres.sql(`delete from table_metadata where name in ('orders', 'brief')`);
  await Promise.all([found('cheetah', 0), found('mayfly', 0)]);
  const changes = await changesOf(server, { urn: 'urn:rat:shop:table:gold.orders' });
  const texts = changes.filter(({ field }) => field === 'description').map(({ after }) => after);
  expect(texts).toEqual(['badger', 'cheetah', null]);

  await server.stop();
  await postgres.sql(`delete from table_metadata where name = 'early'`);
  const statements = [];
  const flags = { ...storage.flags, port: '0', databaseUrl: pooler.url, data: scratchFolder() };
  const app = await startApp(readConfig(flags, {}), createLog('error', process.stderr), (text) =>
    statements.push(text),
  );
  onTestFinished(() => app.close());
  const edits = `select from claims where body->>'description' = 'aardvark' and valid_to is null`;
  await expect.poll(() => postgres.sql(edits), SOON).toEqual([]);
  const readsRowsWhileIdle = async () => {
    statements.length = 0;
    await sleep(2100);
    return statements.some((text) => text.includes('table_metadata'));
  };
  await expect.poll(readsRowsWhileIdle, SOON).toBe(false);
});
