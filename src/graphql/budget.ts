import { GraphQLError } from 'graphql';
import type { Meter } from '../graph/edge-lists.js';
import { LIMITS } from '../model/limits.js';

/** In units of one resolved field. Stated in docs/limits.md. */
export const COST = { listQuery: 2500, graphStep: 1 / 25, byte: 1 / 100 } as const;

/** Counts a request's work as it happens. Estimating beforehand would refuse wide queries over sparse data. */
export class Budget {
  #left: number = LIMITS.queryWork;
  #error?: GraphQLError;

  /** Set once the budget has run out. */
  get error(): GraphQLError | undefined {
    return this.#error;
  }

  spend(units: number): void {
    this.#left -= units;
    if (this.#left >= 0) return;
    // With a path of its own, the executor passes this one error on for each field still to come.
    this.#error ??= new GraphQLError(
      `the query needs more than the ${LIMITS.queryWork.toLocaleString('en')} units of work that one request may use; ask for smaller pages, or nest fewer lists`,
      { path: [], extensions: { code: 'LIMIT_EXCEEDED' } },
    );
    throw this.#error;
  }

  readonly meter: Meter = (steps) => this.spend(steps * COST.graphStep);
}
