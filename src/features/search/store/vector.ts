// Vectors are written here and not by `to_tsvector`, so they depend on no locale, dictionary or extension.
import type { Merged } from '../../../core/model/merge.js';
import type { Column } from '../../../core/model/merge-columns.js';
import { type Documented, mergeList, termsOf, withCoveredEdits } from '../../../core/model/merge-fields.js';
import { urnHints } from '../../../core/model/urn.js';
import type { Owners, SearchBatch, SearchIndexer } from '../../../core/store/projection.js';
import type { Db } from '../../../db/tables.js';
import { found, groupBy } from '../../../plumbing/collections.js';
import { isObject } from '../../../plumbing/json.js';
import { LIMITS } from '../../../plumbing/limits.js';
import { textOrUndefined } from '../../../plumbing/text.js';
import { fullNamesOf } from '../full-names.js';
import { labelsOf, markOf } from '../glossary.js';
import { stageOf } from '../stage.js';
import { spellingsOf } from '../words.js';
import { learnWords } from './words.js';

export const WEIGHT = { name: 'A', label: 'B', description: 'C', other: 'D' } as const;
export type Weight = (typeof WEIGHT)[keyof typeof WEIGHT];

/**
 * Marks a vector that was too long to keep the order of its words. It cannot be a real word, since no word has a `#`.
 */
export const UNORDERED = '#unordered';

/** PostgreSQL drops any position beyond these limits, and a phrase at such a position could not be found. */
const ROOM = { positions: 16_383, positionsOfWord: 255 } as const;

/** The words of one text, in order. */
interface Run {
  readonly words: readonly string[];
  readonly weight: Weight;
}

export const searchIndexer: SearchIndexer = (owners) => new VectorMaker(owners);

/** Makes the vectors of one batch. Column names and owners repeat often, so each distinct text is split only once. */
class VectorMaker implements SearchBatch {
  /** Every word in the vectors made so far. */
  readonly #words = new Set<string>();
  readonly #spellings = new Map<string, string[][]>();

  constructor(private readonly owners: Owners) {}

  vectorOf(entity: Merged, columns: readonly Column[]): string {
    return asVector(this.#ownRuns(entity).concat(this.#columnRuns(columns)));
  }

  vectorOfColumns(columns: readonly Column[]): string {
    return asVector(this.#columnRuns(columns));
  }

  signalsOf(entity: Merged): ReturnType<SearchBatch['signalsOf']> {
    const fullNames = fullNamesOf(entity);
    return {
      full_names: fullNames.length > 0 ? fullNames : undefined,
      stage: stageOf(entity),
      is_deprecated: entity.deprecation && true,
      term_labels: labelsOf(entity),
    };
  }

  finish(db: Db): Promise<void> {
    return learnWords(db, this.#words);
  }

  /** The words of the entity itself. */
  #ownRuns(entity: Merged): Run[] {
    const { name, urn, aliases, relations, claims, tags, owners, descriptions, properties } = entity;
    const runs: Run[] = [];
    this.#add(runs, WEIGHT.name, name);
    for (const synonym of mergeList('synonyms', entity.statements).value ?? [])
      this.#add(runs, WEIGHT.name, synonym);
    addTerms(runs, entity);
    for (const { body } of claims) if (body.name !== name) this.#add(runs, WEIGHT.label, body.name);
    for (const own of [urn, ...aliases]) this.#add(runs, WEIGHT.other, own.slice('urn:'.length));
    // The URN of a dbt model lacks the database and the schema of its table, and the table may have another name.
    const said = new Set([name, ...urn.split(/[.:]/)]);
    for (const { path } of relations) {
      for (const [at, part] of path.entries()) {
        if (!said.has(part)) this.#add(runs, at === path.length - 1 ? WEIGHT.label : WEIGHT.other, part);
        said.add(part);
      }
    }
    // dbt may give a name with an owner's address, and then only the address is in the owner's URN.
    const stated = isObject(properties.owner_names) ? properties.owner_names : {};
    for (const owner of owners.urns) {
      const inUrn = urnHints(owner).name;
      for (const known of new Set([inUrn, this.owners.get(owner)?.name, textOrUndefined(stated[inUrn])]))
        this.#add(runs, WEIGHT.other, known);
    }
    for (const tag of tags) this.#add(runs, WEIGHT.label, tag.text);
    for (const { text } of withCoveredEdits(descriptions)) this.#add(runs, WEIGHT.description, text);
    return runs;
  }

  /** The words of its columns. Descriptions come last, since they are the first to go from a full vector. */
  #columnRuns(columns: readonly Column[]): Run[] {
    const [labels, descriptions]: [Run[], Run[]] = [[], []];
    for (const column of columns) {
      this.#add(labels, WEIGHT.label, column.name);
      for (const tag of column.tags) this.#add(labels, WEIGHT.label, tag.text);
      addTerms(labels, column);
      for (const { text } of withCoveredEdits(column.descriptions))
        this.#add(descriptions, WEIGHT.other, text);
    }
    return labels.concat(descriptions);
  }

  #add(runs: Run[], weight: Weight, text: string | undefined): void {
    if (text) for (const words of this.#spellingsOf(text)) runs.push({ words, weight });
  }

  #spellingsOf(text: string): string[][] {
    let spellings = this.#spellings.get(text);
    if (!spellings) {
      spellings = spellingsOf(text);
      this.#spellings.set(text, spellings);
      for (const spelling of spellings) for (const word of spelling) this.#words.add(word);
    }
    return spellings;
  }
}

function addTerms(runs: Run[], carrier: Documented): void {
  for (const urn of termsOf(carrier)) runs.push({ words: [markOf(urn)], weight: WEIGHT.label });
}

function asVector(runs: readonly Run[]): string {
  return fits(runs) ? inOrder(runs) : unordered(runs);
}

function fits(runs: readonly Run[]): boolean {
  const length = runs.reduce((sum, { words }) => sum + words.length, 0);
  if (length <= ROOM.positionsOfWord) return true;
  if (length + runs.length > ROOM.positions) return false;
  const all = runs.flatMap(({ words }) => words);
  return (
    all.reduce((sum, word) => sum + bytesOf(word), 0) <= LIMITS.searchedBytes &&
    [...groupBy(all, String).values()].every((uses) => uses.length <= ROOM.positionsOfWord)
  );
}

// The two functions below do not quote words, because no word has a character that would need it.

function inOrder(runs: readonly Run[]): string {
  let [vector, position] = ['', 1];
  for (const { words, weight } of runs) {
    for (const word of words) vector += `${word}:${position++}${weight} `;
    // Leave a gap, so that no phrase matches across two texts.
    position += 1;
  }
  return vector;
}

/** Lists each word once for each weight, without its position in the text, until the vector is full. */
function unordered(runs: readonly Run[]): string {
  const weights = Object.values(WEIGHT);
  const listed = new Map(weights.map((weight) => [weight, new Set<string>()]));
  let [vector, bytes] = [UNORDERED, 0];
  for (const { words, weight } of runs) {
    const known = found(listed.get(weight), 'a weight');
    for (const word of words) {
      if (known.has(word)) continue;
      known.add(word);
      bytes += bytesOf(word);
      if (bytes > LIMITS.searchedBytes) return vector;
      vector += ` ${word}:${1 + weights.indexOf(weight)}${weight}`;
    }
  }
  return vector;
}

/** The room that a word and one position take in a vector. */
function bytesOf(word: string): number {
  return Buffer.byteLength(word) + 5;
}
