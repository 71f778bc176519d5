import { setTimeout as sleep } from 'node:timers/promises';
import type { Catalog } from '../../core/catalog.js';
import {
  type TableName,
  tableLabel,
  tableNameProblem,
  tableOfUrn,
  tableUrn,
} from '../../core/model/table-name.js';
import { membersOf, readEntityClaims } from '../../core/store/entity-claims.js';
import { isBadValue, isOutage } from '../../db/database.js';
import { chunks } from '../../plumbing/collections.js';
import { messageOf, Refusal } from '../../plumbing/errors.js';
import { readTableRows } from '../store.js';
import { adoptRows, changesFromRow } from '../table-rows.js';
import { newlyWithheld } from '../withheld.js';
import { whyRatIsStuck } from './migrations.js';
import {
  bucketDigests,
  type Mark,
  type RowVersion,
  readEdits,
  readMark,
  rowVersions,
  tablesEditedByEditors,
  tablesThatLostRows,
} from './store.js';

/** The rest between two looks. It grows with the work, so that a large table on a busy server costs a small share. */
const REST = { leastMs: 1000, mostMs: 5000, timesWork: 20 } as const;
const BUCKETS_AT_ONCE = 64;
const TABLES_AT_ONCE = 200;

interface Bucket {
  readonly digest?: string;
  /** By label, since a row's name may be one that has no URN. */
  readonly rows: ReadonlyMap<string, RowVersion>;
}

/**
 * Brings what other programs write to `table_metadata` into search and history, and takes the edits that are set aside
 * out of their sight. Its first look compares every row with the edits, so nothing is lost with its memory, and every
 * server can run one: adopting a row twice changes nothing.
 */
export class RowWatcher {
  readonly #buckets = new Map<number, Bucket>();
  readonly #warned = new Set<string>();
  #mark?: Mark;

  constructor(private readonly catalog: Catalog) {}

  /** Runs until the catalog stops. Where no other program can use the database meanwhile, it looks only once. */
  async run(isExclusive: boolean): Promise<void> {
    const { signal } = this.catalog.stopping;
    while (!signal.aborted) {
      const startedAt = performance.now();
      let workMs = 0;
      try {
        await this.#look();
        workMs = performance.now() - startedAt;
      } catch (error) {
        if (!isOutage(error)) this.#warnOnce(`cannot follow table_metadata: ${messageOf(error)}`);
      }
      if (isExclusive) return;
      const restMs = Math.min(REST.mostMs, Math.max(REST.leastMs, REST.timesWork * workMs));
      await sleep(restMs, undefined, { signal, ref: false }).catch(() => {});
    }
  }

  async #look(): Promise<void> {
    const { db, stopping } = this.catalog;
    const mark = await readMark(db);
    if (mark.snapshot === this.#mark?.snapshot) return;

    const digests = await bucketDigests(db);
    const changed = [...new Set([...digests.keys(), ...this.#buckets.keys()])].filter(
      (bucket) => digests.get(bucket) !== this.#buckets.get(bucket)?.digest,
    );
    for (const some of chunks(changed, BUCKETS_AT_ONCE)) {
      if (stopping.signal.aborted) return;
      await this.#catchUp(some, digests);
    }
    // After a restore, a purge or a failover, the revisions may not tell what has changed.
    const since = mark.generation === this.#mark?.generation ? this.#mark.revision : undefined;
    if (mark.revision !== since) {
      // The buckets never saw a row that was deleted before the first look, or made and deleted between two looks.
      await this.#adopt(await tablesThatLostRows(db, since));
      await this.#withhold(await tablesEditedByEditors(db, since));
    }
    const stuck = await whyRatIsStuck(db);
    if (stuck) this.#warnOnce(stuck);
    this.#mark = mark;
  }

  async #catchUp(buckets: readonly number[], digests: ReadonlyMap<number, string>): Promise<void> {
    const now = new Map(buckets.map((bucket) => [bucket, new Map<string, RowVersion>()]));
    for (const row of await rowVersions(this.catalog.db, buckets))
      now.get(row.bucket)?.set(tableLabel(row), row);

    const changed = [...now].flatMap(([bucket, rows]) => {
      const before = this.#buckets.get(bucket)?.rows ?? new Map<string, RowVersion>();
      const written = [...rows].filter(([label, { version }]) => before.get(label)?.version !== version);
      const deleted = [...before].filter(([label]) => !rows.has(label));
      return [...written, ...deleted].map(([, row]) => row);
    });
    for (const row of changed) {
      const problem = tableNameProblem(row);
      if (problem) this.#warnOnce(`a row of table_metadata is skipped: ${problem}`);
    }
    await this.#adopt(changed.filter((row) => !tableNameProblem(row)));
    for (const [bucket, rows] of now) this.#buckets.set(bucket, { digest: digests.get(bucket), rows });
  }

  /** Most changed rows are our own edits, so they are compared first, and only the others take the writer's lock. */
  async #adopt(tables: readonly TableName[]): Promise<void> {
    const { db, stopping } = this.catalog;
    for (const some of chunks(tables, TABLES_AT_ONCE)) {
      if (stopping.signal.aborted) return;
      const rows = await readTableRows(db, some);
      const edits = await readEdits(db, some.map(tableUrn));
      const behind = some.filter(
        (table) => changesFromRow(rows.get(tableUrn(table)), edits.get(tableUrn(table)) ?? []).size > 0,
      );
      if (behind.length > 0) await this.#write(behind);
    }
  }

  /** Any file, report or link may have set an edit aside, or made it count again. */
  async #withhold(urns: readonly string[]): Promise<void> {
    const { db, stopping } = this.catalog;
    for (const some of chunks(urns, TABLES_AT_ONCE)) {
      if (stopping.signal.aborted) return;
      const behind = (await readEntityClaims(db, some)).filter((entity) => newlyWithheld(membersOf(entity)));
      if (behind.length > 0) await this.#write(behind.flatMap(({ urn }) => tableOfUrn(urn) ?? []));
    }
  }

  async #write(tables: readonly TableName[]): Promise<void> {
    try {
      await this.catalog.writer.write((draft) => adoptRows(draft, tables));
    } catch (error) {
      const isRowsFault = error instanceof Refusal ? error.code !== 'UNAVAILABLE' : isBadValue(error);
      if (!isRowsFault) throw error;
      // One row that cannot be stored must not hold up the others.
      if (tables.length > 1) for (const table of tables) await this.#write([table]);
      else this.#warnOnce(`table_metadata row ${tables.map(tableLabel)} is skipped: ${messageOf(error)}`);
    }
  }

  #warnOnce(message: string): void {
    if (!this.#warned.has(message)) this.catalog.log.warn(message);
    this.#warned.add(message);
  }
}
