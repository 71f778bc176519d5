import { groupBy } from '../../plumbing/collections.js';
import { compareText } from '../../plumbing/text.js';
import type { InputFinder, Read } from './inputs.js';
import { POSTGRES } from './names.js';
import type { TableDetails } from './queries.js';
import type { UntrackedCode } from './untracked.js';

/** A Meteor record. */
export function recordOf(table: TableDetails, database: string, finder: InputFinder): object {
  const urn = finder.urns.get(table.oid);
  const { reads, untracked } = finder.inputsOf(table);
  const edge = (type: string, target: string, properties?: object): object => ({
    source_urn: urn,
    type,
    target_urn: target,
    properties,
  });
  const references = table.references.flatMap((oid) => finder.urns.get(oid) ?? []).sort();
  const inputs = [...groupBy(reads, (read) => read.urn)].sort(([a], [b]) => compareText(a, b));
  return {
    entity: {
      urn,
      type: 'table',
      // A blank name would make the record a stub.
      name: table.name.trim() ? table.name : `"${table.name}"`,
      source: POSTGRES,
      description: table.comment ?? undefined,
      properties: {
        database,
        schema: table.schema,
        table_type: table.kind,
        columns: table.columns ?? [],
        grants: table.grants ?? [],
        sql: table.definition?.trim(),
        untracked_functions: untracked.length > 0 ? functionsOf(untracked) : undefined,
      },
    },
    edges: [
      ...references.map((target) => edge('references', target)),
      ...inputs.map(([target, ways]) => edge('derived_from', target, columnsTaken(ways))),
    ],
  };
}

/** An edge lists columns only if the view's SQL does not show them all. It then lists those that the SQL shows too. */
function columnsTaken(reads: readonly Read[]): object | undefined {
  if (reads.every(({ isInSql }) => isInSql)) return undefined;
  const needs = [...new Set(reads.flatMap((read) => read.needs ?? []))].sort();
  const copies = reads.flatMap((read) => read.copies ?? []);
  return {
    needs_columns: needs.length > 0 ? needs : undefined,
    copies_columns: copies.length > 0 ? Object.fromEntries(copies) : undefined,
  };
}

/** The words of an opaque function include those of its strings, and so are left out. */
function functionsOf(untracked: readonly UntrackedCode[]): object[] {
  return [...groupBy(untracked, ({ name }) => name)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, overloads]) =>
      overloads.some(({ isOpaque }) => isOpaque)
        ? { name, is_opaque: true }
        : { name, words: [...new Set(overloads.flatMap(({ words }) => [...words]))].sort() },
    );
}
