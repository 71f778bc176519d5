import { sql } from 'kysely';
import type { Claim } from '../model/claim.js';
import type { Dossier, ReportedOwner } from '../model/merge.js';
import type { EntityStamps } from './entities.js';
import type { Db } from './tables.js';

export interface StoredDossier extends Dossier, EntityStamps {
  readonly id: number;
  /** As its row has it, which during a write is as it was before. */
  readonly rowName: string;
}

/** As it comes inside JSON, where a time is text. */
type InJson<Value> = Omit<Value, 'at'> & { readonly at: string };

interface Row extends EntityStamps {
  readonly id: number;
  readonly urn: string;
  readonly rowName: string;
  readonly claims: (InJson<Claim> & { readonly ended: boolean })[] | null;
  readonly owners: InJson<ReportedOwner>[] | null;
  readonly named: boolean;
}

/** Everything that `merge` needs about these entities, in one statement and so from one revision. */
export async function readDossiers(db: Db, urns: readonly string[]): Promise<StoredDossier[]> {
  if (urns.length === 0) return [];
  const { rows } = await sql<Row>`
    select e.id, e.urn, e.name as "rowName", e.edit_revision as "editRevision", e.created_at as "createdAt",
      e.updated_at as "updatedAt", said.claims,
      (
        select json_agg(owner) from (
          select (select urn from entities where id = target_id) as "targetUrn", kind, feed, part, author, at, source
          from edges
          where source_id = e.id and type = 'owned_by' and kind = 'FEED' and valid_to is null
        ) owner
      ) as owners,
      said.claims is null and (
        select true from edges where (source_id = e.id or target_id = e.id) and valid_to is null limit 1
      ) is not null as named
    from entities e, lateral (
      select json_agg(claim) as claims from (
        select kind, feed, part, author, at, body, valid_to is not null as ended,
          (select latest from sightings s where (s.entity_id, s.feed, s.part) = (e.id, c.feed, c.part))
        from claims c
        where entity_id = e.id and (valid_to is null or kind = 'FEED' and valid_to = (
          -- While any feed reports it, this is a revision that no claim has ended at.
          select max(coalesce(valid_to, ${sql.lit(Number.MAX_SAFE_INTEGER)}))
          from claims where entity_id = e.id and kind = 'FEED'
        ))
      ) claim
    ) said
    where e.urn = any(${urns})
  `.execute(db);

  return rows.map(({ claims, owners, ...row }) => {
    const dated = (claims ?? []).map((claim) => ({
      ...claim,
      at: new Date(claim.at),
      latest: claim.latest ?? undefined,
    }));
    return {
      ...row,
      claims: dated.filter((claim) => !claim.ended),
      lastWords: dated.filter((claim) => claim.ended),
      reportedOwners: (owners ?? []).map((owner) => ({ ...owner, at: new Date(owner.at) })),
    };
  });
}
