import { Refusal } from '../../plumbing/errors.js';
import type { Catalog } from '../catalog.js';
import { type Merged, merge, withMainOwners } from '../model/merge.js';
import { type TableName, tableLabel, tableOfUrn, tableUrn } from '../model/table-name.js';
import { unknownUrn } from '../model/urn.js';
import type { StoredTableRow } from '../pipeline-tables.js';
import type { StoredEntityClaims } from '../store/entity-claims.js';

export interface Entity extends Merged {
  readonly version: string;
  /** A pipeline table's row of `table_metadata`, if it has one. */
  readonly row?: StoredTableRow;
  readonly createdAt: Date;
  readonly updatedAt: Date;
}

/** Reads entities as clients see them, with their claims, `.meta.yaml` and `table_metadata` row merged. */
export async function readEntities(catalog: Catalog, urns: readonly string[]): Promise<Map<string, Entity>> {
  const { view } = catalog;
  const entities = new Map<string, Entity>();
  const others: string[] = [];
  for (const urn of urns) {
    const cached = view.cached(urn);
    if (cached) entities.set(urn, toEntity(catalog, cached.unpack(), undefined));
    else others.push(urn);
  }
  if (others.length > 0) for (const [urn, entity] of await view.fetch(others)) entities.set(urn, entity);
  return entities;
}

/** The pipeline tables that these URNs name or are linked to. */
export function tablesAmong({ graph }: Pick<Catalog, 'graph'>, urns: readonly string[]): TableName[] {
  return [...new Set(urns.map((urn) => graph.mainUrn(urn)))].flatMap((urn) => tableOfUrn(urn) ?? []);
}

export async function readEntity(catalog: Catalog, urn: string): Promise<Entity> {
  const entity = (await readEntities(catalog, [urn])).get(urn);
  if (!entity) throw unknownUrn(urn);
  return entity;
}

export async function readTable(catalog: Catalog, table: TableName): Promise<Entity> {
  const entity = (await readEntities(catalog, [tableUrn(table)])).get(tableUrn(table));
  if (!entity?.table) throw new Refusal('NOT_FOUND', `there is no table ${tableLabel(table)}`);
  return entity;
}

export function toEntity(
  { graph }: Pick<Catalog, 'graph'>,
  entityClaims: StoredEntityClaims,
  row: StoredTableRow | undefined,
): Entity {
  let { editRevision, createdAt, updatedAt } = entityClaims;
  for (const other of entityClaims.linked ?? []) {
    editRevision = Math.max(editRevision, other.editRevision);
    if (other.createdAt < createdAt) createdAt = other.createdAt;
    if (other.updatedAt > updatedAt) updatedAt = other.updatedAt;
  }
  return Object.assign(
    withMainOwners(merge(entityClaims), (urn) => graph.mainUrn(urn)),
    {
      version: String(editRevision),
      row,
      // A row that was imported into `table_metadata` may be older than this catalog.
      createdAt: row && row.createdAt < createdAt ? row.createdAt : createdAt,
      updatedAt,
    },
  );
}

/** For work that may be much larger than its answer. A query can ask for the same field under thousands of aliases. */
export function oncePerEntity<Value extends object>(
  work: (entity: Entity) => Value,
): (entity: Entity) => Value {
  const values = new WeakMap<Entity, Value>();
  return (entity) => {
    const value = values.get(entity) ?? work(entity);
    values.set(entity, value);
    return value;
  };
}
