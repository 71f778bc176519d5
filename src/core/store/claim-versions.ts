// Reads the claims that an edit of a few columns of a wide table needs, without reading more for a wider table.

import { getHeapStatistics } from 'node:v8';
import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Db } from '../../db/tables.js';
import { found } from '../../plumbing/collections.js';
import { sizeOfJson } from '../../plumbing/json.js';
import { claimsWithIds, type StoredClaim } from './claims.js';
import {
  isMerged,
  MEMBER,
  type MemberRow,
  reportedOwnersIn,
  type StoredEntityClaims,
} from './entity-claims.js';

/** The versions may use this share of the heap. See docs/limits.md. */
const SHARE_OF_HEAP = 0.1;
/** About how many bytes one character of a column list takes as objects, with the schema that is made from them. */
const BYTES_FOR_CHARACTER = 10;

/** Both match the index `claims_by_column`. */
const IS_OF_MEMBER = sql`entity_id + 0 = e.id`;
const EDITED_COLUMN = sql`(case when kind = 'EDIT' then left(body #>> '{columns,0,name}', 200) end) collate "C"`;

export interface MemberClaims extends StoredEntityClaims {
  readonly claims: readonly StoredClaim[];
}

interface Version {
  readonly entityId: number;
  readonly id: number;
  readonly isEnded: boolean;
  /** Its feed may send new latest values without making a new version, so the time of that is part of the key. */
  readonly key: string;
}

/**
 * The versions of claims that were read lately. A version never changes, so a long list of columns is read and matched
 * once for all the edits until its feed sends it again.
 */
export class ClaimVersions {
  readonly #claims = new LRUCache<string, StoredClaim>({
    maxSize: Math.floor(getHeapStatistics().heap_size_limit * SHARE_OF_HEAP),
    sizeCalculation: (claim) => sizeOfJson(claim).characters * BYTES_FOR_CHARACTER,
  });
  #generation?: string;

  /** In another generation, the same id may be that of another claim. */
  keepOnly(generation: string): void {
    if (generation !== this.#generation) this.#claims.clear();
    this.#generation = generation;
  }

  /** Reads what is said under each URN of a wide table, less the edits of the columns that are not among `names`. */
  async readForColumns(db: Db, mainId: number, names: readonly string[]): Promise<MemberClaims[]> {
    const { rows } = await sql<MemberRow & { versions: Version[] }>`
      select ${MEMBER}, (
        select coalesce(json_agg(version), '[]') from (
          select e.id as "entityId", id, valid_to is not null as "isEnded", concat_ws(' ', id, (
            select seen_at from sightings s where (s.entity_id, s.feed, s.part) = (e.id, c.feed, c.part)
          )) as key
          from (
            select id, feed, part, valid_to from claims where ${isMerged(sql`${IS_OF_MEMBER} and ${EDITED_COLUMN} is null`)}
            union all
            -- OFFSET 0 makes the planner look up each name. It expects few claims, and would go through them all.
            select edits.* from (select distinct left(unnest(${names}::text[]), 200) as name) asked, lateral (
              select id, feed, part, valid_to from claims
              where ${IS_OF_MEMBER} and ${EDITED_COLUMN} = asked.name and valid_to is null offset 0
            ) edits
          ) c
        ) version
      ) as versions
      from entities e where id = ${mainId} or main_id = ${mainId}
    `.execute(db);

    const claimOf = await this.#read(
      db,
      rows.flatMap(({ versions }) => versions),
    );
    return rows.map(({ versions, owners, ...row }) => ({
      ...row,
      claims: versions.filter(({ isEnded }) => !isEnded).map(claimOf),
      endedClaims: versions.filter(({ isEnded }) => isEnded).map(claimOf),
      reportedOwners: reportedOwnersIn(owners),
      // It must not seem removed just because all its claims are edits of other columns.
      named: true,
    }));
  }

  async #read(db: Db, versions: readonly Version[]): Promise<(version: Version) => StoredClaim> {
    const claims = new Map(versions.map(({ id, key }) => [id, this.#claims.get(key)]));
    const missing = versions.filter(({ id }) => !claims.get(id));
    for (const claim of await claimsWithIds(db, missing)) claims.set(claim.id, claim);
    for (const { id, key } of missing) this.#claims.set(key, claims.get(id));
    return ({ id }) => found(claims.get(id), 'a claim');
  }
}
