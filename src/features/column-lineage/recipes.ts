import type { ColumnFlowKind, ColumnSource, ReportedLineage } from '../../core/model/claim.js';
import type { Column } from '../../core/model/merge-columns.js';
import { tableOfUrn } from '../../core/model/table-name.js';
import { type ColumnLink, type ColumnSet, linkWithin } from '../../core/read/columns.js';
import type { Entity } from '../../core/read/entities.js';
import { groupBy, uniqueBy } from '../../plumbing/collections.js';
import type { Build } from './builds.js';
import { Derivation, type Links, type Output, type Recipe, unknownRecipe } from './derivation.js';
import { type Input, SELF, type Source, type Trace, type Value } from './sql/trace.js';

export interface Traced {
  readonly trace: Trace;
  /** The table and its inputs, in the order that the query was traced with. */
  readonly inputs: readonly ColumnSet[];
}

/** Makes one recipe of all that is known of a build. `columnsOf` finds an entity by a URN as a report spells it. */
export function recipeOf(
  own: ColumnSet,
  build: Build,
  traced: Traced | undefined,
  columnsOf: (urn: string) => ColumnSet | undefined,
): Recipe {
  const bySql = traced && tracedRecipe(own, traced, build);
  const reports = bySql?.doubt ? [...build.reports, ...build.spareReports] : build.reports;
  const reported = reports.length > 0 ? reportedRecipe(own, reports, columnsOf) : undefined;
  const recipe =
    bySql && reported
      ? combinedRecipe(new Derivation(own, build, bySql), reported, own)
      : (bySql ?? reported ?? unknownRecipe(build.otherwise));
  // The database may know of SQL that a modelling tool's text of the same view does not show.
  const queries = build.writer ? [build.sql] : own.entity.claims.map(({ body }) => body.sql);
  if (!queries.some((sql) => sql?.isIncomplete)) return recipe;
  return { ...recipe, rows: { ...recipe.rows, certain: false }, doubt: 'INCOMPLETE' };
}

function tracedRecipe(own: ColumnSet, { trace, inputs }: Traced, build: Build): Recipe {
  const linkOf = ({ input, path: [name = '', ...fields], kind }: Source): ColumnLink | [] => {
    const column = inputs[input]?.named(name);
    if (!column) return [];
    const { column: nested, kind: kept } = fields.reduce<ColumnLink>(linkWithin, { column, kind: 'COPY' });
    return { column: nested, kind: kind === 'COPY' ? kept : kind };
  };
  const linksOf = ({ sources, certain }: Value): Links => ({
    // Ignore an incremental query's filter on its own table, which would link each column to all the others.
    links: sources.filter(({ input, kind }) => input !== SELF || kind !== 'INDIRECT').flatMap(linkOf),
    certain,
  });

  const urnOf = (input: number): string | [] => inputs[input]?.entity.urn ?? [];
  const unnamed = trace.fields.filter(({ name }) => !name).flatMap(({ sources }) => sources);
  const needed = [...trace.named, ...trace.positional, ...unnamed];
  const uses = {
    read: new Set(trace.read.flatMap(urnOf)),
    needs: new Set(
      needed
        .filter(({ path }) => path.length > 0)
        .flatMap(linkOf)
        .map(({ column }) => column),
    ),
    needsAllOf: new Set(needed.filter(({ path }) => path.length === 0).flatMap(({ input }) => urnOf(input))),
    unexplained: new Set(trace.unexplained),
  };
  // A view's own definition may give it another name than its record does, so only a job's SQL must name its table.
  const givesColumns = trace.fields.length + trace.rests.length > 0;
  const isOfOthers = trace.writesOnlyOthers && (build.writer !== undefined || !givesColumns);
  if (build.isAimless || isOfOthers) return { ...unknownRecipe('UNTRACED'), ...uses };

  const fields = trace.fields.filter(({ name }) => name);
  const columns = new Map(
    [...groupBy(fields, ({ name }) => own.named(name))].map(([column, [field, ...twins]]) => [
      column,
      field && twins.length === 0 ? linksOf(field) : { links: [], certain: false },
    ]),
  );
  const [rest, ...more] = trace.rests;
  const from = typeof rest?.from === 'number' && more.length === 0 ? inputs[rest.from] : undefined;
  const isCertain =
    columns.size === fields.length &&
    [...trace.fields, trace.rows].every(({ certain }) => certain) &&
    (!rest || from !== undefined);
  const ofNames = fields.length < trace.fields.length ? 'UNNAMED' : undefined;
  return {
    ...uses,
    columns,
    rows: linksOf(trace.rows),
    rest: from && rest && { from, without: rest.without },
    doubt: isCertain ? ofNames : 'UNTRACED',
    isPartial: trace.isPartial,
  };
}

function reportedRecipe(
  own: ColumnSet,
  reports: readonly ReportedLineage[],
  columnsOf: (urn: string) => ColumnSet | undefined,
): Recipe {
  const linksOf = (sources: readonly ColumnSource[]): Links => {
    const links = sources.flatMap(({ urn, column, kind }) => {
      const input = columnsOf(urn);
      return input ? [{ column: input.named(column), kind }, ...linkToStruct(input, column, kind)] : [];
    });
    return { links, certain: sources.every(({ urn }) => columnsOf(urn)) };
  };
  const byColumn = groupBy(
    reports.flatMap(({ columns }) => columns),
    ({ name }) => own.named(name),
  );
  const columns = new Map(
    [...byColumn].map(([column, all]) => [column, linksOf(all.flatMap(({ sources }) => sources))]),
  );
  const rows = linksOf(reports.flatMap(({ rows = [] }) => rows));
  const values = [...columns.values(), rows];
  const needs = new Set(values.flatMap(({ links }) => links.map(({ column }) => column)));
  const isWhole = coversAll(reports, own.all) && values.every(({ certain }) => certain);
  return {
    columns,
    rows,
    read: new Set([...needs].map(({ entity }) => entity.urn)),
    doubt: isWhole ? undefined : 'PARTIAL_REPORT',
    needs,
    needsAllOf: new Set(),
    unexplained: new Set(),
    omitsRows: reports.some(({ omitsRows }) => omitsRows),
  };
}

/** A report may name a field that the input's schema lacks. That uses the nearest struct which the schema does have. */
function linkToStruct(input: ColumnSet, name: string, kind: ColumnFlowKind): ColumnLink[] {
  if (!name.includes('.') || input.find(name)) return [];
  const structs = [...name.matchAll(/\./g)].flatMap(({ index }) => input.find(name.slice(0, index)) ?? []);
  return structs.slice(-1).map((column) => ({ column, kind: kind === 'COPY' ? 'COMPUTED' : kind }));
}

/**
 * Whether the reports mention every column of the schema, either whole or field by field. A column that they
 * leave out could come from anywhere.
 */
function coversAll(reports: readonly ReportedLineage[], all: readonly Column[]): boolean {
  const mentioned = new Set(reports.flatMap(({ columns }) => columns.map(({ name }) => name.toLowerCase())));
  const within = groupBy(
    all.filter(({ inSchema }) => inSchema),
    ({ path }) => path.slice(0, -1).join('\0'),
  );
  const isCovered = ({ name, path }: Column): boolean =>
    mentioned.has(name.toLowerCase()) || (within.get(path.join('\0'))?.every(isCovered) ?? false);
  return within.get('')?.every(isCovered) ?? true;
}

/** Keeps every link that the SQL or the report has. Where the SQL leaves doubt, a report that covers it settles that. */
function combinedRecipe(bySql: Derivation, reported: Recipe, own: ColumnSet): Recipe {
  const traced = bySql.recipe;
  const accountsForAll = [...traced.read].every((urn) => urn === own.entity.urn || reported.read.has(urn));
  const both = (sure: Links, fromReport: Links): Links => {
    const linked = new Set(sure.links.flatMap(({ column, kind }) => (kind === 'INDIRECT' ? [] : column)));
    return {
      links: [...sure.links, ...fromReport.links.filter(({ column }) => !linked.has(column))],
      certain: sure.certain || (fromReport.certain && (accountsForAll || !traced.doubt)),
    };
  };
  const columns = new Map(traced.columns);
  for (const [column, fromReport] of reported.columns)
    columns.set(column, both(bySql.sourcesOf(column), fromReport));
  const isSettled =
    !reported.doubt && accountsForAll && [...columns.values()].every(({ certain }) => certain);
  // A report lists the columns behind a `*` one by one. Only the SQL shows that the build can do without them.
  const needs = [...reported.needs].filter((column) => traced.doubt || bySql.targetsOf(column).length === 0);
  return {
    ...traced,
    columns,
    rows: both(traced.rows, reported.rows),
    read: new Set([...traced.read, ...reported.read]),
    doubt: isSettled ? undefined : traced.doubt,
    needs: new Set([...traced.needs, ...needs]),
    reported: traced.doubt ? reported.needs : undefined,
    omitsRows: reported.omitsRows && !traced.rows.certain,
  };
}

/** `beside` may have columns that a tool adds to those of the query. */
export function outputOf({ trace, inputs }: Traced, beside: readonly ReportedLineage[]): Output {
  const names = trace.fields.map(({ name }) => name).filter(Boolean);
  const isNamed = names.length === trace.fields.length && !trace.isPartial && !trace.writesOnlyOthers;
  const [rest, ...more] = trace.rests;
  const from = isNamed && typeof rest?.from === 'number' && more.length === 0 && inputs[rest.from];
  const added = beside.flatMap(({ columns }) => columns.map(({ name }) => name));
  return {
    names: [...new Set([...names, ...added])],
    isComplete: isNamed && !rest,
    rest: from ? { from: from.entity.urn, without: rest.without } : undefined,
  };
}

export function urnsIn(reports: readonly ReportedLineage[]): string[] {
  const sources = reports.flatMap(({ columns, rows = [] }) => [
    ...rows,
    ...columns.flatMap(({ sources }) => sources),
  ]);
  return [...new Set(sources.map(({ urn }) => urn))];
}

/** Whether an entity's own query must be traced to learn its columns, since its schema may lack some. */
export function lacksSchema({ schema, former }: ColumnSet): boolean {
  return !schema.complete || former !== undefined;
}

/** Describes an entity as an input to a query. `output` is that of its own query. */
export function inputOf(set: ColumnSet, output?: Output): Input {
  const { entity, schema, former } = set;
  const names = namesOf(entity);
  if (!lacksSchema(set)) return { names, columns: schema.names, complete: true };
  // The columns that a change drops stay in the list, so that a query which still names one is seen to need it.
  const kept = former?.flatMap(({ name, path }) => (path.length === 1 ? name : [])) ?? [];
  const columns = output?.isComplete
    ? [...output.names, ...(schema.complete ? schema.names : []), ...kept]
    : [...schema.names, ...(output?.names ?? []), ...kept];
  return {
    names,
    columns: uniqueBy(columns, (name) => set.find(name)?.name ?? name.toLowerCase()),
    complete: schema.complete || !!output?.isComplete,
  };
}

function namesOf({ urn, aliases, relations, name }: Entity): (readonly string[])[] {
  const tables = [urn, ...aliases].flatMap((any) => tableOfUrn(any) ?? []);
  const names = [
    ...tables.map((table) => [table.namespace, table.layer, table.name]),
    ...relations.map(({ path }) => path),
  ];
  return names.length > 0 ? names : [name.split('.')];
}
