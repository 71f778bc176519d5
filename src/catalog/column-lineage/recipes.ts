import type { ColumnSource, ReportedLineage } from '../../model/claim.js';
import { groupBy } from '../../model/collections.js';
import { SELF, type Source, type Trace, type Value } from '../../sql/trace.js';
import { type ColumnLink, type ColumnSet, linkWithin } from './column-set.js';
import type { Links, Recipe } from './derivation.js';

/** `inputs` are those that the query was traced with. */
export function tracedRecipe(own: ColumnSet, trace: Trace, inputs: readonly ColumnSet[]): Recipe {
  const linkOf = ({ input, path: [name = '', ...fields], kind }: Source): ColumnLink | [] => {
    const column = inputs[input]?.named(name);
    if (!column) return [];
    const { column: nested, kind: kept } = fields.reduce<ColumnLink>(linkWithin, { column, kind: 'COPY' });
    return { column: nested, kind: kind === 'COPY' ? kept : kind };
  };
  const linksOf = ({ sources, certain }: Value): Links => ({
    // That an incremental query filters by its own table would tie each of its columns to the others.
    links: sources.filter(({ input, kind }) => input !== SELF || kind !== 'INDIRECT').flatMap(linkOf),
    certain,
  });

  const fields = trace.fields.filter(({ name }) => name);
  const columns = new Map(
    [...groupBy(fields, ({ name }) => own.named(name))].map(([column, [field, ...twins]]) => [
      column,
      field && twins.length === 0 ? linksOf(field) : { links: [], certain: false },
    ]),
  );
  const [rest, ...more] = trace.rests;
  const from = typeof rest?.from === 'number' && more.length === 0 ? inputs[rest.from] : undefined;
  return {
    columns,
    rows: linksOf(trace.rows),
    rest: from && rest && { from, without: rest.without },
    read: new Set(trace.read.flatMap((input) => inputs[input]?.entity.urn ?? [])),
    certain:
      columns.size === trace.fields.length &&
      [...trace.fields, trace.rows].every(({ certain }) => certain) &&
      (!rest || from !== undefined),
    named: new Set(trace.named.flatMap(linkOf).map(({ column }) => column)),
  };
}

/** A tool's word is taken as it is, and several add up. `inputs` has them by their URNs as written. */
export function reportedRecipe(
  own: ColumnSet,
  reports: readonly ReportedLineage[],
  inputs: ReadonlyMap<string, ColumnSet>,
): Recipe {
  const linksOf = (sources: readonly ColumnSource[]): Links => {
    const links = sources.flatMap(({ urn, column, kind }) => {
      const input = inputs.get(urn);
      return input ? { column: input.named(column), kind } : [];
    });
    return { links, certain: links.length === sources.length };
  };
  const said = groupBy(
    reports.flatMap(({ columns }) => columns),
    ({ name }) => own.named(name),
  );
  return {
    columns: new Map(
      [...said].map(([column, all]) => [column, linksOf(all.flatMap(({ sources }) => sources))]),
    ),
    rows: linksOf(reports.flatMap(({ rows = [] }) => rows)),
    read: new Set([...inputs.values()].map(({ entity }) => entity.urn)),
    certain: true,
  };
}

export function urnsIn(reports: readonly ReportedLineage[]): string[] {
  const sources = reports.flatMap(({ columns, rows = [] }) => [
    ...rows,
    ...columns.flatMap(({ sources }) => sources),
  ]);
  return [...new Set(sources.map(({ urn }) => urn))];
}
