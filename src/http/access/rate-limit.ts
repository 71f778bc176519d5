import { TooFast } from '../../model/errors.js';

/** Counts each caller's requests a second at a time, so it never holds more than one second's callers. */
export class RateLimit {
  readonly #counts = new Map<string, number>();
  #endsAt = 0;

  constructor(private readonly perSecond: number) {}

  count(caller: string): void {
    const now = performance.now();
    if (now >= this.#endsAt) {
      this.#counts.clear();
      this.#endsAt = now + 1000;
    }
    const count = (this.#counts.get(caller) ?? 0) + 1;
    this.#counts.set(caller, count);
    if (count > this.perSecond)
      throw new TooFast(`one caller may send ${this.perSecond} requests a second; try again in one`);
  }
}
