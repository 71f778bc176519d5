import { Refusal } from './errors.js';

const MB = 1024 * 1024;

/** Each of these is stated in docs/limits.md, or for `facetValues` in docs/explorer.md. */
export const LIMITS = {
  recordBytes: 10 * MB,
  /** The number of values in one JSON record. */
  jsonValues: 500_000,
  /** The number of tokens in one YAML record, or in one YAML file of a pipeline. */
  yamlTokens: 300_000,
  /** The total size of the YAML anchors that are kept for later records to refer to. */
  anchorBytes: 4 * MB,
  metaFileBytes: MB,
  codeFileBytes: 10 * MB,
  pipelineCalls: 10_000,
  backedUpFileBytes: 64 * MB,
  requestBytes: 32 * MB,
  requestValues: 1_500_000,
  batchOperations: 25,
  nesting: 100,
  /** With its aliases expanded, a YAML text may be this many times as large as its size limit. */
  aliasGrowth: 2,
  urnBytes: 2000,
  /** The size of a type, a source, a feed's name or a tag. */
  wordBytes: 255,
  /** The texts, owners and words in one edit of an entity and its columns. */
  editValues: 100_000,
  /** The total size of the warrants that one request stores, one with each value that an editor changes. */
  warrantBytes: 128 * MB,
  /** Each key of each record is compared with all of these names. */
  droppedProperties: 100,
  /** The checks that one feed may have on one entity. */
  checks: 5000,
  /** How many results of one check, and how many runs of one entity, are kept from each feed. */
  keptResults: 30,
  keptRuns: 100,
  /** The length of a check's name, description and message. Longer ones are cut. */
  checkCharacters: 1000,
  /** How many terms or domains may be above one. */
  glossaryLevels: 100,
  webhooks: 100,
  pageSize: 1000,
  /** How much of a name is sorted on. With a URN it must fit into an index entry, which holds 2,700 bytes. */
  sortedCharacters: 200,
  conditions: 20,
  /** The length of one text or key in a condition. */
  conditionCharacters: 2000,
  /** The entities that a federation gateway may ask for at once. It gathers those of a whole level of its query. */
  representations: 10_000,
  searchCharacters: 2000,
  searchTerms: 24,
  /** A search looks for partial matches only if its terms times the catalog's URNs are no more than this. */
  partialSearchTests: 5_000_000,
  /** The total size of the distinct words that are indexed for one entity. PostgreSQL limits a tsvector to 1 MB. */
  searchedBytes: 900_000,
  facetValues: 50,
  problemsListed: 1000,
  /** The length of one text in the arguments of a query. A mutation's may be as long as a record. */
  argumentBytes: MB,
  queryBytes: 4 * MB,
  queryLines: 100_000,
  queryTokens: 100_000,
  queryFields: 5000,
  /** The fields below `__schema` and `__type`, which the budget does not count. The usual query has about 220. */
  introspectionFields: 500,
  queryDepth: 50,
  queryRepeats: 100,
  queryWork: 1_000_000,
} as const;

/** How many steps through the graph cost one unit of a request's budget, `queryWork`. */
export const STEPS_IN_UNIT = 25;
/** What going through one claim or one column of an entity costs. */
export const STEPS_TO_MERGE: number = STEPS_IN_UNIT / 5;

export function megabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}

export function tooLarge(path: string, maxBytes: number): string {
  return `${path}: is larger than ${megabytes(maxBytes)}`;
}

/** Counts graph steps, and refuses once they are worth more than `units`. `what` names the work in the error. */
export function workMeter(units: number, what: string, advice: string): (steps: number) => void {
  let left = units * STEPS_IN_UNIT;
  return (steps) => {
    left -= steps;
    if (left >= 0) return;
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `${what} needs more than the ${units.toLocaleString('en')} units of work that one request may use; ${advice}`,
    );
  };
}
