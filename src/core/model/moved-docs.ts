// People's files name a column as it was called when they wrote of it, and we cannot rewrite them when it is renamed.
// So the report of a table with field ids says which column each outdated entry is about.

import type { Claim, ColumnDoc } from './claim.js';
import type { ReportedColumn } from './reported-columns.js';

/**
 * The entries of a file that are about a column of another name, each with that name, and the most recently moved first.
 * An entry stays where it was moved until somebody changes its text. Any other may use a name that its column once had.
 */
export function movedDocsIn(
  docs: readonly ColumnDoc[],
  claims: readonly Claim[],
  schema: readonly ReportedColumn[],
): Map<ColumnDoc, string> {
  const moves = claims.find(({ body }) => body.movedDocs)?.body.movedDocs ?? [];
  const renamed = schema.filter(({ formerNames }) => formerNames);
  const moved = new Map<ColumnDoc, string>();
  if (moves.length + renamed.length === 0) return moved;

  const byName = new Map(docs.map((doc) => [doc.name, doc]));
  for (const { name, description, to } of moves) {
    const doc = byName.get(name);
    if (doc && doc.description === description) moved.set(doc, to);
  }
  const documented = new Set(docs.map((doc) => moved.get(doc) ?? doc.name));
  for (const { name, formerNames = [] } of renamed) {
    const doc = formerNames.map((former) => byName.get(former)).findLast((each) => each && !moved.has(each));
    if (doc && !documented.has(name)) moved.set(doc, name);
  }
  return moved;
}

/** What a claim says of its columns, under the names that they have now. Edits are moved as the rename is stored. */
export function currentDocsOf(
  { kind, body: { columns: docs } }: Claim,
  claims: readonly Claim[],
  schema: readonly ReportedColumn[],
): readonly ColumnDoc[] | undefined {
  if (kind !== 'FILE' || !docs) return docs;
  const moved = movedDocsIn(docs, claims, schema);
  if (moved.size === 0) return docs;
  return [...docs.filter((doc) => !moved.has(doc)), ...[...moved].map(([doc, name]) => ({ ...doc, name }))];
}
