import { sql } from 'kysely';
import { anyOf, rowsOf } from '../../db/arrays.js';
import type { Db, Tables } from '../../db/tables.js';

export type CertificationRow = Omit<Tables['certifications'], 'since' | 'until'>;

/** The rows that hold now, or that held at a past time. */
export async function readCertifications(
  db: Db,
  entityIds: readonly number[],
  asOf?: Date,
): Promise<CertificationRow[]> {
  const { rows } = await sql<CertificationRow>`
    select entity_id, note, kind, author, at, needs_review from certifications
    where ${anyOf('entity_id', entityIds)}
      and ${asOf ? sql`since <= ${asOf} and (until is null or until > ${asOf})` : sql`until is null`}
  `.execute(db);
  return rows;
}

/** Ends the rows of these entities. `rows` are all that they are to have from then on. */
export async function replaceCertifications(
  db: Db,
  since: Date,
  entityIds: readonly number[],
  rows: readonly CertificationRow[],
): Promise<void> {
  const begun = rows.map((row) => ({ ...row, since }));
  await sql`
    with ended as (
      update certifications set until = ${since} where ${anyOf('entity_id', entityIds)} and until is null
    )
    insert into certifications select * from ${rowsOf('certifications', begun)}
  `.execute(db);
}

/** The row for a note. Linked URNs may each have one. Then the latest counts, and a need for review breaks a tie. */
export function rowOfNote(rows: readonly CertificationRow[], note: string): CertificationRow | undefined {
  return rows
    .filter((row) => row.note === note)
    .sort((a, b) => +b.at - +a.at || +b.needs_review - +a.needs_review)[0];
}
