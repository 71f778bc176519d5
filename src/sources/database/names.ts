import { groupBy } from '../../plumbing/collections.js';

export interface TableName {
  readonly schema: string;
  readonly name: string;
}

/** Each table's URN. The table "a.b" must not become one with the table b of the schema a, so such twins get quotes. */
export function distinctUrns<Table extends TableName>(
  tables: readonly Table[],
  urnOf: (schema: string, name: string) => string,
): Map<Table, string> {
  const urns = new Map<Table, string>();
  for (const [plain, twins] of groupBy(tables, ({ schema, name }) => urnOf(schema, name)))
    for (const table of twins)
      urns.set(
        table,
        twins.length === 1 ? plain : urnOf(quotedIfDotted(table.schema), quotedIfDotted(table.name)),
      );
  return urns;
}

function quotedIfDotted(part: string): string {
  return part.includes('.') ? `"${part.replaceAll('"', '""')}"` : part;
}
