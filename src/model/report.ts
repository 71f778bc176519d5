import type { ClaimBody } from './claim.js';
import type { Edge } from './edge.js';
import { badInput, type Problem } from './errors.js';
import { type JsonObject, storableText } from './json.js';
import { LIMITS } from './limits.js';
import type { Observation } from './observation.js';
import { parseWord } from './text.js';
import { urnHints } from './urn.js';

/** What one record says, in the form that every input format is turned into. */
export interface Report {
  readonly urn: string;
  readonly body: Omit<ClaimBody, 'owners' | 'deprecation' | 'tags' | 'hiddenTags' | 'notSameAs'>;
  readonly edges: readonly Edge[];
  /** Edges to what its own input lacks, such as a disabled model. They are not stored, but `impact` counts them. */
  readonly dangling?: readonly Edge[];
  /** The feed that its format gives it, unless one is named. */
  readonly feed?: string;
  /** Set if it tells only a part, to be added to what its feed told before. `body` and `edges` are that part's. */
  readonly observed?: Observation;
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
  /** The feed that it would have had, if it got as far as telling. */
  readonly source?: string;
}

/** One step of reading an input: a report, or the reason why there is none. */
export type Reading = GoodReading | BadReading;

export type Readings = AsyncIterable<Reading> | Iterable<Reading>;

/** The feed that a reading belongs to, given the one that its request names. */
export function feedOf({ report }: GoodReading, named?: string): string {
  return named ?? report.feed ?? report.body.source ?? urnHints(report.urn).source ?? 'unknown';
}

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

export function isBare({ description, properties }: Report['body']): boolean {
  return description === undefined && properties === undefined;
}

/** Whether a record only adds edges, given the properties of its feed's last. */
export function isStub(body: Report['body'], earlier: JsonObject | undefined): boolean {
  return !body.name || (isBare(body) && Object.keys(earlier ?? {}).length > 0);
}
