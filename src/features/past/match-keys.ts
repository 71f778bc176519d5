// Column lineage asks which tables might be the same one, and match keys tell that. Only today's keys are stored, so
// those of a URN that has changed are worked out again from its old claims.

import pLimit from 'p-limit';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { Graph } from '../../core/graph/graph.js';
import type { HeldMatchKey } from '../../core/model/identity/match-keys.js';
import { HINT, KEY_KINDS, PLACEHOLDER } from '../../core/model/identity/table-keys.js';
import type { Moment } from '../../core/store/revisions.js';
import { matchKeysIn } from '../../core/write/project.js';
import type { Db } from '../../db/tables.js';
import { chunks } from '../../plumbing/collections.js';
import { giveWay } from '../../plumbing/give-way.js';
import { changedAfter, meterOfChanges, STEPS, URNS_AT_ONCE } from './changes.js';
import { claimsAt, type IdKey, liveKeys, namedAt } from './store.js';

/** The live match keys at one revision. */
export class PastMatchKeys {
  /** The old keys of the URNs that have changed, up to the revision `#through`. */
  readonly #byId = new Map<number, readonly IdKey[]>();
  readonly #byKey = new Map<string, IdKey[]>();
  #through: number;
  readonly #queue = pLimit(1);

  constructor(
    private readonly db: Db,
    private readonly graph: Graph,
    private readonly moment: Moment,
  ) {
    this.#through = moment.revision;
  }

  /** The keys of the tables that these URNs may have been mistaken for, as `rivalKeys` would have read them then. */
  async rivals(ids: readonly number[], meter: Meter): Promise<HeldMatchKey[]> {
    const { db, graph, moment } = this;
    const { table, whole, partial, moved } = KEY_KINDS;
    const asked = await this.#find([], ids, meter);
    const names = [...new Set(asked.map(({ key }) => nameIn(key)))];
    const hinted = new Set(asked.filter(({ role }) => role === HINT).map(({ key }) => nameIn(key)));
    const near = await this.#find(
      names.flatMap((name) => [table + name, moved + name, ...(hinted.has(name) ? [partial + name] : [])]),
      [],
      meter,
    );
    // Many tables share the last part of their name, so those are read only if a partial name may mean one of them.
    const wholeKeys = near.filter(({ key }) => key.startsWith(partial)).map(({ key }) => whole + nameIn(key));
    const holders = [...near, ...(await this.#find(wholeKeys, [], meter))];
    const mainIds = new Set(holders.map(({ id }) => graph.mainOf(id)));
    const keys = await this.#find(
      [],
      [...mainIds].flatMap((id) => graph.membersOf(id)),
      meter,
    );
    const placeholders = keys.filter(({ role }) => role === PLACEHOLDER).map(({ id }) => id);
    const named = await namedAt(db, moment.revision, placeholders);
    return keys
      .filter(({ id, role }) => role !== PLACEHOLDER || named.has(id))
      .map(({ id, ...matchKey }) => ({ ...matchKey, urn: graph.urnOf(id) }));
  }

  async #find(keys: readonly string[], ids: readonly number[], meter: Meter): Promise<IdKey[]> {
    if (keys.length + ids.length === 0) return [];
    const today = await liveKeys(this.db, keys, ids);
    // Catching up afterwards also covers a URN that changed just before its keys were read.
    await this.#queue(() => this.#catchUp(meterOfChanges(meter)));
    const found = [
      ...today.filter(({ id }) => id < this.graph.size && !this.#byId.has(id)),
      ...[...new Set(keys)].flatMap((key) => this.#byKey.get(key) ?? []),
      ...ids.flatMap((id) => this.#byId.get(id) ?? []),
    ];
    meter(found.length * STEPS.row);
    return found;
  }

  async #catchUp(meter: Meter): Promise<void> {
    const { ids, through } = await changedAfter(this.db, this.#through, meter);
    const unread = [...ids].filter((id) => id < this.graph.size && !this.#byId.has(id));
    meter(unread.length * STEPS.urn);
    for (const some of chunks(unread, URNS_AT_ONCE)) {
      for (const own of await claimsAt(this.db, this.moment, some, 'outline')) {
        await giveWay();
        const live = matchKeysIn(own).filter(({ isLive }) => isLive);
        this.#remember(
          own.id,
          live.map((matchKey) => ({ ...matchKey, id: own.id })),
        );
      }
    }
    this.#through = through;
  }

  #remember(id: number, keys: readonly IdKey[]): void {
    this.#byId.set(id, keys);
    for (const held of keys) {
      const holders = this.#byKey.get(held.key);
      if (holders) holders.push(held);
      else this.#byKey.set(held.key, [held]);
    }
  }
}

/** A table's key without its first word, which tells its kind. */
function nameIn(key: string): string {
  return key.slice(key.indexOf(' ') + 1);
}
