import type { ColumnEdit } from '../model/edit.js';
import { badInput, quote } from '../model/errors.js';
import { isObject, type Json, type JsonObject } from '../model/json.js';
import { foldKey } from '../model/text.js';

export interface MetadataBody {
  readonly description?: string | null;
  readonly owner?: string | null;
  /** Undefined when the map is left out or null. */
  readonly columns?: readonly ColumnEdit[];
}

/** The three values of a `table_metadata` row, as the body of a PUT gives them. */
export function parseMetadataBody(body: JsonObject): MetadataBody {
  const fields = new Map(Object.entries(body).map(([key, value]) => [foldKey(key), value]));
  const columns = fields.get(foldKey('column_descriptions')) ?? undefined;
  if (columns !== undefined && !isObject(columns))
    throw badInput('"column_descriptions" must be an object from column names to text');
  return {
    description: textOrNull(fields.get('description'), '"description"'),
    owner: textOrNull(fields.get('owner'), '"owner"'),
    columns:
      columns &&
      Object.entries(columns).map(([name, text]) => ({
        name,
        description: textOrNull(text, `${quote(name)} in "column_descriptions"`),
      })),
  };
}

function textOrNull(value: Json | undefined, what: string): string | null | undefined {
  if (value === undefined || value === null || typeof value === 'string') return value;
  throw badInput(`${what} must be text or null`);
}
