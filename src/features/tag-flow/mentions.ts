// The entities where a walk must start. Finding them goes through the text of every claim, so a server does that once,
// and from then on looks only at the entities that have changed.
import { type Catalog, perCatalog } from '../../core/catalog.js';
import { changedSince, isKeptSince, type Position } from '../../core/store/revisions.js';
import { OneAtATime } from '../../plumbing/one-at-a-time.js';
import { idsMentioning } from './store.js';

class Mentions {
  ids = new Set<number>();
  readonly updates = new OneAtATime(() => this.#update());
  /** What was stored up to here has been looked at. */
  #done?: Position;

  constructor(private readonly catalog: Catalog) {}

  async #update(): Promise<void> {
    const { db, follower, flowingTags } = this.catalog;
    const [done, { position }] = [this.#done, follower];
    const isSameGeneration = done?.generation === position.generation;
    if (isSameGeneration && done.revision === position.revision) return;
    if (isSameGeneration && (await isKeptSince(db, done.revision))) {
      const changed = await changedSince(db, done.revision);
      const found = await idsMentioning(db, flowingTags, changed);
      for (const id of changed) this.ids.delete(id);
      for (const id of found) this.ids.add(id);
    } else this.ids = new Set(await idsMentioning(db, flowingTags));
    this.#done = position;
  }
}

const mentionsOf = perCatalog((catalog) => new Mentions(catalog));

/**
 * The main URNs of the entities that now have a flowing tag, on themselves or on a column, or whose claims have its text
 * anywhere. A removed entity counts, since its readers still have its data.
 */
export async function urnsMentioningTags(catalog: Catalog): Promise<string[]> {
  const mentions = mentionsOf(catalog);
  await mentions.updates.run();
  const { graph } = catalog;
  // An id that the index does not have yet is from a revision later than the one that was asked about.
  const known = [...mentions.ids].filter((id) => id < graph.size);
  return [...new Set(known.map((id) => graph.urnOf(graph.mainOf(id))))].sort();
}
