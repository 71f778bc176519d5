// The words that a typo may have been meant for. One that is no longer used finds nothing, and so does no harm.
import { sql } from 'kysely';
import { SHORTEST_KNOWN } from '../../model/search/typos.js';
import { isSpellable } from '../../model/search/words.js';
import type { Db, Transaction } from '../tables.js';

export async function learnWords(trx: Transaction, words: ReadonlySet<string>): Promise<void> {
  const spellable = [...words].filter((word) => isSpellable(word, SHORTEST_KNOWN));
  if (spellable.length === 0) return;
  await sql`insert into words select unnest(${spellable}::text[]) on conflict do nothing`.execute(trx);
}

/** The parts of known words that a regular expression matches. */
export async function wordsLike(db: Db, pattern: string): Promise<string[]> {
  const rows = await db
    .selectFrom('words')
    .select(sql<string>`substring(word from ${pattern}::text)`.as('part'))
    .distinct()
    .where('word', '~', pattern)
    .execute();
  return rows.map(({ part }) => part);
}

/** Reads every vector, so it is only for a purge. */
export async function forgetUnusedWords(trx: Transaction): Promise<void> {
  await sql`
    delete from words where word in (
      select word from words except select unnest(tsvector_to_array(search)) collate "C" from entities
    )
  `.execute(trx);
}
