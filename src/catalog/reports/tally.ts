import type { Problem } from '../../model/errors.js';
import { LIMITS } from '../../model/limits.js';

export interface IngestResult {
  readonly created: number;
  readonly updated: number;
  readonly unchanged: number;
  readonly removed: number;
  readonly rejected: readonly Problem[];
  /** What was stored with something ignored: the first place of each kind. */
  readonly warnings: readonly Problem[];
  /** Why a full report ended nothing. */
  readonly notRemoved?: string;
  /** What a dry run of a full report would end. */
  readonly wouldRemove?: readonly string[];
}

/** Counts the outcomes of an input of any length, in bounded memory. */
export class Tally {
  readonly effects = { created: 0, updated: 0, unchanged: 0 };
  refused = 0;
  readonly #rejected: Problem[] = [];
  readonly #warnings = new Map<string, Problem>();

  reject(at: string, reason: string): void {
    this.refused += 1;
    if (this.refused <= LIMITS.problemsListed) this.#rejected.push({ at, reason });
  }

  warn(at: string, reason: string): void {
    if (this.#warnings.size < LIMITS.problemsListed && !this.#warnings.has(reason)) {
      this.#warnings.set(reason, { at, reason });
    }
  }

  result(): IngestResult {
    const unlisted = this.refused - this.#rejected.length;
    const rest = unlisted > 0 ? [{ at: 'further on', reason: `${unlisted} more records were refused` }] : [];
    return {
      ...this.effects,
      removed: 0,
      rejected: [...this.#rejected, ...rest],
      warnings: [...this.#warnings.values()],
    };
  }
}
