import type { Catalog } from '../../core/catalog.js';
import { columnsOf } from '../../core/read/columns.js';
import { type Entity, readEntity } from '../../core/read/entities.js';
import { badInput, quote, Refusal } from '../../plumbing/errors.js';
import { Derivations } from '../column-lineage/derivations.js';
import { LineageView } from '../column-lineage/view.js';
import { walkColumns } from '../column-lineage/walk.js';
import { describeHits, whomToTell } from './affected.js';
import { columnHits, entityHits, type Hits } from './hits.js';
import { impactMeter } from './limits.js';
import type { Downstream } from './result.js';

/** All that is downstream of an entity, or of one of its columns. */
export async function listDownstream(catalog: Catalog, urn: string, column?: string): Promise<Downstream> {
  // A blank variable in a script would otherwise pass for a column that nothing reads.
  if (column?.trim() === '') throw badInput('the name of the column is empty');
  const entity = await readEntity(catalog, urn);
  const view = new LineageView(catalog, impactMeter());
  const { affected, unknown } =
    column === undefined ? await entityHits(view, entity.urn) : await belowColumn(view, entity, column);
  const { graph } = catalog;
  return {
    urn: entity.urn,
    name: entity.name,
    column,
    affected: describeHits(graph, affected),
    unknown: describeHits(graph, unknown),
    owners: whomToTell(graph, new Set([...affected, ...unknown].map((hit) => hit.urn))),
  };
}

async function belowColumn(view: LineageView, entity: Entity, column: string): Promise<Hits> {
  const { urn } = entity;
  const walk = await walkColumns(new Derivations(view), { urn, column, flow: 'DOWNSTREAM' });
  const columns = columnsOf(entity);
  // Refuse a misspelt name, which would pass for a column that nothing reads. A column that is gone but is still read
  // is not refused.
  if (columns.schema.complete && !columns.find(column) && walk.entities.length === 0)
    throw new Refusal('NOT_FOUND', `${urn} has no column ${quote(column)}`);
  return columnHits(walk);
}
