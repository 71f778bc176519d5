import type { Graph } from '../../core/graph/graph.js';
import type { ListFilter } from '../../core/read/lists.js';
import { sizeOfJson } from '../../plumbing/json.js';

// The prices in this file are stated in docs/limits.md.

/** The price of a list or a search covers a filter of this many values. */
const FREE_VALUES = 100;
const COMPARISONS_IN_STEP = 10;
/** Conditions have no index, so each entity's properties are fetched, and then tested once for each condition. */
const STEPS_TO_FETCH = 5;
const STEPS_TO_TEST = 0.5;
/** A filter by health goes through every entity that has a result. */
const STEPS_TO_JUDGE = 2;

/**
 * What a long filter costs, in graph steps. The database may compare each of its values with each entity, and a
 * statement cannot be stopped half-way, so this is charged first. URNs are found by an index, and cost nothing here.
 */
export function stepsToFilter(graph: Graph, { urns, ...compared }: ListFilter, ...more: unknown[]): number {
  const { values } = sizeOfJson([compared, more]);
  const conditions = compared.where?.length ?? 0;
  const toCompare = Math.max(0, values - FREE_VALUES) / COMPARISONS_IN_STEP;
  const toTest = conditions > 0 ? STEPS_TO_FETCH + conditions * STEPS_TO_TEST : 0;
  const toJudge = compared.health ? graph.urnCount * STEPS_TO_JUDGE : 0;
  return (toCompare + toTest) * (urns?.length ?? graph.urnCount) + toJudge;
}
