import DataLoader from 'dataloader';
import { type Claim, feedSlot } from '../../core/model/claim.js';
import { type Edge, type EdgeKey, type Flow, isHardCoded } from '../../core/model/edge.js';
import { merge, queriesOf, statementOf } from '../../core/model/merge.js';
import { mergeSet } from '../../core/model/merge-fields.js';
import { inOrderOfPrecedence } from '../../core/model/precedence.js';
import { relationOf } from '../../core/model/relation.js';
import { columnsOf, rememberFormerColumns } from '../../core/read/columns.js';
import type { Entity } from '../../core/read/entities.js';
import { found, groupBy } from '../../plumbing/collections.js';
import type { Report } from '../../sources/report.js';
import type { Derivations } from '../column-lineage/derivations.js';
import { LineageView } from '../column-lineage/view.js';
import { Flows } from './flows.js';

export interface ProposedChange {
  /** The reports that would take the place of their feeds' last ones. */
  readonly reports: readonly { readonly feed: string; readonly report: Report }[];
  readonly withdrawn: readonly EdgeKey[];
  readonly stated: readonly Edge[];
  readonly dropped: readonly string[];
  /** Maps a table's new URN to the one that it replaces. */
  readonly successions: ReadonlyMap<string, string>;
  /** The jobs that write a rewired table with SQL of their own, and so do not change along with it. */
  readonly secondWriters: ReadonlySet<string>;
}

/**
 * The catalog as a change would leave it. It goes by the entities' main URNs, so an edge that the change removes is
 * gone even if another tool, which has not seen the change yet, still reports it under its own URNs.
 */
export class Future extends LineageView {
  readonly #withdrawn: Flows;
  readonly #stated: Flows;
  readonly #referenced: Flows;
  readonly #dropped: ReadonlySet<string>;
  readonly #reports: Map<string, ProposedChange['reports']>;
  readonly #entities = new DataLoader((urns: readonly string[]) =>
    Promise.all(urns.map((urn) => this.#foresee(urn))),
  );

  constructor(
    private readonly present: Derivations,
    private readonly change: ProposedChange,
  ) {
    super(present.view.catalog, present.view.meter);
    const mainUrn = (urn: string): string => this.mainUrn(urn);
    this.#withdrawn = new Flows(change.withdrawn, mainUrn);
    this.#stated = new Flows(change.stated, mainUrn);
    this.#referenced = new Flows(
      change.stated.filter((edge) => !isHardCoded(edge)),
      mainUrn,
    );
    this.#dropped = new Set(change.dropped.map(mainUrn));
    this.#reports = groupBy(change.reports, ({ report }) => mainUrn(report.urn));
  }

  override mainUrn(urn: string): string {
    return super.mainUrn(this.change.successions.get(urn) ?? urn);
  }

  override entity(urn: string): Promise<Entity | null> {
    return this.#reports.has(urn) ? this.#entities.load(urn) : this.present.view.entity(urn);
  }

  override isJob(urn: string): boolean {
    return super.isJob(urn) || !!this.#reports.get(urn)?.some(({ report }) => report.body.type === 'job');
  }

  override next(urn: string, flow: Flow): string[] {
    const all = new Set([...super.next(urn, flow), ...this.#stated.next(urn, flow)]);
    return [...all].filter(
      (far) => !(flow === 'DOWNSTREAM' ? this.#spares(urn, far) : this.#spares(far, urn)),
    );
  }

  /** A job that builds several tables may still lead to one that has stopped reading `start`. */
  override neighbours(start: string, flow: Flow): string[] {
    const isWrittenApart = (urn: string): boolean =>
      this.writersOf(urn).some((job) => this.change.secondWriters.has(job));
    return super
      .neighbours(start, flow)
      .filter((far) => flow === 'UPSTREAM' || !this.#isCut(start, far) || isWrittenApart(far));
  }

  /** Whether the input itself says that `reader` reads `from`, whatever the table of `from` is called. */
  states(from: string, reader: string): boolean {
    return this.holdsFor(reader, (urn) => this.#referenced.has(from, urn));
  }

  /** Applies a test to an entity. A job passes if all that it builds does, since it changes along with those tables. */
  holdsFor(urn: string, test: (urn: string) => boolean): boolean {
    if (test(urn)) return true;
    const isRunner = this.isJob(urn) && !this.change.secondWriters.has(urn);
    const outputs = isRunner ? super.next(urn, 'DOWNSTREAM') : [];
    return outputs.length > 0 && outputs.every(test);
  }

  /** Whether the change drops a reader, or makes it stop reading `from`. */
  #spares(from: string, reader: string): boolean {
    return this.#dropped.has(reader) || this.holdsFor(reader, (urn) => this.#isCut(from, urn));
  }

  #isCut(from: string, reader: string): boolean {
    return this.#withdrawn.has(from, reader) && !this.#stated.has(from, reader);
  }

  async #foresee(urn: string): Promise<Entity> {
    const reports = found(this.#reports.get(urn), 'the reports of an entity');
    const at = new Date();
    const claims = reports.map(
      ({ feed, report }): Claim => ({ ...feedSlot(feed), author: null, at, body: report.body }),
    );
    const relations = reports.flatMap(({ report }) => relationOf(report.urn, report) ?? []);
    const stored = await this.present.view.entity(urn);
    if (!stored) {
      const merged = merge({ urn, claims, endedClaims: [], reportedOwners: [], named: true });
      return { ...merged, version: '0', createdAt: at, updatedAt: at };
    }

    const isReplaced = ({ kind, feed }: Claim): boolean =>
      kind === 'FEED' && claims.some((claim) => claim.feed === feed);
    const kept = stored.claims.filter((claim) => !isReplaced(claim));
    // Keep the old query, ranked below the new one. A job that still reports the old SQL is then seen to run this
    // table's own query, and is not taken for a second writer.
    const oldQueries = stored.claims
      .filter((claim) => isReplaced(claim) && claim.body.sql && queriesOf(claims).length > 0)
      .map((claim) => ({ ...claim, latest: undefined, body: { sql: claim.body.sql } }));
    const proposed = inOrderOfPrecedence([...claims, ...kept]);
    const entity = {
      ...stored,
      claims: [...proposed, ...oldQueries],
      tags: mergeSet('tags', proposed.map(statementOf)),
      relations: [...stored.relations, ...relations],
    };
    const columns = columnsOf(stored);
    const derivations = columns.schema.complete ? [] : await this.present.of(urn);
    const traced = derivations
      .flatMap(({ output }) => output?.names ?? [])
      .map((name) => columns.named(name));
    rememberFormerColumns(entity, [
      ...new Set([...columns.all.filter(({ inSchema }) => inSchema), ...traced]),
    ]);
    return entity;
  }
}
