import type { Meter } from '../graph/edge-lists.js';
import type { Graph } from '../graph/graph.js';
import { walk } from '../graph/walk.js';
import { mergeChecks } from '../model/health/checks.js';
import { HEALTH_STATUSES, type HealthStatus, judgeEntity } from '../model/health/judge.js';
import { joinStandings, type RunStanding } from '../model/health/runs.js';
import type { Latest } from './latest.js';
import { Spread } from './spread.js';

const FAILING = HEALTH_STATUSES.indexOf('FAILING');
const NOT_JUDGED = -1;

/** The health of the entities in one version of the graph. Each is judged when it is first asked for. */
export class Verdicts {
  readonly #version: number;
  /** Each node's own status, as its position in `HEALTH_STATUSES`. */
  readonly #ranks: Int8Array;
  #spread: Spread;
  /** When the first of the entities that have been judged goes stale. */
  #until = Infinity;

  constructor(
    private readonly graph: Graph,
    private readonly latest: ReadonlyMap<string, Latest>,
  ) {
    this.#version = graph.version;
    this.#ranks = new Int8Array(graph.size).fill(NOT_JUDGED);
    this.#spread = this.#newSpread();
  }

  holdFor(graph: Graph): boolean {
    const isSame =
      graph === this.graph && graph.version === this.#version && graph.size === this.#ranks.length;
    return isSame && Date.now() <= this.#until;
  }

  /** Judges again what depends on the results under these URNs. Most results change no status, and then all else stands. */
  revise(urns: Iterable<string>): void {
    let hasChanged = false;
    for (const urn of urns) {
      const id = this.graph.idOf(urn);
      for (const each of id === undefined ? [] : this.#judgedBy(id)) {
        const before = this.#ranks[each];
        if (before === NOT_JUDGED) continue;
        this.#ranks[each] = NOT_JUDGED;
        if (this.#rankOf(each) !== before) hasChanged = true;
      }
    }
    if (hasChanged) this.#spread = this.#newSpread();
  }

  own(urn: string): HealthStatus {
    const id = this.graph.idOf(urn);
    return statusOf(id === undefined ? id : this.#rankOf(id));
  }

  upstream(urn: string, meter: Meter): HealthStatus {
    const id = this.graph.idOf(urn);
    if (id === undefined) return 'UNKNOWN';
    meter(this.#spread.settle(id));
    return statusOf(this.#spread.upstream[id]);
  }

  /**
   * The URNs of the entities, this one too, that are failing with nothing failing upstream of them. What fails in a
   * cycle is upstream of itself, so there only what is upstream of the whole cycle counts.
   */
  causes(urn: string, meter: Meter): string[] {
    const id = this.graph.idOf(urn);
    if (id === undefined) return [];
    if (this.upstream(urn, meter) !== 'FAILING')
      return this.#rankOf(id) === FAILING ? [this.graph.urnOf(id)] : [];
    const { reached } = walk(this.graph, id, 'UPSTREAM', {});
    meter(reached.length);
    const [ranks, { beyondCycle }] = [this.#ranks, this.#spread];
    const causes: string[] = [];
    for (let at = 0; at < reached.length; at += 1) {
      const node = reached[at] ?? 0;
      if (ranks[node] === FAILING && beyondCycle[node] !== FAILING) causes.push(this.graph.urnOf(node));
    }
    return causes;
  }

  /** Whether an entity is among its own `causes`. */
  isCause(urn: string, meter: Meter): boolean {
    const id = this.graph.idOf(urn);
    if (id === undefined) return false;
    meter(this.#spread.settle(id));
    return this.#rankOf(id) === FAILING && this.#spread.beyondCycle[id] !== FAILING;
  }

  /** The ids of all the entities whose own status is one of these, which must not include UNKNOWN. */
  idsWith(statuses: readonly HealthStatus[]): number[] {
    const candidates = new Set<number>();
    const wantsHealthy = statuses.includes('HEALTHY');
    for (const [urn, { summary }] of this.latest) {
      const id = wantsHealthy || summary.needsJudging ? this.graph.idOf(urn) : undefined;
      if (id !== undefined) for (const each of this.#judgedBy(id)) candidates.add(each);
    }
    const wanted = new Set(statuses.map((status) => HEALTH_STATUSES.indexOf(status)));
    return [...candidates].filter((id) => wanted.has(this.#rankOf(id)));
  }

  /** How the runs of an entity, and of the jobs that write it, stand. */
  runsOf(urn: string): RunStanding {
    const id = this.graph.idOf(urn);
    return joinStandings(
      this.#latestOf(id === undefined ? [] : runnersOf(this.graph, id)).flatMap(({ runs }) => runs),
    );
  }

  #newSpread(): Spread {
    return new Spread(this.graph.flows.UPSTREAM, this.graph.size, (id) => this.#rankOf(id));
  }

  #rankOf(id: number): number {
    if (this.#ranks[id] === NOT_JUDGED) this.#ranks[id] = HEALTH_STATUSES.indexOf(this.#judge(id));
    return this.#ranks[id] ?? 0;
  }

  #judge(id: number): HealthStatus {
    const own = this.#latestOf([id]);
    const all = [...own, ...this.#latestOf(generated(this.graph, 'UPSTREAM', id))];
    if (!all.some(({ summary }) => summary.needsJudging)) {
      const hasResult =
        own.some(({ summary }) => summary.hasPassed) || all.some(({ summary }) => summary.hasRun);
      return hasResult ? 'HEALTHY' : 'UNKNOWN';
    }
    const checks = mergeChecks(own.flatMap((each) => each.checks));
    const { status, until = Infinity } = judgeEntity(
      checks,
      joinStandings(all.flatMap(({ runs }) => runs)),
      Date.now(),
    );
    this.#until = Math.min(this.#until, until);
    return status;
  }

  /** The entities whose status depends on this one's results: itself, and what it writes. */
  #judgedBy(id: number): number[] {
    return [id, ...generated(this.graph, 'DOWNSTREAM', id)];
  }

  #latestOf(ids: readonly number[]): Latest[] {
    const all: Latest[] = [];
    for (const id of ids) {
      for (const member of this.graph.membersOf(id)) {
        const latest = this.latest.get(this.graph.urnOf(member));
        if (latest) all.push(latest);
      }
    }
    return all;
  }
}

function statusOf(rank: number | undefined): HealthStatus {
  return HEALTH_STATUSES[rank ?? 0] ?? 'UNKNOWN';
}

/** The entities whose runs count as this one's: itself, and the jobs that write it. */
export function runnersOf(graph: Graph, id: number): number[] {
  return [id, ...generated(graph, 'UPSTREAM', id)];
}

/** The other ends of a node's `generates` edges: what it writes, or what writes it. */
function generated(graph: Graph, flow: 'UPSTREAM' | 'DOWNSTREAM', id: number): number[] {
  const ends: number[] = [];
  graph.flows[flow].forEach(id, (end, label) => graph.label(label).type === 'generates' && ends.push(end));
  return ends;
}
