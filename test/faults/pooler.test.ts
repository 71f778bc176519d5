import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { startPgBouncer } from '../../scripts/services.js';
import { Connector } from '../../src/db/connection/connector.js';
import { openPostgres } from '../../src/db/postgres.js';
import { testPostgres } from '../support/cluster.js';
import { range } from '../support/records.js';

test("behind PgBouncer, a new connection's first statement gets its own answer", async () => {
  const pooler = await startPgBouncer((await testPostgres()).port);
  onTestFinished(() => pooler.stop());
  // PgBouncer reads a long statement in pieces, and may change the connection to PostgreSQL between two of them.
  const ask = (db, n) =>
    sql`select ${sql.lit(n)} as n, ${sql.lit('x'.repeat(n * 5000))} = ${'y'}`.execute(db);
  for (const _ of range(20)) {
    const { db, close } = await openPostgres(new Connector(pooler.url, () => {}, {}));
    const answers = await Promise.all(range(10).map((n) => ask(db, n))).finally(close);
    expect(answers.map(({ rows }) => rows[0].n)).toEqual(range(10));
  }
});
