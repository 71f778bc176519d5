// Decides which entities and arrows the canvas shows. It is given a way to fetch, and does no I/O of its own.
import type { DrawnFragment, Flow } from '../generated/graphql.js';
import { type Depth, FLOWS, type Scope, type Side, sideId } from './address.js';
import { type Arrow, arrowId, compared, type Fate, type Question, type Step, type Walk } from './walk.js';

export const MOST_ENTITIES = 300;
export const MOST_ARROWS = 1000;
/** A side with more neighbours than this is crowded. Only a few of them are drawn until all are asked for. */
const CROWD = 16;
const FEW = 8;
const MOST_COMPARED = 1000;

export interface Drawn extends DrawnFragment {
  readonly fate?: Fate;
  /** How many of its neighbours on each side have no arrow to it. */
  readonly undrawn: Readonly<Record<Flow, number>>;
}

/** The neighbours that an expanded side does not show. One node stands for them all. */
export interface Rest extends Side {
  readonly count: number;
}

export interface Drawing {
  /** The root is first. */
  readonly entities: readonly Drawn[];
  readonly rests: readonly Rest[];
  readonly arrows: readonly Arrow[];
  /** What was asked for, but is beyond a limit. `changes` are the marks of what has come or gone. */
  readonly leftOut: readonly ('entities' | 'arrows' | 'changes')[];
}

/** What must be drawn whatever is expanded, which is a column's path. The nearest entities come first. */
export interface Seed {
  readonly entities: readonly DrawnFragment[];
  readonly arrows: readonly Arrow[];
}

type Fetch = (question: Question) => Promise<Walk>;

/** Draws the seed, the root's lineage to the chosen depths, and every expanded side that those lead to. */
export async function draw(scope: Scope, fetch: Fetch, seed?: Seed): Promise<Drawing> {
  const sheet = new Sheet();
  const asked = new Set<string>();
  const opened = new Set(scope.opened);
  let sides: (Side & { depth?: Depth })[] = FLOWS.map((flow) => ({
    urn: scope.root,
    flow,
    depth: scope.depths[flow],
  }));
  for (let isFirst = true; sides.length > 0; isFirst = false) {
    for (const side of sides) asked.add(sideId(side));
    const walks = await Promise.all(sides.map((side) => walkFrom(side, scope, fetch)));
    if (isFirst) sheet.begin(walks[0]?.start, seed);
    sheet.add(walks);

    const entities = sheet.counted();
    // A job can only be folded into an arrow if what lies beyond it is drawn too.
    const endsAtJob = (entity: Drawn, flow: Flow): boolean =>
      scope.foldsJobs && entity.type === 'job' && entity.undrawn[flow] === entity[flow]?.totalCount;
    sides = entities.flatMap((entity) =>
      FLOWS.filter((flow) => entity.undrawn[flow] > 0)
        .map((flow) => ({ urn: entity.urn, flow }))
        .filter(
          (side) => !asked.has(sideId(side)) && (opened.has(sideId(side)) || endsAtJob(entity, side.flow)),
        ),
    );
  }

  const entities = sheet.counted();
  const rests = entities.flatMap(({ urn, undrawn }) =>
    FLOWS.map((flow) => ({ urn, flow, count: undrawn[flow] })).filter(
      (rest) =>
        rest.count > 0 && asked.has(sideId(rest)) && !(urn === scope.root && scope.depths[rest.flow] === 0),
    ),
  );
  return { entities, rests, arrows: [...sheet.arrows.values()], leftOut: [...sheet.leftOut] };
}

/** The part of a walk that is to be drawn. */
async function walkFrom(
  { urn, flow, depth }: Side & { depth?: Depth },
  { whole, asOf }: Scope,
  fetch: Fetch,
): Promise<Walk> {
  const wantsAll = depth !== undefined || whole.includes(sideId({ urn, flow }));
  // With the start, this is one entity more than fits, so the sheet notices when a walk is too large.
  const most = wantsAll ? MOST_ENTITIES : CROWD;
  const question = { urn, flow, depth: depth ?? 1, first: asOf ? MOST_COMPARED : most };
  const [shown, now] = await Promise.all([fetch({ ...question, asOf }), asOf && fetch(question)]);
  const walk = now ? compared(shown, now, question) : shown;
  if (wantsAll || Math.max(walk.total, walk.steps.length) <= CROWD) return walk;

  // A crowded side shows a few of each kind: those that have gone, those that have come, and the others.
  const kinds = [...Map.groupBy(walk.steps, ({ fate }) => fate)];
  return {
    ...walk,
    steps: kinds.flatMap(([, steps]) => steps.slice(0, FEW)),
    hasMoreArrows: false,
    isUncompared: walk.isUncompared || kinds.some(([fate, steps]) => fate && steps.length > FEW),
  };
}

/** A drawing in the making, which takes nothing beyond the limits. */
class Sheet {
  readonly entities = new Map<string, Pick<Step, 'entity' | 'fate'>>();
  readonly arrows = new Map<string, Arrow>();
  readonly leftOut = new Set<Drawing['leftOut'][number]>();

  begin(root: DrawnFragment | undefined, seed: Seed | undefined): void {
    for (const entity of [...(root ? [root] : []), ...(seed?.entities ?? [])]) this.#place({ entity });
    for (const arrow of seed?.arrows ?? []) this.#connect(arrow);
  }

  add(walks: readonly Walk[]): void {
    // The walks take turns at each distance, so that a large one does not use up the room of the others.
    const steps = walks
      .flatMap(({ steps }) => steps.map((step, turn) => ({ ...step, turn })))
      .sort((a, b) => a.distance - b.distance || a.turn - b.turn);
    for (const step of steps) this.#place(step);
    // These arrows go first, since without them an entity might be joined to nothing.
    for (const { via } of steps) this.#connect(via);
    for (const { arrows, hasMoreArrows, isUncompared } of walks) {
      for (const arrow of arrows) this.#connect(arrow);
      if (hasMoreArrows) this.leftOut.add('arrows');
      if (isUncompared) this.leftOut.add('changes');
    }
  }

  #place({ entity, fate }: Pick<Step, 'entity' | 'fate'>): void {
    const known = this.entities.get(entity.urn);
    // An entity is marked only if it has the same fate on every side by which it is reached.
    if (known) {
      if (known.fate !== fate)
        this.entities.set(entity.urn, { entity: fate === 'come' ? known.entity : entity });
    } else if (this.entities.size < MOST_ENTITIES) this.entities.set(entity.urn, { entity, fate });
    else this.leftOut.add('entities');
  }

  #connect(arrow: Arrow): void {
    if (!this.entities.has(arrow.from) || !this.entities.has(arrow.to)) return;
    const id = arrowId(arrow);
    const known = this.arrows.get(id);
    if (known || this.arrows.size < MOST_ARROWS) this.arrows.set(id, known?.fate ? known : arrow);
    else this.leftOut.add('arrows');
  }

  counted(): Drawn[] {
    const arrows = [...this.arrows.values()].filter(({ from, to, fate }) => from !== to && fate !== 'come');
    const drawn = {
      UPSTREAM: Map.groupBy(arrows, ({ to }) => to),
      DOWNSTREAM: Map.groupBy(arrows, ({ from }) => from),
    };
    return [...this.entities.values()].map(({ entity, fate }) => {
      // What has come since had no neighbours on the day that is shown.
      const left = (flow: Flow): number =>
        fate === 'come' ? 0 : (entity[flow]?.totalCount ?? 0) - (drawn[flow].get(entity.urn)?.length ?? 0);
      return { ...entity, fate, undrawn: { UPSTREAM: left('UPSTREAM'), DOWNSTREAM: left('DOWNSTREAM') } };
    });
  }
}

/** A job with more pairs of an input and an output than this is clearer as a node. */
const MOST_FOLDED_ARROWS = 12;

/** Replaces each job that `mayFold` allows with an arrow from each of its inputs to each of its outputs. */
export function foldJobs(drawing: Drawing, mayFold: (job: Drawn) => boolean): Drawing {
  let { entities, arrows } = drawing;
  for (const job of drawing.entities.filter((entity) => entity.type === 'job' && mayFold(entity))) {
    const { urn, name } = job;
    const inputs = arrows.filter(({ to }) => to === urn);
    const outputs = arrows.filter(({ from }) => from === urn);
    const others = arrows.filter(({ from, to }) => from !== urn && to !== urn);
    const folded = inputs.flatMap(({ from }) => outputs.map(({ to }) => ({ from, to, job: { urn, name } })));
    const ids = new Set(folded.map(arrowId));
    const replaced = others.filter((arrow) => ids.has(arrowId(arrow)));
    // An arrow shows one job and no more, so a job stays if folding would hide another job or a change.
    const wouldHide =
      [...inputs, ...outputs, ...replaced].some(({ from, to, job, fate }) => job || fate || from === to) ||
      drawing.rests.some((rest) => rest.urn === urn);
    if (wouldHide || folded.length === 0 || folded.length > MOST_FOLDED_ARROWS) continue;
    entities = entities.filter((entity) => entity !== job);
    arrows = [...others.filter((arrow) => !replaced.includes(arrow)), ...folded];
  }
  return { ...drawing, entities, arrows };
}
