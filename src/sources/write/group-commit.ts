import { type Catalog, perCatalog } from '../../core/catalog.js';
import { BATCH } from '../../core/write/writer.js';
import { applyReports, type Entry } from './apply.js';
import { Run, SINK_RUN_MS } from './run.js';
import type { Outcome } from './set-claim.js';

interface Group {
  readonly entries: Entry[];
  bytes: number;
}

/** Lets the batches that wait for the writer at the same time share one commit. */
class GroupCommit {
  /** The one run that all requests from sinks belong to, since a sink sends each record in a request of its own. */
  readonly sinkRun = new Run(SINK_RUN_MS);
  #waiting?: Group & { readonly outcomes: Promise<Outcome[]> };

  constructor(private readonly catalog: Catalog) {}

  async submit(entries: readonly Entry[], bytes: number): Promise<Outcome[]> {
    let group = this.#waiting;
    if (
      !group ||
      group.entries.length + entries.length > BATCH.records ||
      group.bytes + bytes > BATCH.bytes
    ) {
      group = this.#startGroup();
      this.#waiting = group;
    }
    const start = group.entries.length;
    group.entries.push(...entries);
    group.bytes += bytes;
    return (await group.outcomes).slice(start, start + entries.length);
  }

  #startGroup(): Group & { readonly outcomes: Promise<Outcome[]> } {
    const entries: Entry[] = [];
    const close = (): void => {
      if (this.#waiting?.entries === entries) this.#waiting = undefined;
    };
    const written = this.catalog.writer.commit((draft) => {
      close();
      return applyReports(draft, this.catalog.pipelineTables, entries);
    });
    return { entries, bytes: 0, outcomes: written.finally(close) };
  }
}

export const groupCommitOf = perCatalog((catalog) => new GroupCommit(catalog));
