import { isList, isObject, type Json, type JsonObject } from '../../plumbing/json.js';
import { withUrlSecretsMasked } from '../../plumbing/url-secrets.js';
import { propertiesOf } from '../model/claim.js';
import { inOrderOfPrecedence } from '../model/precedence.js';
import { columnListIn } from '../model/reported-columns.js';
import { columnsOf, type EntityColumn } from './columns.js';
import { oncePerEntity } from './entities.js';

/** An entity's `properties` show only one source's column list, so the `meta` in the others must be gathered. */
const metasOf = oncePerEntity((entity) => {
  const metas = new Map<EntityColumn, JsonObject>();
  const gather = (list: readonly Json[], prefix: string): void => {
    for (const { name, meta, columns } of list.filter(isObject)) {
      const column = isObject(meta) && columnsOf(entity).find(`${prefix}${name}`);
      if (column) metas.set(column, { ...withUrlSecretsMasked(meta), ...metas.get(column) });
      if (isList(columns)) gather(columns, `${prefix}${name}.`);
    }
  };
  for (const claim of inOrderOfPrecedence(entity.claims)) {
    gather(columnListIn(propertiesOf(claim))?.list ?? [], '');
    gather(claim.body.columns?.map(({ name, meta = null }) => ({ name, meta })) ?? [], '');
  }
  return metas;
});

export function metaOf(column: EntityColumn): JsonObject {
  return metasOf(column.entity).get(column) ?? {};
}
