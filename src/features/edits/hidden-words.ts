// Which of the words that files and feeds give are hidden by edits, and when removing a word hides nothing.

import type { Claim, SourcedText } from '../../core/model/claim.js';
import { editedColumn } from '../../core/model/column-slices.js';
import { partOf, SET_FIELDS, type SetField } from '../../core/model/fields.js';
import { type Merged, statementOf } from '../../core/model/merge.js';
import { type ColumnChoice, columnFinder, mergeColumns } from '../../core/model/merge-columns.js';
import { type Documented, mergeSet, type Statement, tagKey } from '../../core/model/merge-fields.js';
import { groupBy } from '../../plumbing/collections.js';

/** The words that would show without the edits that hide them. */
export function hiddenWords(field: SetField, { statements }: Merged): string[] {
  const rest = statements.filter(({ values }) => !values[field.hidden]);
  return missing(mergeSet(field.name, rest), mergeSet(field.name, statements));
}

/** The hidden words of each of an entity's columns, by the column's name. */
export function hiddenColumnWords(field: SetField, { claims }: Merged): Map<string, string[]> {
  const rest = claims.filter(({ body }) => !body.columns?.some((doc) => doc[field.hidden]));
  if (rest.length === claims.length) return new Map();
  const shown = new Map(
    mergeColumns(claims).map(({ name, statements }) => [name, mergeSet(field.name, statements)]),
  );
  return new Map(
    mergeColumns(rest).map(({ name, statements }) => [
      name,
      missing(mergeSet(field.name, statements), shown.get(name) ?? []),
    ]),
  );
}

/**
 * For one set of an entity or of a column, tells whether removing a word only takes an edit back. That is so if no file
 * or feed gives the word, and an edit gives it or has been taken back already. `spellings` are the column's names.
 */
export type TakeBackTest = (field: SetField, spellings?: readonly string[]) => (word: string) => boolean;

export function takeBackTestFor(claims: readonly Claim[], chosen?: ColumnChoice): TakeBackTest {
  let findColumn: ((name: string) => Documented | undefined) | undefined;
  let emptiedParts: ReadonlySet<string> | undefined;
  const statementsOf = (column: string | undefined): readonly Statement[] => {
    if (column === undefined) return claims.map(statementOf);
    findColumn ??= columnFinder(mergeColumns(claims, chosen));
    return findColumn(column)?.statements ?? [];
  };
  return (field, spellings) => {
    emptiedParts ??= new Set(claims.filter(isTakenBack).map(({ part }) => part));
    const statements = statementsOf(spellings?.[0]);
    const wordsIn = (some: readonly Statement[]): Set<string> =>
      new Set(some.flatMap(({ values }) => values[field.name] ?? []));
    const given = wordsIn(statements);
    const reported = wordsIn(statements.filter(({ origin }) => origin.kind !== 'EDIT'));
    const wasTakenBack = (word: string): boolean =>
      (spellings ?? [undefined]).some((column) => emptiedParts?.has(partOf(field.name, column, word)));
    return (word) => !reported.has(word) && (given.has(word) || wasTakenBack(word));
  };
}

/** Finds the parts of the edits that removed some tags from a column. Names and tags match in any case. */
export function tagRemovalsIn(
  claims: readonly Claim[],
): (spellings: Iterable<string>, tags: readonly string[]) => string[] {
  let byColumn: ReadonlyMap<string | undefined, readonly Claim[]> | undefined;
  return (spellings, tags) => {
    if (tags.length === 0) return [];
    byColumn ??= groupBy(claims, (claim) => editedColumn(claim)?.toLowerCase());
    const keys = new Set(tags.map((tag) => tagKey(tag.trim())));
    return [...spellings]
      .flatMap((name) => byColumn?.get(name.toLowerCase()) ?? [])
      .filter(({ body }) => body.columns?.[0]?.hiddenTags?.some((tag) => keys.has(tagKey(tag))))
      .map(({ part }) => part);
  };
}

/** Taking a word back leaves an edit that hides nothing, by which a repeat of the same request is recognised. */
function isTakenBack({ body }: Claim): boolean {
  return SET_FIELDS.some(({ hidden }) => (body.columns?.[0] ?? body)[hidden]?.length === 0);
}

function missing(given: readonly SourcedText[], shown: readonly SourcedText[]): string[] {
  const texts = new Set(shown.map(({ text }) => text));
  return given.map(({ text }) => text).filter((text) => !texts.has(text));
}
