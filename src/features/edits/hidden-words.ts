// Which of the words that files and feeds give are hidden by edits, and which words have nothing beneath them to hide.

import type { Claim, SourcedText } from '../../core/model/claim.js';
import type { SetField } from '../../core/model/fields.js';
import { type Merged, statementOf } from '../../core/model/merge.js';
import { type ColumnChoice, columnFinder, mergeColumns } from '../../core/model/merge-columns.js';
import { type Documented, mergeSet, type Statement } from '../../core/model/merge-fields.js';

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

/** The words that only edits give to an entity, or to one of its columns. */
export type HandGivenWords = (field: SetField, column?: string) => ReadonlySet<string>;

export function handGivenWordsIn(claims: readonly Claim[], chosen?: ColumnChoice): HandGivenWords {
  let findColumn: ((name: string) => Documented | undefined) | undefined;
  const statementsOf = (column: string | undefined): readonly Statement[] => {
    if (column === undefined) return claims.map(statementOf);
    findColumn ??= columnFinder(mergeColumns(claims, chosen));
    return findColumn(column)?.statements ?? [];
  };
  return (field, column) => {
    const statements = statementsOf(column);
    const reported = statements.filter(({ origin }) => origin.kind !== 'EDIT');
    return new Set(missing(mergeSet(field.name, statements), mergeSet(field.name, reported)));
  };
}

function missing(given: readonly SourcedText[], shown: readonly SourcedText[]): string[] {
  const texts = new Set(shown.map(({ text }) => text));
  return given.map(({ text }) => text).filter((text) => !texts.has(text));
}
