import { describe, expect, test } from 'vitest';
import { columnsText, inputsWith, traceOf, traceText } from '../../support/sql.js';

const tables = inputsWith({ self: 'id p q' });
const run = (text, dialect = 'postgres') => traceOf(text, dialect, { tables });

/** What each text writes to `self`. A leading `some` says that it writes only some of the columns. */
const CASES = {
  postgres: [
    ['insert into self select id, x, y from a', 'id=a.id p=a.x q=a.y'],
    ['insert into db.main.self select * from b where z > 0', 'id=b.id p=b.x q=b.z rows=~b.z'],
    [
      'insert into self overriding system value select * from only a for update skip locked',
      'id=a.id p=a.x q=a.y',
    ],
    [
      'update only self set p = 1 where q is distinct from case id when 1 then 2 end',
      'some p= rows=~self.id,~self.q',
    ],
    ['insert into self select id from a', 'some id=a.id'],
    ['insert into self select * from open', 'id=? p=? q=?'],
    ['insert into self (q, p) (select x, y + 1 from a)', 'some q=a.x p=f:a.y'],
    ['insert into self (id, p) values (default, (select max(x) from a)), (1, 2)', 'some id= p=f:a.x'],
    ['with t as (select x from a) insert into self (p) select * from t returning id', 'some p=a.x'],
    [
      'insert into self as s (id, p) select id, x from a on conflict (id) do update set q = excluded.p where s.q is null',
      'some id=a.id p=a.x q=a.x rows=~self.id,~self.q',
    ],
    [
      'with gone as (delete from a where y < 0 returning *) insert into self table gone',
      'id=a.id p=a.x q=a.y',
    ],
    ['create table if not exists self (k, v) as select id, x from a with no data', 'k=a.id v=a.x'],
    ['create materialized view main.self with (fillfactor = 70) as (select x from a)', 'x=a.x'],
    ['select x into self from a union select z from b', 'x=a.x,b.z'],
    [
      'update self s set p = a.x, q = s.q + 1 from a where a.id = s.id',
      'some p=a.x q=f:self.q rows=~a.id,~self.id',
    ],
    [
      'update self set (p, q) = (select x, y from a where a.id = self.id)',
      'some p=f:a.x,~a.id,~self.id q=f:a.y,~a.id,~self.id',
    ],
    ['update self as Old set p = x from a where old.id = a.id', 'some p=a.x rows=~a.id,~self.id'],
    [
      'merge into self new using a on new.id = a.id when matched then update set p = x',
      'some p=a.x rows=~a.id,~self.id',
    ],
    ['update self set (p, q) = (q, 0)', 'some p=self.q q='],
    [
      'delete from self using a, (select z from b) t where p = y and q = t.z',
      'some rows=~a.y,~b.z,~self.p,~self.q',
    ],
    ['delete from self where id in (select id from a)', 'some rows=~a.id,~self.id'],
    [
      `merge into self s using a on s.id = a.id when matched and y < 0 then delete
       when matched then update set p = x when not matched then insert (id, q) values (id, y)`,
      'some p=a.x id=a.id q=a.y rows=~a.id,~a.y,~self.id',
    ],
    ['copy self (p) from stdin', 'some p=? rows=?'],
    ['copy (select x from a) to stdout', 'x=a.x'],

    [
      'insert into self (p) select x from a; insert into self (p, q) select z, id from b',
      'some p=a.x,b.z q=b.id',
    ],
    [
      `begin; set local search_path to main; lock table self; truncate self; insert into self select * from a;
       analyze self; grant select on self to reader; comment on table self is 'a; b'; commit;`,
      'id=a.id p=a.x q=a.y',
    ],
    [
      `create temp table a on commit drop as select id, z as x from b where x > 0;
       update a set x = y from main.a old where old.id = a.id; insert into self (p) select x from a`,
      'some p=a.y,b.z rows=~a.id,~b.id,~b.x',
    ],
    [
      'create temp table a as select z as x from b; drop table a; insert into self (p) select x from a',
      'some p=a.x',
    ],
    [
      'create table stage (k int, v numeric(9, 2), primary key (k)); insert into stage select id, x from a; insert into self (p) select v from stage',
      'some p=a.x',
    ],
    [
      'truncate stage; insert into stage (v) select x from a; insert into self (p) select v from stage',
      'some p=a.x',
    ],
    // The table may have older rows, from anywhere.
    [
      'insert into stage (v) select x from a; insert into self (p) select v from stage',
      'some p=a.x,? rows=?',
    ],
    [
      'create table if not exists stage as select x from a; insert into self (p) select x from stage',
      'some p=a.x,? rows=?',
    ],
    [
      'create table if not exists b as select x as z from a; insert into self (p) select z from b',
      'some p=a.x,b.z',
    ],
    [
      `create table stage (v int); insert into stage select y from a;
       create table if not exists stage as select x as v from a; insert into self (p) select v from stage`,
      'some p=a.x,a.y',
    ],
    [
      'drop table if exists stage; create table if not exists stage as select x from a; insert into self (p) select x from stage',
      'some p=a.x',
    ],
    [
      'create temp table if not exists stage as select x from a; insert into self (p) select x from stage',
      'some p=a.x',
    ],
    [
      'create table statistics.t as select x from a; insert into self (p) select x from statistics.t',
      'some p=a.x',
    ],
    [
      'insert into self (p) select x from a; grant select on self to r update self set q = y from a',
      'some p=a.x,? rows=?',
    ],
    [
      'create table self_new as select x from a; alter table self rename to self_old; alter table self_new rename to self; drop table self_old',
      'x=a.x',
    ],
    ['create temp table t as select x from a; select x from t', 'x=a.x'],
    ['create table if not exists self (id int, p int, q int)', 'some '],

    ['insert into self (p) select x from a; call tidy()', 'some p=a.x,? rows=?'],
    [
      'do $$ begin update self set p = 1; end $$; insert into self (p) select x from a',
      'some p=a.x,? rows=?',
    ],
    ['insert into self (p) select x from a; select tidy()', 'some p=a.x,? rows=?'],
    [
      'insert into self (p) select x from a; commit insert into self (p) select z from b',
      'some p=a.x,? rows=?',
    ],
    ['insert into self (p) select x from a; insert intoo self', 'some p=a.x,? rows=?'],
    ["insert into self (p) select x from a; update self set q = 'unclosed", 'some p=a.x,? rows=?'],
    ['insert into self (p) select x from a where y > {{ ds }}', '*=? rows=?'],
  ],
  spark: [
    ['insert overwrite table self partition (id = 1, p) select x, y from a', 'q=a.x p=a.y id='],
    [
      'merge into self using (select id, x p, y q from a) t on self.id = t.id when not matched then insert *',
      'some id=a.id p=a.x q=a.y rows=~a.id,~self.id',
    ],
    [
      'from a insert overwrite table other select y insert into self select id, x, x where y > 0',
      'id=a.id p=a.x q=a.x rows=~a.y',
    ],
    ['cache table t as select x from a; create table self using parquet as select * from t', 'x=a.x'],
    ["insert overwrite directory '/out' select x from a", 'x=a.x'],
  ],
  bigquery: [
    [
      "create or replace table `db.main.self` partition by date(x) options (description = 'y') as select x from a",
      'x=a.x',
    ],
    ['create temp function f(v int64) as (v + 1); select f(x) as k from a', 'k=f:a.x'],
    ['begin call tidy(); insert into self (p) select x from a; end', 'some p=a.x,? rows=?'],
    ['merge self using a on false when not matched then insert row', 'some id=a.id p=a.x q=a.y'],
    [
      'declare since date; set since = (select max(z) from b); begin insert self (p) select x from a where y > since; end',
      'some p=a.x rows=~a.y,~b.z',
    ],
    ["insert into self (p) select x from a; execute immediate 'select 1'", 'some p=a.x,? rows=?'],
  ],
  snowflake: [
    ['create or replace transient table self clone a', 'id=a.id x=a.x y=a.y'],
    [
      'insert all when y > 0 then into self (p) values (x) into other select * from a',
      'some P=f:a.x rows=~a.y',
    ],
    ['create table t as select x from a; alter table self swap with t', 'X=a.x'],
    ['set n = (select max(z) from b); insert into self (p) select $n', 'some P=f:b.z'],
  ],
  mysql: [
    [
      'insert into self (id, p) select id, x from a on duplicate key update q = values(p) + q',
      'some id=a.id p=a.x q=f:a.x,f:self.q',
    ],
    ['update a join self s on s.id = a.id set s.p = a.x, y = 0', 'some p=a.x rows=~a.id,~self.id'],
    ['delete s from a join self s on s.id = a.id', 'some rows=~a.id,~self.id'],
    ['replace into self select * from a', 'id=a.id p=a.x q=a.y'],
  ],
  sqlserver: [
    [
      'insert into self (p) select x from a; grant select, insert on self to r update self set q = y from a',
      'some p=a.x q=a.y',
    ],
    ['update statistics self set nocount off insert into self (p) select x from a', 'some p=a.x'],
    [
      'create table shop..t (v int) insert into shop.dbo.t select x from a insert into self (p) select v from shop..t',
      'some p=a.x',
    ],
    ['create view self as with t as (select x from a) select x from t go', 'x=a.x'],
    ["if object_id('self') is not null drop table self select x into self from db.main.a", 'x=a.x'],
    [
      `merge self t using a on t.id = a.id when not matched by target then insert (p) values (x)
       when not matched by source then update set q = id;`,
      'some p=a.x q=self.id rows=~a.id,~self.id',
    ],
    [
      'update s set s.p = a.x, q += y from self s join a on a.id = s.id',
      'some p=a.x q=f:a.y,f:self.q rows=~a.id,~self.id',
    ],
    [
      `set nocount on declare @n int select @n = max(z) from b select x into #t from a where y > @n
       insert into self (p) select x from #t drop table #t go`,
      'some p=a.x rows=~a.y,~b.z',
    ],
  ],
  duckdb: [['insert into self by name select x as q from a', 'some q=a.x']],
};

describe.each(Object.entries(CASES))('%s', (dialect, cases) => {
  test.each(cases)('%s', (sql, expected) => {
    const trace = run(sql, dialect);
    expect(`${trace.isPartial ? 'some ' : ''}${traceText(trace)}`).toBe(expected);
    expect(trace.writesOnlyOthers).toBeFalsy();
    if (!expected.includes('?')) expect(trace.unexplained).toEqual([]);
  });
});

test('a script that writes only other tables says so, and still tells which columns it needs', () => {
  const trace = run('insert into other (k) select x from a; update b set z = 0 where id = 1; select 1');
  expect(trace.writesOnlyOthers).toBe(true);
  expect(columnsText(trace.named)).toBe('a.x b.id b.z');
  expect(trace.unexplained).toEqual([]);
});

test('a statement that is not understood may write the table too', () => {
  expect(run('insert into other select x from a; call tidy()').writesOnlyOthers).toBe(false);
});

test('the columns of a table that is only partly known are not guessed from their positions', () => {
  const insert = (columns) => {
    const [self, ...others] = inputsWith({ self: columns });
    const partly = [{ ...self, complete: false }, ...others];
    return traceText(traceOf('insert into self select x, y from a', 'postgres', { tables: partly }));
  };
  expect(insert('y')).toBe('=a.x =a.y');
  expect(insert('y x')).toBe('=a.x =a.y');
  expect(insert('x w')).toBe('x=a.x w=a.y');
});

test.each([
  'merge into self using a on self.date = x when not matched then insert (Date, key) values (x, y)',
  'merge into self using a on self.date = x when matched then update set date = x, key = y',
  'insert into self select x, y from a on conflict (date) do update set date = excluded.date',
])('a written column may be named like a keyword: %s', (sql) => {
  const trace = traceOf(sql, 'postgres', { tables: inputsWith({ self: 'date key' }) });
  expect([traceText(trace), trace.unexplained]).toEqual([
    expect.stringMatching(/^date=a.x key=a.y rows=~/),
    [],
  ]);
});
