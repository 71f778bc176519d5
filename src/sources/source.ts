import type { IncomingHttpHeaders } from 'node:http';
import type { ClaimBody } from '../core/model/claim.js';
import type { Merged } from '../core/model/merge.js';
import type { SourceRules } from '../core/model/source-rules.js';
import type { Db } from '../db/tables.js';
import type { Bytes } from '../plumbing/bytes.js';
import type { Problem } from '../plumbing/errors.js';
import type { JsonObject } from '../plumbing/json.js';
import type { EntityChange } from './differences.js';
import type { Found } from './parsing/found.js';
import type { ParsedReport, ParseResult, PartialState, PartialStateKey, Report } from './report.js';
import type { TableFilter } from './table-filter.js';

/**
 * All that the rest of the program knows about one source. Most need only a `name`, and `records` or `files`. The
 * merge's part of it (precedence, and how its URNs are linked) is in `SourceRules`.
 *
 * A member that takes a `State` is only ever given one whose `format` is this source's name.
 */
export interface Source<State extends PartialState = PartialState> extends SourceRules {
  /** Reads single values, which come as JSON, NDJSON or YAML and may be mixed with those of other sources. */
  readonly records?: RecordFormat;
  /** Reads whole files, for a format that is not a series of records. */
  readonly files?: FileFormat;
  /** Lets the command line take a folder as an input. */
  readonly folder?: FolderFormat;
  /** Reads a database or a service, given its URL. */
  readonly url?: UrlFormat;
  /** Set if it describes an entity a part at a time. Otherwise each report replaces its feed's last one. */
  readonly parts?: Parts<State>;
  /** Set where comparing the columns of two reports is not enough to tell what an input drops. */
  readonly impact?: ImpactRules<State>;
  /** Adds what its own properties mean to the report of a plain record that names it as the `source`. */
  interpret?(report: Report): Report;
  /** Whether a request to the ingest route comes from its sink, which sends one run as many small requests. */
  isSink?(headers: IncomingHttpHeaders): boolean;
  /** Names the properties of a report in which this source puts samples of real data, as `--drop-property` takes them. */
  samplesIn?(properties: JsonObject): string[];
}

export interface RecordFormat {
  /** `otherwise` marks the one source that reads whatever no other recognises. */
  readonly recognises: ((value: unknown) => boolean) | 'otherwise';
  /** Bad input is returned as a failure, and never thrown. */
  read(found: Found): ParseResult[];
}

export interface FileFormat {
  /** `sample` is the start of a file. */
  recognises(sample: string): boolean;
  /** Called once for each input that has such files. `scope` is the scope for its URNs, if the user named one. */
  open(scope: string | undefined): FileSet;
}

/** The files of one format in one input. They are read together, since one may complete another. */
export interface FileSet {
  /** Takes in a file, or returns why it cannot. `place` names the file, and starts the `at` of its results. */
  add(bytes: Bytes, place: string): Promise<Problem | undefined>;
  results(): Iterable<ParseResult>;
}

export type Exists = (path: string) => Promise<boolean>;

interface FolderFormat {
  /** The paths to send. There are none if the folder is not this source's. */
  filesIn(folder: string, exists: Exists): Promise<string[]>;
  /** For the error when no source knows a folder: the file that was looked for, and how to get it. */
  readonly expected: string;
  readonly advice: string;
}

export interface UrlFormat {
  /** In lower case, such as `postgres`. */
  readonly schemes: readonly string[];
  /** Set if what it reads is not all that its feed has, so that whatever it lacks must stay. */
  readonly isNeverFull?: boolean;
  /** Checks the URL, without connecting. Import a driver only here, so that other inputs start quickly. */
  open(url: string, warn: (message: string) => void): Promise<Remote>;
}

/** What a URL names. Neither its label nor its errors may hold anything secret. */
export interface Remote {
  /** Such as `host/database`. It is part of the default name of the feed. */
  readonly label: string;
  /** Gives values that some source's `records` can read, such as Meteor's `{entity, edges}`. */
  read(reading: Reading): AsyncIterable<object>;
}

/** One reading of a `Remote`: what is asked of it, and how it tells what happens. */
export interface Reading {
  /** The scope for the URNs, if the user named one. */
  readonly scope?: string;
  readonly filter: TableFilter;
  readonly signal: AbortSignal;
  warn(message: string): void;
  /** Counts tables. `total` may grow while more are found. */
  progress(done: number, total: number): void;
  /** Says why some of the source could not be seen. The rest is stored, but nothing is removed. */
  missed(reason: string): void;
}

/** How the parts combine. What a feed has sent so far is stored as one `State` for each entity. */
export interface Parts<State extends PartialState> {
  fold(before: State, part: State): State;
  /** The report that a state adds up to. `base` is the last report that was not a supplement. */
  report(state: State, base: Report): Report;
  /** The state with `change` applied to the properties in it that come from the input as they are. */
  mapProperties?(state: State, change: (properties: JsonObject) => JsonObject): State;
  /** The parts are events: they mean nothing without the stored ones, and are never all that their feed has. */
  readonly areEvents?: boolean;
  /** Whether the parts say that the entity is gone. Its claim is then ended. */
  isDropped?(state: State): boolean;
  readonly supplements?: Supplements<State>;
  /** Set if an edge outlasts the parts that leave it out. Such a source's `report` needs no `base`. */
  readonly edges?: LastingEdges<State>;
  /** Set if a state can grow without bound. Such a source's `report` needs no `base`. */
  readonly slices?: Slicing<State>;
  /**
   * Called once for each input that is ingested. What it returns adjusts each part to what its feed has stored, such as
   * by cutting down a part that is older. `impact` skips this, since a proposal is always the future.
   */
  reconcile?(db: Db, options: FeedOptions & { readonly force?: boolean }): Reconciler<State>;
}

export interface Reconciler<State extends PartialState = PartialState> {
  adjust(result: ParsedReport, part: State): Promise<ParsedReport>;
}

/** How `prune` and the drop of a target end the edges in a state. */
interface LastingEdges<State extends PartialState> {
  /** Notes in a part when the catalog received it. */
  received(part: State, at: Date): State;
  /** The state without the edges that no part received since then has confirmed. */
  confirmedSince(state: State, since: Date): State;
  /** Whether the entity has ever been dropped, even if it is back. */
  wasDropped(state: State): boolean;
  /** The state once it knows of the drops of these targets. */
  afterDrops(state: State, targets: readonly State[]): State;
}

/**
 * How a huge state is stored as a small head and many slices, so that one more part costs little. The head joined with
 * only some slices is a state too, whose report has the right body and some of the edges.
 */
export interface Slicing<State extends PartialState, Slice extends object = object> {
  /** Gives no slices for a small state. An incomplete state gives only the slices that it has. */
  cut(state: State): { head: State; slices: ReadonlyMap<string, Slice> };
  join(head: State, slices: readonly Slice[]): State;
  /** Whether some of its slices have yet to be joined to it. */
  isIncomplete(state: State): boolean;
  /** The keys of the slices that must be joined before this part is folded in. */
  keysIn(part: State): string[];
  /**
   * Takes an incomplete state before and after a part. Tells whether the part surely leaves the other slices as they
   * are, and changes the whole state's report just as it changes this one's.
   */
  suffices(before: State, after: State): boolean;
}

/** A supplement adds to an entity that another part describes. Alone it neither creates one nor keeps one alive. */
interface Supplements<State extends PartialState> {
  isSupplement(state: State): boolean;
  /** Gives the supplements of an input the feed and URNs of the stored entities that they add to. */
  place(db: Db, supplements: readonly Supplement<State>[], options: FeedOptions): Promise<ParseResult[]>;
  /** Where supplements may have been stored if they arrived before this part, and so could not be placed. */
  waitingPlaces(part: State, key: PartialStateKey): PartialStateKey[];
}

export interface Supplement<State extends PartialState = PartialState> {
  readonly result: ParsedReport;
  readonly partialState: State;
}

/** What a request says about its input. */
export interface FeedOptions {
  /** When left out, each report goes to the feed that its format or its source gives it. */
  readonly feed?: string;
  /** The input is all that the feed has, so whatever it lacks is gone. */
  readonly full?: boolean;
}

/** An entity as one feed describes it, before or after a change. */
export interface Version<State extends PartialState = PartialState> {
  readonly body: ClaimBody;
  readonly partialState: State;
}

interface ImpactRules<State extends PartialState> {
  /** Takes the place of the usual comparison when both versions are this source's. */
  compare?(before: Version<State>, after: Version<State>): EntityChange;
  /** Adjusts a proposed state for what its deployment would leave standing. It is the input folded into `stored`. */
  deployed?(stored: State, proposed: State): State;
  /** An input with this part lists every entity whose URN has the returned prefix, so any that it lacks is dropped. */
  coveredPrefix?(part: State): string | undefined;
  /** Set if a table's real columns come in a file of their own, which may be missing, or older than the SQL. */
  readonly builtColumns?: { readonly file: string; namesIn(state: State): string[] | undefined };
  /** Column names are spelt just as queries must spell them, so a change of case drops a column. */
  readonly hasExactNames?: boolean;
  /** Whether an entity only declares a table, which stays when the declaration is dropped. */
  isDeclaration?(body: ClaimBody): boolean;
  /** Whether an entity only checks the data that it reads, so that breaking it does not block a change. */
  isTest?(entity: Merged): boolean;
  /** Whether the database guarantees that a reader fits its tables, so that being reported proves it unbroken. */
  isKnownToFit?(body: ClaimBody): boolean;
  /** The database whose name is in an entity's URN. A copy under another name cannot be compared. */
  databaseOf?(body: ClaimBody): string | undefined;
}
