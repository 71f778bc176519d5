import { type Expression, type SqlBool, sql } from 'kysely';
import { anyOf, rowsOf } from '../../db/arrays.js';
import type { Db } from '../../db/tables.js';
import type { Claim } from '../model/claim.js';
import type { Moment } from './revisions.js';

export interface StoredClaim extends Claim {
  readonly id: number;
  readonly entityId: number;
  /** When its feed last reported it; null for a claim that is not from a record. */
  readonly seenAt: Date | null;
}

export interface ClaimRow {
  readonly entityId: number;
  readonly claim: Claim;
}

export async function liveClaims(db: Db, entityIds: readonly number[]): Promise<StoredClaim[]> {
  if (entityIds.length === 0) return [];
  return claimsWhere(db, sql`${anyOf('c.entity_id', entityIds)} and c.valid_to is null`);
}

/** Reads these versions of claims, whether or not they have ended. */
export async function claimsWithIds(
  db: Db,
  keys: readonly Pick<StoredClaim, 'entityId' | 'id'>[],
): Promise<StoredClaim[]> {
  if (keys.length === 0) return [];
  const [entityIds, ids] = [keys.map(({ entityId }) => entityId), keys.map(({ id }) => id)];
  return claimsWhere(
    db,
    sql`(c.entity_id, c.id) in (select * from unnest(${entityIds}::int[], ${ids}::bigint[]))`,
  );
}

async function claimsWhere(db: Db, isWanted: Expression<SqlBool>): Promise<StoredClaim[]> {
  const rows = await db
    .selectFrom('claims as c')
    .leftJoin('sightings as s', (join) =>
      join
        .onRef('s.entity_id', '=', 'c.entity_id')
        .onRef('s.feed', '=', 'c.feed')
        .onRef('s.part', '=', 'c.part'),
    )
    .select(['c.id', 'c.entity_id as entityId', 'c.kind', 'c.feed', 'c.part', 'c.author', 'c.at', 'c.body'])
    .select(['s.latest', 's.seen_at as seenAt'])
    .where(isWanted)
    .execute();
  return rows.map((row) => ({ ...row, latest: row.latest ?? undefined }));
}

/** The URNs of those of these entities that have a live claim whose part begins with `prefix`. */
export async function urnsWithParts(db: Db, entityIds: readonly number[], prefix: string): Promise<string[]> {
  if (entityIds.length === 0) return [];
  const { rows } = await sql<{ urn: string }>`
    select distinct (select urn from entities where id = entity_id) as urn from claims
    where ${anyOf('entity_id', entityIds)} and valid_to is null and starts_with(part, ${prefix})
  `.execute(db);
  return rows.map(({ urn }) => urn);
}

export async function insertClaims(
  db: Db,
  { revision, at }: Moment,
  claims: readonly ClaimRow[],
  { areEnded = false }: { readonly areEnded?: boolean } = {},
): Promise<void> {
  if (claims.length === 0) return;
  const rows = claims.map(({ entityId, claim: { kind, feed, part, author, body } }) => {
    return { entity_id: entityId, kind, feed, part, author, body };
  });
  await sql`
    insert into claims (entity_id, kind, feed, part, author, body, at, valid_from, valid_to)
    select entity_id, kind, feed, part, author, body, ${at}, ${revision}, ${areEnded ? revision : null}::bigint
    from ${rowsOf('claims', rows)}
  `.execute(db);
}

export async function endClaims(db: Db, { revision }: Moment, claims: readonly StoredClaim[]): Promise<void> {
  if (claims.length === 0) return;
  await sql`
    update claims set valid_to = ${revision}
    from unnest(${claims.map((claim) => claim.entityId)}::int[], ${claims.map((claim) => claim.id)}::bigint[])
      as ended (entity_id, id)
    where (claims.entity_id, claims.id) = (ended.entity_id, ended.id)
  `.execute(db);
}
