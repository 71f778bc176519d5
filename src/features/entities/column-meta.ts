import { propertiesOf } from '../../core/model/claim.js';
import { inOrderOfPrecedence } from '../../core/model/precedence.js';
import { columnListIn } from '../../core/model/reported-columns.js';
import { columnsOf, type EntityColumn } from '../../core/read/columns.js';
import { oncePerEntity } from '../../core/read/entities.js';
import { isList, isObject, type Json, type JsonObject } from '../../plumbing/json.js';
import { withUrlSecretsMasked } from '../../plumbing/url-secrets.js';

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
