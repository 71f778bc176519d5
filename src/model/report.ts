import type { ClaimBody } from './claim.js';
import type { Edge } from './edge.js';
import { badInput, type Problem } from './errors.js';
import { storableText } from './json.js';
import { LIMITS } from './limits.js';
import { parseWord } from './text.js';

/** What one record says, in the form that every input format is turned into. */
export interface Report {
  readonly urn: string;
  readonly body: Omit<ClaimBody, 'owners' | 'deprecation' | 'tags' | 'hiddenTags' | 'columns' | 'notSameAs'>;
  readonly edges: readonly Edge[];
}

export interface GoodReading {
  readonly at: string;
  readonly report: Report;
  /** Equal only for records that say the same. If an adapter comes to read them anew, a migration must clear the stored ones. */
  readonly fingerprint: string;
  readonly size: number;
  readonly warnings: readonly string[];
}

export interface BadReading extends Problem {
  /** The record's `source`, if it got as far as having one. */
  readonly source?: string;
}

/** One step of reading an input: a report, or the reason why there is none. */
export type Reading = GoodReading | BadReading;

export const TREE_FEED = 'pipeline-tree';

export function parseFeedName(text: string): string {
  const feed = parseWord(storableText(text), "the feed's name");
  if (feed === TREE_FEED)
    throw badInput(`the feed "${TREE_FEED}" is the pipeline tree's own; pick another name`);
  return feed;
}

export function isFeedName(text: string): boolean {
  return text !== TREE_FEED && text === storableText(text) && Buffer.byteLength(text) <= LIMITS.wordBytes;
}

/** Why a feed may not lose `ending` of the `before` entities that it had, unless forced. */
export function guardReason(ending: number, before: number): string | undefined {
  return ending > 10 && ending > before / 2
    ? `it would end ${ending} of the feed's ${before} entities`
    : undefined;
}

/** One line for any number of faults. */
export function firstOfMany(first: string | undefined, count: number): string | undefined {
  return count > 1 ? `${first} (and ${count - 1} more)` : first;
}
