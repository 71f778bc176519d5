import { type RawBuilder, sql } from 'kysely';
import { anyOf } from '../../db/arrays.js';
import type { Db } from '../../db/tables.js';
import { groupBy } from '../../plumbing/collections.js';
import type { Claim } from '../model/claim.js';
import { mainFirst } from '../model/identity/main-urn.js';
import { LINK_PART } from '../model/identity/pool.js';
import type { EntityClaims, ReportedOwner } from '../model/merge.js';
import { IS_OWNING } from './edges.js';
import type { EntityStamps } from './entities.js';

export interface StoredEntityClaims extends EntityClaims, EntityStamps {
  readonly id: number;
  /** The name and the `main_id` in the stored row. A projection compares with them to see what it changes. */
  readonly rowName: string;
  readonly mainId: number | null;
  readonly linked?: readonly StoredEntityClaims[];
}

/** A value as it arrives inside JSON, where its time is text. */
export type InJson<Value> = Omit<Value, 'at'> & { readonly at: string };

export interface MemberRow extends EntityStamps {
  readonly id: number;
  readonly urn: string;
  readonly rowName: string;
  readonly mainId: number | null;
  readonly owners: InJson<ReportedOwner>[] | null;
}

/** Selects a `MemberRow` from the row `e` of `entities`. */
export const MEMBER: RawBuilder<unknown> = sql`
  e.id, e.urn, e.name as "rowName", e.main_id as "mainId", e.edit_revision as "editRevision",
  e.created_at as "createdAt", e.updated_at as "updatedAt",
  (
    select json_agg(owner) from (
      select (select urn from entities where id = target_id) as "targetUrn", kind, feed, part, author, at, source
      from edges
      where source_id = e.id and ${IS_OWNING} and kind = 'FEED' and valid_to is null
    ) owner
  ) as owners`;

interface Row extends MemberRow {
  readonly claims: (InJson<Claim> & { readonly ended: boolean })[] | null;
  readonly named: boolean;
}

type KnownClaims = ReadonlyMap<string, readonly Claim[]>;

const ROW = sql`id, urn, name, main_id, edit_revision, created_at, updated_at`;

/**
 * Reads all that `merge` needs about these entities, in one statement and therefore from one revision. Each entity is
 * given once, under its main URN, whichever of its URNs were asked for. A caller that already has the live claims
 * of some URNs from that revision can give them as `known`, and they are not read again.
 */
export async function readEntityClaims(
  db: Db,
  urns: readonly string[],
  known?: KnownClaims,
): Promise<StoredEntityClaims[]> {
  if (urns.length === 0) return [];
  const members = await read(
    db,
    sql`
      with asked as (select ${ROW} from entities where urn = any(${urns}))
      select * from asked where main_id is null
      union all select ${ROW} from entities where main_id = any(array(select distinct main_id from asked where main_id is not null))
    `,
    known,
  );
  return [...groupBy(members, ({ id, mainId }) => mainId ?? id).values()].flatMap((group) => {
    if (group.length === 1) return group;
    const [main, ...linked] = mainFirst(group);
    return main ? { ...main, linked } : [];
  });
}

/** Reads the claims of exactly these URNs, without those of the URNs linked to them. */
export function readOwnClaims(db: Db, urns: readonly string[]): Promise<StoredEntityClaims[]> {
  return read(db, sql`select ${ROW} from entities where ${anyOf('urn', urns)}`);
}

export function membersOf(entityClaims: StoredEntityClaims): StoredEntityClaims[] {
  return [entityClaims, ...(entityClaims.linked ?? [])];
}

export function byEachUrn(claimSets: readonly StoredEntityClaims[]): Map<string, StoredEntityClaims> {
  return new Map(
    claimSets.flatMap((entityClaims) => membersOf(entityClaims).map(({ urn }) => [urn, entityClaims])),
  );
}

async function read(
  db: Db,
  entities: RawBuilder<unknown>,
  known?: KnownClaims,
): Promise<StoredEntityClaims[]> {
  const unlessKnown = known ? sql`filter (where ended or e.urn <> all(${[...known.keys()]}))` : sql``;
  const { rows } = await sql<Row>`
    select ${MEMBER}, said.claims,
      said.is_described is not true and (
        select true from edges where (source_id = e.id or target_id = e.id) and valid_to is null limit 1
      ) is not null as named
    from (${entities}) e, lateral (
      select json_agg(claim) ${unlessKnown} as claims, bool_or(not starts_with(part, ${LINK_PART})) as is_described from (
        select kind, feed, part, author, at, body, valid_to is not null as ended,
          (select latest from sightings s where (s.entity_id, s.feed, s.part) = (e.id, c.feed, c.part))
        from claims c where ${isMerged(sql`entity_id = e.id`)}
      ) claim
    ) said
  `.execute(db);

  return rows.map(({ claims, owners, ...row }) => {
    const dated = (claims ?? []).map((claim) => ({
      ...claim,
      at: new Date(claim.at),
      latest: claim.latest ?? undefined,
    }));
    return {
      ...row,
      claims: known?.get(row.urn) ?? dated.filter((claim) => !claim.ended),
      endedClaims: dated.filter((claim) => claim.ended),
      reportedOwners: reportedOwnersIn(owners),
    };
  });
}

/** Of the claims that meet a condition, keeps those that the merge needs: the live ones, and the feeds' that ended last. */
export function isMerged(among: RawBuilder<unknown>): RawBuilder<unknown> {
  // While a feed's claim is live, the maximum matches no ended claim.
  return sql`${among} and (valid_to is null or kind = 'FEED' and valid_to = (
    select max(coalesce(valid_to, ${sql.lit(Number.MAX_SAFE_INTEGER)})) from claims where ${among} and kind = 'FEED'
  ))`;
}

export function reportedOwnersIn(owners: MemberRow['owners']): ReportedOwner[] {
  return (owners ?? []).map((owner) => ({ ...owner, at: new Date(owner.at) }));
}
