import { isList, isObject, type Json, type JsonObject } from '../../plumbing/json.js';
import { textOrUndefined } from '../../plumbing/text.js';
import type { ClaimBody } from './claim.js';
import { valuesInMeta } from './reported-meta.js';

export interface ReportedColumn {
  /** The path, joined with dots. */
  readonly name: string;
  readonly path: readonly string[];
  readonly dataType?: string;
  readonly nullable?: boolean;
  readonly description?: string;
  readonly tags: readonly string[];
  readonly terms?: readonly string[];
  /** It stays the same when the column is renamed. */
  readonly fieldId?: number;
  /** The dotted names that it has had and that no column has now, the oldest first. */
  readonly formerNames?: readonly string[];
}

/** Finds a record's column list. Real extractors put it in `columns`, and the specification in `schema.columns`. */
export function columnListIn(properties: JsonObject): { key: string; list: readonly Json[] } | undefined {
  const { columns, schema } = properties;
  if (isList(columns) && columns.length > 0) return { key: 'columns', list: columns };
  if (isObject(schema) && isList(schema.columns) && schema.columns.length > 0) {
    return { key: 'schema', list: schema.columns };
  }
  return undefined;
}

/** The columns in a record's properties, each parent before its children. */
export function reportedColumns(properties: JsonObject): ReportedColumn[] {
  return flatten(columnListIn(properties)?.list ?? [], [], []);
}

/**
 * Extractors give a type's length or precision as separate keys. This joins them to the type, as in `numeric(10,2)`.
 */
export function fullTypesIn(
  properties: JsonObject,
): (column: Pick<ReportedColumn, 'name' | 'dataType'>) => string | undefined {
  const sizes = new Map(
    (columnListIn(properties)?.list ?? [])
      .filter(isObject)
      .map(({ name, length, precision, scale }) => [
        name,
        [length, precision, scale].filter((size) => size).join(),
      ]),
  );
  return ({ name, dataType }) => {
    const size = sizes.get(name);
    return size && dataType && !dataType.includes('(') ? `${dataType}(${size})` : dataType;
  };
}

function flatten(list: readonly Json[], parent: readonly string[], into: ReportedColumn[]): ReportedColumn[] {
  for (const item of list) {
    const column = isObject(item) ? item : { name: item };
    const name = typeof column.name === 'number' ? String(column.name) : textOrUndefined(column.name);
    if (name === undefined) continue;
    const path = parent.length > 0 ? [...parent, name] : [name];
    const nullable = column.is_nullable ?? column.isNullable ?? column.nullable;
    into.push({
      name: parent.length > 0 ? path.join('.') : name,
      path,
      dataType: textOrUndefined(column.data_type ?? column.dataType ?? column.type),
      nullable: typeof nullable === 'boolean' ? nullable : undefined,
      description: textOrUndefined(column.description),
      tags: reportedTags(column),
      terms: valuesInMeta(column.meta)?.terms,
      fieldId: typeof column.field_id === 'number' ? column.field_id : undefined,
      formerNames: column.former_names ? wordsIn(column.former_names) : undefined,
    });
    if (isList(column.columns)) flatten(column.columns, path, into);
  }
  return into;
}

/** A BigQuery policy tag comes as `taxonomy:tag:projects/…/policyTags/123`. People know it by the first two parts. */
const POLICY_TAG_ID = /:projects\/[^/]+\/locations\/.*$/;

/** The tags of an entity or a column. `labels` count only as a list of words, as a wiki has them, and not as a map. */
export function reportedTags({ tags, labels, policy_tags, policyTags }: JsonObject): string[] {
  const policies = wordsIn(policy_tags ?? policyTags).map((tag) => tag.replace(POLICY_TAG_ID, ''));
  return [...wordsIn(tags), ...wordsIn(labels), ...policies];
}

function wordsIn(list: Json | undefined): string[] {
  return isList(list) ? list.flatMap((word) => textOrUndefined(word)?.trim() ?? []) : [];
}

/** Field ids are only compared within one `table_uuid`, since a table that is made anew gives them out again. */
export function hasFieldIds({ properties }: ClaimBody): boolean {
  return properties?.table_uuid !== undefined;
}
