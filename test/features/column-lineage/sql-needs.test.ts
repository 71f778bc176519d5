import { describe, expect, test } from 'vitest';
import { columnsText, inputsWith, traceOf } from '../../support/sql.js';

const tables = inputsWith({ self: 'id p q' });

/** Each query, with the columns that it names and those that it takes by position. */
const CASES = {
  postgres: [
    ['select * from a', '', ''],
    ['with t as (select * from a) select distinct t.* from (select * from t) t', '', ''],
    ['with t as (select * from a), u as (select x, y from t) select x from u', 'a.x a.y', ''],
    ['with t as (select * from open), unused as (select w from t) select 1', 'open.w', ''],
    ['select * from (select * from a) t order by y', 'a.y', ''],
    ['select * from a join b using (id)', 'a.id b.id', ''],
    ['select * from a natural join b', 'a.id a.x b.id b.x', ''],
    ['select * from a natural join (select *, rank() over (order by y) from a) t', 'a.y', ''],
    ['select count(*), count(a.*) from a where exists (select * from b)', '', ''],
    ['select j from (select to_json(a) as j from a) t', '', ''],
    ['select (r).x from (select a as r from a) t', 'a.x', ''],
    ['select (r).x from (select coalesce(a, null) as r from a) t', 'a.x', ''],
    ['select 1 from a window w as (order by x)', 'a.x', ''],
    ['select 1 from a, my_function(x)', 'a.x', ''],

    ['select * from a union select * from b', '', 'a.id a.x a.y b.id b.x b.z'],
    ['select * from a except select 1, 2, z from b', 'b.z', 'a.id a.x a.y'],
    ['select x from (select *, 1 from a union all select *, 2 from a) t', 'a.x', ''],
    ['select * from a union select * from a union select 1, 2, 3', '', 'a.id a.x a.y'],
    ['select w from (select * from open union select * from open) t', 'open.w', ''],
    ['select * from open intersect select * from ajar', '', 'ajar.* open.*'],
    ['select 1 where (1, 2, 3) in (select * from a)', '', 'a.id a.x a.y'],
    ['select 1 from a where row(a.*) = (1, 2, 3)', '', 'a.id a.x a.y'],
    ['select 1 from a t (p, q, r)', '', 'a.id a.x a.y'],
    ['with t (p) as (select * from a) select * from t', '', 'a.id'],
    // Without `id`, `p` would silently be `x`, and nothing would be called `x`.
    ['select p from a t (p)', 'a.id', 'a.id'],
    ['select x from a t (p)', 'a.id a.x', 'a.id'],
    // One change may drop both `x` and `y`.
    ['select * from a order by 2', '', 'a.id a.x'],
    ['select * from a order by 3', '', 'a.id a.x a.y'],
    ['select *, count(*) from a group by 1, 2, 3', '', 'a.id a.x a.y'],
    ['select z, a.* from a, b group by 1, a.id, a.x, y', 'a.id a.x a.y b.z', ''],

    ['insert into self (id, p, q) select * from a', 'self.id self.p self.q', 'a.id a.x a.y'],
    ['insert into self select 1, 2, x from a', 'a.x', 'self.id self.p self.q'],
    ['insert into other select * from open', '', 'open.*'],
    ['update self set p = 1 returning q', 'self.p self.q', ''],
    ['create table self as select * from a', '', ''],
    [
      'create temp table t as select * from a; create index on t (y); insert into t select * from a',
      'a.y',
      '',
    ],
    [
      "comment on column main.a.x is 'y'; grant select (z) on b to id; alter table a owner to y",
      'a.x b.z',
      '',
    ],
    [
      'create table self as select * from a; create index on self (id) where y = 0',
      'a.id a.y self.id self.y',
      '',
    ],
    ['create unique index on a ((x = 0)) with (y = 1)', 'a.x', ''],
    ['alter table a add constraint positive check (y = abs(id))', 'a.id a.y', ''],
    ['create table statistics.daily as select x from a', 'a.x', ''],
    ['vacuum delete only a; alter default privileges grant select, update on tables to r', '', ''],
    ['copy a from stdin', '', 'a.id a.x a.y'],
  ],
  duckdb: [
    ['select * exclude (x) replace (1 as y) rename (id as k) from a', 'a.id a.x a.y', ''],
    ['select * from a union all by name select * from b', '', ''],
    ['with __dbt__cte__e as (select x as k from a) select k from __dbt__cte__e', '__dbt__cte__e.k', ''],
    ['with t as (select * from a) select x.geo.lat from t', 'a.x.geo.lat', ''],
  ],
  spark: [['create bloomfilter index on table a for columns (y options (fpp = 0.1))', 'a.y', '']],
  snowflake: [["create table self with tag (y = 'a') as select * from a", '', '']],
  sqlserver: [['create primary xml index i on a (x)', 'a.x', '']],
  bigquery: [
    ['select x from (select r.* from (select array_agg(a order by y)[offset(0)] r from a))', 'a.x a.y', ''],
    ['create table self cluster by x as select * from a', 'a.x', ''],
  ],
};

describe.each(Object.entries(CASES))('%s', (dialect, cases) => {
  test.each(cases)('%s', (sql, named, positional) => {
    const trace = traceOf(sql, dialect, { tables });
    expect([columnsText(trace.named), columnsText(trace.positional)]).toEqual([named, positional]);
    expect(trace.unexplained).toEqual([]);
  });
});
