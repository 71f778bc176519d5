import { Worker } from 'node:worker_threads';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { traceQuery } from '../../../src/features/column-lineage/sql/statement.js';
import { Tracer } from '../../../src/features/column-lineage/sql/tracer.js';
import { range } from '../../support/records.js';
import { inputs, traceOf, traceText } from '../../support/sql.js';

const CASES = {
  duckdb: [
    [
      'select x, (y) as w, 1 as one, x + y as s, x::int as c from a',
      'x=a.x w=a.y one= s=f:a.x,f:a.y c=f:a.x',
    ],
    ['select X from DB.main.A', 'X=a.x'],
    ['select y, z from lake.db.main.a join lake.x.db.main.b on true', 'y=a.y z=b.z'],
    [
      'select extract(year from a.x.y.id) as e, y is distinct from a.x.y.id as d from a',
      'e=f:a.x.y.id d=f:a.x.y.id,f:a.y',
    ],
    ['from a', 'id=a.id x=a.x y=a.y'],
    ['select * exclude (x) replace (y + id as y) rename (id as k) from a', 'k=a.id y=f:a.id,f:a.y'],
    ['select b.*, y from a join b on a.id = b.id', 'id=b.id x=b.x z=b.z y=a.y rows=~a.id,~b.id'],
    ['select * from a join b using (x)', 'id=a.id x=a.x y=a.y id=b.id z=b.z rows=~a.x,~b.x'],
    ['select id from a right join b using (id)', 'id=b.id rows=~a.id,~b.id'],
    ['select id from a full join b using (id)', 'id=f:a.id,f:b.id rows=~a.id,~b.id'],
    ['select * from a semi join b using (id)', 'id=a.id x=a.x y=a.y rows=~a.id,~b.id'],
    ['select x from a, b', 'x=?'],
    ['select gone from a', 'gone=?'],
    ['with a as (select z as x from b where id > 0) select x from a', 'x=b.z rows=~b.id'],
    ['with unused as (select x from b where z) select x from a', 'x=a.x'],
    ['select p from (select x, y from a) t (q, p)', 'p=a.y'],
    ['select x, y from a union all select z, 1 from b', 'x=a.x,b.z y=a.y'],
    ['select x, y from a union all by name select z, x from b', 'x=a.x,b.x y=a.y z=b.z'],
    ['select x from a except select z from b', 'x=a.x rows=~a.x,~b.z'],
    ['select x + 1 as w, w * 2 as v from a where v > 0', 'w=f:a.x v=f:a.x rows=~a.x'],
    ['select y as x, x as v from a order by x', 'x=a.y v=a.x rows=~a.y'],
    ['select x, sum(y) as s from a group by 1 having max(id) > 0', 'x=a.x s=f:a.y rows=~a.id,~a.x'],
    ['select x, count(*) as n from a group by all', 'x=a.x n= rows=~a.x'],
    ['select case when x then y end as c from a', 'c=f:a.x,f:a.y'],
    ['select sum(x) filter (where y) as s from a', 's=f:a.x,f:a.y'],
    ['select rank() over w as r from a window w as (partition by x) qualify r = 1', 'r=f:a.x rows=~a.x'],
    ['select (select max(z) from b where b.id = a.id) as m from a', 'm=f:b.z,~a.id,~b.id'],
    ['select y from a where exists (select * from b where z = y)', 'y=a.y rows=~a.y,~b.z'],
    ['select y from a where x in (select z from b)', 'y=a.y rows=~a.x,~b.z'],
    ['select list_transform(x, y -> y + id) as l, [y for y in x] as c from a', 'l=f:a.id,f:a.x c=f:a.x'],
    ["select f(x -> 'key') as j, y.lower() as l from a", 'j=f:a.x l=f:a.y'],
    ['select x.city, a.y.geo.lat from a', 'city=a.x.city lat=a.y.geo.lat'],
    ['select s.id from generate_series(1, 9) as s(id)', 'id='],
    ['select e from a, unnest(a.x) as u(e)', 'e=f:a.x rows=~a.x'],
    ['select to_json(a) as j, hash(*) as h from a', 'j=f:a.id,f:a.x,f:a.y h=f:a.id,f:a.x,f:a.y'],
    [
      'with recursive r(p, q, s) as (select x, y, id from a union all select q, s, 0 from r) select p from r',
      'p=a.id,a.x,a.y',
    ],
    ['with __dbt__cte__e as (select x as k from a) select * from __dbt__cte__e', 'k=__dbt__cte__e.k'],
    ['create view v (p) as select x from a;', 'p=a.x'],

    ['select w, trim(n) as n from open where n > 0', 'w=open.w n=f:open.n rows=~open.n'],
    ['select y, w from a, open', 'y=a.y w=open.w'],
    ['select w, ajar.v from open, ajar', 'w=? v=ajar.v'],
    ['select v + 1 as w, w as u from open', 'w=f:open.v u=?'],
    ['select * exclude (w), 1 as one from open', 'one= *=open-w'],
    ['with t as (select * from open) select w from t', 'w=open.w'],
    ['select * from open union all select * from ajar', '*=? rows=?'],
    ['select w from open where w > (select max(w) from self)', 'w=open.w rows=~open.w,~self.w'],
    ['select a.x, t.w from a, elsewhere t', 'x=a.x w=?'],
    ['select x from other.a', 'x=?'],
    ["select x from read_parquet('a')", 'x=? rows=?'],
    ["select columns('x.*') from a", '*=?'],
    ['select * from a pivot (sum(x) for y in (1, 2))', 'id=a.id 1=f:a.x,f:a.y 2=f:a.x,f:a.y rows=~a.id'],
    ['select x from a; select z from b', '*=? rows=?'],
    ['selec x fro a', '*=? rows=?'],
    ['select * from open union all select * from open', '*=open'],
    ['select sum(interval) as s from open', 's=f:open.interval'],
    ["select p.q from (select {'q': x, 'r': y} as p from a)", 'q=a.x'],
    ['select p.* from (select struct_pack(q := x, r := y + 1) as p from a)', 'q=a.x r=f:a.y'],
    ['select * exclude (b.id, b.x) from a, b', 'id=a.id x=a.x y=a.y z=b.z'],
    ['select x from (select x from a) union all select z from b', 'x=a.x,b.z'],
    ['select (select max(x) from a) as m union all select z from b', 'm=b.z,f:a.x'],
    ['select x from a where y = (select 1) except select z from b', 'x=a.x rows=~a.x,~a.y,~b.z'],
    ['select date_diff(day, v, w) as d from open', 'd=f:open.day,f:open.v,f:open.w'],
  ],
  postgres: [
    ['select * from a natural join b', 'id=a.id x=a.x y=a.y z=b.z rows=~a.id,~a.x,~b.id,~b.x'],
    ['SELECT a.X, (b.z)::text FROM (a JOIN b ON ((a.id = b.id)));', 'x=a.x z=f:b.z rows=~a.id,~b.id'],
    ['select distinct on (id) x from a', 'x=a.x rows=~a.id'],
    [
      'select v + 1 as w, w as u, f(doc -> key) as j from open',
      'w=f:open.v u=open.w j=f:open.doc,f:open.key',
    ],
    ['select l.m from a, lateral (select y as m) l', 'm=a.y'],
    ['select pg_catalog.lower(w) as l, user as u from open', 'l=f:open.w u=?'],
    ['select (x).* from a', '*=f:a.x'],
    ['select x from ((select x from a)) d', 'x=a.x'],
    ['select j.z from (a join b using (id)) j', 'z=b.z rows=~a.id,~b.id'],
    ['select z from a, b join b c using (id, z)', 'z=b.z rows=~b.id,~b.z'],
    [
      'select a.y from a join b join open o on o.k = b.z on o.w = a.id',
      'y=a.y rows=~a.id,~b.z,~open.k,~open.w',
    ],
    ['select x from ((select x from a) union all (select z from b)) t', 'x=a.x,b.z'],
    ['select x from a except select x from b intersect select z from b', 'x=a.x rows=~a.x,~b.x,~b.z'],
    ['select x from a where x operator(public.=) y', 'x=a.x rows=~a.x,~a.y'],
    ['select column2 from (values (1, 2)) t', 'column2='],
    ['table a', 'id=a.id x=a.x y=a.y'],
    ['select max(x), count(*) from a', 'max=f:a.x count='],
    ['select (r).y from (select a as r from a) t', 'y=a.y'],
    ['select p, n from a, unnest(x, y) with ordinality u (p, q, n)', 'p=f:a.x n=f:a.x,f:a.y rows=~a.x,~a.y'],
    ['select p from a, jsonb_to_record(x) as r (p int, q text)', 'p=f:a.x rows=~a.x'],
    ['select w, g from open, generate_series(1, 3) g', 'w=open.w g='],
    ['select x from a where y > %(since)s and id = %s and x = $1', 'x=a.x rows=~a.id,~a.x,~a.y'],
    ['select x from a limit (select max(z) from b)', 'x=a.x rows=~b.z'],
    ['select x, y from a group by rollup (1, 2)', 'x=a.x y=a.y rows=~a.x,~a.y'],
  ],
  bigquery: [
    ['with s as (select struct(x as p, y) as r from a) select r.p, r.y from s', 'p=a.x y=a.y'],
    ['select r.p from (select (select as struct x as p, y) as r from a)', 'p=a.x'],
    [
      'select unique.* from (select array_agg(o order by y desc limit 1)[offset(0)] unique from a o group by id)',
      'id=a.id,~a.y x=a.x,~a.y y=a.y,~a.y rows=~a.id',
    ],
    ['select any_value(a).x from a', 'x=a.x'],
    ["select x from a where a._table_suffix > '2026'", 'x=a.x'],
    ['select item.sku from a, a.x item', 'sku=f:a.x rows=~a.x'],
    ['from a |> extend x + y as s |> where a.id > 0 |> select s', 's=f:a.x,f:a.y rows=~a.id'],
    [
      'from a |> join b using (id) |> aggregate sum(z) as s group by a.x',
      'x=a.x s=f:b.z rows=~a.id,~a.x,~b.id',
    ],
    ['select * from a |> set x = y + 1 |> drop y |> rename id as k |> limit 1', 'k=a.id x=f:a.y'],
    ['from a |> call f()', '*=? rows=?'],
    [
      "select * from a pivot (sum(x) as s for y in ('p', 1 as q))",
      'id=a.id s_p=f:a.x,f:a.y s_q=f:a.x,f:a.y rows=~a.id',
    ],
    ['select date_trunc(day, month) as m from open', 'm=f:open.day'],
    ['select * except (x) from `db.main.a`', 'id=a.id y=a.y'],
    ['select date_diff(v, w, day) as d, net.host(u) as h from main.open', 'd=f:open.v,f:open.w h=f:open.u'],
    ['select item.sku from main.a, unnest(x) as item', 'sku=f:a.x rows=~a.x'],
    ['select array(select e from unnest(x) e where e > a.y) as l from a', 'l=f:a.x,~a.x,~a.y'],
    // `y` is uncertain, since the array's elements may have a field of that name.
    ['select array(select e from unnest(x) e where e > y) as l from a', 'l=f:a.x,~a.x,?'],
  ],
  snowflake: [
    ['select x:prices[y] as p, x[0]:sku.code::string as s from a', 'P=f:a.x,f:a.y S=f:a.x'],
    ["select {'k': x:v} as o from a", 'O=f:a.x'],
    ['select * from a unpivot (v for k in (x, y))', 'id=a.id K= V=a.x,a.y rows=~a.x,~a.y'],
    ['select x from a where y >= (select max(y) from a) union all select z from b', 'X=a.x,b.z rows=~a.y'],
    ["select identifier('x') from identifier('main.a')", 'X=a.x'],
    ['select identifier($name) from a', '*=?'],
    ['select x, level from a start with y is null connect by prior id = y', 'X=a.x LEVEL= rows=~a.id,~a.y'],
    ['select w, value from open, lateral flatten(input => open.v)', 'W=open.W VALUE=f:open.V rows=~open.V'],
    ['select x:city::text as c, dateadd(day, 1, y) as d from a', 'C=f:a.x D=f:a.y'],
    ['select f.value as v from a, lateral flatten(input => a.x) f', 'V=f:a.x rows=~a.x'],
  ],
  spark: [
    ['select `(id)?+.+` from open', '*=?'],
    [`select x from a where y = \${day}`, 'x=a.x rows=~a.y'],
    [`select \${columns} from a`, '*=? rows=?'],
    ['select e from a lateral view explode(x) t as e', 'e=f:a.x rows=~a.x'],
    ["select stack(2, 'x', x, 'y', y) as (k, v) from a", 'k= v=f:a.x,f:a.y'],
    ["select s.p from (select named_struct('p', x, 'q', y) as s from a)", 'p=a.x'],
    ['select x from a distribute by y sort by id', 'x=a.x rows=~a.id,~a.y'],
    [
      'select datediff(day, w) as d, datediff(day, v, w) as e from open',
      'd=f:open.day,f:open.w e=f:open.v,f:open.w',
    ],
  ],
  databricks: [['select x:items[*].sku as s from a', 's=f:a.x']],
  trino: [['select k, v from a cross join unnest(x, y) as z (k, v)', 'k=f:a.x v=f:a.y rows=~a.x,~a.y']],
  redshift: [
    ['with d as (select cast(x as date) from a) select d.x from d', 'x=f:a.x'],
    ['select item.sku from a t, t.x item', 'sku=f:a.x rows=~a.x'],
  ],
  sqlserver: [
    ["select s = x + y, 'k' = id from a", 's=f:a.x,f:a.y k=a.id'],
    ['select top 5 [x], dbo.f(y) as f from a with (nolock)', 'x=a.x f=f:a.y'],
    ["select k from a cross apply openjson(x) with (k int '$.k', l int) j", 'k=f:a.x rows=~a.x'],
    ['select p from a pivot (sum(x) for y in ([p], [q])) t', 'p=f:a.x,f:a.y rows=~a.id'],
  ],
  clickhouse: [
    ['select e, y from a array join x as e, y', 'e=f:a.x y=f:a.y rows=~a.x,~a.y'],
    ['with x + 1 as w select w, quantile(0.5)(y) as q from a', 'w=f:a.x q=f:a.y'],
    ['select dateDiff(day, v, w) as d from open', 'd=f:open.v,f:open.w'],
  ],
  mysql: [
    ['select `main`.`a`.`x` AS `x` from `main`.`a`', 'x=a.x'],
    [
      'select timestampdiff(day, v, w) as d, convert(v, char) as c from open',
      'd=f:open.v,f:open.w c=f:open.v',
    ],
  ],
};

describe.each(Object.entries(CASES))('%s', (dialect, cases) => {
  test.each(cases)('%s', (sql, expected) => {
    const trace = traceOf(sql, dialect);
    expect(traceText(trace)).toBe(expected);
    if (!expected.includes('?')) expect(trace.unexplained).toEqual([]);
  });
});

test.each([
  ["select x from {{ ref('main.a') }} {# no #} where y > '{{ anything }}'", 'x=a.x rows=~a.y'],
  ['select z from {{- ref("db.main.b") -}}', 'z=b.z'],
  ["select x from {{ ref('other.main.a') }}", 'x=?'],
  ['select {% if p %} x {% elif q %} y {% else %} 0 {% endif %} as v from a', 'v=a.x,a.y'],
  [
    'select * from open {% if is_incremental() %} where w > {{ watermark_value }} {% endif %}',
    '*=open rows=~open.w',
  ],
  ['select x from a where y > (select max(x) from {{ this }})', 'x=a.x rows=~a.y,~self.x'],
  ['# @merge_strategy: full_refresh\nselect x from a', 'x=a.x'],
  ['select x from a {{ my_filter() }}', '*=? rows=?'],
  ['select {% for c in cs %} x, {% endfor %} y from a', '*=? rows=?'],
  ['select x from a {% if p %}', '*=? rows=?'],
  [`select x from a where true ${'{% if p %} and y {% else %} and x {% endif %}'.repeat(6)}`, '*=? rows=?'],
])('the pipeline %s', (template, expected) =>
  expect(traceText(traceOf(template, 'duckdb', { template: 'rat' }))).toBe(expected),
);

test('a name that fits two inputs is in doubt', () => {
  const twins = ['prod', 'staging'].map((db) => ({ names: [[db, 't']], columns: ['x'], complete: true }));
  const first = (text) => traceQuery({ sql: { text }, inputs: [inputs[0], ...twins] }).fields[0];
  expect(first('select x from t')).toMatchObject({ sources: [], certain: false });
  expect(first('select x from staging.t')).toMatchObject({ sources: [{ input: 2 }], certain: true });
});

// Each round of this recursion reaches one field deeper, so tracing never ends.
const ENDLESS = 'with recursive r as (select x from a union all select x.next from r) select * from r';

test('tracing is given up at the time limit', async () => {
  const logs = [];
  const tracer = new Tracer(pino({}, { write: (line) => logs.push(JSON.parse(line).msg) }), 200);
  onTestFinished(() => tracer.close());
  await tracer.trace({ sql: { text: ENDLESS, dialect: 'duckdb' }, inputs }, 'urn:bad');
  expect(logs).toEqual([expect.stringContaining('it took over 200 ms')]);
});

test.each([
  ['crashes the parser', `select 1${'+1'.repeat(50_000)}`, /WASM/, 60_000],
  [
    'has too many links',
    `select ${range(600).map((n) => `s as s${n}`)} from (select f(${range(600).map((n) => `c${n}`)}) as s from open)`,
    /over 8 MB/,
    60_000,
  ],
  // Which limit it reaches first depends on the speed of the machine.
  ['never ends', ENDLESS, /over 5000 ms|memory limit/, undefined],
])('a query that %s is left untraced, and the next is traced', async (_, text, cause, timeLimitMs) => {
  const logs = [];
  const tracer = new Tracer(pino({}, { write: (line) => logs.push(JSON.parse(line).msg) }), timeLimitMs);
  onTestFinished(() => tracer.close());
  const trace = (sql) => tracer.trace({ sql: { text: sql, dialect: 'duckdb' }, inputs }, 'urn:bad');

  const [bad, again, good] = await Promise.all([trace(text), trace(text), trace('select x from a')]);
  expect([bad.rows.certain, again.rows.certain, good.rows.certain]).toEqual([false, false, true]);
  expect(logs).toEqual([expect.stringMatching(cause)]);
});

test('a thread that dies while idle is replaced', async () => {
  const posted = vi.spyOn(Worker.prototype, 'postMessage');
  const tracer = new Tracer(pino({ enabled: false }));
  onTestFinished(() => {
    posted.mockRestore();
    return tracer.close();
  });
  const trace = (text) => tracer.trace({ sql: { text, dialect: 'duckdb' }, inputs }, 'urn:x');
  await trace('select x from a');
  await posted.mock.contexts[0].terminate();
  expect((await trace('select y from a')).fields).toMatchObject([{ name: 'y', certain: true }]);
});

test('a request with many queries to trace takes turns with another', async () => {
  const tracer = new Tracer(pino({ enabled: false }));
  onTestFinished(() => tracer.close());
  const [greedy, modest, order] = [{}, {}, []];
  const trace = (request, n) =>
    tracer
      .trace({ sql: { text: `select x + ${n} from a`, dialect: 'duckdb' }, inputs }, 'urn:x', request)
      .then(() => order.push(request));
  await Promise.all([...Array.from({ length: 20 }, (_, n) => trace(greedy, n)), trace(modest, 20)]);
  expect(order.indexOf(modest)).toBe(1);
});
