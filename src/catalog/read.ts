import { Refusal } from '../model/errors.js';
import { type Merged, merge } from '../model/merge.js';
import { type TableName, tableLabel, tableOfUrn, tableUrn } from '../model/table-name.js';
import { changesFromRow } from '../model/table-row.js';
import { readDossiers, type StoredDossier } from '../store/dossiers.js';
import { readTableRows, type StoredTableRow } from '../store/table-metadata.js';
import type { Catalog } from './catalog.js';
import { adoptRows } from './table-rows.js';

export interface Entity extends Merged {
  readonly version: string;
  /** A pipeline table's row of `table_metadata`, if it has one. */
  readonly row?: StoredTableRow;
  readonly createdAt: Date;
  readonly updatedAt: Date;
}

/** The entities as clients see them, by URN: claims, `.meta.yaml` and `table_metadata`, merged. */
export async function readEntities(catalog: Catalog, urns: readonly string[]): Promise<Map<string, Entity>> {
  const { db, watcher, writer } = catalog;
  const tables = urns.flatMap((urn) => tableOfUrn(urn) ?? []);
  await watcher.revalidate(tables);
  const [stored, rows] = await Promise.all([readDossiers(db, urns), readTableRows(db, tables)]);
  const dossiers = new Map(stored.map((dossier) => [dossier.urn, dossier]));

  const behind = tables.filter((table) => {
    const urn = tableUrn(table);
    return changesFromRow(rows.get(urn), dossiers.get(urn)?.claims ?? []).size > 0;
  });
  if (behind.length > 0) {
    await writer.write((draft) => adoptRows(draft, behind));
    for (const dossier of await readDossiers(db, behind.map(tableUrn))) dossiers.set(dossier.urn, dossier);
  }
  return new Map([...dossiers].map(([urn, dossier]) => [urn, toEntity(dossier, rows.get(urn))]));
}

export async function readTable(catalog: Catalog, table: TableName): Promise<Entity> {
  const entity = (await readEntities(catalog, [tableUrn(table)])).get(tableUrn(table));
  if (!entity?.table) throw new Refusal('NOT_FOUND', `there is no table ${tableLabel(table)}`);
  return entity;
}

function toEntity(dossier: StoredDossier, row: StoredTableRow | undefined): Entity {
  const { editRevision, createdAt, updatedAt } = dossier;
  return Object.assign(merge(dossier), {
    version: String(editRevision),
    row,
    // A restored row is older than the catalog.
    createdAt: row && row.createdAt < createdAt ? row.createdAt : createdAt,
    updatedAt,
  });
}
