import { groupBy, uniqueBy } from '../../plumbing/collections.js';
import { type Claim, type ColumnDoc, originOf, propertiesOf, type SourcedText } from './claim.js';
import { COLUMN_FIELDS } from './fields.js';
import { inferredNamesIn } from './inferred-columns.js';
import { type Documented, mergeSet, mergeTexts, type Statement, shownValue } from './merge-fields.js';
import { currentDocsOf } from './moved-docs.js';
import { inOrderOfPrecedence, inOrderOfSchema, listsEveryColumn } from './precedence.js';
import { columnListIn, type ReportedColumn, reportedColumns } from './reported-columns.js';

export interface Column extends Documented {
  readonly name: string;
  readonly path: readonly string[];
  readonly dataType?: string;
  readonly nullable?: boolean;
  /** Each source's description, the winner first. */
  readonly descriptions: readonly SourcedText[];
  readonly tags: readonly SourcedText[];
  /** Null when no feed reports a schema. */
  readonly inSchema: boolean | null;
  /** No feed reports a schema, and the table's SQL gives this column. */
  readonly isInferred?: true;
}

interface Named {
  readonly name: string;
  readonly path: readonly string[];
}

/** What one claim says of one column. */
interface Mention extends Statement {
  readonly values: ColumnDoc & Partial<Pick<ReportedColumn, 'path' | 'dataType' | 'nullable'>>;
}

/** Finds a column by its exact name, then as a dotted nested path, then as the only match ignoring case. */
export function columnFinder<Found extends Named>(
  columns: readonly Found[],
): (name: string) => Found | undefined {
  const byName = groupBy(columns, (column) => column.name);
  let byFoldedName: Map<string, Found[]> | undefined;
  return (name) => {
    const exact = byName.get(name);
    if (exact) return exact.find((column) => column.path.length === 1) ?? exact[0];
    byFoldedName ??= groupBy(columns, (column) => column.name.toLowerCase());
    const folded = byFoldedName.get(name.toLowerCase());
    return folded?.length === 1 ? folded[0] : undefined;
  };
}

/** The columns that feeds report, before any documentation is matched with them. */
interface Schema {
  /** The claims that it was made from. */
  readonly listers: readonly Claim[];
  /** The columns that each of them lists. */
  readonly reported: ReadonlyMap<Claim, readonly ReportedColumn[]>;
  readonly columns: readonly ReportedColumn[];
  find(name: string): ReportedColumn | undefined;
}

/** An edit asks for its entity's schema several times, and a wide table's is slow to make. The key is its first lister. */
const wideSchemas = new WeakMap<Claim, Schema>();
const WIDE = 200;

/** The claims must be in order of precedence. */
export function reportedSchema(claims: readonly Claim[]): Schema {
  const listers = claims.filter((claim) => columnListIn(propertiesOf(claim)));
  const known = listers[0] && wideSchemas.get(listers[0]);
  if (known?.listers.length === listers.length && known.listers.every((claim, at) => claim === listers[at]))
    return known;

  const reported = new Map(listers.map((claim) => [claim, reportedColumns(propertiesOf(claim))]));
  const columns = uniqueBy(schemaAmong(listers, reported), pathId);
  // The finder is built only when needed: every write merges columns, and most columns match by their path.
  let finder: Schema['find'] | undefined;
  const find = (name: string): ReportedColumn | undefined => {
    finder ??= columnFinder(columns);
    return finder(name);
  };
  const schema = { listers, reported, columns, find };
  const isWide = [columns, ...reported.values()].some(({ length }) => length > WIDE);
  if (listers[0] && isWide) wideSchemas.set(listers[0], schema);
  return schema;
}

/** Gives the schema's spelling of a column's name, or the name unchanged if the schema has no such column. */
export function schemaSpelling(claims: readonly Claim[]): (name: string) => string {
  const { find } = reportedSchema(inOrderOfPrecedence(claims));
  return (name) => find(name)?.name ?? name;
}

/** Takes some of a list's columns. Of names that are equal in lower case, it must take all or none. */
export type ColumnChoice = <Listed extends { readonly name: string }>(
  list: readonly Listed[],
) => readonly Listed[];

/** The reported schema in its own order, then the documented columns that it lacks. */
export function mergeColumns(unordered: readonly Claim[], chosen: ColumnChoice = (list) => list): Column[] {
  const claims = inOrderOfPrecedence(unordered);
  const { reported, columns: whole, find } = reportedSchema(claims);
  const schema = chosen(whole);
  const [only, second] = claims;
  // Most entities have one claim, whose columns need no matching.
  if (only && !second && !only.body.columns && whole.length === reported.get(only)?.length) {
    const origin = originOf(only);
    return schema.map((column) => merged(column, [{ origin, values: column }], true));
  }
  const byPath = new Map(schema.map((column) => [pathId(column), column]));

  const mentions: Mention[] = [];
  for (const claim of claims) {
    const origin = originOf(claim);
    for (const values of chosen(currentDocsOf(claim, claims, whole) ?? reported.get(claim) ?? []))
      mentions.push({ origin, values });
  }
  const about = groupBy(mentions, ({ values: { name, path } }) => {
    const exact = path && byPath.get(pathId({ name, path }));
    return exact ?? find(name) ?? name;
  });

  const strays: Column[] = [];
  about.forEach((said, name) => {
    if (typeof name !== 'string') return;
    const path = said.find(({ values }) => values.path)?.values.path ?? [name];
    const column = merged({ name, path }, said, whole.length > 0 ? false : null);
    if (COLUMN_FIELDS.some((field) => shownValue(field, column).value)) strays.push(column);
  });
  if (whole.length === 0) return withInferred(inFileOrder(strays, claims), chosen(inferredIn(claims)));
  return [
    ...schema.map((column) => merged(column, about.get(column) ?? [], true)),
    ...inFileOrder(strays, claims),
  ];
}

function inferredIn(claims: readonly Claim[]): Named[] {
  return inferredNamesIn(claims)?.map((name) => ({ name, path: [name] })) ?? [];
}

/** The inferred columns in the SQL's order, then the other documented ones. A documented one keeps its spelling. */
function withInferred(documented: Column[], inferred: readonly Named[]): Column[] {
  if (inferred.length === 0) return documented;
  const find = columnFinder(documented);
  const given = new Set(inferred.map((column) => find(column.name) ?? merged(column, [], null)));
  return [
    ...[...given].map((column): Column => ({ ...column, isInferred: true })),
    ...documented.filter((column) => !given.has(column)),
  ];
}

/** The most trusted column list. If that may be incomplete, the other lists add the columns that it lacks. */
function schemaAmong(
  claims: readonly Claim[],
  reported: ReadonlyMap<Claim, readonly ReportedColumn[]>,
): readonly ReportedColumn[] {
  const listers = inOrderOfSchema(claims).filter((claim) => reported.get(claim)?.length);
  const trusted = listers[0] && listsEveryColumn(listers[0].body) ? listers.slice(0, 1) : listers;
  const [best = [], ...others] = trusted.map((claim) => reported.get(claim) ?? []);
  const topName = ({ path }: Named): string | undefined => path[0]?.toLowerCase();
  let schema = best;
  for (const more of others) {
    const known = new Set(schema.map(topName));
    schema = schema.concat(more.filter((column) => !known.has(topName(column))));
  }
  return schema;
}

function merged(column: Named & Partial<ReportedColumn>, said: Mention[], inSchema: boolean | null): Column {
  return {
    name: column.name,
    path: column.path,
    dataType: column.dataType ?? said.find(({ values }) => values.dataType)?.values.dataType,
    nullable: column.nullable ?? said.find(({ values }) => values.nullable !== undefined)?.values.nullable,
    descriptions: mergeTexts('description', said),
    tags: mergeSet('tags', said),
    statements: said,
    inSchema,
  };
}

/** Keeps the order of `.meta.yaml`, so that editing a column does not move it in the list. */
function inFileOrder(columns: Column[], claims: readonly Claim[]): Column[] {
  const inFile = claims.find((claim) => claim.kind === 'FILE')?.body.columns ?? [];
  const position = new Map(inFile.map((column, at) => [column.name, at]));
  const place = (column: Column): number => position.get(column.name) ?? inFile.length;
  return columns.sort((a, b) => place(a) - place(b));
}

function pathId(column: Named): string {
  return column.path.length === 1 ? column.name : column.path.join('\0');
}

/** From each described column's name to the description that wins. */
export function columnDescriptions(columns: readonly Column[]): Record<string, string> {
  return Object.fromEntries(
    columns.flatMap(({ name, descriptions: [winner] }) => (winner ? [[name, winner.text]] : [])),
  );
}
