import type { Catalog } from '../../core/catalog.js';
import type { SourcedText } from '../../core/model/claim.js';
import type { Merged } from '../../core/model/merge.js';
import { readCertifications, rowOfNote } from '../../core/store/certifications.js';
import { groupBy } from '../../plumbing/collections.js';

export interface Certification extends SourcedText {
  /** Whether a column has been dropped or retyped since it was given. */
  readonly needsReview: boolean;
}

/** The certification of each of these entities, from one statement. */
export async function certificationsOf(
  { db, graph, view }: Catalog,
  entities: readonly Merged[],
): Promise<(Certification | undefined)[]> {
  const idsOf = ({ urn, aliases }: Merged): number[] =>
    [urn, ...aliases].flatMap((each) => graph.ownIdOf(each) ?? []);
  const ids = entities.filter(({ certification }) => certification).flatMap(idsOf);
  const stored = ids.length > 0 ? await readCertifications(db, ids, view.asOf) : [];
  const rowsOf = groupBy(stored, (row) => row.entity_id);
  return entities.map((entity) => {
    const { certification } = entity;
    if (!certification) return undefined;
    const rows = idsOf(entity).flatMap((id) => rowsOf.get(id) ?? []);
    const row = rowOfNote(rows, certification.text);
    // A note from before an upgrade gets its row with the entity's next change, so no column has broken yet.
    if (!row) return { ...certification, needsReview: false };
    const origin = { kind: row.kind, name: row.author, at: row.at };
    return { text: row.note, origin, needsReview: row.needs_review };
  });
}
