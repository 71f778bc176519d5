import type { Lists } from '../graph/adjacency.js';

const UNSEEN = 0;
const SETTLED = -1;

/**
 * Works out, for a node, the highest rank among all that is upstream of it. Each node is worked out once, so a page of
 * entities costs no more than one walk over all that is upstream of any of them.
 *
 * Lineage has cycles, such as a job that reads the table which it writes. All the nodes of a cycle have the same nodes
 * upstream, so they are settled together, in the order in which Tarjan's algorithm finds them.
 */
export class Spread {
  /** The highest rank among the other nodes that are upstream. */
  readonly upstream: Uint8Array;
  /** The same, but without the nodes that are in a cycle with it. */
  readonly beyondCycle: Uint8Array;
  /** The higher of a node's own rank and `upstream`. */
  readonly #passedOn: Uint8Array;
  /** For a node that is being worked out: the lowest height in the stack of such nodes that it leads back to. */
  readonly #lowest: Int32Array;

  constructor(
    private readonly inputs: Lists,
    size: number,
    private readonly rankOf: (node: number) => number,
  ) {
    this.upstream = new Uint8Array(size);
    this.beyondCycle = new Uint8Array(size);
    this.#passedOn = new Uint8Array(size);
    this.#lowest = new Int32Array(size);
  }

  /** Fills in both arrays for this node and all that is upstream of it. Returns how many nodes were new. */
  settle(start: number): number {
    const lowest = this.#lowest;
    if (lowest[start] === SETTLED) return 0;
    const unsettled: number[] = [];
    // A chain may be longer than the call stack allows, so the path is a list.
    const path: { readonly node: number; readonly height: number; at: number }[] = [];
    let count = 0;
    const enter = (node: number): void => {
      const height = unsettled.push(node);
      lowest[node] = height;
      path.push({ node, height, at: this.inputs.start(node) });
      count += 1;
    };

    enter(start);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const { node, height } = step;
      step.at = this.#takeInputs(node, step.at);
      if (step.at < this.inputs.end(node)) {
        enter(this.inputs.neighboursOf(node)[step.at] ?? 0);
        continue;
      }
      path.pop();
      if (lowest[node] === height) this.#settleTogether(unsettled.splice(height - 1));
    }
    return count;
  }

  /** Takes in a node's inputs from one position on, and returns the position of the first that has not been seen. */
  #takeInputs(node: number, from: number): number {
    const [lowest, beyondCycle] = [this.#lowest, this.beyondCycle];
    const [inputs, end] = [this.inputs.neighboursOf(node), this.inputs.end(node)];
    for (let at = from; at < end; at += 1) {
      const input = inputs[at] ?? 0;
      const height = lowest[input] ?? UNSEEN;
      if (height === UNSEEN) return at;
      if (height === SETTLED)
        beyondCycle[node] = Math.max(beyondCycle[node] ?? 0, this.#passedOn[input] ?? 0);
      else lowest[node] = Math.min(lowest[node] ?? height, height);
    }
    return end;
  }

  /** Takes the nodes of one cycle, or one node that is in none. */
  #settleTogether(nodes: readonly number[]): void {
    let [beyond, highest, second] = [0, 0, 0];
    for (const node of nodes) {
      const rank = this.rankOf(node);
      beyond = Math.max(beyond, this.beyondCycle[node] ?? 0);
      second = Math.max(second, Math.min(rank, highest));
      highest = Math.max(highest, rank);
    }
    for (const node of nodes) {
      this.beyondCycle[node] = beyond;
      this.upstream[node] = Math.max(beyond, this.rankOf(node) === highest ? second : highest);
      this.#passedOn[node] = Math.max(beyond, highest);
      this.#lowest[node] = SETTLED;
    }
  }
}
