import { ast } from '@polyglot-sql/sdk';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseStatement } from '../../../src/features/column-lineage/sql/script.js';
import { traceQuery } from '../../../src/features/column-lineage/sql/statement.js';
import { runs } from '../../support/fuzz.js';
import { inputsWith, traceOf } from '../../support/sql.js';

const unexplained = (text, dialect) => traceOf(text, dialect).unexplained.toSorted().join(' ');

test.each([
  [
    'postgres',
    `select x /* y /* nested */ y */, 'y', E'it\\'s y', $$y$$, $t$ $$ y $t$, 'a\\' as y from a -- y`,
  ],
  [
    'postgres',
    "select extract(year from x), x::date, cast(x as timestamp with time zone), date '2026-01-01' from a",
  ],
  [
    'postgres',
    "select x::double precision, x::character varying(9), interval '1' day, x at time zone 'utc' from a",
  ],
  [
    'postgres',
    'select sum(x) filter (where y) over (partition by id rows between 1 preceding and current row) from a',
  ],
  ['postgres', 'select x from a order by x desc nulls last, y nulls first fetch first 5 rows only'],
  ['postgres', 'with recursive year as materialized (select x as date from a) select date from year day'],
  ['postgres', 'select pg_catalog.lower(x), make_interval(days => y), x::main.mood, array[x] from a'],
  [
    'bigquery',
    `select "y", '''y's''', r'\\'y', date_diff(x, x, week(monday)), struct<y int64>(x), @y from a # y`,
  ],
  [
    'bigquery',
    'select date_add(x, interval y day), safe_cast(x as array<struct<day date>>), x[safe_offset(0)] from a',
  ],
  ['snowflake', "select x:y.z, dateadd(day, 1, x), last_day(x, month), 'it\\'s y' from a // y"],
  [
    'snowflake',
    'select last_value(x ignore nulls) over (order by y range between unbounded preceding and unbounded following) from a',
  ],
  ['sqlserver', 'select distinct top 5 [x], datepart(yy, y), convert(date, x) from a with (nolock)'],
  ['mysql', 'select `x`, "y", convert(x using utf8), x div 2 from a # y'],
  ['duckdb', 'select list_transform(x, day -> day + 1), \'é😀\' as "größe", y from a'],
])('comments, strings, keywords, types and aliases are explained in %s: %s', (dialect, text) => {
  expect(traceOf(text, dialect).rows.certain).toBe(true);
  expect(unexplained(text, dialect)).toBe('');
});

test.each([
  ['a name that two tables may have', 'postgres', 'select open.v, w from open, ajar', 'w'],
  [
    'a name that is understood in only one of its places',
    'postgres',
    'with t as (select x from a, b) select x from a',
    'x',
  ],
  ['a clause that is not traced', 'spark', 'select x from a tablesample (bucket 1 out of 2 on y)', 'y'],
  ['a string that names columns', 'duckdb', "select columns('x|y') from a", 'x y'],
  [
    'a string that is a query',
    'postgres',
    `select * from dblink('select "Unit Price" from t') as t (k int)`,
    'unit price',
  ],
  ['an update that starts like upkeep', 'postgres', 'update statistics.daily set n = (select y from a)', 'y'],
  ['an update of a table named statistics', 'postgres', 'update statistics set n = a.y from a', 'y'],
  ['a statement that is not understood', 'postgres', 'select x from a; do $$ perform z $$', 'z'],
])('%s is unexplained', (_, dialect, text, words) => {
  expect(unexplained(text, dialect)).toContain(words);
});

test('every word is unexplained when the text cannot be parsed', () => {
  expect(unexplained('selec X, "Unit Price" fro a -- y', 'postgres')).toBe('a fro selec unit price x');
});

// The columns are named like keywords, types, date parts and the queries' own aliases, which the check must tell apart.
const COLUMNS = ['id', 'year', 'day', 'date', 'first', 'count', 'zone', 'total', 'Unit Price'];
const column = fc.constantFrom(...COLUMNS).map((name) => (name.includes(' ') ? `"${name}"` : name));
const FORMS = [
  '? + ?',
  'coalesce(?, ?)',
  'case when ? then ? else ? end',
  'cast(? as date)',
  '(?)::date',
  'extract(year from ?)',
  "(? + interval '1' day)",
  'count(distinct ?)',
  'first_value(?) over (partition by ? order by ? nulls first)',
  '(? between ? and ?)',
  '(select max(?) as total from a where ?)',
];
const filled = (form, parts) => form.split('?').reduce((text, piece, at) => text + parts[at - 1] + piece);
const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 2 },
    column,
    column.map((name) => `a.${name}`),
    fc
      .tuple(fc.constantFrom(...FORMS), tie('expression'), tie('expression'), tie('expression'))
      .map(([form, ...parts]) => filled(form, parts)),
  ),
}));
const statement = fc
  .tuple(
    fc.constantFrom(
      'select ? as total, ? as day from a where ? order by 1 + ? desc nulls first',
      'with count as (select ? as id from a) select ? from a group by ? having ?',
      'select ? from a union all select ? from a where ? and ?',
      'insert into self (year, day) select ?, ? from a where ? or ?',
      'update a set total = ?, zone = ? where ? and ?',
    ),
    fc.array(expression, { minLength: 4, maxLength: 4 }),
  )
  .map(([form, parts]) => filled(form, parts));

/** Every expression in a syntax tree that has a column in it, with its parent and its key there. */
function piecesOf(parent) {
  return Object.entries(parent).flatMap(([key, node]) => {
    if (typeof node !== 'object' || !node) return [];
    const inner = piecesOf(node);
    const columns =
      'column' in node && node.column.name
        ? [node.column.name.name]
        : inner.flatMap((piece) => piece.columns);
    const isQuery = 'select' in node || 'union' in node;
    return ast.isExpressionValue(node) && columns.length > 0 && !isQuery
      ? [{ parent, key, columns }, ...inner]
      : inner;
  });
}

test('whichever piece a parser leaves out of its tree, the columns in that piece are unexplained', () => {
  const inputs = inputsWith({}).with(1, { names: [['a']], columns: COLUMNS, complete: true });
  fc.assert(
    fc.property(
      statement,
      fc.constantFrom('postgres', 'duckdb', 'snowflake'),
      fc.nat(),
      (text, dialect, choice) => {
        const query = { sql: { text, dialect }, inputs };
        expect(traceQuery(query).unexplained).toEqual([]);

        let lost = [];
        const lossy = (sql, rules) => {
          const tree = parseStatement(sql, rules);
          const pieces = piecesOf(tree);
          const { parent, key, columns } = pieces[choice % pieces.length];
          parent[key] = { null: null };
          lost = columns.map((name) => name.toLowerCase());
          return tree;
        };
        const found = traceQuery(query, lossy).unexplained;
        expect(found).toEqual(expect.arrayContaining(lost));
      },
    ),
    runs(200),
  );
});
