import type { Db } from '../db/tables.js';
import type { Json } from '../plumbing/json.js';
import type { Claim } from './model/claim.js';
import type { TableName } from './model/table-name.js';
import type { Draft } from './write/draft.js';

/**
 * A pipeline table is also documented in two places that other programs write: a file in the pipeline tree, and a row
 * of `table_metadata`. Reads and edits keep the claims in step with both through this interface, which `pipelines/`
 * implements.
 */
export interface PipelineTables {
  /** Reads these tables' files again if our copies are older than `maxAgeMs`, which defaults to `--file-ttl`. */
  refreshFiles(tables: readonly TableName[], maxAgeMs?: number): Promise<void>;
  /** Those of these URNs whose table has a `.meta.yaml`, even a broken one. */
  urnsWithFile(db: Db, urns: readonly string[]): Promise<ReadonlySet<string>>;
  /** The rows of these tables, by URN. */
  readRows(db: Db, tables: readonly TableName[]): Promise<ReadonlyMap<string, StoredTableRow>>;
  /** Whether the edits among these claims say what the row says. */
  matchesRow(row: TableRow | undefined, claims: readonly Claim[]): boolean;
  /**
   * The URNs of the wide tables among these whose rows are known to have exactly their edits, without comparing the two.
   * With `lock`, other programs cannot change those rows until the transaction ends.
   */
  wideUrnsInStep(
    db: Db,
    tables: readonly TableName[],
    options?: { lock?: boolean },
  ): Promise<ReadonlySet<string>>;
  /** Opens these tables in the draft, and changes their edits to match their rows. */
  adoptRows(draft: Draft, tables: readonly TableName[]): Promise<void>;
  /** Changes these tables' rows to match their edits in the draft. */
  saveRows(draft: Draft, tables: readonly TableName[]): Promise<void>;
}

/** The values of a `table_metadata` row. Other programs may have written it, so nothing about them is assumed. */
export interface TableRow {
  readonly description: string;
  readonly owner: string | null;
  readonly columnDescriptions: Json;
}

export interface StoredTableRow extends TableName, TableRow {
  readonly id: string;
  readonly createdAt: Date;
  readonly updatedAt: Date;
}
