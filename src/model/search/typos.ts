import { type Query, wordsOf } from './query.js';
import { isSpellable } from './words.js';

/** A word this short is still one that a longer one may be a slip of. */
export const SHORTEST_KNOWN = 3;
const SHORTEST_FORGIVEN = 4;
/** From here on, a word may be both misspelt and unfinished. */
const SHORTEST_OPEN = 6;

/** A regular expression for all that is one slip away: a letter wrong, added, left out, or swapped with the next. */
export function typoPattern(word: string): string | undefined {
  if (!isSpellable(word, SHORTEST_FORGIVEN)) return undefined;
  const letters = [...word];
  const slips = letters.flatMap((letter, at) => [
    letters.with(at, '.?'),
    letters.with(at, `.${letter}`),
    letters.toSpliced(at, 2, letters[at + 1] ?? letter, letters[at + 1] ? letter : '.'),
  ]);
  return `^(?:${slips.map((slip) => slip.join('')).join('|')})${isOpen(word) ? '' : 's?$'}`;
}

/** Takes a query of single words, and for each the known ones that its pattern found. */
export function corrected({ text, terms }: Query, meant: readonly (readonly string[])[]): Query {
  return {
    text,
    terms: terms.map((term, at) => ({
      typed: term.typed,
      guesses: [
        ...term.guesses,
        ...(meant[at] ?? []).map((word) => ({ words: [word], isOpen: isOpen(wordsOf(term).join('')) })),
      ],
    })),
  };
}

function isOpen(word: string): boolean {
  return word.length >= SHORTEST_OPEN;
}
