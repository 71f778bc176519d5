import { type Term, wordsOf } from './query.js';
import { isSpellable } from './words.js';

const SHORTEST_FORGIVEN = 4;
/** From here on, a word may be both misspelt and unfinished. */
const SHORTEST_OPEN = 6;

/** A regular expression for all that is one slip away: a letter wrong, added, left out, or swapped with the next. */
export function typoPattern(term: Term): string | undefined {
  const word = wordsOf(term).join('');
  if (!isSpellable(word, SHORTEST_FORGIVEN)) return undefined;
  const letters = [...word];
  const slips = letters.flatMap((letter, at) => [
    letters.with(at, '.?'),
    letters.with(at, `.${letter}`),
    letters.toSpliced(at, 2, letters[at + 1] ?? letter, letters[at + 1] ? letter : '.'),
  ]);
  return `^(?:${slips.map((slip) => slip.join('')).join('|')})${mayBeUnfinished(term) ? '' : 's?$'}`;
}

export function mayBeUnfinished(term: Term): boolean {
  return wordsOf(term).join('').length >= SHORTEST_OPEN;
}
