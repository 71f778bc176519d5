import type { Meter } from '../../graph/edge-lists.js';
import { Refusal } from '../../model/errors.js';
import { STEPS_IN_UNIT } from '../../model/limits.js';

/** Stated in docs/impact.md. */
export const IMPACT_LIMITS = {
  /** Unlike an input that is stored, one that is compared is held whole. */
  inputBytes: 256 * 1024 * 1024,
  waiting: 8,
  /** In the units of a GraphQL request's budget. */
  work: 10_000_000,
} as const;

/** Counts the work of one request. */
export function impactMeter(): Meter {
  let left = IMPACT_LIMITS.work * STEPS_IN_UNIT;
  return (steps) => {
    left -= steps;
    if (left >= 0) return;
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `the impact needs more than the ${IMPACT_LIMITS.work.toLocaleString('en')} units of work that one request may use; ask about a smaller change`,
    );
  };
}
