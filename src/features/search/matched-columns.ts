import type { Meter } from '../../core/graph/edge-lists.js';
import type { Column } from '../../core/model/merge-columns.js';
import { termsOf, withCoveredEdits } from '../../core/model/merge-fields.js';
import { uniqueBy } from '../../plumbing/collections.js';
import { STEPS_IN_UNIT } from '../../plumbing/limits.js';
import { markOf } from './glossary.js';
import { type Phrase, phrasesOf, type Query, wordsOf } from './query.js';
import { spellingsOf } from './words.js';

/** The names of the columns that match the most terms of a query, in their name, tags, glossary terms or description. */
export function matchedColumns(query: Query, columns: readonly Column[], meter: Meter): string[] {
  // A column that has the words of `refund_amount` together beats one that has them apart.
  const joined = query.readings[0]?.filter((term) => wordsOf(term).length > 1) ?? [];
  const terms = uniqueBy([...query.terms, ...joined], (term) => wordsOf(term).join()).map(phrasesOf);
  const counts = columns.map((column) => {
    const { name, tags, descriptions } = column;
    const marks = termsOf(column).map((urn) => [markOf(urn)]);
    const labels = [name, ...tags.map(({ text }) => text)].flatMap(spellingsOf).concat(marks);
    const all = labels.concat(withCoveredEdits(descriptions).flatMap(({ text }) => spellingsOf(text)));
    meter(STEPS_IN_UNIT + terms.length * all.reduce((sum, words) => sum + words.length, 0));
    const isThere = (phrase: Phrase): boolean =>
      (phrase.isLabel ? labels : all).some((words) => contains(words, phrase));
    return terms.filter((phrases) => phrases.some(isThere)).length;
  });
  const most = counts.reduce((a, b) => Math.max(a, b), 1);
  return columns.filter((_, at) => counts[at] === most).map(({ name }) => name);
}

function contains(text: readonly string[], { words, isPrefix }: Phrase): boolean {
  return text.some((_, start) =>
    words.every((word, at) =>
      isPrefix && at === words.length - 1 ? text[start + at]?.startsWith(word) : text[start + at] === word,
    ),
  );
}
