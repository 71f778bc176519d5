// A full name is a table's name as SQL writes it, such as `live.billing.invoices` or `billing.invoices`. They are
// compared in lower case and without quotes. The rows store them, so a change here needs a migration that rebuilds them.
import type { Merged } from '../../core/model/merge.js';

/** Every full name of an entity, under any of its URNs. */
export function fullNamesOf({ relations, table }: Merged): string[] {
  const paths = relations.map(({ path }) => path);
  if (table) paths.push([table.namespace, table.layer, table.name]);
  return [...new Set(paths.flatMap(endsOf))];
}

/** The name with all its qualifiers, and then with fewer, down to one. */
function endsOf(path: readonly string[]): string[] {
  return path.slice(0, -1).map((_, from) => path.slice(from).join('.').toLowerCase());
}

/** The most parts that any platform's names have. */
const MOST_PARTS = 4;

/** The full names in a text, which may be one name with spaces in its quotes, or a line of SQL. */
export function fullNamesIn(text: string): string[] {
  const bare = text.replace(/["'`[\]]/g, '');
  const names = [bare, ...bare.split(/[\s,;()?]/)];
  // BigQuery's console writes a colon after the project.
  return [...new Set(names.flatMap((name) => endsOf(name.split(/[.:]/).slice(-MOST_PARTS))))];
}
