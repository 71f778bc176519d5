// A claim does not tell when its certification was given: a file's or a feed's claim is replaced whenever anything in it
// changes, and its old versions expire. So a commit notes who first gave each note, and whether a column broke since.

import { groupBy, uniqueBy } from '../../plumbing/collections.js';
import { type Claim, propertiesOf, type SourcedText, sameSlot } from '../model/claim.js';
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
  const before = new Map(stored.flatMap(membersOf).map((member) => [member.id, member]));
  const idsBefore = [...before].filter(([, member]) => notesOf(member).length > 0).map(([id]) => id);
  const certified = [...inserted, ...updated].filter(
    ({ merged, members }) => members && merged.certification,
  );
  if (idsBefore.length + certified.length === 0) return;

  const ids = new Set([
    ...idsBefore,
    ...certified.flatMap(({ members = [] }) => members.map(({ id }) => id)),
  ]);
  const oldRows = groupBy(await readCertifications(trx, [...ids]), (row) => row.entity_id);
  const differenceOf = new Map(differences.map((difference) => [difference.urn, difference]));
  const rows = certified.flatMap((entity) => {
    const { members = [] } = entity;
    const isBroken = members.some(({ id, urn }) => {
      const difference = differenceOf.get(urn);
      return difference && breaksColumn(difference, before.get(id)?.endedClaims ?? []);
    });
    const earlier = members.flatMap(({ id }) => oldRows.get(id) ?? untrackedRows(id, before.get(id)));
    return rowsAfter(entity, earlier, isBroken);
  });
  const newRows = groupBy(rows, (row) => row.entity_id);
  const changedIds = [...ids].filter((id) => textOf(oldRows.get(id)) !== textOf(newRows.get(id)));
  if (changedIds.length === 0) return;
  const changedRows = changedIds.flatMap((id) => newRows.get(id) ?? []);
  await replaceCertifications(trx, moment.at, changedIds, changedRows);
}

/**
 * Every source's note gets a row, since the one beneath shows if an edit is dropped. It gets one under each URN that has
 * it, so that it goes with them after an unlink.
 */
function rowsAfter(
  { merged, members = [] }: Projection,
  earlier: readonly CertificationRow[],
  isBroken: boolean,
): CertificationRow[] {
  const notes = uniqueBy(mergeTexts('certification', merged.statements), ({ text }) => text);
  const holders = groupBy(
    members.flatMap((member) => notesOf(member).map(({ text }) => ({ text, id: member.id }))),
    ({ text }) => text,
  );
  return notes.flatMap(({ text, origin }) => {
    const old = rowOfNote(earlier, text);
    const isGivenAnew = !old || (origin.kind === 'EDIT' && origin.at > old.at);
    return (holders.get(text) ?? []).map(({ id }) =>
      isGivenAnew
        ? rowOf(id, { text, origin })
        : { ...old, entity_id: id, needs_review: old.needs_review || isBroken },
    );
  });
}

/** A note has no row yet if a feed reported it to a release that knew no certifications. It is not new for that. */
function untrackedRows(id: number, member: EntityClaims | undefined): CertificationRow[] {
  return member ? notesOf(member).map((note) => rowOf(id, note)) : [];
}

function rowOf(id: number, { text, origin: { kind, name, at } }: SourcedText): CertificationRow {
  return { entity_id: id, note: text, kind, author: name, at, needs_review: false };
}

function notesOf({ claims, endedClaims }: EntityClaims): SourcedText[] {
  const statements = [...claims, ...endedClaims].map(statementOf);
  return uniqueBy(mergeTexts('certification', statements), ({ text }) => text);
}

/** The same rows give the same text, in any order. */
function textOf(rows: readonly CertificationRow[] = []): string {
  const texts = rows.map((row) => JSON.stringify([row.note, row.kind, row.author, row.at, row.needs_review]));
  return texts.sort().join();
}

/**
 * Each feed is compared only with itself, because two tools may spell one type differently. A table that was removed and
 * comes back is compared with its `ended` claims.
 */
function breaksColumn({ claimsBefore, claimsAfter }: Difference, ended: readonly Claim[]): boolean {
  const earlier = [...claimsBefore, ...ended];
  return claimsAfter.some((claim) => {
    const old = claim.kind === 'FEED' && earlier.find((each) => sameSlot(each, claim));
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
