import type { Edge } from '../../core/model/edge.js';
import { TREE_FEED } from '../../core/model/feed.js';
import { COLUMN_FIELDS, FIELDS, type Field, META_FIELDS, storedName } from '../../core/model/fields.js';
import type { Merged } from '../../core/model/merge.js';
import { type Column, mergeColumns } from '../../core/model/merge-columns.js';
import { type Documented, mergeSet, mergeTexts, shownValue } from '../../core/model/merge-fields.js';
import { columnListIn, reportedColumns, reportedTags } from '../../core/model/reported-columns.js';
import { valuesInMeta } from '../../core/model/reported-meta.js';
import { isList, isObject, type Json, type JsonObject, sameJson } from '../../plumbing/json.js';

/** A record has places of its own for the description and the owners. The other fields go into its properties. */
const IN_PROPERTIES = FIELDS.filter(
  ({ name, inMeta }) => name !== 'description' && name !== 'owners' && !inMeta,
);
const IN_COLUMN = COLUMN_FIELDS.filter(({ inMeta }) => !inMeta);

/** An entity as a plain record. An entity that is not active becomes a stub, which only carries its edges. */
export function plainRecord(entity: Merged, edges: readonly Edge[]): object {
  const { urn, type, name, source, descriptions } = entity;
  const properties = withDocumentation(entity);
  return {
    entity:
      entity.status === 'ACTIVE'
        ? {
            urn,
            type,
            name,
            description: descriptions[0]?.text,
            source,
            properties: Object.keys(properties).length > 0 ? properties : undefined,
          }
        : { urn },
    edges: edges.map(({ sourceUrn, type, targetUrn, source, properties }) => {
      return { source_urn: sourceUrn, target_urn: targetUrn, type, source, properties };
    }),
  };
}

/** The entity's properties, with the merged values of its fields and its columns' fields put into them. */
function withDocumentation(entity: Merged): JsonObject {
  const { properties } = entity;
  // Whoever ingests the record would take inferred columns for a schema.
  const columns = mergeColumns(entity.claims.filter(({ feed }) => feed !== TREE_FEED));
  const { key = 'columns', list = [] } = columnListIn(properties) ?? {};
  const byPath = new Map(
    columns.filter(({ inSchema }) => inSchema).map((column) => [column.path.join('\0'), column]),
  );
  const listed = new Set(reportedColumns(properties).map(({ name }) => name));
  const all = [
    ...documentedList(list, [], byPath),
    ...columns
      .filter(({ name, inSchema }) => !inSchema || !listed.has(name))
      .map((column) =>
        documented({ name: column.name, ...(column.inSchema === false && { in_schema: false }) }, column),
      ),
  ];
  const schema = isObject(properties.schema) ? properties.schema : {};
  return {
    ...properties,
    ...metaOf(entity, properties),
    ...setsOf(IN_PROPERTIES, entity, properties),
    ...(all.length > 0 && { [key]: key === 'schema' ? { ...schema, columns: all } : all }),
    ...textsOf(IN_PROPERTIES, entity),
  };
}

function documentedList(
  list: readonly Json[],
  parent: readonly string[],
  byPath: ReadonlyMap<string, Column>,
): Json[] {
  return list.map((item) => {
    const reported = isObject(item) ? item : { name: item };
    const path = [...parent, String(reported.name)];
    const column = byPath.get(path.join('\0'));
    if (!column) return item;
    const nested = isList(reported.columns) && { columns: documentedList(reported.columns, path, byPath) };
    const merged = documented({ ...reported, ...nested }, column);
    return sameJson(merged, reported) ? item : merged;
  });
}

function documented(reported: JsonObject, column: Column): JsonObject {
  return {
    ...reported,
    ...metaOf(column, reported),
    ...setsOf(IN_COLUMN, column, reported),
    ...textsOf(IN_COLUMN, column),
  };
}

/**
 * Puts the fields that a feed gives in its `meta` there, unless it reported the same. Written properties go
 * there too, since among the reported ones they could change the columns or the links of whoever ingests the record.
 */
function metaOf(documented: Documented, { meta }: JsonObject): JsonObject {
  const reported = valuesInMeta(meta) ?? {};
  const changed = META_FIELDS.flatMap((field) => {
    const { value = [] } = shownValue(field, documented);
    const isSame = sameJson([value].flat().sort(), [reported[storedName(field)] ?? []].flat().sort());
    return isSame ? [] : [[field.name, value]];
  });
  return changed.length > 0 ? { meta: { ...(isObject(meta) && meta), ...Object.fromEntries(changed) } } : {};
}

function textsOf(fields: readonly Field[], { statements }: Documented): JsonObject {
  const texts: Record<string, Json> = {};
  for (const { name } of fields.filter((field) => field.kind === 'text')) {
    const [winner] = mergeTexts(name, statements);
    if (winner) texts[name] = winner.text;
  }
  return texts;
}

/** A set is left out if the feed reported the same words, so that it stays as the feed wrote it. */
function setsOf(fields: readonly Field[], { statements }: Documented, reported: JsonObject): JsonObject {
  const sets: Record<string, Json> = {};
  for (const field of fields.filter((field) => field.kind === 'set')) {
    const words = mergeSet(field.name, statements).map(({ text }) => text);
    if (!sameJson(reportedTags({ ...reported, tags: reported[field.name] ?? null }).sort(), words))
      sets[field.name] = words;
  }
  return sets;
}
