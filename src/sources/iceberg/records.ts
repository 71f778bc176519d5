// Turns the metadata of a table or a view into a Meteor record.
import { groupBy } from '../../plumbing/collections.js';
import { tableEntity } from '../database/record.js';
import { tablesReadBy } from '../parsing/sql-tables.js';
import { ICEBERG, type Names, pathOf } from './names.js';
import type {
  Field,
  FieldType,
  Identifier,
  Schema,
  Snapshot,
  TableMetadata,
  ViewMetadata,
} from './replies.js';

export function tableRecord(table: Identifier, metadata: TableMetadata, names: Names): object {
  const schemas = metadata.schemas ?? [];
  const schema =
    schemas.find((each) => each['schema-id'] === metadata['current-schema-id']) ?? metadata.schema;
  if (!schema) throw new Error('its metadata lacks the current schema');
  const entity = entityOf(table, metadata, names, {
    table_type: 'table',
    table_uuid: metadata['table-uuid'] ?? undefined,
    format_version: metadata['format-version'],
    columns: columnsOf(schema.fields, formerNames(schemas, schema)),
    primary_key: identifierOf(schema),
    partitioned_by: partitioningOf(metadata, schema),
    ...contentsOf(metadata),
  });
  return { entity };
}

export function viewRecord(view: Identifier, metadata: ViewMetadata, names: Names): object {
  const version = metadata.versions.find((each) => each['version-id'] === metadata['current-version-id']);
  const schema = metadata.schemas.find((each) => each['schema-id'] === version?.['schema-id']);
  if (!version || !schema) throw new Error('its metadata lacks the current version');
  const queries = version.representations.flatMap(({ sql, dialect }) =>
    sql ? { sql, dialect: dialect?.toLowerCase() } : [],
  );
  const defaults = {
    catalog: version['default-catalog'] ?? undefined,
    namespace: version['default-namespace'] ?? view.namespace,
  };
  const inputs = queries
    .flatMap(({ sql, dialect }) => tablesReadBy(sql, dialect))
    .map((path) => names.resolve(path, defaults));
  const entity = entityOf(view, metadata, names, {
    table_type: 'view',
    // A view's field ids are given out afresh by each version, so they do not tell of renames.
    columns: columnsOf(schema.fields),
    sql: queries[0]?.sql,
    sql_dialect: queries[0]?.dialect,
  });
  const edges = [...new Set(inputs)]
    .sort()
    .map((input) => ({ source_urn: entity.urn, type: 'derived_from', target_urn: input }));
  return { entity, edges };
}

function entityOf(
  table: Identifier,
  metadata: TableMetadata | ViewMetadata,
  names: Names,
  properties: object,
) {
  return {
    ...tableEntity({ source: ICEBERG, urn: names.urnOf(pathOf(table)), name: table.name }),
    description: metadata.properties?.comment ?? undefined,
    properties: {
      schema: table.namespace.join('.'),
      storage_location: metadata.location ?? undefined,
      ...properties,
    },
  };
}

/** With `former`, each column also has its field id and the names that it has had. */
function columnsOf(fields: readonly Field[], former?: ReadonlyMap<number, readonly string[]>): object[] {
  return fields.map(({ id, name, type, required, doc }) => {
    const nested = fieldsIn(type);
    return {
      name,
      data_type: typeName(type),
      is_nullable: !required,
      description: doc ?? undefined,
      field_id: former && id,
      former_names: former?.get(id),
      columns: nested.length > 0 ? columnsOf(nested, former) : undefined,
    };
  });
}

/** As in Iceberg's own short names, the fields of a list's elements or a map's values come straight under the column. */
function fieldsIn(type: FieldType): readonly Field[] {
  if (typeof type === 'string') return [];
  if (type.type === 'struct') return type.fields;
  return fieldsIn(type.type === 'list' ? type.element : type.value);
}

function typeName(type: FieldType): string {
  if (typeof type === 'string') return type;
  if (type.type === 'list') return `list<${typeName(type.element)}>`;
  if (type.type === 'map') return `map<${typeName(type.key)}, ${typeName(type.value)}>`;
  return `struct<${type.fields.map((field) => `${field.name}: ${typeName(field.type)}`).join(', ')}>`;
}

/** The dotted name and the id of every field, at any depth. */
function idsByName(fields: readonly Field[], parent = ''): [name: string, id: number][] {
  return fields.flatMap(({ id, name, type }): [string, number][] => [
    [parent + name, id],
    ...idsByName(fieldsIn(type), `${parent}${name}.`),
  ]);
}

/** The names that are no longer in use, by the id of the field that had each last. */
function formerNames(schemas: readonly Schema[], current: Schema): Map<number, string[]> {
  if (schemas.length < 2) return new Map();
  const oldestFirst = schemas.toSorted((a, b) => (a['schema-id'] ?? 0) - (b['schema-id'] ?? 0));
  const lastHolders = new Map(oldestFirst.flatMap(({ fields }) => idsByName(fields)));
  for (const [name] of idsByName(current.fields)) lastHolders.delete(name);
  return new Map(
    [...groupBy(lastHolders, ([, id]) => id)].map(([id, held]) => [id, held.map(([name]) => name)]),
  );
}

function identifierOf({ fields, 'identifier-field-ids': ids }: Schema): string[] | undefined {
  if (!ids?.length) return undefined;
  return idsByName(fields).flatMap(([name, id]) => (ids.includes(id) ? name : []));
}

/** Such as `country` or `day(ordered_at)`. A table of format version 1 keeps a dropped partition field as `void`. */
function partitioningOf(metadata: TableMetadata, schema: Schema): string[] | undefined {
  const spec = metadata['partition-specs']?.find((each) => each['spec-id'] === metadata['default-spec-id']);
  const fields = (spec?.fields ?? metadata['partition-spec'] ?? []).filter(
    ({ transform }) => transform !== 'void',
  );
  if (fields.length === 0) return undefined;
  const columns = idsByName(schema.fields);
  return fields.map((field) => {
    const [column = field.name] = columns.find(([, id]) => id === field['source-id']) ?? [];
    return field.transform === 'identity' ? column : `${field.transform}(${column})`;
  });
}

function contentsOf(metadata: TableMetadata): object {
  // An id of -1 is the older way to say that nothing has been written yet.
  if ((metadata['current-snapshot-id'] ?? '-1') === '-1') return { row_count: 0, size_bytes: 0 };
  const line = ancestry(metadata);
  const count = (text: string | null | undefined): number | undefined =>
    /^\d+$/.test(text ?? '') ? Number(text) : undefined;
  const lastWrite = line.find(changesRows) ?? line.at(-1);
  return {
    row_count: count(line[0]?.summary?.['total-records']),
    size_bytes: count(line[0]?.summary?.['total-files-size']),
    last_written_at: lastWrite && new Date(lastWrite['timestamp-ms']).toISOString(),
  };
}

/** Whether the snapshots at hand only rearranged files, so that the last write is in an older one. */
export function isCompactedOnly(metadata: TableMetadata): boolean {
  const line = ancestry(metadata);
  return line.length > 0 && !line.some(changesRows);
}

/** Compaction makes a snapshot too, and must not make a table look fresh. */
function changesRows({ summary }: Snapshot): boolean {
  return summary?.operation !== 'replace';
}

/** The current snapshot and those that it came from, newest first. Others are of branches, or were rolled back. */
function ancestry(metadata: TableMetadata): Snapshot[] {
  const left = new Map(metadata.snapshots?.map((snapshot) => [snapshot['snapshot-id'], snapshot]));
  const line: Snapshot[] = [];
  let snapshot = left.get(metadata['current-snapshot-id'] ?? '');
  while (snapshot) {
    line.push(snapshot);
    left.delete(snapshot['snapshot-id']);
    snapshot = left.get(snapshot['parent-snapshot-id'] ?? '');
  }
  return line;
}
