// The editable values of an entity. Each is edited as text, and says how to read that text and how to save
// it.
import type { Column, Entity } from '../entity/entity.js';
import type {
  ColumnEdit,
  OriginInfoFragment,
  SourcedFragment,
  UpdateEntityInput,
} from '../generated/graphql.js';
import type { GlossaryType } from '../parts/addresses.js';

export type Change = Omit<UpdateEntityInput, 'urn' | 'ifVersion'>;

interface Sources {
  /** Where the value that shows came from. A list of tags has no single origin. */
  readonly origin?: OriginInfoFragment | null;
  /** What the other sources say. The first would show if the winner were dropped. */
  readonly others: readonly SourcedFragment[];
}

export interface Field {
  /** Completes the phrase "Edit …", and is unique within an entity. */
  readonly label: string;
  /**
   * All but `markdown` and `text` have one item on each line. `tags` are added and removed one by one, a `list` is saved
   * whole, and in `one` a new item replaces the last.
   */
  readonly kind: 'markdown' | 'text' | 'owners' | 'tags' | 'list' | 'one';
  /** Set if the items are terms or domains, each given by its URN or its name. */
  readonly refersTo?: GlossaryType;
  readonly hint: string;
  /** The name of the column, if this is a column's field. */
  readonly column?: string;
  /** The key, if this is one of the entity's properties. */
  readonly property?: string;
  read(entity: Entity): string;
  sources(entity: Entity): Sources;
  /** The mutation input that saves this text. An empty text drops the edit. */
  change(text: string, before: string): Change;
}

export function isList({ kind }: Field): boolean {
  return kind !== 'markdown' && kind !== 'text';
}

/** A column's own description, ignoring one that it inherits. */
export function ownText(column: Column | undefined): string {
  return column?.descriptions.find(({ origin }) => origin.kind !== 'INHERITED')?.text ?? '';
}

export function itemsOf(text: string): string[] {
  return [...new Set(text.split('\n').flatMap((item) => item.trim() || []))];
}

const SEPARATOR = /[,;\t\n]/;
/** An address as a mail program copies it: `Data <data@example.com>`, perhaps with the name in quotes. */
const NAMED_ADDRESS = /(?:"[^"]*"\s*|[^,;\t\n<>"]*)<([^\s<>@]+@[^\s<>@]+)>/g;

export function isAddress(text: string): boolean {
  return /^[^\s@]+@[^\s@]+$/.test(text);
}

/** The items in what someone typed or pasted. Spaces part only addresses, since a team's name or a tag may have some. */
export function itemsIn(typed: string): string[] {
  const parts = typed.replace(NAMED_ADDRESS, ',$1,').split(SEPARATOR);
  const items = parts.flatMap((part) => {
    const words = part.trim().split(/\s+/);
    return words.every(isAddress) ? words : part;
  });
  return itemsOf(items.join('\n'));
}

/** Splits a list's draft into its finished items, which stay whole even if they have a comma, and what is being typed. */
export function partsOfList(text: string): { items: string[]; typed: string } {
  const cut = text.lastIndexOf('\n') + 1;
  return { items: itemsOf(text.slice(0, cut)), typed: text.slice(cut) };
}

/** Whether a list has an item already. Tags that differ only in case are one, as they are to filters. */
export function hasItem({ kind }: Field, items: readonly string[], item: string): boolean {
  return items.some((each) => (kind === 'tags' ? each.toLowerCase() === item.toLowerCase() : each === item));
}

/** Adds the items that the list lacks. Those that it has all stay, since dropping one would be an edit. */
export function withItems(field: Field, items: readonly string[], more: readonly string[]): string[] {
  if (field.kind === 'one') return [...items, ...more].slice(-1);
  const all = [...items];
  for (const item of more) if (!hasItem(field, all, item)) all.push(item);
  return all;
}

/** The text that a draft would save. */
export function finished(field: Field, text: string): string {
  if (!isList(field)) return text;
  const { items, typed } = partsOfList(text);
  return withItems(field, items, itemsIn(typed)).join('\n');
}

function ranked([winner, ...others]: readonly SourcedFragment[] = []): Sources {
  return { origin: winner?.origin, others };
}

export const DESCRIPTION: Field = {
  label: 'description',
  kind: 'markdown',
  hint: 'What is this, where does it come from, and how should it be used?',
  read: ({ descriptions }) => descriptions[0]?.text ?? '',
  sources: ({ descriptions }) => ranked(descriptions),
  change: (description) => ({ description }),
};

export const DEPRECATION: Field = {
  label: 'deprecation',
  kind: 'text',
  hint: 'Why should it not be used, and what instead?',
  read: ({ deprecation }) => deprecation ?? '',
  sources: ({ deprecations }) => ranked(deprecations),
  change: (deprecation) => ({ deprecation }),
};

export const OWNERS: Field = {
  label: 'owners',
  kind: 'owners',
  hint: 'A team or an e-mail address',
  read: ({ owners }) => owners.map(({ urn }) => writtenOwner(urn)).join('\n'),
  sources: ({ ownerOrigin, overriddenOwners }) => ({ origin: ownerOrigin, others: overriddenOwners }),
  change: (text) => ({ owners: itemsOf(text) }),
};

export const TAGS: Field = {
  label: 'tags',
  kind: 'tags',
  hint: 'A tag',
  read: ({ sourcedTags }) => sourcedTags.map(({ text }) => text).join('\n'),
  sources: () => ranked(),
  change: tagChange,
};

export function columnDescription(name: string): Field {
  return {
    label: `description of ${name}`,
    kind: 'text',
    hint: 'What does it hold?',
    column: name,
    read: ({ columns }) => ownText(columns.find((column) => column.name === name)),
    sources: ({ columns }) => ranked(columns.find((column) => column.name === name)?.descriptions),
    change: (description) => ({ columns: [{ name, description }] }),
  };
}

export function columnTags(name: string): Field {
  return {
    ...TAGS,
    label: `tags of ${name}`,
    column: name,
    read: ({ columns }) =>
      columns
        .find((column) => column.name === name)
        ?.sourcedTags.map(({ text }) => text)
        .join('\n') ?? '',
    change: (text, before) => ({ columns: [{ name, ...tagChange(text, before) }] }),
  };
}

/** The items of one list that another lacks. */
export function itemsNotIn(text: string, other: string): string[] {
  const others = itemsOf(other);
  return itemsOf(text).filter((item) => !others.includes(item));
}

function tagChange(text: string, before: string): Pick<ColumnEdit, 'addTags' | 'removeTags'> {
  return { addTags: itemsNotIn(text, before), removeTags: itemsNotIn(before, text) };
}

/**
 * An owner's URN as a person would type it (an address or a team name), since `.meta.yaml` and RAT get this
 * text.
 */
export function writtenOwner(urn: string): string {
  return /^urn:(?:user:(?=[^\s@]+@[^\s@]+$)|metagraph:owners:team:(?!urn:|.*@))(.+)/.exec(urn)?.[1] ?? urn;
}
