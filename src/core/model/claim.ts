import type { JsonObject } from '../../plumbing/json.js';
import type { Edge } from './edge.js';
import type { FieldValues } from './fields.js';
import type { Freshness } from './health/checks.js';
import type { Made } from './made.js';
import type { Warrant } from './rights/warrant.js';

export type ClaimKind = 'EDIT' | 'FILE' | 'FEED';

/** Which source makes a claim, and about which part of an entity. An entity has at most one live claim in each slot. */
export interface Slot {
  readonly kind: ClaimKind;
  /** Empty for edits and files. */
  readonly feed: string;
  readonly part: string;
}

/** The part that a record or a file claims. Each new version replaces the one before as a whole. */
export const WHOLE = '';
/** The part for edges that belong to no full record: those in a stub, and those that a person drew. */
export const LOOSE = 'loose';
/** The part for a `pipeline.meta.yaml` beneath a `.meta.yaml` that an editor wrote, who may have had no right to hide it. */
export const BENEATH = 'beneath';

export interface Signed extends Slot {
  /** The editor or the file's path; null for a feed. */
  readonly author: string | null;
  readonly at: Date;
}

export interface ColumnDoc extends Readonly<FieldValues> {
  readonly name: string;
  /** Set only for a column that the feed's own list of columns lacks. The others have theirs in that list. */
  readonly meta?: JsonObject;
}

/** Says that a file's entry, for as long as it has this name and text, is about the column that is now called `to`. */
export interface MovedDoc extends Pick<ColumnDoc, 'name' | 'description'> {
  readonly to: string;
}

/** A table as SQL names it. Two tools that give the same relation mean the same table. */
export interface Relation {
  /** In lower case, such as `postgres` or `bigquery`. */
  readonly platform: string;
  /** The server's name, perhaps with a port, or a label for it such as `prod`. */
  readonly host?: string;
  /** Its database, schema and name, as far as the platform has them, and without quotes. */
  readonly path: readonly string[];
}

/** The query that builds an entity. */
export interface Sql {
  readonly text: string;
  /** The name of the platform whose SQL it is, such as `postgres`. */
  readonly dialect?: string;
  /** Set if the text is still a template: the name of the source that can expand it. */
  readonly template?: string;
  /** The code that it was compiled from has changed since, so it no longer tells what the entity reads or gives. */
  readonly isStale?: true;
  /** More SQL runs than the text shows, and that may use any column of the inputs. */
  readonly isIncomplete?: true;
  /**
   * Names of columns, in lower case, that building the entity may need besides those in the text. They come from
   * settings such as a unique key, or from a branch of the template that was not compiled.
   */
  readonly alsoUses?: readonly string[];
  /** The URNs of the inputs that only its template uses. Any columns that it needs of them are in `alsoUses`. */
  readonly consults?: readonly string[];
}

export type ColumnFlowKind = 'COPY' | 'COMPUTED' | 'INDIRECT';

export interface ColumnSource {
  readonly urn: string;
  readonly column: string;
  readonly kind: ColumnFlowKind;
}

/** Where an entity's columns come from, as a tool reports it. */
export interface ReportedLineage {
  readonly columns: readonly { readonly name: string; readonly sources: readonly ColumnSource[] }[];
  /** The columns that decide which rows there are, as in a join or a filter. They affect every column. */
  readonly rows?: readonly ColumnSource[];
  /** The tool that reported it does not tell of joins and filters, so any column of an input may be in one. */
  readonly omitsRows?: true;
  /** The URN of the job that reported it, if a job did. */
  readonly writer?: string;
}

/** What a claim says. It is stored as JSON, so renaming or reshaping a key needs a migration. */
export interface ClaimBody extends Readonly<FieldValues> {
  readonly type?: string;
  readonly name?: string;
  readonly source?: string;
  readonly properties?: JsonObject;
  readonly columns?: readonly ColumnDoc[];
  /** The column list was read from the database, though its source usually lists only the documented columns. */
  readonly isCatalogued?: true;
  /** The column list may lack some columns, though its source can also send a whole one. */
  readonly isPartial?: true;
  /** Set on the report of a table with field ids, for the entries of its files that renames have left behind. */
  readonly movedDocs?: readonly MovedDoc[];
  /** Such a table's dropped columns that still have documentation, each with the name that this is under. */
  readonly droppedColumns?: readonly { readonly name: string; readonly fieldId?: number }[];
  readonly relation?: Relation;
  /** Where its table was before it moved. The move may have been only that of a build for another environment. */
  readonly movedFrom?: readonly Relation[];
  readonly sql?: Sql;
  readonly lineage?: ReportedLineage;
  /** The column lineage that each job which writes it has reported. */
  readonly writersLineage?: readonly ReportedLineage[];
  /** Other URNs of the same entity. */
  readonly sameAs?: readonly string[];
  /** URNs that a person has unlinked from it. */
  readonly notSameAs?: readonly string[];
  readonly renamedTo?: string;
  /** How old its data may be, as a file states it. */
  readonly freshness?: Freshness;
  /** Set on the edit by which a person made the entity. */
  readonly made?: Made;
  /** Set on what an editor stored. An admin needs none. */
  readonly warrant?: Warrant;
  /** What the file said that the warrant is for. */
  readonly warrantedFile?: ClaimBody;
  /** The parts of a pipeline table's edits that are left out of its row, because they are set aside. */
  readonly withheld?: readonly string[];
}

/** What one source says about an entity. */
export interface Claim extends Signed {
  readonly body: ClaimBody;
  /** The properties as last reported, where they hold values that `body` leaves out as volatile. */
  readonly latest?: JsonObject;
}

/** One source's claim that an edge exists. */
export interface EdgeClaim extends Signed, Edge {}

/** The edit claims to set, by their parts. Null drops the claim. */
export type PartChanges = Map<string, ClaimBody | null>;

export interface Origin {
  readonly kind: ClaimKind | 'INHERITED';
  readonly name: string;
  readonly at: Date;
}

export interface SourcedText {
  readonly text: string;
  readonly origin: Origin;
}

export function originOf({ kind, feed, author, at }: Signed): Origin {
  return { kind, name: author ?? feed, at };
}

export function sameSlot(a: Slot, b: Slot): boolean {
  return a.kind === b.kind && a.feed === b.feed && a.part === b.part;
}

export function slotId({ kind, feed, part }: Slot): string {
  return `${kind}\0${feed}\0${part}`;
}

export function propertiesOf(claim: Claim): JsonObject {
  return claim.latest ?? claim.body.properties ?? {};
}

export function feedSlot(feed: string, part: string = WHOLE): Slot {
  return { kind: 'FEED', feed, part };
}

export function editSlot(part: string): Slot {
  return { kind: 'EDIT', feed: '', part };
}
