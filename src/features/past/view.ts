import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { Graph } from '../../core/graph/graph.js';
import type { EdgeKey } from '../../core/model/edge.js';
import type { ScopeHost } from '../../core/model/identity/hosts.js';
import type { HeldMatchKey } from '../../core/model/identity/match-keys.js';
import { type Entity, tablesAmong, toEntity } from '../../core/read/entities.js';
import type { View } from '../../core/read/view.js';
import { claimsOnEdges } from '../../core/store/edges.js';
import { byEachUrn, membersOf } from '../../core/store/entity-claims.js';
import type { Moment, Position } from '../../core/store/revisions.js';
import { badInput, Refusal } from '../../plumbing/errors.js';
import type { PastMatchKeys } from './match-keys.js';
import { asEntities } from './rewind.js';
import { claimsAt, type Reach, readReach, scopeHostsAt, sizesAt } from './store.js';

/** What all requests for one past revision share. */
export interface Past extends Moment, Position {
  readonly graph: Graph;
  readonly matchKeys: PastMatchKeys;
}

/** Throws unless every version that held at a position is still stored, under the same ids. */
export function checkKept(reach: Reach, { generation, revision }: Position, asOf: Date): void {
  if (generation !== reach.generation)
    throw new Refusal('CONFLICT', 'the catalog was purged or restored while this was being read; ask again');
  if (revision < reach.oldestRevision) {
    throw badInput(
      `the feeds' history of ${asOf.toISOString()} has expired (--history-days); "asOf" must be ${reach.oldestAt?.toISOString()} or later`,
    );
  }
}

/** The stored versions that held at a past time, for one request. None are cached. */
export class PastView implements View {
  constructor(
    private readonly present: Catalog,
    private readonly past: Past,
    readonly asOf: Date,
    private readonly meter: Meter,
  ) {}

  cached(): undefined {}

  cachedSize(): undefined {}

  async estimateSizes(urns: readonly string[]): Promise<Map<string, number>> {
    const sizes = await sizesAt(this.present.db, this.past.revision, this.#idsOf(urns));
    const sizeOf = (urn: string): number =>
      this.#idsOf([urn]).reduce((sum, id) => sum + (sizes.get(id) ?? 0), 0);
    return new Map(urns.map((urn) => [urn, sizeOf(urn)]));
  }

  async fetch(urns: readonly string[]): Promise<Map<string, Entity>> {
    const { past } = this;
    const { db, pipelineTables } = this.present;
    const [own, rows] = await Promise.all([
      this.#ifStillKept(claimsAt(db, past, this.#idsOf(urns), 'whole')),
      pipelineTables.readRows(db, tablesAmong(past, urns)),
    ]);
    const claimSets = byEachUrn(asEntities(past.graph, own));
    const entities = new Map<string, Entity>();
    for (const urn of urns) {
      const entityClaims = claimSets.get(urn);
      if (!entityClaims) continue;
      // A `table_metadata` row gives only its time of creation here. It cannot have been there before the first edit.
      const wasEdited = membersOf(entityClaims).some(({ editRevision }) => editRevision > 0);
      const entity = toEntity(past, entityClaims, wasEdited ? rows.get(entityClaims.urn) : undefined);
      // An old edit may name an owner that has been purged since.
      const owners = entity.owners.urns.filter((owner) => past.graph.idOf(owner) !== undefined);
      entities.set(urn, { ...entity, row: undefined, owners: { ...entity.owners, urns: owners } });
    }
    return entities;
  }

  claimsOnEdges(keys: readonly EdgeKey[]): ReturnType<View['claimsOnEdges']> {
    return this.#ifStillKept(claimsOnEdges(this.present.db, keys, this.past.revision)).then((claims) =>
      claims.map((claim) => ({ ...claim, endedAt: null })),
    );
  }

  rivalKeys(ids: readonly number[]): Promise<HeldMatchKey[]> {
    return this.#ifStillKept(this.past.matchKeys.rivals(ids, this.meter));
  }

  scopeHosts(): Promise<ScopeHost[]> {
    return scopeHostsAt(this.present.db, this.asOf);
  }

  /** Every URN of these entities. */
  #idsOf(urns: readonly string[]): number[] {
    const { graph } = this.past;
    return [...new Set(urns.flatMap((urn) => graph.idOf(urn) ?? []))].flatMap((id) => graph.membersOf(id));
  }

  /** Versions may expire or be purged during a request, and what is left of them must not pass for the whole. */
  async #ifStillKept<Result>(reading: Promise<Result>): Promise<Result> {
    const result = await reading;
    checkKept((await readReach(this.present.db, this.asOf)).reach, this.past, this.asOf);
    return result;
  }
}
