import { storableText } from '../../model/json.js';
import { firstOfMany, TREE_FEED } from '../../model/report.js';
import { noteError, noteReports } from '../../store/feeds.js';
import type { Writer } from '../write/writer.js';
import type { ScanResult } from './scan.js';

const QUIET_MS = 60_000;

/** Keeps the tree's entry in `feeds` true, without a write for each scan that finds nothing new. */
export class TreeFeedStatus {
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
    await this.writer.writeAhead(async ({ trx, moment: { at } }) => {
      if (hasReported) await noteReports(trx, at, new Map([[TREE_FEED, at]]));
      if (error) await noteError(trx, at, TREE_FEED, storableText(error));
    });
    this.#noted = { at: now, error };
  }
}
