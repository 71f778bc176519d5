import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { TREE_FEED } from '../../core/model/feed.js';
import { folderOf, type TableName, tableUrn } from '../../core/model/table-name.js';
import { noteError, noteReports } from '../../core/store/feeds.js';
import type { Writer } from '../../core/write/writer.js';
import { firstOfMany, messageOf, type Problem, Refusal } from '../../plumbing/errors.js';
import { storableText } from '../../plumbing/json.js';
import { OneAtATime } from '../../plumbing/one-at-a-time.js';
import { folderStates } from '../store.js';
import { TIME_LIMIT_MS, TreeUnavailable } from '../tree/tree.js';
import { WATCHED_FILES } from './fetch-folder.js';
import { lacks, type ScanResult, scanTree, unlessScanning } from './scan.js';
import { storeChanged, type TreeParts } from './sync.js';

interface Check {
  readonly startedAt: number;
  readonly done: Promise<unknown>;
}

/**
 * Decides when to read the pipeline tree: in the background, and when a request needs a copy that is stale.
 */
export class TreeWatcher {
  readonly #scans = new OneAtATime(() => this.#scanUnlessTaken(false));
  /** The recent checks of single folders, by URN. */
  readonly #checks = new Map<string, Check>();
  readonly #status: TreeFeedStatus;
  #skipped: readonly Problem[] = [];
  #scannedAt = Number.NEGATIVE_INFINITY;
  #failure?: Refusal;
  #held?: { readonly reason: string; readonly urns: ReadonlySet<string> };
  #logged = new Set<string>();
  #timer?: NodeJS.Timeout;
  #stopped = false;
  #afterReading = async (): Promise<void> => {};

  constructor(
    private readonly parts: TreeParts,
    private readonly ttlMs: number,
    private readonly log: Logger,
  ) {
    this.#status = new TreeFeedStatus(parts.writer);
  }

  get identity(): string {
    return this.parts.identity;
  }

  /** Scans the tree now, and then repeatedly in the background. Each scan, and each change found, awaits `afterReading`. */
  start(afterReading: () => Promise<void>): Promise<void> {
    this.#afterReading = afterReading;
    return this.#scanAndRest(() => this.scan(false));
  }

  /**
   * Scans, then schedules the next scan late enough that scanning takes about a tenth of the time at most.
   */
  async #scanAndRest(scan: () => Promise<unknown>): Promise<void> {
    const startedAt = performance.now();
    await scan().catch((error) => this.#warn([messageOf(error)]));
    // Time lost to a timeout is not work, so it must not delay the scan that finds the store is back.
    const workMs = performance.now() - startedAt - (this.#hangs ? TIME_LIMIT_MS : 0);
    const rest = Math.max(this.ttlMs, 1000, Math.min(60_000, 9 * workMs));
    if (!this.#stopped)
      this.#timer = setTimeout(() => this.#scanAndRest(() => this.#scans.run()), rest).unref();
  }

  get #hangs(): boolean {
    return this.#failure instanceof TreeUnavailable && this.#failure.timedOut;
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#timer);
    await this.#scans.idle();
  }

  /** Scans the tree. If another server is scanning it, waits for that scan to end first. */
  async scan(force: boolean): Promise<ScanResult> {
    for (;;) {
      const result = await this.#scanUnlessTaken(force);
      if (result) return result;
      if (this.#stopped) throw new Refusal('UNAVAILABLE', 'the server is stopping');
      await sleep(100);
    }
  }

  async #scanUnlessTaken(force: boolean): Promise<ScanResult | undefined> {
    const startedAt = performance.now();
    for (const [urn, check] of this.#checks)
      if (check.startedAt < startedAt - this.ttlMs) this.#checks.delete(urn);
    const result = await unlessScanning(this.parts, () =>
      this.#noteFailure(scanTree(this.parts, force)),
    ).catch(async (error) => {
      if (error instanceof Refusal) await this.#status.failed(error.message);
      throw error;
    });
    if (!result) return undefined;
    await this.#status.scanned(result);
    await this.#afterReading();
    this.#skipped = result.skipped;
    this.#scannedAt = Math.max(this.#scannedAt, startedAt);

    const held =
      result.notRemoved && `the scan of ${this.parts.tree.location} removed nothing: ${result.notRemoved}`;
    this.#held = held ? { reason: held, urns: new Set(result.missing) } : undefined;
    this.#warn([
      ...result.skipped.map(({ at, reason }) => `${at} is skipped: ${reason}`),
      ...(held ? [held] : []),
    ]);
    return result;
  }

  /**
   * Refreshes these tables' copies if they are older than the TTL. A failing store does not make this throw.
   */
  async revalidate(tables: readonly TableName[], ttlMs: number = this.ttlMs): Promise<void> {
    const startedAt = performance.now();
    const oldest = startedAt - ttlMs;
    // Skip a store that is timing out, or every request would wait. The background scan notices when it is
    // back.
    if (tables.length === 0 || this.#scannedAt > oldest || this.#hangs) return;

    const stale = tables.filter(
      (table) => (this.#checks.get(tableUrn(table))?.startedAt ?? oldest) <= oldest,
    );
    if (stale.length > 0) {
      const done = this.#sync(stale).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
      });
      for (const table of stale) this.#checks.set(tableUrn(table), { startedAt, done });
    }
    await Promise.all(new Set(tables.map((table) => this.#checks.get(tableUrn(table))?.done)));
  }

  /** Reads a table's folder at once, so that a file which this server has just written shows immediately. */
  reread(table: TableName): Promise<void> {
    return this.#sync([table]);
  }

  /** The reasons why this table's stored copy may be out of date. */
  problemsOf(table: TableName): string[] {
    if (this.#failure) return [`${this.#failure.message}; the last good copy is shown`];
    const folder = folderOf(table);
    if (this.#held?.urns.has(tableUrn(table))) return [`${folder} is missing, but ${this.#held.reason}`];
    return this.#skipped
      .filter(({ at }) => folder.startsWith(at))
      .map(({ at, reason }) => `${at} is skipped: ${reason}`);
  }

  async #sync(tables: readonly TableName[], triesLeft = 2): Promise<void> {
    const { db, tree } = this.parts;
    const baseline = await folderStates(db, tables.map(tableUrn));
    const listing = await this.#noteFailure(tree.list(WATCHED_FILES, tables.map(folderOf)));
    const { stored, overtaken } = await this.#noteFailure(
      storeChanged(this.parts, baseline, listing.folders),
    );
    if (stored > 0) await this.#afterReading();
    if (overtaken > 0 && triesLeft > 0) return this.#sync(tables, triesLeft - 1);

    // Only a full scan can tell a deleted folder from a whole tree that has gone missing.
    const isGone = (urn: string): boolean => lacks(listing, urn) && !this.#held?.urns.has(urn);
    if ([...baseline.keys()].some(isGone)) await this.#scans.run();
  }

  async #noteFailure<Result>(attempt: Promise<Result>): Promise<Result> {
    try {
      const result = await attempt;
      this.#failure = undefined;
      return result;
    } catch (error) {
      if (error instanceof Refusal) this.#failure = error;
      throw error;
    }
  }

  /** Logs each message once. A message is logged again only if it goes away and comes back. */
  #warn(messages: readonly string[]): void {
    for (const message of messages) if (!this.#logged.has(message)) this.log.warn(message);
    this.#logged = new Set(messages);
  }
}

const QUIET_MS = 60_000;

/** Keeps the tree's entry in `feeds` up to date, without a write for every scan that finds nothing new. */
class TreeFeedStatus {
  #noted?: { readonly at: number; readonly error?: string };

  constructor(private readonly writer: Writer) {}

  scanned({ changed, removed, skipped, problems, notRemoved }: ScanResult): Promise<void> {
    const faults = [
      ...(notRemoved ? [`nothing was removed: ${notRemoved}`] : []),
      ...skipped.map(({ at, reason }) => `${at} is skipped: ${reason}`),
      ...problems,
    ];
    if (changed + removed > 0) this.#noted = undefined;
    return this.#note(firstOfMany(faults[0], faults.length), true);
  }

  failed(error: string): Promise<void> {
    return this.#note(error, false);
  }

  async #note(error: string | undefined, hasReported: boolean): Promise<void> {
    const now = performance.now();
    if (this.#noted && this.#noted.error === error && now < this.#noted.at + QUIET_MS) return;
    await this.writer.commit(async ({ trx, moment: { at } }) => {
      if (hasReported) await noteReports(trx, at, new Map([[TREE_FEED, at]]));
      if (error) await noteError(trx, at, TREE_FEED, storableText(error));
    });
    this.#noted = { at: now, error };
  }
}
