import { sql } from 'kysely';
import { anyOf, rowsOf } from '../../db/arrays.js';
import type { Db, Tables } from '../../db/tables.js';

export type CertificationRow = Tables['certifications'];

export async function readCertifications(db: Db, entityIds: readonly number[]): Promise<CertificationRow[]> {
  return db.selectFrom('certifications').selectAll().where(anyOf('entity_id', entityIds)).execute();
}

/** `rows` are all that these entities are to have. */
export async function replaceCertifications(
  db: Db,
  entityIds: readonly number[],
  rows: readonly CertificationRow[],
): Promise<void> {
  await sql`
    with old as (delete from certifications where ${anyOf('entity_id', entityIds)})
    insert into certifications select * from ${rowsOf('certifications', rows)}
  `.execute(db);
}

/** The row for a note. URNs that have just been linked may each have one, and then the latest counts. */
export function rowOfNote(rows: readonly CertificationRow[], note: string): CertificationRow | undefined {
  return rows.filter((row) => row.note === note).sort((a, b) => +b.at - +a.at)[0];
}
