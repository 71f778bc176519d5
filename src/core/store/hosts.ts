import { sql } from 'kysely';
import type { Db, Transaction } from '../../db/tables.js';
import type { ScopeHost } from '../model/identity/hosts.js';
import { HINT, KEY_KINDS } from '../model/identity/table-keys.js';

export interface FeedHost extends ScopeHost {
  readonly feed: string;
}

export function readScopeHosts(db: Db): Promise<FeedHost[]> {
  return db
    .selectFrom('hosts')
    .select(['feed', 'platform', 'scope', 'host'])
    .where('until', 'is', null)
    .execute();
}

/** Sets a feed's host for a scope, or ends it if `host` is undefined. The one before is kept, for the past. */
export async function saveScopeHost(
  trx: Transaction,
  at: Date,
  key: Omit<FeedHost, 'host'>,
  host: string | undefined,
): Promise<void> {
  await trx
    .updateTable('hosts')
    .set({ until: at })
    .where((row) => row.and(key))
    .where('until', 'is', null)
    .execute();
  if (host === undefined) return;
  await trx
    .insertInto('hosts')
    .values({ ...key, host, since: at })
    .execute();
}

/** The URNs that have this scope and may share their table's name with another URN. */
export async function namesakesInScope(db: Db, scope: string): Promise<string[]> {
  const { rows } = await sql<{ urn: string }>`
    select urn from entities where strpos(urn, ${`:${scope}:`}) > 0 and (
      exists (
        select from clues own join clues other using (key)
        where own.entity_id = id and other.entity_id <> id and starts_with(key, ${KEY_KINDS.table})
      ) or exists (
        select from clues own where own.entity_id = id and role = ${HINT} and (
          select true from clues where key = ${KEY_KINDS.schemaless} || substr(own.key, strpos(own.key, ' ') + 1) limit 1
        )
      )
    )
  `.execute(db);
  return rows.map(({ urn }) => urn);
}

/** The hosts on which live URNs put a platform's tables. */
export async function hostsOfPlatform(db: Db, platform: string): Promise<string[]> {
  const { rows } = await sql<{ host: string }>`
    select distinct host from clues
    where starts_with(key, ${`${KEY_KINDS.table}${platform} `}) and is_live and host is not null order by host
  `.execute(db);
  return rows.map(({ host }) => host);
}
