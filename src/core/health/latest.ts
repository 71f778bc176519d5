import type { RunStanding } from '../model/health/runs.js';
import type { StoredCheck } from '../store/checks.js';

/** The latest results that all feeds have reported under one URN. */
export class Latest {
  /** By feed and key. */
  readonly #checks = new Map<string, StoredCheck>();
  /** By feed. */
  readonly #runs = new Map<string, RunStanding>();
  #summary?: Summary;

  get checks(): StoredCheck[] {
    return [...this.#checks.values()];
  }

  get runs(): RunStanding[] {
    return [...this.#runs.values()];
  }

  get summary(): Summary {
    if (this.#summary) return this.#summary;
    const { checks, runs } = this;
    const isPlain = ({ definition, results: [last], endedAt }: StoredCheck): boolean =>
      definition !== undefined && !definition.freshness && !endedAt && (!last || last.status === 'PASSED');
    this.#summary = {
      needsJudging: !checks.every(isPlain) || runs.some(({ verdict }) => verdict?.status === 'FAILED'),
      hasPassed: checks.some(({ results }) => results.length > 0),
      hasRun: runs.some(({ verdict }) => verdict),
    };
    return this.#summary;
  }

  setCheck(check: StoredCheck): void {
    this.#checks.set(`${check.feed}\0${check.key}`, check);
    this.#summary = undefined;
  }

  setRuns(feed: string, standing: RunStanding): void {
    this.#runs.set(feed, standing);
    this.#summary = undefined;
  }
}

/** Most entities have only good results, and this tells so without merging their checks. */
interface Summary {
  /** It has a bad result, a check that has ended, or one that can go stale. */
  readonly needsJudging: boolean;
  readonly hasPassed: boolean;
  readonly hasRun: boolean;
}
