import type { ast } from '@polyglot-sql/sdk';
import { nameOf, type Rules } from './dialect.js';
import { columnIn, listed, overlap, sameName, soleCandidate, unlisted } from './names.js';
import type { Needs } from './needs.js';
import type { Storage } from './storage.js';
import type { Ledger } from './text/ledger.js';
import type { Field, Result, Value } from './trace.js';
import { CONSTANT, EMPTY, FOREIGN, rowOf, UNCERTAIN } from './value.js';

/** The settings for tracing one statement, and what it shares with the rest of its script. */
export interface Statement {
  readonly rules: Rules;
  readonly inlinedPrefixes: readonly string[];
  readonly storage: Storage;
  readonly needs: Needs;
  /** The script's variables, keyed by name in lower case. */
  readonly variables: Map<string, Value>;
  readonly ledger: Ledger;
  /** Records that the statement may read or write more than we can tell. */
  readonly giveUp: () => void;
  /** Passed in to avoid an import cycle: queries contain expressions, and expressions contain queries. */
  readonly resultOf: (query: ast.Expression, scope: Scope) => Result;
}

export interface Table extends Result {
  /** The table's alias, or else the parts of its name. */
  readonly name: readonly string[];
}

/** The tables, CTEs and aliases that are visible at one place in a statement. */
export interface Scope {
  readonly statement: Statement;
  /** Keyed by name, in lower case. */
  readonly ctes: ReadonlyMap<string, Result>;
  readonly tables: readonly Table[];
  /** The result of joining the tables, as `*` would list it. */
  readonly joined: Result;
  /** The aliases that the select list has defined so far, if the dialect makes them visible here. */
  readonly aliases?: { readonly fields: readonly Field[]; readonly rank: AliasRank };
  readonly windows?: ast.Select['windows'];
  readonly outer?: Scope;
}

/**
 * Which wins when an alias and a column share a name. `first`: the alias. `second`: a known column, but the
 * alias beats a column that an incomplete schema might have. `last`: any column.
 */
export type AliasRank = 'first' | 'second' | 'last';

/** Words that are built-in values in some database, but that the parser reads as columns. */
const BUILT_IN =
  /^(rownum|sysdate|current_(date|time|timestamp|user|role|schema|catalog)|session_user|_partition(time|date)|_table_suffix|_file_name|metadata\$\w+|\$(path|partition|file_\w+))$/i;
/** Words that are built-in values in some databases, and ordinary names of columns in others. */
const PERHAPS_BUILT_IN = /^(user|level|rowid|ctid|tableoid|xmin|xmax|connect_by_is\w+|_metadata)$/i;

export function within(outer: Scope, tables: readonly Table[] = [], joined: Result = EMPTY): Scope {
  return { statement: outer.statement, ctes: outer.ctes, tables, joined, outer };
}

/** Finds what `name`, `table.name` or `name.field` refers to, and records that the statement mentions it. */
export function resolve(scope: Scope, identifiers: readonly ast.Identifier[]): Value {
  const { rules, needs, ledger } = scope.statement;
  const path = identifiers.map((identifier) => nameOf(identifier, rules));
  const [first = '', ...rest] = path;
  const [column, fields] = qualified(scope, path) ?? [unqualified(scope, first), rest];
  const value = needs.field(column, fields);
  // A table's name is understood even if the column after it is not.
  const understood = isUnderstood(value) ? path.length : path.length - fields.length - 1;
  for (const identifier of identifiers.slice(0, understood)) ledger.explain(identifier);
  return value;
}

/** Finds a column of one table, as `USING` and `EXCLUDE` do, and records that the statement mentions it. */
export function resolveIn(result: Result, identifier: ast.Identifier, { statement }: Scope): Value {
  const value = statement.needs.name(columnIn(result, nameOf(identifier, statement.rules)));
  if (isUnderstood(value)) statement.ledger.explain(identifier);
  return value;
}

/** Whether we know which column a name means. Otherwise it might be any input's column of that name. */
export function isUnderstood(value: Value): boolean {
  return value.certain || value === FOREIGN;
}

/** The names that a statement gives to tables and columns, or by which it refers to tables. */
export function declared(
  identifiers: readonly (ast.Identifier | null | undefined)[],
  { statement }: Scope,
): string[] {
  const given = identifiers.filter((identifier) => !!identifier);
  for (const identifier of given) statement.ledger.explain(identifier);
  return given.map((identifier) => nameOf(identifier, statement.rules));
}

/** The name that an alias gives, as a list that is empty if there is no alias. */
export function aliasOf(identifier: ast.Identifier | null | undefined, { statement }: Scope): string[] {
  if (!identifier?.name) return [];
  statement.ledger.explainAlias(identifier);
  return [nameOf(identifier, statement.rules)];
}

/** An identifier for a name that the parser gives as plain text, or that is one part of a dotted identifier. */
export function identifierOf(name: string, like?: Partial<ast.Identifier>): ast.Identifier {
  return { quoted: false, trailing_comments: [], ...like, name };
}

/** The parser gives some dotted names as one identifier: before a star, in its `EXCLUDE`, and after `SET`. */
export function partsOfName(dotted: ast.Identifier): ast.Identifier[] {
  return dotted.name.split('.').map((part) => identifierOf(part, dotted));
}

export function tableNamed(scope: Scope | undefined, name: readonly string[]): Table | undefined {
  if (!scope) return undefined;
  const fitting = scope.tables.filter((table) => overlap(name, table.name) > 0);
  return fitting.length > 1 ? undefined : (fitting[0] ?? tableNamed(scope.outer, name));
}

/** Whether a table in this scope or an outer one is known to have this column. */
export function isListed(scope: Scope | undefined, name: string): boolean {
  return !!scope && (!!listed(scope.joined.fields, name) || isListed(scope.outer, name));
}

/** The column that `table.name` refers to, and the nested fields that follow it in the path. */
function qualified(scope: Scope, path: readonly string[]): [Value, string[]] | undefined {
  for (let length = 1; length < Math.min(path.length, 4); length += 1) {
    const table = tableNamed(scope, path.slice(0, length));
    const [column = '', ...fields] = path.slice(length);
    // In `a.b.c`, `b` may be the name of a table and also a field of the column `a`.
    if (table && (length <= table.name.length || !isListed(scope, path[0] ?? ''))) {
      const isBuiltIn = BUILT_IN.test(column) && !listed(table.fields, column);
      return [isBuiltIn ? CONSTANT : columnIn(table, column), fields];
    }
  }
  return undefined;
}

function unqualified(innermost: Scope, name: string): Value {
  const possible: Value[] = [];
  for (let scope: Scope | undefined = innermost; scope; scope = scope.outer) {
    const alias = scope.aliases && listed(scope.aliases.fields, name);
    const rank = scope.aliases?.rank;
    const column = listed(scope.joined.fields, name);
    const sure = rank === 'first' ? (alias ?? column) : (column ?? (rank === 'second' ? alias : undefined));
    if (sure) return soleCandidate([...possible, sure]);
    possible.push(...unlisted(scope.joined, name));
    // `trim(name) as name` proves that the table has a column `name`, and the column beats the alias.
    const shadows = possible.length > 0 && alias?.sources.some(({ path }) => sameName(path[0] ?? '', name));
    if (alias && !shadows) return soleCandidate([...possible, alias]);
  }
  const variable = innermost.statement.variables.get(name.toLowerCase());
  if (variable || name.startsWith('@') || BUILT_IN.test(name)) return variable ?? CONSTANT;
  const row = tableNamed(innermost, [name]);
  if (row) return soleCandidate([...possible, rowOf(row)]);
  if (PERHAPS_BUILT_IN.test(name)) return possible.length > 0 ? UNCERTAIN : CONSTANT;
  if (possible.length > 0 && possible.every((value) => value === FOREIGN)) return FOREIGN;
  return /^#\d+$/.test(name) ? UNCERTAIN : soleCandidate(possible);
}
