import type { Claim, PartChanges } from '../../core/model/claim.js';
import {
  COLUMN_FIELDS,
  FIELDS,
  type Field,
  type FieldValues,
  type ListField,
  type MapField,
  parseItem,
  parsePropertyKey,
  parseText,
  partOf,
  type SetField,
  type TextField,
} from '../../core/model/fields.js';
import { MADE_PART, type Made } from '../../core/model/made.js';
import {
  type ColumnChoice,
  columnFinder,
  mergeColumns,
  reportedSchema,
  schemaSpelling,
} from '../../core/model/merge-columns.js';
import { tagKey } from '../../core/model/merge-fields.js';
import { parseOwners } from '../../core/model/owner.js';
import { inOrderOfPrecedence } from '../../core/model/precedence.js';
import { tableOfUrn } from '../../core/model/table-name.js';
import { badInput, quote, Refusal } from '../../plumbing/errors.js';
import { isObject, type JsonObject, storableJson } from '../../plumbing/json.js';
import { LIMITS } from '../../plumbing/limits.js';
import { type TakeBackTest, tagRemovalsIn, takeBackTestFor } from './hidden-words.js';

/** A field that is left out is kept. Null or an empty value drops the edit of it. */
export type FieldEdits = Partial<
  Record<TextField['name'], string | null> &
    Record<SetField['add' | 'remove'] | ListField['name'] | 'owners', readonly string[] | null> &
    Record<MapField['name'], unknown>
>;

export interface ColumnEdit extends Readonly<FieldEdits> {
  readonly name: string;
  /** Drops the edits that removed these tags, in any case. */
  readonly restoreTags?: readonly string[] | null;
  /** The keys of the tags that flow here. Removing one of them must hide it, even if an edit gave it too. */
  readonly inheritedTags?: readonly string[];
}

export interface Edit extends Readonly<FieldEdits> {
  /** Sets one owner, for callers that cannot send a list. */
  readonly owner?: string | null;
  /** Drops the edited descriptions of the columns that are not named. */
  readonly replacesColumns?: boolean;
  readonly columns?: readonly ColumnEdit[] | null;
  /** Makes the entity, or removes one that was made so. */
  readonly made?: Made;
}

/** The new values of one edit claim, or null to drop it. */
interface ValueChange {
  /** Set for one word of a set, or one key of a map. */
  readonly word?: string;
  readonly values: FieldValues | null;
}

/** Gives the claims that each edit sets and drops. The entity's present claims are gone through once for all edits. */
export function changeFinder(claims: readonly Claim[], chosen?: ColumnChoice): (edit: Edit) => PartChanges {
  let spellings: Spellings | undefined;
  const takeBackTest = takeBackTestFor(claims, chosen);
  const removalsOf = tagRemovalsIn(claims);
  return (edit) => {
    const columns = (edit.columns ?? []).map((column) => {
      if (column.name.trim() === '') throw badInput("a column's name is empty");
      spellings ??= new Spellings(claims);
      return { column, names: spellings.add(column.name) };
    });
    checkSize(columns.reduce((sum, { column, names }) => sum + sizeOf(column) * names.size, sizeOf(edit)));

    const changes: PartChanges = new Map();
    const edits = { ...edit, owners: ownersIn(edit, claims) };
    for (const field of FIELDS) {
      for (const { word, values } of valueChanges(field, edits, takeBackTest))
        changes.set(partOf(field.name, undefined, word), values);
    }
    if (edit.made) changes.set(MADE_PART, { made: edit.made });
    if (edit.replacesColumns) {
      for (const name of editedColumns(claims)) changes.set(partOf('description', name), null);
    }
    for (const { column, names } of columns) {
      for (const part of removalsOf(names, column.restoreTags ?? [])) changes.set(part, null);
      changeColumn(changes, column, names, takeBackTest);
    }
    return changes;
  };
}

/** The names under which each of an entity's columns is edited, such as `id` and `ID`. */
class Spellings {
  readonly #columnOf: (name: string) => string;
  readonly #names = new Map<string, Set<string>>();

  constructor(claims: readonly Claim[]) {
    this.#columnOf = schemaSpelling(claims);
    for (const name of editedColumns(claims)) this.add(name);
  }

  /** Gives all the names of the same column. The set grows as more are added. */
  add(name: string): ReadonlySet<string> {
    const column = this.#columnOf(name);
    const names = this.#names.get(column) ?? new Set();
    this.#names.set(column, names);
    return names.add(name);
  }
}

/** Whether an edit leaves the entity's own fields alone, and every column that it does not name. */
export function editsOnlyNamedColumns(edit: Edit): boolean {
  const changesField = (field: Field): boolean =>
    field.kind === 'set'
      ? !!(edit[field.add]?.length || edit[field.remove]?.length)
      : edit[field.name] !== undefined;
  return !edit.replacesColumns && !edit.made && edit.owner === undefined && !FIELDS.some(changesField);
}

function sizeOf(edit: FieldEdits): number {
  const sizeOfField = (field: Field): number => {
    if (field.kind === 'set') return (edit[field.add]?.length ?? 0) + (edit[field.remove]?.length ?? 0);
    if (field.kind === 'map') return Object.keys(edit[field.name] ?? {}).length;
    return field.kind === 'text' ? Number(edit[field.name] !== undefined) : (edit[field.name]?.length ?? 0);
  };
  return FIELDS.reduce((sum, field) => sum + sizeOfField(field), 0);
}

function checkSize(values: number): void {
  if (values <= LIMITS.editValues) return;
  const most = LIMITS.editValues.toLocaleString('en');
  throw new Refusal('LIMIT_EXCEEDED', `the edit has more than ${most} values; send it in parts`);
}

/** Names what each edit may do but is probably a typing mistake, such as describing a column that does not exist. */
export function warningFinder(
  urn: string,
  claims: readonly Claim[],
  chosen?: ColumnChoice,
): (edit: Edit) => string[] {
  let known: KnownColumns | undefined;
  return ({ columns }) => {
    if (claims.length === 0 && tableOfUrn(urn)) return [`${urn} is not known, so this creates it`];
    const documented = columns?.filter(givesValue) ?? [];
    if (documented.length === 0) return [];
    known ??= knownColumns(urn, claims, chosen);
    const { find, lacking } = known;
    return documented.filter(({ name }) => !find(name)).map(({ name }) => `${lacking} ${quote(name)}`);
  };
}

interface KnownColumns {
  find(name: string): unknown;
  /** How a warning about any other column begins. */
  readonly lacking: string;
}

function knownColumns(urn: string, claims: readonly Claim[], chosen?: ColumnChoice): KnownColumns {
  const schema = reportedSchema(inOrderOfPrecedence(claims));
  if (schema.columns.length > 0) return { find: schema.find, lacking: `the schema of ${urn} has no column` };
  // With no schema reported, the documented columns are the best guide. A wide table has some, even if none is chosen.
  const documented = mergeColumns(claims, chosen);
  const find = chosen || documented.length > 0 ? columnFinder(documented) : () => true;
  return { find, lacking: `${urn} has no schema, and no documented column` };
}

function givesValue(edit: ColumnEdit): boolean {
  return COLUMN_FIELDS.some((field) => edit[field.kind === 'set' ? field.add : field.name]?.length);
}

/** A caller that reads one `owner` and sends it back must not drop the other owners, which it never saw. */
function ownersIn({ owner, owners }: Edit, claims: readonly Claim[]): Edit['owners'] {
  if (owners || owner === undefined) return owners;
  if (!owner) return null;
  const present = inOrderOfPrecedence(claims).find(({ body }) => body.owners)?.body.owners;
  return present?.[0] === owner.trim() ? present : [owner];
}

function editedColumns(claims: readonly Claim[]): string[] {
  return claims
    .flatMap(({ kind, body }) => (kind === 'EDIT' ? (body.columns ?? []) : []))
    .map(({ name }) => name);
}

function changeColumn(
  changes: PartChanges,
  edit: ColumnEdit,
  spellings: ReadonlySet<string>,
  takeBackTest: TakeBackTest,
): void {
  const { name } = edit;
  const testFor: TakeBackTest = (set) => {
    const isTakenBack = takeBackTest(set, [name, ...spellings]);
    return (word) => isTakenBack(word) && !edit.inheritedTags?.includes(tagKey(word));
  };
  for (const field of COLUMN_FIELDS) {
    for (const { word, values } of valueChanges(field, edit, testFor)) {
      // An edit of `id` replaces an earlier edit of `ID`, if both names find the same column.
      for (const spelling of spellings) changes.set(partOf(field.name, spelling, word), null);
      changes.set(partOf(field.name, name, word), values && { columns: [{ name, ...values }] });
    }
  }
}

function valueChanges(field: Field, edit: FieldEdits, takeBackTest: TakeBackTest): ValueChange[] {
  switch (field.kind) {
    case 'text': {
      if (edit[field.name] === undefined) return [];
      const text = parseText(field, edit[field.name]);
      return [{ values: text ? { [field.name]: text } : null }];
    }
    case 'owners': {
      if (edit.owners === undefined) return [];
      const owners = parseOwners(edit.owners ?? []);
      return [{ values: owners.length > 0 ? { owners } : null }];
    }
    case 'list': {
      if (edit[field.name] === undefined) return [];
      const words = [...new Set(edit[field.name]?.map((word) => parseItem(field, word)))];
      return [{ values: words.length > 0 ? { [field.name]: words } : null }];
    }
    case 'map':
      return Object.entries(parseMap(field, edit[field.name])).map(([written, value]) => {
        const word = parsePropertyKey(written);
        return { word, values: value === null ? null : { [field.stored]: { [word]: value } } };
      });
    case 'set': {
      const added = new Set(edit[field.add]?.map((word) => parseItem(field, word)));
      const removed = edit[field.remove]?.map((word) => parseItem(field, word)) ?? [];
      const both = removed.find((word) => added.has(word));
      if (both)
        throw badInput(`the ${field.item} ${quote(both)} is in both ${field.add} and ${field.remove}`);
      // A word that was only added by hand is taken back and not hidden, so that it shows if a file gives it later.
      const isTakenBack = removed.length > 0 ? takeBackTest(field) : undefined;
      return [
        ...[...added].map((word) => ({ word, values: { [field.name]: [word] } })),
        ...removed.map((word) => ({
          word,
          values: { [field.hidden]: isTakenBack?.(word) ? [] : [word] },
        })),
      ];
    }
  }
}

function parseMap({ name }: MapField, given: unknown): JsonObject {
  const map = storableJson(given ?? {});
  if (!isObject(map)) throw badInput(`${name} must be an object, such as {tier: 1}`);
  return map;
}
