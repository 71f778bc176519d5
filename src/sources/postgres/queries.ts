// These queries read the system catalogs, since the information schema hides whatever a role has no rights to.
import type pg from 'pg';
import type { WarehouseColumn } from '../database/record.js';

export interface TableId {
  readonly oid: number;
  readonly schema: string;
  readonly name: string;
}

export interface TableDetails extends TableId {
  readonly kind: string;
  readonly comment: string | null;
  readonly definition: string | null;
  readonly columns: WarehouseColumn[] | null;
  readonly grants: { readonly user: string; readonly privilege_types: string[] }[] | null;
  readonly primaryKey: string[] | null;
  /** A partition that one points at counts as its parent table. */
  readonly foreignKeys: {
    readonly columns: string[];
    readonly target: number;
    readonly targetColumns: string[];
  }[];
}

/** Lists the tables and views, except partitions and those that belong to the system or to an extension. */
export async function listTables(client: pg.Client): Promise<TableId[]> {
  const { rows } = await client.query<TableId>(`
    select c.oid, n.nspname as schema, c.relname as name
    from pg_class c join pg_namespace n on n.oid = c.relnamespace
    where c.relkind in ('r', 'p', 'f', 'v', 'm') and not c.relispartition
      and n.nspname !~ '^pg_' and n.nspname <> 'information_schema'
      and not exists (select from pg_depend where (classid, objid, deptype) = (c.tableoid, c.oid, 'e'))
      and not exists (select from pg_depend where (classid, objid, deptype) = (n.tableoid, n.oid, 'e'))
    order by n.nspname, c.relname
  `);
  return rows;
}

const COLUMNS = `
  select json_strip_nulls(json_agg(json_build_object(
    'name', attname,
    'data_type', format_type(atttypid, null),
    'is_nullable', not attnotnull,
    'length', case
      when atttypid in ('varchar'::regtype, 'bpchar'::regtype) then modifier
      when atttypid in ('bit'::regtype, 'varbit'::regtype) then modifier + 4
    end,
    'precision', case when atttypid = 'numeric'::regtype then modifier >> 16 end,
    -- The low eleven bits, with a sign.
    'scale', case when atttypid = 'numeric'::regtype then ((modifier & 2047) # 1024) - 1024 end,
    'description', col_description(attrelid, attnum)
  ) order by attnum))
  from pg_attribute, lateral (select nullif(atttypmod, -1) - 4 as modifier) m
  where attrelid = c.oid and attnum > 0 and not attisdropped`;

const GRANTS = `
  select json_agg(granted order by granted.user) from (
    select case grantee when 0 then 'PUBLIC' else pg_get_userbyid(grantee) end as user,
      array_agg(distinct privilege_type order by privilege_type) as privilege_types
    from aclexplode(coalesce(c.relacl, acldefault('r', c.relowner)))
    group by grantee
  ) granted`;

function keyColumns(table: string, numbers: string): string {
  return `array(
    select attname::text from unnest(${numbers}) with ordinality k (attnum, position)
      join pg_attribute a on (a.attrelid, a.attnum) = (${table}, k.attnum)
    order by position)`;
}

const PRIMARY_KEY = `select ${keyColumns('conrelid', 'conkey')} from pg_constraint where conrelid = c.oid and contype = 'p'`;

/** A key to a partitioned table has a child constraint for each partition, which is left out. */
const FOREIGN_KEYS = `
  select json_build_object(
    'columns', ${keyColumns('conrelid', 'conkey')},
    'target', coalesce(pg_partition_root(confrelid)::oid, confrelid)::bigint,
    'targetColumns', ${keyColumns('confrelid', 'confkey')})
  from pg_constraint where conrelid = c.oid and contype = 'f' and conparentid = 0
  order by conname`;

/** Printing a view waits for the locks on its tables, so only the views that are `wanted` get their definition. */
export async function describeTables(
  client: pg.Client,
  tables: readonly TableId[],
  wanted: readonly TableId[],
): Promise<TableDetails[]> {
  const { rows } = await client.query<TableDetails>(
    `select c.oid, n.nspname as schema, c.relname as name,
      case c.relkind
        when 'r' then 'table' when 'p' then 'partitioned table' when 'f' then 'foreign table'
        when 'v' then 'view' when 'm' then 'materialized view'
      end as kind,
      obj_description(c.oid, 'pg_class') as comment,
      case when c.relkind in ('v', 'm') and c.oid = any($2::oid[]) then pg_get_viewdef(c.oid) end as definition,
      (${COLUMNS}) as columns, (${GRANTS}) as grants,
      (${PRIMARY_KEY}) as "primaryKey", array(${FOREIGN_KEYS}) as "foreignKeys"
    from pg_class c join pg_namespace n on n.oid = c.relnamespace
    where c.oid = any($1::oid[])
    order by n.nspname, c.relname`,
    [tables, wanted].map((some) => some.map((table) => table.oid)),
  );
  return rows;
}
