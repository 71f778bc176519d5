import type { Db } from '../../db/tables.js';
import { OneAtATime } from '../../plumbing/one-at-a-time.js';
import type { Follower } from '../follower.js';
import { checksChangedAfter } from '../store/checks.js';
import { standingsChangedAfter } from '../store/runs.js';
import type { Writer } from '../write/writer.js';
import { Latest } from './latest.js';
import { Verdicts } from './verdicts.js';

const ROWS_AT_ONCE = 2000;

/** Holds the latest result of every check and of every job in memory, so that health along lineage needs no SQL. */
export class HealthIndex {
  #latest = new Map<string, Latest>();
  #verdicts?: Verdicts;
  /** The generation that `#latest` is of, and the times of the last changes that it has. */
  #read = { generation: '', checks: new Date(0), runs: new Date(0) };
  /** What `#lastHeard` was before the last read. */
  #heard?: string;
  readonly #catchUp = new OneAtATime(() => this.#readChanges());

  constructor(
    private readonly db: Db,
    private readonly follower: Follower,
    private readonly writer: Writer,
  ) {}

  /** Reads the results that have changed. It sends no statement unless some server has written since the last time. */
  async catchUp(): Promise<void> {
    if (this.#heard !== this.#lastHeard || !this.follower.isCurrent) await this.#catchUp.run();
  }

  /** Call `catchUp` first. What this gives is only good until the next `await`, since the graph may then have changed. */
  get verdicts(): Verdicts {
    const { graph } = this.follower;
    if (!this.#verdicts?.holdFor(graph)) this.#verdicts = new Verdicts(graph, this.#latest);
    return this.#verdicts;
  }

  /** How many checks are stored under this very URN. */
  countChecks(urn: string): number {
    return this.#latest.get(urn)?.checks.length ?? 0;
  }

  hasRuns(urn: string): boolean {
    return (this.#latest.get(urn)?.runs.length ?? 0) > 0;
  }

  /** Changes with each of this server's writes, and with each that it hears of from another server. */
  get #lastHeard(): string {
    const { position, cache } = this.follower;
    return `${position.generation} ${this.writer.writes} ${cache.sweptThrough?.getTime()}`;
  }

  async #readChanges(): Promise<void> {
    const heard = this.#lastHeard;
    const { generation } = this.follower.position;
    const isNew = generation !== this.#read.generation;
    const latest = isNew ? new Map<string, Latest>() : this.#latest;
    const read = isNew ? { generation, checks: new Date(0), runs: new Date(0) } : this.#read;
    [read.checks, read.runs] = await Promise.all([
      this.#follow(checksChangedAfter, read.checks, latest, (ofUrn, check) => ofUrn.setCheck(check)),
      this.#follow(standingsChangedAfter, read.runs, latest, (ofUrn, runs) =>
        ofUrn.setRuns(runs.feed, runs.standing),
      ),
    ]);
    if (isNew) this.#verdicts = undefined;
    [this.#latest, this.#read, this.#heard] = [latest, read, heard];
  }

  /** Applies the rows that have changed after a time, and returns the time of the last. */
  async #follow<Row extends { readonly urn: string; readonly changedAt: Date }>(
    changedAfter: (db: Db, time: Date, limit: number) => Promise<Row[]>,
    since: Date,
    latest: Map<string, Latest>,
    apply: (ofUrn: Latest, row: Row) => void,
  ): Promise<Date> {
    for (let time = since; ; ) {
      const rows = await changedAfter(this.db, time, ROWS_AT_ONCE);
      for (const row of rows) {
        const ofUrn = latest.get(row.urn) ?? new Latest();
        latest.set(row.urn, ofUrn);
        apply(ofUrn, row);
      }
      this.verdicts.revise(new Set(rows.map(({ urn }) => urn)));
      time = rows.at(-1)?.changedAt ?? time;
      if (rows.length < ROWS_AT_ONCE) return time;
    }
  }
}
