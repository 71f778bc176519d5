// Follows a tag down column lineage. Every answer about inherited tags comes from this one walk, so they all agree.
import { columnsOf, type EntityColumn, parentOf } from '../../core/read/columns.js';
import type { Entity } from '../../core/read/entities.js';
import type { Derivations } from '../column-lineage/derivations.js';
import { Hop, type HopRules } from '../column-lineage/hop.js';
import type { LineageView } from '../column-lineage/view.js';
import { inBatches, STEPS } from '../column-lineage/work.js';
import { type Gap, type Holder, placeOf, type Stop, TagFlow } from './flow.js';
import { formerNeighbours } from './lost-edges.js';
import { hintingColumns, isMarkedAsWhole, ownSpelling, removalOf } from './marks.js';

/**
 * `starts` must have every entity that has the tag or hints at it, and may have others. With `scope`, the walk visits
 * only those entities, and its answer holds for each one that has all of its upstream among them.
 */
export async function followTag(
  derivations: Derivations,
  tag: string,
  starts: readonly string[],
  scope?: ReadonlySet<string>,
): Promise<TagFlow> {
  const { view } = derivations;
  const walk = new Walk(derivations, tag, (urn) => scope?.has(urn) ?? true);
  view.meter(starts.length * STEPS.entity);
  const entities: Entity[] = [];
  for await (const batch of inBatches(starts))
    for (const entity of await Promise.all(batch.map((urn) => view.entity(urn))))
      if (entity) entities.push(entity);
  return walk.from(entities);
}

class Walk {
  readonly #holders = new Map<EntityColumn, Holder>();
  readonly #stops = new Map<EntityColumn, Stop>();
  readonly #gaps = new Map<string, Gap>();
  /** The holders whose readers are yet to be looked at. */
  #fresh: EntityColumn[] = [];

  constructor(
    private readonly derivations: Derivations,
    private readonly tag: string,
    private readonly isInScope: (urn: string) => boolean,
  ) {}

  async from(starts: readonly Entity[]): Promise<TagFlow> {
    for await (const batch of inBatches(starts)) for (const entity of batch) this.#startAt(entity);
    while (this.#fresh.length > 0) await this.#step();

    for await (const batch of inBatches(starts)) await this.#doubtMarked(batch);
    await this.#widenGaps(this.derivations.view);
    return new TagFlow(this.tag, [...this.#holders.values()], [...this.#stops.values()], this.#gaps);
  }

  /** The fields of a tagged struct inherit from it, since a reader may take one of them alone. Parents come first. */
  #startAt(entity: Entity): void {
    const { all } = columnsOf(entity);
    this.derivations.view.meter(all.length);
    for (const column of all) {
      const parent = parentOf(column);
      if (ownSpelling(column, this.tag)) this.#hold(column);
      if (parent) this.#pass(parent, column, true);
    }
  }

  async #step(): Promise<void> {
    const rules: HopRules = {
      kinds: new Set(['COPY', 'COMPUTED']),
      copes: () => false,
      visits: this.isInScope,
      // A tag never flows through a filter or a join, so a tool that does not report them leaves no gap.
      ignores: 'NO_FILTERS',
    };
    const hop = new Hop(this.derivations, rules);
    await hop.goDownstream(this.#fresh);
    this.#fresh = [];
    for await (const batch of inBatches([...hop.links]))
      for (const [column, links] of batch)
        for (const link of links) this.#pass(link.column, column, link.kind === 'COPY');
    for (const [urn, doubt] of hop.unknown) this.#doubt(urn, doubt);
  }

  #pass(source: EntityColumn, column: EntityColumn, isCopy: boolean): void {
    const from = this.#holders.get(source);
    if (!from) return;
    const removal = removalOf(column, this.tag);
    if (!removal) this.#hold(column).links.push({ from, isCopy });
    else if (!ownSpelling(column, this.tag)) this.#stops.set(column, { ...placeOf(column), removal });
  }

  #hold(column: EntityColumn): Holder {
    let holder = this.#holders.get(column);
    if (!holder) {
      holder = { ...placeOf(column), spelling: ownSpelling(column, this.tag), links: [] };
      this.#holders.set(column, holder);
      this.#fresh.push(column);
    }
    return holder;
  }

  /** An entity is a gap if it is said to have the tag's data somewhere that the walk has not found. */
  async #doubtMarked(entities: readonly Entity[]): Promise<void> {
    const isHinted = (entity: Entity): boolean =>
      hintingColumns(entity, this.tag).some((column) => !this.#holders.has(column));
    const whole = entities.filter((entity) => isMarkedAsWhole(entity, this.tag)).map(({ urn }) => urn);
    const hinted = entities.filter(isHinted).map(({ urn }) => urn);
    await this.#doubtAll(whole, 'WHOLE');
    await this.#doubtAll(hinted, 'HINT');
  }

  /** Returns whether the gap is new. */
  #doubt(urn: string, gap: Gap): boolean {
    const isNew = !this.#gaps.has(urn) && this.isInScope(urn);
    if (isNew) this.#gaps.set(urn, gap);
    return isNew;
  }

  /**
   * Any column of a gap may hold the data, so all that lies beyond it is a gap too. So is a table that may be the same
   * as one that is reached. Its own candidates are not, since production is not staging just because one name fits both.
   */
  async #widenGaps(view: LineageView): Promise<void> {
    const holding = [...this.#holders.values()].map(({ urn }) => urn);
    let reached = [...new Set([...holding, ...this.#gaps.keys()])];
    const passed = new Set<string>();
    while (reached.length > 0) {
      const twins = (await Promise.all(reached.map((urn) => view.candidates(urn)))).flat();
      for (const twin of twins) this.#doubt(twin, 'TWIN');
      const near = [...reached, ...twins];
      const gaps = near.filter((urn) => this.#gaps.has(urn) && !passed.has(urn));
      for (const urn of gaps) passed.add(urn);
      const beyond = gaps.flatMap((urn) => view.neighbours(urn, 'DOWNSTREAM'));
      const jobs = near.flatMap((urn) => view.next(urn, 'DOWNSTREAM')).filter((urn) => view.isJob(urn));
      const lost = await formerNeighbours(view, [...new Set([...near, ...jobs])], 'DOWNSTREAM');
      reached = [...(await this.#doubtAll(lost, 'LOST')), ...(await this.#doubtAll(beyond, 'BEYOND'))];
    }
  }

  /** Returns the new gaps. A test holds no data, though dbt gives it the tags of the column that it tests. */
  async #doubtAll(urns: readonly string[], gap: Gap): Promise<string[]> {
    const visited = [...new Set(urns)].filter(this.isInScope);
    const areTests = await Promise.all(visited.map((urn) => this.derivations.view.isTest(urn)));
    return visited.filter((urn, at) => !areTests[at] && this.#doubt(urn, gap));
  }
}
