import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { type Catalog, perCatalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { Graph } from '../../core/graph/graph.js';
import type { Moment } from '../../core/store/revisions.js';
import { meterOfChanges } from './changes.js';
import { PastMatchKeys } from './match-keys.js';
import { rewind } from './rewind.js';
import { readReach } from './store.js';
import { checkKept, type Past, PastView } from './view.js';

/** The catalog as it was at a time, for one request. It is undefined if nothing had been stored by then. */
export async function catalogAsOf(catalog: Catalog, asOf: Date, meter: Meter): Promise<Catalog | undefined> {
  const { db, follower } = catalog;
  const { reach, moment } = await readReach(db, asOf);
  await follower.reach(reach.revision, reach.generation);
  checkKept(reach, { generation: follower.position.generation, revision: moment?.revision ?? 0 }, asOf);
  if (!moment) return undefined;
  const past = await pastsOf(catalog).at(moment, asOf, meter);
  return { ...catalog, present: catalog, graph: past.graph, view: new PastView(catalog, past, asOf, meter) };
}

/** A kept past copies each list that the present changes, so only a few are kept, and only while they are in use. */
const KEPT = { max: 8, ttl: 5 * 60_000, ttlAutopurge: true, updateAgeOnGet: true } as const;

/** The revisions that were last asked for. */
class Pasts {
  /** A purge or a restore replaces the present graph, and the pasts that were made from it go with it. */
  readonly #kept = new WeakMap<Graph, LRUCache<number, Past>>();
  /** One is made at a time, so requests for the same revision find the first one's. */
  readonly #queue = pLimit(1);

  constructor(private readonly catalog: Catalog) {}

  async at(moment: Moment, asOf: Date, meter: Meter): Promise<Past> {
    const { db, follower } = this.catalog;
    const { graph: present, position } = follower;
    const kept = this.#kept.get(present) ?? new LRUCache<number, Past>(KEPT);
    this.#kept.set(present, kept);

    const make = async (): Promise<Past> => {
      const graph = await rewind(db, present, moment, meterOfChanges(meter));
      const matchKeys = new PastMatchKeys(db, graph, moment);
      const past = { ...moment, generation: position.generation, graph, matchKeys };
      checkKept((await readReach(db, asOf)).reach, past, asOf);
      kept.set(moment.revision, past);
      return past;
    };
    // The graph may outlast a restart of PostgreSQL, but a past is checked against the generation that it was made in.
    const find = (): Past | undefined => {
      const past = kept.get(moment.revision);
      return past?.generation === position.generation ? past : undefined;
    };
    return find() ?? this.#queue(() => find() ?? make());
  }
}

const pastsOf = perCatalog((catalog) => new Pasts(catalog));
