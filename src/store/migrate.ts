import { Migrator } from 'kysely';
import { migrations } from '../../migrations/index.js';
import { messageOf, Refusal } from '../model/errors.js';
import type { Db } from './tables.js';

/** Brings the tables up to date, in one transaction under a lock, so servers may start together. */
export async function migrate(db: Db): Promise<void> {
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: async () => migrations },
    migrationTableName: 'metagraph_migration',
    migrationLockTableName: 'metagraph_migration_lock',
  }).migrateToLatest();
  if (!error) return;

  const unknown = /previously executed migration (\S+) is missing/.exec(messageOf(error))?.[1];
  throw new Refusal(
    'UNAVAILABLE',
    unknown
      ? `the database is newer than this Metagraph (it has the migration ${unknown}); upgrade Metagraph`
      : `cannot prepare the database: ${messageOf(error)}`,
  );
}
