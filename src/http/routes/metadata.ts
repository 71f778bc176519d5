import { editEntity } from '../../catalog/edit.js';
import { type Entity, readEntities } from '../../catalog/read.js';
import type { Edit } from '../../model/edit.js';
import { badInput, quote, Refusal } from '../../model/errors.js';
import { isObject, type Json, type JsonObject } from '../../model/json.js';
import { columnDescriptions, mergeColumns } from '../../model/merge-columns.js';
import { ownersOfOne } from '../../model/owner.js';
import { tableLabel, tableUrn } from '../../model/table-name.js';
import { foldKey } from '../../model/text.js';
import { readJsonObject } from '../body.js';
import { type Route, tableParam } from '../route.js';

const PATH = '/api/v1/metadata/:namespace/:layer/:name';

export const metadataRoutes: readonly Route[] = [
  {
    method: 'GET',
    path: PATH,
    async handle(call) {
      const table = tableParam(call);
      const entity = (await readEntities(call.catalog, [tableUrn(table)])).get(tableUrn(table));
      if (!entity?.table) throw new Refusal('NOT_FOUND', `there is no table ${tableLabel(table)}`);
      return { json: toJson(entity) };
    },
  },
  {
    method: 'PUT',
    path: PATH,
    async handle(call) {
      const urn = tableUrn(tableParam(call));
      const edit = toEdit(await readJsonObject(call.request));
      return { json: toJson(await editEntity(call.catalog, call.actor, { urn, ...edit })) };
    },
  },
];

function toJson(entity: Entity): object {
  return {
    ...entity.table,
    description: entity.descriptions[0]?.text ?? '',
    owner: entity.owners.written[0] ?? null,
    column_descriptions: columnDescriptions(mergeColumns(entity.claims)),
    created_at: entity.createdAt,
    updated_at: entity.updatedAt,
  };
}

const WRITABLE = ['description', 'owner', 'column_descriptions'];
/** Ignored, so that a reply can be changed and sent back. */
const READ_ONLY = ['namespace', 'layer', 'name', 'created_at', 'updated_at'];

function toEdit(body: JsonObject): Edit {
  const known = [...WRITABLE, ...READ_ONLY].map(foldKey);
  const unknown = Object.keys(body).find((key) => !known.includes(foldKey(key)));
  if (unknown !== undefined)
    throw badInput(`the body's key ${quote(unknown)} is not one of: ${WRITABLE.join(', ')}`);

  const fields = new Map(Object.entries(body).map(([key, value]) => [foldKey(key), value]));
  const columns = fields.get(foldKey('column_descriptions')) ?? {};
  if (!isObject(columns)) throw badInput('"column_descriptions" must be an object from column names to text');
  return {
    description: textOrNull(fields.get('description'), '"description"'),
    owners: ownersOfOne(textOrNull(fields.get('owner'), '"owner"')),
    columns: Object.entries(columns).map(([name, text]) => ({
      name,
      description: textOrNull(text, `${quote(name)} in "column_descriptions"`),
    })),
  };
}

function textOrNull(value: Json | undefined, what: string): string | null | undefined {
  if (value === undefined || value === null || typeof value === 'string') return value;
  throw badInput(`${what} must be text or null`);
}
