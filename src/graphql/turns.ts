const TURN_MS = 10;

/** Runs work in short turns, between which the event loop serves others. Promises alone never let it. */
export class Turns {
  #endsAt = 0;
  readonly #waiting: (() => void)[] = [];

  run(work: () => unknown): unknown {
    if (performance.now() < this.#endsAt) return work();
    return new Promise((resolve) => {
      if (this.#waiting.push(() => resolve(work())) === 1) setImmediate(() => this.#takeTurn());
    });
  }

  #takeTurn(): void {
    this.#endsAt = performance.now() + TURN_MS;
    let done = 0;
    while (done < this.#waiting.length && performance.now() < this.#endsAt) this.#waiting[done++]?.();
    this.#waiting.splice(0, done);
    if (this.#waiting.length > 0) setImmediate(() => this.#takeTurn());
  }
}
