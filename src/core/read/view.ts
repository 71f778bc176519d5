import type { Db } from '../../db/tables.js';
import type { Follower } from '../follower.js';
import type { EdgeClaim } from '../model/claim.js';
import type { EdgeKey } from '../model/edge.js';
import type { ScopeHost } from '../model/identity/hosts.js';
import type { HeldMatchKey } from '../model/identity/match-keys.js';
import { tableOfUrn, tableUrn } from '../model/table-name.js';
import type { PipelineTables } from '../pipeline-tables.js';
import { claimsOnEdges } from '../store/edges.js';
import type { StoredEntityClaims } from '../store/entity-claims.js';
import { estimateSizes } from '../store/entity-sizes.js';
import { readScopeHosts } from '../store/hosts.js';
import { rivalKeys } from '../store/rivals.js';
import type { Writer } from '../write/writer.js';
import { type Entity, tablesAmong, toEntity } from './entities.js';
import type { PackedEntity } from './packed-entity.js';

/**
 * What is stored about entities and edges at one time. All that is reached from an entity is read through this and the
 * graph, so a catalog with another pair of them answers for another time.
 */
export interface View {
  /** Undefined for the present. */
  readonly asOf?: Date;
  /** The entity, if it can be had without reading. */
  cached(urn: string): PackedEntity | undefined;
  /** The length of a cached entity's text. */
  cachedSize(urn: string): number | undefined;
  estimateSizes(urns: readonly string[]): Promise<ReadonlyMap<string, number>>;
  /** The result has each of these URNs that is known. */
  fetch(urns: readonly string[]): Promise<ReadonlyMap<string, Entity>>;
  /** The claims on these edges. Those that have ended may be among them. */
  claimsOnEdges(keys: readonly EdgeKey[]): Promise<(EdgeClaim & { readonly endedAt: number | null })[]>;
  /** The live match keys of all the entities that share a table's name with one of these URNs. */
  rivalKeys(ids: readonly number[]): Promise<readonly HeldMatchKey[]>;
  scopeHosts(): Promise<readonly ScopeHost[]>;
}

export class PresentView implements View {
  constructor(
    private readonly db: Db,
    private readonly follower: Follower,
    private readonly writer: Writer,
    private readonly pipelineTables: PipelineTables,
  ) {}

  /** A pipeline table is left to `fetch`, because other programs may change its file and its row at any time. */
  cached(urn: string): PackedEntity | undefined {
    const { graph, cache } = this.follower;
    return tableOfUrn(graph.mainUrn(urn)) ? undefined : cache.find(urn);
  }

  cachedSize(urn: string): number | undefined {
    return this.follower.cache.sizeOf(urn);
  }

  estimateSizes(urns: readonly string[]): Promise<Map<string, number>> {
    return estimateSizes(this.db, urns);
  }

  /** A pipeline table's claims are first brought into step with its `.meta.yaml` and its `table_metadata` row. */
  async fetch(urns: readonly string[]): Promise<Map<string, Entity>> {
    const { db, follower, pipelineTables, writer } = this;
    const { cache } = follower;
    const tables = tablesAmong(follower, urns);
    await pipelineTables.refreshFiles(tables);
    let [claimSets, rows] = await Promise.all([
      tables.length > 0 ? this.#latestClaims(urns) : cache.fetch(urns),
      pipelineTables.readRows(db, tables),
    ]);

    const behind = tables.filter((table) => {
      const entityClaims = claimSets.get(tableUrn(table));
      // A table that was unlinked a moment ago has claims that were not fetched, so its row cannot be compared yet.
      const isRead = entityClaims || urns.includes(tableUrn(table));
      return isRead && !pipelineTables.matchesRow(rows.get(tableUrn(table)), entityClaims?.claims ?? []);
    });
    if (behind.length > 0) {
      await writer.write((draft) => pipelineTables.adoptRows(draft, behind));
      claimSets = await cache.fetch(urns);
    }
    return new Map(
      urns.flatMap((urn) => {
        const entityClaims = claimSets.get(urn);
        return entityClaims ? [[urn, toEntity(follower, entityClaims, rows.get(entityClaims.urn))]] : [];
      }),
    );
  }

  /** Another server may just have stored a table's new file or row, so here the cache must not lag even for a moment. */
  async #latestClaims(urns: readonly string[]): Promise<ReadonlyMap<string, StoredEntityClaims>> {
    const { follower } = this;
    const { cache } = follower;
    const isAnyCached = urns.some((urn) => cache.sizeOf(urn) !== undefined);
    if (!isAnyCached || !(await follower.hasSeenAll())) return cache.fetch(urns);
    const claimSets = new Map<string, StoredEntityClaims>();
    const missing: string[] = [];
    for (const urn of urns) {
      const entityClaims = cache.find(urn)?.unpack();
      if (entityClaims) claimSets.set(urn, entityClaims).set(entityClaims.urn, entityClaims);
      else missing.push(urn);
    }
    return missing.length > 0 ? new Map([...claimSets, ...(await cache.fetch(missing))]) : claimSets;
  }

  claimsOnEdges(keys: readonly EdgeKey[]): ReturnType<View['claimsOnEdges']> {
    return claimsOnEdges(this.db, keys);
  }

  rivalKeys(ids: readonly number[]): Promise<HeldMatchKey[]> {
    return rivalKeys(this.db, ids);
  }

  scopeHosts(): Promise<ScopeHost[]> {
    return readScopeHosts(this.db);
  }
}
