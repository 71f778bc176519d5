import type { ClaimBody } from './claim.js';
import type { Edge } from './edge.js';
import { badInput, type Problem } from './errors.js';
import { storableText } from './json.js';
import { parseWord } from './text.js';

/** What one record says, in the form that every input format is turned into. */
export interface Report {
  readonly urn: string;
  readonly body: Pick<ClaimBody, 'type' | 'name' | 'source' | 'description' | 'properties'>;
  readonly edges: readonly Edge[];
}

export interface GoodReading {
  readonly at: string;
  readonly report: Report;
  /** Equal only for records that say the same, though two that say the same may differ in it. */
  readonly fingerprint: string;
  readonly size: number;
  readonly warnings: readonly string[];
}

/** One step of reading an input: a report, or the reason why there is none. */
export type Reading = GoodReading | Problem;

export const TREE_FEED = 'pipeline-tree';

export function parseFeedName(text: string): string {
  const feed = parseWord(storableText(text), "the feed's name");
  if (feed === TREE_FEED)
    throw badInput(`the feed "${TREE_FEED}" is the pipeline tree's own; pick another name`);
  return feed;
}

/** Why a full report may not end `ending` of the `before` entities that its feed had, unless forced. */
export function guardReason(counts: {
  reported: number;
  ending: number;
  before: number;
}): string | undefined {
  const { reported, ending, before } = counts;
  if (reported === 0) return 'the report is empty';
  if (ending > 10 && ending > before / 2) return `it would end ${ending} of the feed's ${before} entities`;
  return undefined;
}
