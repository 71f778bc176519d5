import type { Outbox } from '../../db/overlapped.js';
import type { Db, Transaction } from '../../db/tables.js';
import { found, groupBy } from '../../plumbing/collections.js';
import {
  type ClaimKind,
  editSlot,
  type PartChanges,
  type Signed,
  type Slot,
  sameSlot,
} from '../model/claim.js';
import { type EdgeKey, edgeId } from '../model/edge.js';
import type { ClaimVersions } from '../store/claim-versions.js';
import { liveClaims } from '../store/claims.js';
import { edgesOfClaims, edgesOfEdits, liveEdgesBetween, type StoredEdge } from '../store/edges.js';
import type { SearchIndexer } from '../store/projection.js';
import type { Moment, Position } from '../store/revisions.js';
import { EntityDraft } from './entity-draft.js';
import type { EntityIds } from './entity-ids.js';
import { LooseEdges } from './loose-edges.js';
import type { OpenedTable } from './wide-tables.js';

/**
 * One write in progress. A change opens entities and alters them in memory, and `commit` then stores the difference.
 */
export class Draft {
  readonly entities = new Map<string, EntityDraft>();
  readonly looseEdges: LooseEdges;
  /** The wide tables that `openColumns` has opened in part, by each of their URNs. */
  readonly wideTables = new Map<string, OpenedTable>();
  /** The URNs whose row and match keys are to be made again, even if their claims do not change. */
  readonly rebuilt = new Set<string>();
  /** The person who is editing. The revision records this, because an ended claim does not say who ended it. */
  author: string | null = null;
  /** How many rows the change wrote directly through `trx`. The count decides when the database's upkeep runs. */
  otherRows = 0;

  constructor(
    readonly trx: Transaction,
    /** The same transaction, for statements whose reply is not needed. */
    readonly outbox: Outbox,
    readonly moment: Moment & Position,
    readonly ids: EntityIds,
    readonly searchIndexer: SearchIndexer,
    readonly claimVersions: ClaimVersions,
  ) {
    this.looseEdges = new LooseEdges(trx, ids);
  }

  /** Reads these entities' claims, and the edges that the claims carry. */
  open(urns: Iterable<string>): Promise<void> {
    const isClosed = (urn: string): boolean => !this.entities.get(urn)?.hasAllEdges;
    return this.#open([...new Set(urns)].filter(isClosed), edgesOfClaims);
  }

  /** Like `open`, but only edits can then be set. That spares reading the edges of files and feeds, which may be many. */
  openForEdits(urns: Iterable<string>): Promise<void> {
    const closed = [...new Set(urns)].filter((urn) => !this.entities.has(urn));
    return this.#open(closed, edgesOfEdits, 'EDIT');
  }

  /**
   * Opens a closed entity with only these of the edges in a slot. Setting that slot's claim then leaves its other edges
   * as they are, so the caller must name here every edge that it will set or end.
   */
  async openWithEdges(urn: string, slot: Slot, keys: readonly EdgeKey[]): Promise<void> {
    const wanted = new Set(keys.map(edgeId));
    const ends = await this.ids.storedEnds(keys);
    const readEdges = async (db: Db): Promise<StoredEdge[]> =>
      (await liveEdgesBetween(db, ends, slot.part)).filter(
        (edge) => sameSlot(edge, slot) && wanted.has(edgeId(edge)),
      );
    await this.#open([urn], readEdges, slot.kind);
  }

  async #open(
    urns: readonly string[],
    readEdges: (db: Db, ids: readonly number[]) => Promise<StoredEdge[]>,
    onlyFor?: ClaimKind,
  ): Promise<void> {
    await this.ids.lookUp(urns);
    const ids = urns.flatMap((urn) => this.ids.find(urn) ?? []);
    const claims = groupBy(await liveClaims(this.trx, ids), (claim) => claim.entityId);
    const edges = groupBy(await readEdges(this.trx, ids), (edge) => edge.carrierId);
    for (const urn of urns) {
      const id = this.ids.find(urn) ?? 0;
      const [opened, carried] = [this.entities.get(urn), edges.get(id) ?? []];
      if (opened) opened.includeAllEdges(carried);
      else this.entities.set(urn, new EntityDraft(urn, claims.get(id) ?? [], carried, { onlyFor }));
    }
  }

  entity(urn: string): EntityDraft {
    return found(this.entities.get(urn), 'an opened entity');
  }

  sign({ kind, feed, part }: Slot, author: string | null = null): Signed {
    return { kind, feed, part, author, at: this.moment.at };
  }
}

export function setEdits(draft: Draft, urn: string, changes: PartChanges, author: string): boolean {
  const entity = draft.entity(urn);
  if (changes.size > 0) draft.author = author;
  return [...changes]
    .map(([part, body]) => entity.setClaim(draft.sign(editSlot(part), author), body))
    .includes(true);
}
