import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openEmbedded } from '../../src/db/embedded/open.js';
import { testStorage } from '../support/server.js';

async function database() {
  const opened = await openEmbedded((await testStorage()).flags.data);
  onTestFinished(opened.close);
  return opened;
}

test("an outbox's statements run in order within the transaction, and are undone with it", async () => {
  const { db, write } = await database();
  await sql`create table kept (n int)`.execute(db);
  const written = write(async (trx, outbox) => {
    await sql`insert into kept values (1)`.execute(trx);
    for (const n of [10, 100]) await sql`insert into kept select n + ${n} from kept`.execute(outbox);
    const { rows } = await sql`select n from kept order by n`.execute(trx);
    throw new Error(rows.map(({ n }) => n).join());
  });
  await expect(written).rejects.toThrow('1,11,101,111');
  expect((await sql`select n from kept`.execute(db)).rows).toEqual([]);
});

test.each([
  ['nothing', async () => {}],
  ['another statement', (_, outbox) => sql`insert into kept values (2)`.execute(outbox)],
  ['a read', (trx) => sql`select 1`.execute(trx)],
])('a failure in the outbox fails the transaction with its cause, if %s follows', async (_, follow) => {
  const { db, write } = await database();
  await sql`create table kept (n int)`.execute(db);
  const written = write(async (trx, outbox) => {
    await sql`insert into kept values (1)`.execute(outbox);
    await sql`select 1 / 0`.execute(outbox);
    await follow(trx, outbox);
  });
  await expect(written).rejects.toThrow('division by zero');
  expect((await sql`select n from kept`.execute(db)).rows).toEqual([]);
});
