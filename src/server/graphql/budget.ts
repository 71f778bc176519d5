import type { Meter } from '../../core/graph/edge-lists.js';
import { Refusal } from '../../plumbing/errors.js';
import { nextSlice } from '../../plumbing/give-way.js';
import { LIMITS, STEPS_IN_UNIT } from '../../plumbing/limits.js';

/** What each kind of work costs, where resolving one field costs 1. See docs/limits.md. */
export const COST = {
  object: 2,
  entity: 10,
  /** Low enough that the largest request can use each of its values once. */
  argument: 1 / 5,
  error: 10,
  /** A deferred fragment or a streamed item. The executor's time grows with the square of their number. */
  part: 100,
  listQuery: 2500,
  search: 10_000,
  graphStep: 1 / STEPS_IN_UNIT,
  byte: 1 / 100,
} as const;

/** A request that has done this much work continues in time slices, so that it does not hold up others. */
const HEAVY = LIMITS.queryWork / 10;

const OVERSPENT = new Refusal(
  'LIMIT_EXCEEDED',
  `the query needs more than the ${LIMITS.queryWork.toLocaleString('en')} units of work that one request may use; ask for smaller pages, or nest fewer lists`,
);

/** Counts a request's work as it happens. Estimating beforehand would refuse wide queries over sparse data. */
export class Budget {
  #left: number = LIMITS.queryWork;
  #giveUp = (_: Refusal): void => {};

  /** Settles when the budget runs out. */
  readonly spent = new Promise<Refusal>((resolve) => {
    this.#giveUp = resolve;
  });

  /**
   * Resolvers return this once the budget is spent. Failing each of a million pending fields would be slower than
   * answering.
   */
  readonly never = new Promise<never>(() => {});

  #slices?: TimeSlices;

  /** Runs work at once or, if the request has done enough to count as heavy, in one of its time slices. */
  inSlices<Result>(work: () => Result): Result | Promise<Result> {
    if (LIMITS.queryWork - this.#left > HEAVY) this.#slices ??= new TimeSlices();
    return this.#slices ? this.#slices.run(work) : work();
  }

  get isSpent(): boolean {
    return this.#left < 0;
  }

  /** Returns whether the budget covered the charge. */
  charge(units: number): boolean {
    this.#left -= units;
    if (this.isSpent) this.#giveUp(OVERSPENT);
    return !this.isSpent;
  }

  /** Like `charge`, but it throws, so that a resolver does not start costly work that the budget cannot cover. */
  spend(units: number): void {
    if (!this.charge(units)) throw OVERSPENT;
  }

  readonly meter: Meter = (steps) => this.spend(steps * COST.graphStep);
}

const OBJECTS_IN_TURN = 1000;

/**
 * Hands the executor a long list of objects a part at a time. It would otherwise resolve all their scalar fields
 * without a pause, as it would for the columns of a very wide table.
 */
export function inTurns<Item>(items: readonly Item[]): readonly (Item | Promise<Item>)[] {
  if (items.length <= OBJECTS_IN_TURN) return items;
  let turn = Promise.resolve();
  return items.map((item, position) => {
    if (position % OBJECTS_IN_TURN === 0) turn = turn.then(nextSlice);
    // A promise is passed on at once, since Node stops if one is rejected while nothing waits for it.
    return item instanceof Promise ? item : turn.then(() => item);
  });
}

const SLICE_MS = 10;

/**
 * Runs work in short slices, between which the event loop serves other requests. Awaiting a promise would not let it.
 */
class TimeSlices {
  #endsAt = 0;
  readonly #waiting: (() => void)[] = [];

  run<Result>(work: () => Result): Result | Promise<Result> {
    if (performance.now() < this.#endsAt) return work();
    return new Promise((resolve, reject) => {
      const settle = (): void => {
        try {
          resolve(work());
        } catch (error) {
          reject(error);
        }
      };
      if (this.#waiting.push(settle) === 1) setImmediate(() => this.#runSlice());
    });
  }

  #runSlice(): void {
    this.#endsAt = performance.now() + SLICE_MS;
    let done = 0;
    while (done < this.#waiting.length && performance.now() < this.#endsAt) this.#waiting[done++]?.();
    this.#waiting.splice(0, done);
    if (this.#waiting.length > 0) setImmediate(() => this.#runSlice());
  }
}
