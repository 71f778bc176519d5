import { found, WeakList } from '../../plumbing/collections.js';
import { type EdgeKey, type Flow, type UpstreamEnd, upstreamEnd } from '../model/edge.js';
import { Adjacency, type Lists } from './adjacency.js';

/** An edge's type and source. Many edges share one label, so each label is stored once. */
export interface Label {
  readonly type: string;
  readonly source?: string;
  readonly upstream: UpstreamEnd;
}

export interface GraphNode {
  readonly id: number;
  readonly urn: string;
  readonly type: string;
  readonly name: string;
  /** The id of the entity's main URN, or null if the entity has only this URN. */
  readonly mainId: number | null;
}

export interface GraphEdge extends EdgeKey {
  readonly source?: string;
}

/** The edges that clients see, in memory. A node's number is its URN's id in the database; an alias has no edges. */
export class Graph {
  readonly outgoing: Lists = new Adjacency();
  readonly incoming: Lists = new Adjacency();
  /** Only the edges that carry data, each stored in the direction in which a lineage walk follows it. */
  readonly flows: Readonly<Record<Flow, Lists>> = {
    UPSTREAM: new Adjacency(),
    DOWNSTREAM: new Adjacency(),
  };
  /** Goes up with every change of edges. */
  version = 0;
  /** The forks (see fork.ts) that share these nodes. Each is told before a node is set, so that it can copy it. */
  readonly forks = new WeakList<{ keep(node: GraphNode): void }>();

  readonly #ids = new Map<string, number>();
  /** These two map each alias to its main node, and each main node to its aliases. */
  readonly #mains = new Map<number, number>();
  readonly #aliases = new Map<number, Set<number>>();
  readonly #urns: string[] = [];
  readonly #types: string[] = [];
  readonly #names: string[] = [];
  readonly #typeNames = new Map<string, string>();
  readonly #labels: Label[] = [];
  /** By type and then by source. Joining the two into one key would take longer than storing the edge. */
  readonly #labelIds = new Map<string, Map<Label['source'], number[]>>();

  /** One more than the highest id. */
  get size(): number {
    return this.#urns.length;
  }

  get urnCount(): number {
    return this.#ids.size;
  }

  /** The node that stands for the entity, by any of its URNs. */
  idOf(urn: string): number | undefined {
    const id = this.ownIdOf(urn);
    return id === undefined ? id : this.mainOf(id);
  }

  ownIdOf(urn: string): number | undefined {
    return this.#ids.get(urn);
  }

  mainOf(id: number): number {
    return this.#mains.get(id) ?? id;
  }

  mainUrn(urn: string): string {
    const id = this.idOf(urn);
    return id === undefined ? urn : this.urnOf(id);
  }

  /** The edge as clients see it, between its entities' main URNs. */
  withMainEnds({ sourceUrn, type, targetUrn }: EdgeKey): EdgeKey {
    return { sourceUrn: this.mainUrn(sourceUrn), type, targetUrn: this.mainUrn(targetUrn) };
  }

  /** All the URNs of the entity that has this one, the main one first. */
  urnsOf(urn: string): string[] {
    const id = this.idOf(urn);
    return id === undefined ? [urn] : this.membersOf(id).map((member) => this.urnOf(member));
  }

  membersOf(mainId: number): number[] {
    return [mainId, ...(this.#aliases.get(mainId) ?? [])];
  }

  urnOf(id: number): string {
    return this.#urns[id] ?? '';
  }

  /** False only if no entity is of this type. */
  mayHaveType(type: string): boolean {
    return this.#typeNames.has(type);
  }

  typeOf(id: number): string {
    return this.#types[id] ?? '';
  }

  nameOf(id: number): string {
    return this.#names[id] ?? '';
  }

  label(id: number): Label {
    return found(this.#labels[id], 'an edge label');
  }

  edge(sourceId: number, targetId: number, labelId: number): GraphEdge {
    const { type, source } = this.label(labelId);
    return { sourceUrn: this.urnOf(sourceId), type, targetUrn: this.urnOf(targetId), source };
  }

  /** The edge that a walk in this direction followed from one node to the next. */
  edgeOfStep(flow: Flow, from: number, to: number, labelId: number): GraphEdge {
    const isForward = (this.label(labelId).upstream === 'source') === (flow === 'DOWNSTREAM');
    return isForward ? this.edge(from, to, labelId) : this.edge(to, from, labelId);
  }

  setNode(node: GraphNode): void {
    if (!this.forks.isEmpty) for (const fork of this.forks) fork.keep(node);
    const { id, urn, type, name, mainId } = node;
    // The arrays are filled without gaps, because V8 turns a sparse array into a slow dictionary.
    while (this.#urns.length <= id) {
      this.#urns.push('');
      this.#types.push('');
      this.#names.push('');
    }
    if (this.#urns[id] !== urn) {
      this.#urns[id] = urn;
      this.#ids.set(urn, id);
    }
    this.#names[id] = name;
    if (!this.#typeNames.has(type)) this.#typeNames.set(type, type);
    this.#types[id] = this.#typeNames.get(type) ?? type;
    if ((mainId ?? id) !== this.mainOf(id)) this.#move(id, mainId ?? id);
  }

  #move(id: number, mainId: number): void {
    this.version += 1;
    this.#aliases.get(this.mainOf(id))?.delete(id);
    this.#mains.delete(id);
    if (mainId === id) return;
    this.#mains.set(id, mainId);
    this.#aliases.set(mainId, (this.#aliases.get(mainId) ?? new Set<number>()).add(id));
  }

  /**
   * Given the edges that should leave a node, changes only the difference. Of the edges that it has now, only those for
   * which `isReplaced` holds are compared, and the others stay.
   */
  setEdges(
    sourceId: number,
    edges: readonly { type: string; targetId: number; source?: string }[],
    isReplaced: (targetId: number, labelId: number) => boolean,
  ): void {
    const stale = new Map<string, [targetId: number, labelId: number]>();
    this.outgoing.forEach(sourceId, (targetId, labelId) => {
      if (isReplaced(targetId, labelId)) stale.set(`${targetId} ${labelId}`, [targetId, labelId]);
    });

    for (const { type, targetId, source } of edges) {
      const upstream = upstreamEnd({
        sourceUrn: this.urnOf(sourceId),
        type,
        targetUrn: this.urnOf(targetId),
      });
      const labelId = this.labelId({ type, source: source || undefined, upstream });
      const isThere = stale.size > 0 && stale.delete(`${targetId} ${labelId}`);
      if (!isThere) this.#change('add', sourceId, targetId, labelId);
    }
    for (const [targetId, labelId] of stale.values()) this.#change('remove', sourceId, targetId, labelId);
  }

  #change(change: 'add' | 'remove', sourceId: number, targetId: number, labelId: number): void {
    this.version += 1;
    this.outgoing[change](sourceId, targetId, labelId);
    this.incoming[change](targetId, sourceId, labelId);
    const { upstream } = this.label(labelId);
    if (upstream === null) return;
    const [from, to] = upstream === 'source' ? [sourceId, targetId] : [targetId, sourceId];
    this.flows.DOWNSTREAM[change](from, to, labelId);
    this.flows.UPSTREAM[change](to, from, labelId);
  }

  labelId(label: Label): number {
    const { type, source, upstream } = label;
    const ofType = this.#labelIds.get(type) ?? new Map<Label['source'], number[]>();
    const alike = ofType.get(source) ?? [];
    const known = alike.find((id) => this.label(id).upstream === upstream);
    if (known !== undefined) return known;
    const id = this.#labels.push(label) - 1;
    this.#labelIds.set(type, ofType.set(source, [...alike, id]));
    return id;
  }
}
