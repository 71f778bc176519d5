import { found, uniqueBy } from '../../plumbing/collections.js';
import type { Json, JsonObject } from '../../plumbing/json.js';
import { compareText, textOrUndefined } from '../../plumbing/text.js';
import { withUrlSecretsMasked } from '../../plumbing/url-secrets.js';
import type { Origin, SourcedText } from './claim.js';
import {
  type Field,
  type FieldValues,
  type ListField,
  SET_FIELDS,
  type SetField,
  type TextField,
} from './fields.js';

/** What one claim says about the editable fields of an entity, or of one of its columns. */
export interface Statement {
  readonly origin: Origin;
  readonly values: Readonly<FieldValues>;
}

export interface Ownership {
  readonly written: readonly string[];
  /** These may be aliases until `withMainOwners` has replaced them. */
  readonly urns: readonly string[];
  readonly origin?: Origin;
}

/** A merged entity or column. */
export interface Documented {
  /** In order of precedence. `shownValue` works out any editable field from these. */
  readonly statements: readonly Statement[];
  readonly owners?: Ownership;
}

interface ShownValue {
  /** Undefined if no source gives one. A list is never empty, and owners are URNs. */
  readonly value?: string | readonly string[] | JsonObject;
  /** Undefined for a set or a map, whose values may come from several sources. */
  readonly origin?: Origin;
}

/** The value that clients see in a field of an entity or a column. */
export function shownValue(field: Field, { statements, owners }: Documented): ShownValue {
  switch (field.kind) {
    case 'text': {
      const [winner] = mergeTexts(field.name, statements);
      return { value: winner?.text, origin: winner?.origin };
    }
    case 'set': {
      const words = mergeSet(field.name, statements).map(({ text }) => text);
      return words.length > 0 ? { value: words } : {};
    }
    case 'list':
      return mergeList(field.name, statements);
    case 'map':
      return { value: writtenProperties(statements) };
    case 'owners':
      return owners?.urns.length ? { value: owners.urns, origin: owners.origin } : {};
  }
}

/** Each source's text, the winner first. */
export function mergeTexts(name: TextField['name'], statements: readonly Statement[]): SourcedText[] {
  const texts: SourcedText[] = [];
  for (const { origin, values } of statements) {
    const text = textOrUndefined(values[name]);
    if (text) texts.push({ text, origin });
  }
  return texts;
}

/** The words of all sources, sorted, less those that an edit hides. Each is credited to the first source that gives it. */
export function mergeSet(name: SetField['name'], statements: readonly Statement[]): SourcedText[] {
  // Every write merges the tags of every column, and most columns have none.
  if (!statements.some(({ values }) => values[name]?.length)) return [];
  const { hidden } = found(
    SET_FIELDS.find((field) => field.name === name),
    'the set',
  );
  const removed = new Set(statements.flatMap(({ values }) => values[hidden] ?? []));
  const given = statements.flatMap(
    ({ origin, values }) => values[name]?.map((text) => ({ text, origin })) ?? [],
  );
  return uniqueBy(given, ({ text }) => text)
    .filter(({ text }) => !removed.has(text))
    .sort((a, b) => compareText(a.text, b.text));
}

/** The list of the first source that gives one. */
export function mergeList(
  name: ListField['name'],
  statements: readonly Statement[],
): { value?: readonly string[]; origin?: Origin } {
  const winner = statements.find(({ values }) => values[name]?.length);
  return { value: winner?.values[name], origin: winner?.origin };
}

/** The URNs of the terms on an entity or a column, whether or not they are defined. */
export function termsOf({ statements }: Documented): string[] {
  return mergeSet('terms', statements).map(({ text }) => text);
}

export interface SourcedProperty {
  readonly key: string;
  readonly value: Json;
  readonly origin: Origin;
}

/** The properties that people wrote, in an edit, a file or a feed's `meta`. Each key is given once, with its winner. */
export function mergeWritten(statements: readonly Statement[]): SourcedProperty[] {
  if (!statements.some(({ values }) => values.writtenProperties)) return [];
  const given = statements.flatMap(({ origin, values: { writtenProperties = {} } }) =>
    Object.entries(withUrlSecretsMasked(writtenProperties)).map(([key, value]) => ({ key, value, origin })),
  );
  return uniqueBy(given, ({ key }) => key).sort((a, b) => compareText(a.key, b.key));
}

/** The same as one object, or undefined if there are none. */
export function writtenProperties(statements: readonly Statement[]): JsonObject | undefined {
  const written = mergeWritten(statements);
  return written.length > 0 ? Object.fromEntries(written.map(({ key, value }) => [key, value])) : undefined;
}

/** Of the texts of one field, the winner and the edits that it covers. People expect to see all that they typed. */
export function withCoveredEdits(texts: readonly SourcedText[]): SourcedText[] {
  return texts.filter(({ origin }, position) => position === 0 || origin.kind === 'EDIT');
}

/** Filters and counts take tags with the same key for one tag, so that `pii` finds `PII`. */
export function tagKey(tag: string): string {
  return tag.toLowerCase();
}
