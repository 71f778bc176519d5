// The `entities` rows are a projection of the claims, rewritten in the same transaction.
import { chunks, groupBy } from '../../model/collections.js';
import { merge } from '../../model/merge.js';
import { OWNED_BY } from '../../model/owner.js';
import { readDossiers, type StoredDossier } from '../../store/dossiers.js';
import { type EdgeRow, urnsOwnedBy } from '../../store/edges.js';
import { urnsWithStatus } from '../../store/entities.js';
import { type OwnerNames, type Projection, storedNames, updateEntities } from '../../store/projection.js';
import type { Transaction } from '../../store/tables.js';
import type { Draft } from './draft.js';
import type { Difference } from './subject.js';

const ROWS_AT_ONCE = 1000;

/** All that is known of a new entity is in this write, so nothing is read back. */
export function projectFresh({ ids, moment, subjects }: Draft, added: readonly EdgeRow[]): Projection[] {
  const owners = groupBy(
    added.filter(({ kind, type }) => kind === 'FEED' && type === OWNED_BY),
    (edge) => edge.sourceId,
  );
  return [...ids.fresh].map(([urn, id]) => {
    const claims = subjects.get(urn)?.claims ?? [];
    return {
      id,
      merged: merge({ urn, claims, lastWords: [], reportedOwners: owners.get(id) ?? [], named: true }),
      editRevision: claims.some((claim) => claim.kind === 'EDIT') ? moment.revision : 0,
      updatedAt: moment.at,
    };
  });
}

/** The older entities that a write bears on. Its claims and edges must have been stored. */
export async function projectStored(
  { trx, moment, ids, rebuilt }: Draft,
  differences: readonly Difference[],
  added: readonly EdgeRow[],
): Promise<Projection[]> {
  const ended = differences.flatMap((difference) => difference.endedEdges);
  const updated = new Set([...added, ...ended].map((edge) => edge.sourceUrn));
  const edited = new Set<string>();
  for (const { urn, addedClaims, endedClaims } of differences) {
    for (const claim of [...addedClaims, ...endedClaims]) {
      updated.add(urn);
      if (claim.kind === 'EDIT') edited.add(urn);
    }
  }

  const targets = (edges: readonly EdgeRow[]): number[] => [...new Set(edges.map((edge) => edge.targetId))];
  const affected = new Set([
    ...updated,
    ...rebuilt,
    ...differences.filter((difference) => difference.hasNewLatest).map(({ urn }) => urn),
    // A placeholder lasts only while an edge names it.
    ...(await urnsWithStatus(trx, targets(added), 'REMOVED')),
    ...(await urnsWithStatus(trx, targets(ended), 'PLACEHOLDER')),
  ]);
  const dossiers = await readDossiers(
    trx,
    [...affected].filter((urn) => !ids.fresh.has(urn)),
  );
  const stored = dossiers.map((dossier) => ({
    id: dossier.id,
    merged: merge(dossier),
    editRevision: edited.has(dossier.urn) ? moment.revision : dossier.editRevision,
    updatedAt: updated.has(dossier.urn) ? moment.at : dossier.updatedAt,
  }));
  await rewrite(trx, stored);

  await followRenames(trx, dossiers, stored);
  return stored;
}

/** Rebuilds any number of rows, with no new revision. */
export async function reproject(trx: Transaction, urns: readonly string[]): Promise<void> {
  for (const some of chunks(urns, ROWS_AT_ONCE)) {
    const dossiers = await readDossiers(trx, some);
    const rows = dossiers.map((dossier) => ({ ...dossier, merged: merge(dossier) }));
    await rewrite(trx, rows);
    await followRenames(trx, dossiers, rows);
  }
}

/** An entity is found by its owners' names, so its row changes with them. */
async function followRenames(
  trx: Transaction,
  before: readonly StoredDossier[],
  after: readonly Projection[],
): Promise<void> {
  const renamed = after.filter(({ merged }, at) => merged.name !== before[at]?.rowName).map(({ id }) => id);
  await reproject(trx, await urnsOwnedBy(trx, renamed));
}

async function rewrite(trx: Transaction, entities: readonly Projection[]): Promise<void> {
  await updateEntities(trx, entities, await ownerNamesOf(trx, entities));
}

/** An owner may be among the entities themselves, and so not be stored yet. */
export async function ownerNamesOf(trx: Transaction, entities: readonly Projection[]): Promise<OwnerNames> {
  const owners = new Set(entities.flatMap(({ merged }) => merged.owners.urns));
  const names = await storedNames(trx, [...owners]);
  for (const { merged } of entities) if (owners.has(merged.urn)) names.set(merged.urn, merged.name);
  return names;
}
