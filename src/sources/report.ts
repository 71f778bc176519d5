import { hash } from 'node:crypto';
import type { ClaimBody } from '../core/model/claim.js';
import type { Edge } from '../core/model/edge.js';
import type { FieldValues } from '../core/model/fields.js';
import { urnHints } from '../core/model/urn.js';
import type { Results } from '../core/write/results.js';
import type { Problem } from '../plumbing/errors.js';
import type { JsonObject } from '../plumbing/json.js';

/**
 * What a feed has sent so far about one entity, in a format that describes it a part at a time. Each source adds its
 * own keys. It is stored as JSON, so changing a released one needs a migration.
 */
export interface PartialState {
  /** The name of its source. */
  readonly format: string;
}

export interface PartialStateKey {
  readonly feed: string;
  readonly urn: string;
}

/** What one record says, in the form that every input format is turned into. */
export interface Report {
  readonly urn: string;
  /** Of the editable fields it has only the description. Owners are edges, and the others are among the properties. */
  readonly body: Omit<
    ClaimBody,
    Exclude<keyof FieldValues, 'description'> | 'made' | 'notSameAs' | 'warrant' | 'warrantedFile'
  >;
  readonly edges: readonly Edge[];
  /**
   * Edges to entities that the input lacks, such as a disabled model. They are not stored, but `impact` counts them.
   */
  readonly dangling?: readonly Edge[];
  /** The feed that its format gives it. A feed that the request names comes first. */
  readonly feed?: string;
  /**
   * Set if the report is only a part, to be added to what its feed sent before. `body` and `edges` are then that
   * part's.
   */
  readonly partialState?: PartialState;
  /** Its checks and runs. A report may have only these, and then needs no name. */
  readonly results?: Results;
  /** It only has results of checks that another report defines, so it does not show that its feed is alive. */
  readonly isAddition?: true;
}

/** A report with the feed that it goes to. */
export interface FeedReport {
  readonly feed: string;
  readonly report: Report;
}

export interface ParsedReport {
  readonly at: string;
  readonly report: Report;
  /**
   * Two records have the same fingerprint only if they say the same, so that a repeat can be skipped. If a source
   * changes how it reads records, a migration must clear the stored fingerprints.
   */
  readonly fingerprint: string;
  readonly size: number;
  readonly warnings: readonly string[];
}

/** A short hash of what a record says. Fingerprints are stored, so the way to make them must not change. */
export function fingerprintOf(content: string | Buffer): string {
  return hash('sha256', content, 'base64').slice(0, 22);
}

export interface ParseFailure extends Problem {
  /** The feed that the record would have gone to, if that much could be read. */
  readonly source?: string;
  /** Nothing is wrong with the input, but it says that its sender could not see everything. */
  readonly isGap?: boolean;
}

/** One step of reading an input: a report, or the reason why there is none. */
export type ParseResult = ParsedReport | ParseFailure;

export type ParseResults = AsyncIterable<ParseResult> | Iterable<ParseResult>;

/** The feed that a report goes to. `named` is the feed that its request names, if any. */
export function feedOf({ report }: ParsedReport, named?: string): string {
  return named ?? report.feed ?? report.body.source ?? urnHints(report.urn).source ?? 'unknown';
}

/** A bare record has neither a description nor properties, and so may be a stub. */
export function isBare({ description, properties }: Report['body']): boolean {
  return description === undefined && properties === undefined;
}

/** Whether a record is a stub, which only adds edges. `earlier` holds the properties that its feed last reported. */
export function isStub(body: Report['body'], earlier: JsonObject | undefined): boolean {
  return !body.name || (isBare(body) && Object.keys(earlier ?? {}).length > 0);
}
