// What carries a glossary term has only a mark for that term in its vector, and none of the term's words. A search adds
// the mark wherever its text spells the term's name or a synonym. So changing the synonyms rewrites one row, the term's.
//
// Marks and labels are stored, so a change in how they are made needs a migration that asks for a rebuild.

import { hash } from 'node:crypto';
import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { Merged } from '../../core/model/merge.js';
import { mergeList } from '../../core/model/merge-fields.js';
import { groupBy } from '../../plumbing/collections.js';
import { stepsToFilter } from '../entities/filter-work.js';
import { type ParsedQuery, type Reading, type Term, wordsOf } from './query.js';
import { termsLabelled } from './store/words.js';
import { spellingsOf } from './words.js';

/** Nobody can type a mark, since no word has a `#`. */
export function markOf(termUrn: string): string {
  return `#${hash('sha1', termUrn).slice(0, 16)}`;
}

/** Undefined for anything but a glossary term. */
export function labelsOf({ type, name, claims, statements }: Merged): string[] | undefined {
  if (type !== 'term') return undefined;
  // Terms that have been linked keep all their names.
  const madeAs = claims.flatMap(({ body }) => body.made?.name ?? []);
  const names = [name, ...madeAs, ...(mergeList('synonyms', statements).value ?? [])];
  return [...new Set(names.flatMap(spellingsOf).map(labelOf))];
}

/** `Net Revenue`, `NetRevenue` and `net revenues` have one label. It is cut so that it fits into an index entry. */
function labelOf(words: readonly string[]): string {
  return words
    .join('')
    .replace(/(?<=...)ies$/, 'y')
    .replace(/(?<=...)s$/, '')
    .slice(0, 500)
    .toWellFormed();
}

/** Lets the words that spell a glossary term match whatever carries it. It sends no statement if there is no glossary. */
export async function withGlossary(
  { db, graph }: Catalog,
  query: ParsedQuery,
  meter: Meter,
): Promise<ParsedQuery> {
  const typed = query.literal ?? query.terms;
  if (typed.length === 0 || !graph.mayHaveType('term')) return query;
  const runs = groupBy(runsIn(typed), (run) => labelOf(run.flatMap(wordsOf)));
  const marks = new Map(typed.map((term) => [term, new Set<string>()]));
  for (const { urn, labels } of await termsLabelled(db, [...runs.keys()])) {
    const spelling = labels.flatMap((label) => runs.get(label)?.flat() ?? []);
    for (const term of spelling)
      for (const each of [urn, ...graph.urnsOf(urn)]) marks.get(term)?.add(markOf(each));
  }
  // Any number of glossary terms may share a synonym, so their marks cost what a filter's values do.
  meter(
    stepsToFilter(
      graph,
      {},
      [...marks.values()].map((ofTerm) => [...ofTerm]),
    ),
  );
  const marked = (term: Term): Term => {
    const guesses = [...(marks.get(term) ?? [])].map((mark) => ({ words: [mark], isPrefix: false }));
    return { ...term, guesses: [...term.guesses, ...guesses] };
  };
  const terms = query.terms.map(marked);
  return { ...query, terms, readings: [terms], literal: query.literal?.map(marked) };
}

/** Every stretch of neighbours. */
function runsIn(typed: Reading): Reading[] {
  return typed.flatMap((_, start) =>
    typed.slice(start).map((_, more) => typed.slice(start, start + more + 1)),
  );
}
