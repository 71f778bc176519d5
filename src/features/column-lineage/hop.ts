import type { ColumnFlowKind } from '../../core/model/claim.js';
import type { ColumnLink, EntityColumn } from '../../core/read/columns.js';
import { groupBy } from '../../plumbing/collections.js';
import type { Derivation } from './derivation.js';
import type { Derivations } from './derivations.js';
import type { Doubt } from './doubts.js';
import { inBatches, STEPS } from './work.js';

export interface HopRules {
  readonly kinds: ReadonlySet<ColumnFlowKind>;
  /** Whether a reader is taken to survive whatever happens to this input. What its `*` passes on is still followed. */
  copes(reader: string, input: string): boolean;
  /** Which readers to look at; all when left out. */
  visits?(reader: string): boolean;
  /** A doubt that does not matter to this walk. */
  readonly ignores?: Doubt;
}

/** An entity that handles one of the columns, whether or not that leaves a link to a column of its own. */
export interface User {
  readonly urn: string;
  /** It fails without the column. Otherwise it is a job that only passes the column on. */
  readonly needs: boolean;
}

/** One step of a column walk: everything that is one link away from a set of columns. */
export class Hop {
  /** The links found, keyed by the column that they lead to. */
  readonly links = new Map<EntityColumn, ColumnLink[]>();
  /** The neighbours that may be linked too, since their column lineage is missing or uncertain. */
  readonly unknown = new Map<string, Doubt>();
  readonly users: User[] = [];

  constructor(
    private readonly derivations: Derivations,
    private readonly rules: HopRules,
  ) {}

  async goUpstream(from: readonly EntityColumn[]): Promise<void> {
    const groups = [...groupBy(from, ({ entity }) => entity.urn)];
    const derived = await Promise.all(groups.map(([urn]) => this.derivations.of(urn)));
    for await (const batch of inBatches([...groups.entries()]))
      for (const [at, [urn, columns]] of batch)
        for (const derivation of derived[at] ?? []) this.#upThrough(derivation, urn, columns);
  }

  async goDownstream(from: readonly EntityColumn[]): Promise<void> {
    const { view } = this.derivations;
    const reads = [...groupBy(from, ({ entity }) => entity.urn)].flatMap(([urn, columns]) =>
      // An entity counts as its own reader: an incremental query may make one of its columns from another.
      [urn, ...view.neighbours(urn, 'DOWNSTREAM')]
        .filter((reader) => this.rules.visits?.(reader) ?? true)
        .map((reader) => ({ urn, columns, reader })),
    );
    const derived = await Promise.all(reads.map(({ reader }) => this.derivations.of(reader)));
    const areTests = await Promise.all(reads.map(({ reader }) => view.isTest(reader)));
    for await (const batch of inBatches([...reads.entries()])) {
      for (const [at, { urn, columns, reader }] of batch) {
        if (areTests[at]) continue;
        const reading = derived[at]?.filter((derivation) => reader === urn || derivation.reads(urn)) ?? [];
        if (reading.length === 0 && reader !== urn && !this.rules.copes(reader, urn))
          this.#doubt(reader, 'NO_LINEAGE');
        for (const derivation of reading) this.#downThrough(derivation, reader, urn, columns);
      }
    }
  }

  #upThrough(derivation: Derivation, urn: string, columns: readonly EntityColumn[]): void {
    const { build, recipe } = derivation;
    let certain = true;
    let isLinked = false;
    for (const column of columns) {
      const rows = this.rules.kinds.has('INDIRECT') ? [recipe.rows] : [];
      for (const sources of [derivation.sourcesOf(column), ...rows]) {
        isLinked = this.#link(column, sources.links) || isLinked;
        certain &&= sources.certain;
      }
    }
    if (isLinked) for (const job of build.jobs) this.users.push({ urn: job, needs: false });

    const doubt = recipe.doubt ?? 'UNTRACED';
    const inputs = build.inputs.filter((input) => input !== urn);
    for (const input of inputs) {
      if (!certain) this.#doubt(input, doubt);
      else if (!recipe.read.has(input)) this.#doubt(input, 'UNREAD');
    }
    for (const input of derivation.unexplainedInputs) this.#doubt(input, 'UNEXPLAINED');
    // The graph has no input to blame for the doubt, so it falls on whatever builds the entity.
    if (!certain && inputs.length === 0) this.#doubt(build.writer ?? urn, doubt);
  }

  #downThrough(
    derivation: Derivation,
    reader: string,
    input: string,
    columns: readonly EntityColumn[],
  ): void {
    const { view } = this.derivations;
    const { build, recipe } = derivation;
    const { copes, kinds } = this.rules;
    const isCoping = copes(reader, input) || (!!build.writer && copes(build.writer, input));
    // Where a table reads itself, it is the job that may fail. Its own query changes along with its columns.
    const doubted = reader === input ? (build.inputs.includes(input) ? build.writer : undefined) : reader;
    let [isLinked, isNeeded] = [false, false];
    view.meter(columns.length);
    for (const column of columns) {
      const needs = derivation.needs(column);
      if (isCoping && needs) continue;
      isNeeded ||= needs;
      isLinked = this.#link(column, derivation.targetsOf(column)) || isLinked;
      if (isCoping) continue;
      const doubt = derivation.doubtAbout(column);
      if (doubt && doubted) this.#doubt(doubted, doubt);
      if (!kinds.has('INDIRECT') || !derivation.filtersBy(column)) continue;
      this.#link(
        column,
        derivation.columns.map((target) => ({ column: target, kind: 'INDIRECT' })),
      );
      // The filter also affects the columns behind a `*`, which cannot be listed.
      if (recipe.rest) this.#doubt(reader, 'BEYOND');
    }

    // Naming a column without taking its values is like an indirect link, and is left out along with those.
    if (!isLinked && !(isNeeded && kinds.has('INDIRECT'))) return;
    const jobs = build.jobs.filter(
      (job) => job === build.writer || view.next(job, 'UPSTREAM').includes(input),
    );
    const isJobAlone = reader === input && build.writer !== undefined;
    for (const urn of isJobAlone ? jobs : [reader, ...jobs])
      if (!copes(urn, input)) this.users.push({ urn, needs: isNeeded });
  }

  #doubt(urn: string, doubt: Doubt): void {
    if (!this.unknown.has(urn) && doubt !== this.rules.ignores) this.unknown.set(urn, doubt);
  }

  /** Returns whether any of the links is of a kind to follow. */
  #link(near: EntityColumn, links: readonly ColumnLink[]): boolean {
    this.derivations.view.meter(links.length * STEPS.link);
    const followed = links.filter(({ column, kind }) => column !== near && this.rules.kinds.has(kind));
    for (const { column: far, kind } of followed) {
      const into = this.links.get(far) ?? [];
      into.push({ column: near, kind });
      this.links.set(far, into);
    }
    return followed.length > 0;
  }
}
