import pLimit from 'p-limit';
import { perCatalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import { Refusal, TooFast } from '../../plumbing/errors.js';
import { megabytes, workMeter } from '../../plumbing/limits.js';

/** Stated in docs/limits.md. */
export const IMPACT_LIMITS = {
  /** An input that is compared is held whole in memory, unlike one that is stored. */
  inputBytes: 256 * 1024 * 1024,
  /** The upload as it is sent, which also has the parts of dbt's files that are skipped. */
  uploadBytes: 1024 * 1024 * 1024,
  waiting: 8,
  /** In the units of a GraphQL request's budget. */
  work: 10_000_000,
} as const;

/** Each record counts as at least this large, which is about what the shortest one takes in memory. */
const LEAST_RECORD_BYTES = 512;

/** Counts the records of one input by their sizes. */
export function inputMeter(): (size: number) => void {
  let left = IMPACT_LIMITS.inputBytes;
  return (size) => {
    left -= Math.max(size, LEAST_RECORD_BYTES);
    if (left >= 0) return;
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `an input to compare may hold ${megabytes(IMPACT_LIMITS.inputBytes)} of records`,
    );
  };
}

/** Counts the work of one request. */
export function impactMeter(): Meter {
  return workMeter(IMPACT_LIMITS.work, 'the impact', 'ask about a smaller change');
}

/**
 * Runs one comparison at a time, since each holds its whole input in memory. A waiting request's input is not parsed yet.
 */
class ComparisonQueue {
  readonly #queue = pLimit(1);

  async take<Result>(compare: () => Promise<Result>): Promise<Result> {
    const { waiting } = IMPACT_LIMITS;
    if (this.#queue.activeCount + this.#queue.pendingCount > waiting)
      throw new TooFast(`inputs are compared one at a time, and ${waiting} are waiting; try again shortly`);
    return this.#queue(compare);
  }
}

export const comparisonsOf = perCatalog(() => new ComparisonQueue());
