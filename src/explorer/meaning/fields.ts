// The editable values that say what an entity means and whether to trust it.
import { type Field, itemsNotIn, itemsOf } from '../edit/fields.js';
import type { Column, Entity } from '../entity/entity.js';
import type { ColumnEdit } from '../generated/graphql.js';
import type { GlossaryType } from '../parts/addresses.js';

function termsOf(carrier: Entity | Column | undefined): string {
  return carrier?.sourcedTerms.map(({ text }) => text).join('\n') ?? '';
}

function termChange(text: string, before: string): Pick<ColumnEdit, 'addTerms' | 'removeTerms'> {
  return { addTerms: itemsNotIn(text, before), removeTerms: itemsNotIn(before, text) };
}

export const TERMS: Field = {
  label: 'terms',
  kind: 'tags',
  refersTo: 'term',
  hint: 'A term from the glossary',
  read: termsOf,
  sources: () => ({ others: [] }),
  change: termChange,
};

export function columnTerms(name: string): Field {
  return {
    ...TERMS,
    label: `terms of ${name}`,
    column: name,
    read: ({ columns }) => termsOf(columns.find((column) => column.name === name)),
    change: (text, before) => ({ columns: [{ name, ...termChange(text, before) }] }),
  };
}

export const DOMAIN: Field = {
  label: 'domain',
  kind: 'one',
  refersTo: 'domain',
  hint: 'A domain',
  read: ({ sourcedDomain }) => sourcedDomain?.text ?? '',
  sources: ({ sourcedDomain }) => ({ origin: sourcedDomain?.origin, others: [] }),
  change: (domain) => ({ domain }),
};

export function parentField(type: GlossaryType): Field {
  return {
    label: 'parent',
    kind: 'one',
    refersTo: type,
    hint: `A broader ${type}`,
    read: ({ parent }) => parent?.urn ?? '',
    sources: () => ({ others: [] }),
    change: (parent) => ({ parent }),
  };
}

export const SYNONYMS: Field = {
  label: 'synonyms',
  kind: 'list',
  hint: 'Another name for it',
  read: ({ synonyms }) => synonyms.join('\n'),
  sources: () => ({ others: [] }),
  change: (text) => ({ synonyms: itemsOf(text) }),
};

export const CERTIFICATION: Field = {
  label: 'certification',
  kind: 'text',
  hint: 'Why can it be trusted?',
  read: ({ certification }) => certification?.text ?? '',
  sources: ({ certification }) => ({ origin: certification?.origin, others: [] }),
  change: (certification) => ({ certification }),
};

export function propertiesOf({ properties }: Entity): Map<string, unknown> {
  return new Map(Object.entries(properties ?? {}));
}

export function propertyField(key: string): Field {
  return {
    label: `property ${key}`,
    kind: 'text',
    hint: 'Text, a number, true, false, or a JSON list or object',
    property: key,
    read: (entity) => textOfValue(propertiesOf(entity).get(key)),
    sources: ({ propertyOrigins }) => ({
      origin: propertyOrigins.find((each) => each.key === key)?.origin,
      others: [],
    }),
    change: (text) => ({ properties: { [key]: text.trim() === '' ? null : valueOfText(text) } }),
  };
}

/** A property's value as it is edited. A text that would be read as something else, such as "1", is put in quotes. */
export function textOfValue(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' && valueOfText(value) === value ? value : JSON.stringify(value);
}

/** Reads `1`, `true` and `["a"]` as JSON. What that would alter, such as `1.10`, `null` or a quoted phrase, stays text. */
function valueOfText(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    if (typeof value === 'object') return value ?? text;
    if (typeof value === 'string') return valueOfText(value) === value ? text : value;
    return String(value) === text.trim() ? value : text;
  } catch {
    return text;
  }
}
