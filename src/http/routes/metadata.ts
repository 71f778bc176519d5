import { editEntity } from '../../catalog/edit.js';
import { type Entity, readTable } from '../../catalog/read.js';
import type { Edit } from '../../model/edit.js';
import { badInput, quote } from '../../model/errors.js';
import type { JsonObject } from '../../model/json.js';
import { columnDescriptions, mergeColumns } from '../../model/merge-columns.js';
import { tableUrn } from '../../model/table-name.js';
import { foldKey } from '../../model/text.js';
import { readJsonObject } from '../body.js';
import { parseMetadataBody } from '../metadata-body.js';
import { type Route, tableParam } from '../route.js';

const PATH = '/api/v1/metadata/:namespace/:layer/:name';

export const metadataRoutes: readonly Route[] = [
  {
    method: 'GET',
    path: PATH,
    async handle(call) {
      return { json: toJson(await readTable(call.catalog, tableParam(call))) };
    },
  },
  {
    method: 'PUT',
    path: PATH,
    async handle(call) {
      const urn = tableUrn(tableParam(call));
      const edit = toEdit(await readJsonObject(call.exchange));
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
  return parseMetadataBody(body);
}
