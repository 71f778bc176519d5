import { setTimeout as sleep } from 'node:timers/promises';
import DataLoader from 'dataloader';
import type { Catalog } from '../core/catalog.js';
import { feedSlot, sameSlot } from '../core/model/claim.js';
import { TREE_FEED } from '../core/model/feed.js';
import { asLatest, inferredNamesIn } from '../core/model/inferred-columns.js';
import { tableOfUrn } from '../core/model/table-name.js';
import { columnsOf } from '../core/read/columns.js';
import { type Entity, toEntity } from '../core/read/entities.js';
import { changedSince, type Position } from '../core/store/revisions.js';
import { Derivations } from '../features/column-lineage/derivations.js';
import { tracerOf } from '../features/column-lineage/sql/tracer.js';
import { LineageView } from '../features/column-lineage/view.js';
import { chunks } from '../plumbing/collections.js';
import { messageOf } from '../plumbing/errors.js';
import { sameJson } from '../plumbing/json.js';
import { OneAtATime } from '../plumbing/one-at-a-time.js';
import { folderStates } from './store.js';

const TREE = feedSlot(TREE_FEED);
const TABLES_AT_ONCE = 200;
/** The first scan of a large tree has much SQL to trace. After this time that goes on in the background. */
const LONGEST_WAIT_MS = 5000;

/** Stores the columns that each pipeline's SQL gives, for the tables whose columns no source lists. */
export class ColumnInference {
  readonly #runs = new OneAtATime(() => this.#run());
  /** What was stored up to here has been looked at. */
  #done?: Position;

  constructor(private readonly catalog: Catalog) {
    // The tracer is made first so that it closes last. One that a run made during the closing would never be closed.
    tracerOf(catalog);
    catalog.onClose(() => this.#runs.idle());
  }

  /** Looks at the tables that have changed since the last call. It never fails, since the next call tries again. */
  async catchUp(): Promise<void> {
    await Promise.race([this.#runs.run(), sleep(LONGEST_WAIT_MS, undefined, { ref: false })]);
  }

  async #run(): Promise<void> {
    const { db, follower, stopping, log } = this.catalog;
    const [done, { position }] = [this.#done, follower];
    try {
      if (done?.generation !== position.generation) {
        const isNew = ({ claims }: Entity): boolean => !inferredNamesIn(claims);
        await this.#inferFrom([...(await folderStates(db)).keys()], isNew);
      } else if (done.revision < position.revision) {
        const changed = this.#tablesAmong(await changedSince(db, done.revision));
        await this.#inferFrom([...changed, ...this.#readersOf(changed)]);
      }
      this.#done = position;
    } catch (error) {
      if (!stopping.signal.aborted) log.warn(`cannot infer the columns of pipelines: ${messageOf(error)}`);
    }
  }

  /** A `*` passes columns on, so when a table's columns change, those of its readers are worked out again. */
  async #inferFrom(urns: readonly string[], isWanted = (_: Entity): boolean => true): Promise<void> {
    const changed: string[] = [];
    for (const some of chunks([...new Set(urns)], TABLES_AT_ONCE)) {
      this.catalog.stopping.signal.throwIfAborted();
      changed.push(...(await this.#infer(some, isWanted)));
    }
    if (changed.length > 0) await this.#inferFrom(this.#readersOf(changed));
  }

  /** Gives the URNs of the tables whose columns have changed. */
  async #infer(urns: readonly string[], isWanted: (table: Entity) => boolean): Promise<string[]> {
    const view = this.#view();
    const derivations = new Derivations(view);
    const inferred = await Promise.all(
      urns.map(async (urn) => {
        const table = await view.entity(urn);
        const sql = table?.claims.find((claim) => sameSlot(claim, TREE))?.body.sql;
        if (!table || !sql || !isWanted(table) || columnsOf(table).schema.names.length > 0) return [];
        const names = (await derivations.of(urn)).find(({ build }) => !build.writer)?.output?.names ?? [];
        return sameJson(names, inferredNamesIn(table.claims)) ? [] : { urn, sql, names };
      }),
    );
    const news = inferred.flat();
    if (news.length === 0) return [];
    return this.catalog.writer.write(async (draft) => {
      await draft.open(news.map(({ urn }) => urn));
      // If a pipeline has changed meanwhile, the next run finds it.
      const current = news.filter(({ urn, sql }) => sameJson(draft.entity(urn).claim(TREE)?.body.sql, sql));
      for (const { urn, names } of current) draft.entity(urn).see(TREE, '', asLatest(names));
      return current.map(({ urn }) => urn);
    });
  }

  /** It reads the claims as they are stored. An ordinary read would check the tree first, and so wait for this run. */
  #view(): LineageView {
    const { catalog } = this;
    const entities = new DataLoader(async (urns: readonly string[]) => {
      const stored = await catalog.cache.fetch(urns);
      return urns.map((urn) => {
        const entityClaims = stored.get(urn);
        return entityClaims ? toEntity(catalog, entityClaims, undefined) : null;
      });
    });
    return new LineageView(catalog, () => {}, entities);
  }

  /** An id that the index does not have yet is from a later revision, which the next run looks at. */
  #tablesAmong(ids: readonly number[]): string[] {
    const { graph } = this.catalog;
    return ids.map((id) => graph.urnOf(graph.mainOf(id))).filter(tableOfUrn);
  }

  #readersOf(urns: readonly string[]): string[] {
    const view = this.#view();
    return urns.flatMap((urn) => view.next(urn, 'DOWNSTREAM')).filter(tableOfUrn);
  }
}
