// Vectors are written here and not by `to_tsvector`, so they depend on no locale, dictionary or extension.
import { uniqueBy } from '../../model/collections.js';
import { LIMITS } from '../../model/limits.js';
import type { Merged } from '../../model/merge.js';
import type { Column } from '../../model/merge-columns.js';
import { spellingsOf } from '../../model/search/words.js';
import { urnHints } from '../../model/urn.js';

export const WEIGHT = { name: 'A', label: 'B', description: 'C', other: 'D' } as const;
export type Weight = (typeof WEIGHT)[keyof typeof WEIGHT];

/** Marks a vector that has no room for the order of its words. No word has a `#` in it. */
export const UNORDERED = '#unordered';

/** PostgreSQL drops the positions beyond these, and with them the phrases. */
const ROOM = { positions: 16_383, positionsOfWord: 255 } as const;

interface Token {
  readonly word: string;
  readonly position: number;
  readonly weight: Weight;
}

/** Makes the vectors of one batch. The same column names and owners come again and again, and are split once. */
export class VectorMaker {
  readonly #spellings = new Map<string, string[][]>();

  /** By URN. */
  constructor(private readonly ownerNames: ReadonlyMap<string, string>) {}

  /** Every word in the vectors made so far. */
  get words(): Set<string> {
    const words = new Set<string>();
    for (const spellings of this.#spellings.values())
      for (const spelling of spellings) for (const word of spelling) words.add(word);
    return words;
  }

  vectorOf({ name, urn, tags, owners, descriptions }: Merged, columns: readonly Column[]): string {
    const tokens: Token[] = [];
    const add = (weight: Weight, text: string | undefined): void => {
      for (const words of text ? this.#spellingsOf(text) : []) {
        // With a gap, so that no phrase runs from one text into the next.
        let position = (tokens.at(-1)?.position ?? 0) + 1;
        for (const word of words) tokens.push({ word, weight, position: ++position });
      }
    };
    add(WEIGHT.name, name);
    add(WEIGHT.other, urn.slice('urn:'.length));
    for (const owner of owners.urns) {
      for (const known of new Set([urnHints(owner).name, this.ownerNames.get(owner)]))
        add(WEIGHT.other, known);
    }
    for (const tag of tags) add(WEIGHT.label, tag.text);
    for (const column of columns) {
      add(WEIGHT.label, column.name);
      for (const tag of column.tags) add(WEIGHT.label, tag.text);
    }
    add(WEIGHT.description, descriptions[0]?.text);
    for (const column of columns) add(WEIGHT.other, column.descriptions[0]?.text);
    return fits(tokens) ? written(tokens) : `${UNORDERED} ${written(unordered(tokens))}`;
  }

  #spellingsOf(text: string): string[][] {
    let spellings = this.#spellings.get(text);
    if (!spellings) {
      spellings = spellingsOf(text);
      this.#spellings.set(text, spellings);
    }
    return spellings;
  }
}

function fits(tokens: readonly Token[]): boolean {
  if (tokens.length <= ROOM.positionsOfWord) return true;
  const counts = new Map<string, number>();
  let bytes = 0;
  return tokens.every(({ word, position }) => {
    const count = (counts.get(word) ?? 0) + 1;
    counts.set(word, count);
    bytes += bytesOf(word);
    return count <= ROOM.positionsOfWord && position <= ROOM.positions && bytes <= LIMITS.searchedBytes;
  });
}

function unordered(tokens: readonly Token[]): Token[] {
  const weights = Object.values(WEIGHT);
  let bytes = 0;
  return uniqueBy(tokens, ({ word, weight }) => word + weight)
    .map(({ word, weight }) => ({ word, weight, position: 1 + weights.indexOf(weight) }))
    .filter(({ word }) => {
      bytes += bytesOf(word);
      return bytes <= LIMITS.searchedBytes;
    });
}

/** With its position. */
function bytesOf(word: string): number {
  return Buffer.byteLength(word) + 5;
}

/** A word has no character that would need quoting. */
function written(tokens: readonly Token[]): string {
  return tokens.map(({ word, position, weight }) => `${word}:${position}${weight}`).join(' ');
}
