// Turns what a record says of hidden reads (see record.ts) into the SQL and the column lineage of its claim.
import type { ClaimBody, ColumnSource, ReportedLineage } from '../../core/model/claim.js';
import { reportedColumns } from '../../core/model/reported-columns.js';
import { groupBy } from '../../plumbing/collections.js';
import { isList, type JsonObject } from '../../plumbing/json.js';
import { textOrUndefined } from '../../plumbing/text.js';
import { objectIn, textsIn } from '../parsing/values.js';
import type { Report } from '../report.js';

export function withHiddenReads(report: Report): Report {
  const { properties = {} } = report.body;
  const functions = untrackedFunctionsIn(properties);
  const lineage = lineageIn(report);
  if (!lineage && functions.length === 0) return report;

  const text = textOrUndefined(properties.sql);
  const isOpaque = functions.some(({ is_opaque }) => is_opaque === true);
  const alsoUses = [...new Set(functions.flatMap(({ words }) => textsIn(words)))];
  const sql = text
    ? {
        text,
        dialect: report.body.source,
        alsoUses: alsoUses.length > 0 ? alsoUses : undefined,
        isIncomplete: isOpaque || undefined,
      }
    : undefined;
  return { ...report, body: { ...report.body, sql, lineage } };
}

export function databaseOf({ properties }: ClaimBody): string | undefined {
  return textOrUndefined(properties?.database);
}

export function untrackedFunctionsIn({ untracked_functions: functions }: JsonObject): JsonObject[] {
  return isList(functions) ? functions.map(objectIn) : [];
}

/** Every column is listed, even with no source, since a report that leaves one out counts as incomplete. */
function lineageIn({ urn: own, body, edges }: Report): ReportedLineage | undefined {
  const inputs = edges.filter(({ type, sourceUrn }) => type === 'derived_from' && sourceUrn === own);
  const rows = inputs.flatMap(({ targetUrn: urn, properties }) =>
    textsIn(properties?.needs_columns).map((column): ColumnSource => ({ urn, column, kind: 'INDIRECT' })),
  );
  const copies = inputs.flatMap(({ targetUrn: urn, properties }) =>
    Object.entries(objectIn(properties?.copies_columns)).map(([name, column]) => {
      const source: ColumnSource = { urn, column: String(column), kind: 'COPY' };
      return { name, source };
    }),
  );
  if (rows.length + copies.length === 0) return undefined;
  const byName = groupBy(copies, ({ name }) => name);
  return {
    columns: reportedColumns(body.properties ?? {}).map(({ name }) => ({
      name,
      sources: byName.get(name)?.map(({ source }) => source) ?? [],
    })),
    rows: rows.length > 0 ? rows : undefined,
  };
}
