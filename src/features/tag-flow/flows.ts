// The flows of the tags through the whole catalog, which are kept until it changes, and those into a few entities.
import { type Catalog, perCatalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { Flow } from '../../core/model/edge.js';
import { currentPosition } from '../../core/store/revisions.js';
import { workMeter } from '../../plumbing/limits.js';
import { OneAtATime } from '../../plumbing/one-at-a-time.js';
import { Derivations } from '../column-lineage/derivations.js';
import { RETRY_MS } from '../column-lineage/sql/tracer.js';
import { LineageView } from '../column-lineage/view.js';
import type { TagFlow } from './flow.js';
import { followTag } from './follow.js';
import { formerNeighbours } from './lost-edges.js';
import { urnsMentioningTags } from './mentions.js';

/** The work for the whole catalog is shared by all requests, so it has a limit of its own. Stated in docs/limits.md. */
export const FLOW_LIMITS = { work: 10_000_000 } as const;

export function wholeFlowMeter(): Meter {
  return workMeter(FLOW_LIMITS.work, 'following the tags', 'ask about single entities or columns');
}

class WholeFlows {
  #kept?: { readonly state: string; readonly until: number; readonly flows: readonly TagFlow[] };
  readonly runs = new OneAtATime(() => this.#update());

  constructor(private readonly catalog: Catalog) {}

  keptFor(state: string): readonly TagFlow[] | undefined {
    return this.#kept?.state === state && performance.now() < this.#kept.until ? this.#kept.flows : undefined;
  }

  async #update(): Promise<readonly TagFlow[]> {
    const { catalog } = this;
    const state = await catchUp(catalog);
    const kept = this.keptFor(state);
    if (kept) return kept;
    const derivations = new Derivations(new LineageView(catalog, wholeFlowMeter()));
    const flows = await followAll(derivations, await urnsMentioningTags(catalog));
    // A query that could not be traced in time is tried again after a while, which may close a gap.
    this.#kept = { state, until: performance.now() + RETRY_MS, flows };
    return flows;
  }
}

const wholeFlowsOf = perCatalog((catalog) => new WholeFlows(catalog));

/** Waits until this server has every write of every server, and gives a text that changes whenever a flow may. */
async function catchUp({ db, follower, view }: Catalog): Promise<string> {
  const [{ revision, generation }, hosts] = await Promise.all([currentPosition(db), view.scopeHosts()]);
  await follower.reach(revision, generation);
  return JSON.stringify([generation, revision, hosts]);
}

/** Each flowing tag's way through the present catalog, with all that was written before this call. */
export function wholeFlows(catalog: Catalog): Promise<readonly TagFlow[]> {
  return wholeFlowsOf(catalog).runs.run();
}

/** Gives flows that are right for some entities, and perhaps for no others. */
export type FlowFinder = (urns: readonly string[]) => Promise<readonly TagFlow[]>;

/** The finder is for one request, and its calls share what they trace. Their work follows the size of the upstream. */
export function flowFinder(catalog: Catalog, meter: Meter): FlowFinder {
  // This view is not the request's own, which may have read an entity before this server had caught up.
  const derivations = new Derivations(new LineageView(catalog, meter));
  let state: Promise<string> | undefined;
  return async (urns) => {
    if (catalog.present) return followInto(derivations, urns);
    state ??= catchUp(catalog);
    return wholeFlowsOf(catalog).keptFor(await state) ?? followInto(derivations, urns);
  };
}

/** A `FlowFinder` for any view of the catalog. `unstored` are the entities that mention a tag only in that view. */
export async function followInto(
  derivations: Derivations,
  urns: readonly string[],
  unstored: readonly string[] = [],
): Promise<TagFlow[]> {
  const { view } = derivations;
  // Only the present's mentions are known, so for a past time every entity upstream is a start.
  const mentioning = view.catalog.present
    ? undefined
    : [...(await urnsMentioningTags(view.catalog)), ...unstored];
  if (mentioning?.length === 0) return followAll(derivations, []);

  const scope = new Set<string>();
  for (let more = urns.map((urn) => view.mainUrn(urn)); more.length > 0; ) {
    const added = reachedFrom(view, more, 'UPSTREAM', scope);
    for (const urn of added) scope.add(urn);
    const twins = await Promise.all(added.map((urn) => view.candidates(urn)));
    more = [...twins.flat(), ...(await formerNeighbours(view, added, 'UPSTREAM'))];
  }
  const starts = [...new Set(mentioning ?? scope)].filter((urn) => scope.has(urn));
  return followAll(derivations, starts, scope);
}

/** These entities, and all that table lineage reaches from them without passing one of `known`. */
export function reachedFrom(
  view: LineageView,
  urns: readonly string[],
  flow: Flow,
  known?: ReadonlySet<string>,
): string[] {
  // Iterating a Set also visits the items that are added on the way.
  const reached = new Set(urns.filter((urn) => !known?.has(urn)));
  for (const urn of reached) for (const far of view.next(urn, flow)) if (!known?.has(far)) reached.add(far);
  return [...reached];
}

async function followAll(
  derivations: Derivations,
  starts: readonly string[],
  scope?: ReadonlySet<string>,
): Promise<TagFlow[]> {
  const flows: TagFlow[] = [];
  for (const tag of derivations.view.catalog.flowingTags)
    flows.push(await followTag(derivations, tag, starts, scope));
  return flows;
}
