// A claim does not tell when its certification was given: a file's or a feed's claim is replaced whenever anything in it
// changes, and its old versions expire. So a commit notes who first gave each note, and when a column broke after that.

import { groupBy, uniqueBy } from '../../plumbing/collections.js';
import { type Claim, propertiesOf, sameSlot } from '../model/claim.js';
import { inferredNamesIn } from '../model/inferred-columns.js';
import { type EntityClaims, statementOf } from '../model/merge.js';
import { mergeTexts } from '../model/merge-fields.js';
import { listsEveryColumn } from '../model/precedence.js';
import { fullTypesIn, reportedColumns } from '../model/reported-columns.js';
import {
  type CertificationRow,
  readCertifications,
  replaceCertifications,
  rowOfNote,
} from '../store/certifications.js';
import { membersOf } from '../store/entity-claims.js';
import type { Projection } from '../store/projection.js';
import type { Draft } from './draft.js';
import type { Difference } from './entity-draft.js';
import type { Loaded, ProjectionPlan } from './plan.js';

/** Sends no statement unless the commit changes an entity that is certified, or was. */
export async function trackCertifications(
  { trx, moment }: Draft,
  { stored, differences }: Loaded,
  { entities: { inserted, updated } }: ProjectionPlan,
): Promise<void> {
  const idsBefore = stored
    .flatMap(membersOf)
    .flatMap((member) => (notesOf(member).size > 0 ? member.id : []));
  const certified = [...inserted, ...updated].filter(
    ({ merged, members }) => members && merged.certification,
  );
  if (idsBefore.length + certified.length === 0) return;

  const ids = [...idsBefore, ...certified.flatMap(({ members = [] }) => members.map(({ id }) => id))];
  const rowsOf = groupBy(await readCertifications(trx, ids), (row) => row.entity_id);
  const differenceOf = new Map(differences.map((difference) => [difference.urn, difference]));
  const rows = certified.flatMap((entity) => {
    const { members = [] } = entity;
    const isBroken = members.flatMap(({ urn }) => differenceOf.get(urn) ?? []).some(breaksColumn);
    const earlier = members.flatMap(({ id }) => rowsOf.get(id) ?? []);
    return rowsAfter(entity, earlier, isBroken ? moment.at : null);
  });
  await replaceCertifications(trx, ids, rows);
}

/** Every source's note gets a row, since the one beneath shows if an edit is dropped. */
function rowsAfter(
  { id, merged, members = [] }: Projection,
  earlier: readonly CertificationRow[],
  brokenAt: Date | null,
): CertificationRow[] {
  const notes = uniqueBy(mergeTexts('certification', merged.statements), ({ text }) => text);
  return notes.map(({ text: note, origin: { kind, name, at } }) => {
    // The row is kept under the URN that has the note, and so goes with it after an unlink.
    const entity_id = members.find((member) => notesOf(member).has(note))?.id ?? id;
    const row = rowOfNote(earlier, note);
    const isGivenAnew = !row || (kind === 'EDIT' && at > row.at);
    return isGivenAnew
      ? { entity_id, note, kind, author: name, at, outdated_at: null }
      : { ...row, entity_id, outdated_at: row.outdated_at ?? brokenAt };
  });
}

function notesOf({ claims, endedClaims }: EntityClaims): Set<string> {
  return new Set(
    [...claims, ...endedClaims].flatMap((claim) => statementOf(claim).values.certification ?? []),
  );
}

/** Each feed is compared only with itself, because two tools may spell one type differently. */
function breaksColumn({ claimsBefore, claimsAfter }: Difference): boolean {
  return claimsAfter.some((claim) => {
    const old = claim.kind === 'FEED' && claimsBefore.find((each) => sameSlot(each, claim));
    if (!old || old === claim) return false;
    const types = typesIn(claim);
    const isWhole = types.size > 0 && listsEveryColumn(old.body) && listsEveryColumn(claim.body);
    return [...typesIn(old)].some(([name, type]) =>
      types.has(name) ? !!type && (types.get(name) ?? type) !== type : isWhole,
    );
  });
}

/** The type of each column that a claim lists or that its SQL gives, all in lower case. */
function typesIn(claim: Claim): Map<string, string | undefined> {
  const properties = propertiesOf(claim);
  const fullType = fullTypesIn(properties);
  const columns = inferredNamesIn([claim])?.map((name) => ({ name })) ?? reportedColumns(properties);
  return new Map(columns.map((column) => [column.name.toLowerCase(), fullType(column)?.toLowerCase()]));
}
