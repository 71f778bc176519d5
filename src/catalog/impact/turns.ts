import pLimit from 'p-limit';
import { TooFast } from '../../model/errors.js';
import { IMPACT_LIMITS } from './limits.js';

/** Runs one comparison at a time, since each holds its whole input. The input of one that waits is not read yet. */
export class Turns {
  readonly #inTurn = pLimit(1);

  async take<Result>(compare: () => Promise<Result>): Promise<Result> {
    const { waiting } = IMPACT_LIMITS;
    if (this.#inTurn.activeCount + this.#inTurn.pendingCount > waiting)
      throw new TooFast(`inputs are compared one at a time, and ${waiting} are waiting; try again shortly`);
    return this.#inTurn(compare);
  }
}
