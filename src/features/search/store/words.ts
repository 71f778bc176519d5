// The known words, which a misspelt query is compared with. A word that is no longer used stays, and just finds
// nothing.

import { sql } from 'kysely';
import { anyOf } from '../../../db/arrays.js';
import type { Db } from '../../../db/tables.js';
import { isWorthKnowing } from '../words.js';

const MOST_ALIKE = 100;

export async function learnWords(db: Db, words: ReadonlySet<string>): Promise<void> {
  const kept = [...words].filter(isWorthKnowing);
  if (kept.length === 0) return;
  await sql`insert into words select unnest(${kept}::text[]) on conflict do nothing`.execute(db);
}

export async function knownAmong(db: Db, words: readonly string[]): Promise<Set<string>> {
  if (words.length === 0) return new Set();
  const rows = await db.selectFrom('words').select('word').where(anyOf('word', words)).execute();
  return new Set(rows.map(({ word }) => word));
}

/** The parts of known words that a regular expression matches. */
export async function wordsLike(db: Db, pattern: string): Promise<string[]> {
  const rows = await db
    .selectFrom('words')
    .select(sql<string>`substring(word from ${pattern}::text)`.as('part'))
    .distinct()
    .where('word', '~', pattern)
    .orderBy('part')
    .limit(MOST_ALIKE)
    .execute();
  return rows.map(({ part }) => part);
}

/** For each `like` pattern, the shortest known words that match it. One statement serves them all. */
export async function wordsMatching(db: Db, patterns: readonly string[]): Promise<Map<string, string[]>> {
  if (patterns.length === 0) return new Map();
  const lists = patterns.map(
    (pattern) => sql`select ${pattern}::text as pattern, array(
      select word from words where word like ${pattern} order by length(word), word limit ${sql.lit(MOST_ALIKE)}
    ) as words`,
  );
  const { rows } = await sql<{
    pattern: string;
    words: string[];
  }>`${sql.join(lists, sql` union all `)}`.execute(db);
  return new Map(rows.map(({ pattern, words }) => [pattern, words]));
}

/** The glossary terms that have any of these labels, each with all that it has. */
export async function termsLabelled(
  db: Db,
  labels: readonly string[],
): Promise<{ urn: string; labels: string[] }[]> {
  const { rows } = await sql<{ urn: string; labels: string[] }>`
    select urn, term_labels as labels from entities where term_labels && ${labels} and status = 'ACTIVE' order by urn
  `.execute(db);
  return rows;
}
