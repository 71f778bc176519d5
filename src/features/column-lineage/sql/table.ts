import type { ast } from '@polyglot-sql/sdk';
import { nameOf, type Rules } from './dialect.js';
import type { Needs } from './needs.js';
import { pivoted, unpivoted } from './pivot.js';
import {
  aliasOf,
  declared,
  identifierOf,
  isListed,
  resolve,
  type Scope,
  type Table,
  tableNamed,
} from './scope.js';
import type { Path } from './storage.js';
import { elementsOf, tableOfCall } from './table-function.js';
import type { Result } from './trace.js';
import { EMPTY, either, fieldOf, OPAQUE, UNCERTAIN } from './value.js';

export type TableName = ast.ExpressionByKey<'table'>['table'];

const TABLES = ['table', 'paren', 'subquery', 'values', 'joined_table', 'pivot', 'unpivot'];
const QUERIES = ['select', 'union', 'intersect', 'except'];

/** Evaluates one item of a `FROM` clause. `beside` holds the items before it. */
export function tableOf(node: ast.Expression, beside: Scope): Table {
  const { resultOf, ledger, needs } = beside.statement;
  const aliased = (
    result: Result,
    alias: ast.Identifier | null,
    columns: readonly ast.Identifier[] = [],
  ): Table => ({
    ...renamed(result, declared(columns, beside), needs),
    name: aliasOf(alias, beside),
  });

  if ('table' in node) return storedTable(node.table, beside);
  if ('paren' in node) return tableOf(node.paren.this, beside);
  if ('subquery' in node) {
    const { alias, column_aliases, lateral } = node.subquery;
    // Other tables stay visible by name, since DuckDB lets a subquery refer to them without LATERAL.
    return aliased(resultOf(node, lateral ? beside : { ...beside, joined: EMPTY }), alias, column_aliases);
  }
  if ('values' in node) return aliased(resultOf(node, beside), node.values.alias, node.values.column_aliases);
  if ('joined_table' in node) return aliased(resultOf(node, beside), node.joined_table.alias);
  if ('pivot' in node) {
    const { this: inner, alias, alias_columns } = node.pivot;
    return aliased(pivoted(tableOf(inner, beside), node.pivot, beside), alias, alias_columns);
  }
  if ('unpivot' in node) {
    const { this: inner, alias, alias_columns } = node.unpivot;
    return aliased(unpivoted(tableOf(inner, beside), node.unpivot, beside), alias, alias_columns);
  }
  if ('alias' in node) {
    const { this: inner, alias, column_aliases } = node.alias;
    return withAlias(inner, aliasOf(alias, beside), declared(column_aliases, beside), beside);
  }
  if ('lateral' in node) {
    const { this: inner, alias, column_aliases = [] } = node.lateral;
    for (const name of column_aliases) ledger.explain(identifierOf(name));
    const query = 'subquery' in inner ? { subquery: { ...inner.subquery, lateral: true } } : inner;
    return withAlias(query, alias ? [alias] : [], column_aliases, beside);
  }
  return withAlias(node, 'unnest' in node ? aliasOf(node.unnest.alias, beside) : [], [], beside);
}

/** Evaluates an item of `FROM` whose alias and column names the parser gives apart from it. */
export function withAlias(node: ast.Expression, name: string[], columns: string[], beside: Scope): Table {
  const isTable = TABLES.some((kind) => kind in node);
  const isQuery = QUERIES.some((kind) => kind in node);
  if (!isTable && !isQuery) return { ...tableOfCall(node, name, columns, beside), name };
  const table = isTable
    ? tableOf(node, beside)
    : { ...beside.statement.resultOf(node, { ...beside, joined: EMPTY }), name };
  return { ...renamed(table, columns, beside.statement.needs), name: name.length > 0 ? name : table.name };
}

/** Renames a result's first columns, as the alias `t (a, b)` does. */
export function renamed(result: Result, names: readonly string[], needs: Needs): Result {
  if (names.length === 0) return result;
  if (result.rests.length > 0 || result.fields.length < names.length) {
    needs.pin(result);
    const fields = names.map((name) => fieldOf(name, UNCERTAIN));
    return { ...OPAQUE, fields, rows: either([result.rows, UNCERTAIN]) };
  }
  needs.atLeast(names.length, result);
  // If `t (p)` renames the columns `id, x` and `id` is dropped, `p` then means `x`, and nothing is called `x`. So each
  // renamed column, and the first one after them, also needs all the columns before it.
  const fields = result.fields.map((field, at) => {
    if (at > names.length) return field;
    const passes = result.fields.slice(0, at + 1).flatMap((earlier) => earlier.passes ?? []);
    return { ...field, name: names[at] ?? field.name, passes };
  });
  return { ...result, fields };
}

export function pathOfTable({ catalog, schema, name }: TableName, scope: Scope): Path {
  return pathOf(declared([catalog, schema, name], scope), scope.statement.rules);
}

/** The path of a table, from the parts of its name as they stand between the dots. */
export function pathOf(names: readonly string[], { parser }: Rules): Path {
  // `shop..orders` is in the default schema.
  const parts = names.map((part) => part || (parser === 'tsql' ? 'dbo' : 'public'));
  // In BigQuery one pair of quotes may hold a whole dotted name: `project.dataset.table`.
  return parser === 'bigquery' ? parts.flatMap((part) => part.split('.')) : parts;
}

function storedTable(table: TableName, beside: Scope): Table {
  const { rules, storage, needs } = beside.statement;
  const alias = aliasOf(table.alias, beside);
  const parts = [table.catalog, table.schema, table.name].filter((part) => !!part);
  const names = parts.map((part) => nameOf(part, rules));
  const [first = ''] = names;
  const isArray = parts.length > 1 && (tableNamed(beside, [first]) || isListed(beside, first));
  if (rules.unnestsImplicitly && isArray && !storage.has(names)) {
    const name = alias.length > 0 ? alias : names.slice(-1);
    return { ...elementsOf(resolve(beside, parts), name), name };
  }
  const path = pathOfTable(table, beside);
  const result = (path.length === 1 && beside.ctes.get(first.toLowerCase())) || storage.rowsOf(path);
  return {
    ...renamed(result, declared(table.column_aliases, beside), needs),
    name: alias.length > 0 ? alias : path,
  };
}
