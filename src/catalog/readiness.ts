import { Refusal } from '../model/errors.js';
import type { Probe, Vitals } from '../store/probe.js';
import type { Catalog } from './catalog.js';

/** Stated in docs/deploying.md. */
const MOST_BEHIND_MS = 30_000;

/** Whether this server should be sent requests. The pipeline store may be down, since reads go on without it. */
export class Readiness {
  #asking?: Promise<Vitals>;

  /** The embedded database has no probe: it is in this process, and the index has all its writes. */
  constructor(
    private readonly catalog: Catalog,
    private readonly probe?: Probe,
  ) {}

  /** Fails with the reason, if it should not. */
  async check(): Promise<void> {
    const { follower, stopping } = this.catalog;
    if (stopping.signal.aborted) throw notReady('the server is stopping');
    if (!this.probe) return;

    // Anyone may ask, so those who ask together share one statement.
    this.#asking ??= this.probe.vitals().finally(() => {
      this.#asking = undefined;
    });
    const { revision, isReadOnly } = await this.#asking.catch(() => {
      throw notReady('the database does not answer');
    });
    if (isReadOnly) throw notReady('the database takes no writes; it is a standby, or read-only');
    if (revision !== follower.position.revision && performance.now() - follower.confirmedAt > MOST_BEHIND_MS)
      throw notReady(`the index has not caught up with the database for ${MOST_BEHIND_MS / 1000} seconds`);
  }
}

function notReady(reason: string): Refusal {
  return new Refusal('UNAVAILABLE', reason);
}
