import { uniqueBy } from '../../model/collections.js';
import { tableOfUrn } from '../../model/table-name.js';
import type { Input, Trace } from '../../sql/trace.js';
import type { Entity } from '../read.js';
import type { ColumnSet } from './column-set.js';

/** An entity as a query sees it. What its own query gives makes up for a schema that nobody reports. */
export function inputOf({ entity, schema }: ColumnSet, trace?: Trace): Input {
  const names = namesOf(entity);
  if (schema.complete || !trace) return { names, columns: schema.names, complete: schema.complete };
  const traced = trace.fields.map(({ name }) => name);
  if (trace.rests.length === 0 && traced.every(Boolean)) return { names, columns: traced, complete: true };
  const columns = uniqueBy([...schema.names, ...traced].filter(Boolean), (name) => name.toLowerCase());
  return { names, columns, complete: false };
}

function namesOf({ urn, aliases, relations, name }: Entity): (readonly string[])[] {
  const tables = [urn, ...aliases].flatMap((any) => tableOfUrn(any) ?? []);
  const names = [
    ...tables.map((table) => [table.namespace, table.layer, table.name]),
    ...relations.map(({ path }) => path),
  ];
  return names.length > 0 ? names : [name.split('.')];
}
