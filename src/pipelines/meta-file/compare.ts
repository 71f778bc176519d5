import type { Claim, ClaimBody, ColumnDoc } from '../../core/model/claim.js';
import { FIELDS, type Field, type FieldValues, partOf, writtenText } from '../../core/model/fields.js';
import { editsIn } from '../../core/model/identity/pool.js';
import { reportedSchema, schemaSpelling } from '../../core/model/merge-columns.js';
import { movedDocsIn } from '../../core/model/moved-docs.js';
import { inOrderOfPrecedence } from '../../core/model/precedence.js';
import { type Json, sameJson } from '../../plumbing/json.js';
import { compareText } from '../../plumbing/text.js';

/** The fields whose edits can be moved into a `.meta.yaml`. */
export const DRIFT_FIELDS = FIELDS.filter((field) => field.inDrift);

/** Values to put into a `.meta.yaml`. The words of a set and the keys of a map are added to those that it has. */
export interface FileChanges extends Readonly<FieldValues> {
  /** A column that the file already has is named as the file spells it. */
  readonly columns: readonly ColumnDoc[];
}

/** An edit that a `.meta.yaml` could hold, beside what the file says. */
export interface Comparison {
  /** The public name of what was edited, such as `owner` or `columns.id`. */
  readonly field: string;
  readonly edited: string;
  readonly inFile?: string;
  /** Whether the file says the same as the edit. */
  readonly isHeld: boolean;
  /** The part of the edit's claim. */
  readonly part: string;
  /** The values that would make the file hold the edit, and the column that they are for. */
  readonly change: { readonly column?: string; readonly values: FieldValues };
}

/** Compares the entity's edits first, and then its columns' by name. `file` defaults to the stored copy. */
export function compareEdits(claims: readonly Claim[], file: ClaimBody = fileBodyOf(claims)): Comparison[] {
  const edits = editsIn(claims).shown.map(({ body }) => body);
  const ofEntity = DRIFT_FIELDS.flatMap((field) => edits.flatMap((edit) => compare(field, edit, file)));

  const columns = edits.flatMap((edit) => edit.columns ?? []).sort((a, b) => compareText(a.name, b.name));
  if (columns.length === 0) return ofEntity;
  const columnOf = schemaSpelling(claims);
  // If the file spells one column in two ways, clients see the first.
  const filed = new Map(file.columns?.toReversed().map((doc) => [columnOf(doc.name), doc]));
  const moved = movedDocsIn(file.columns ?? [], claims, reportedSchema(inOrderOfPrecedence(claims)).columns);
  const ofColumns = columns.flatMap((edit) => {
    const doc = filed.get(columnOf(edit.name));
    // The file has no place for the edit while its entry of that name describes a column that has been renamed.
    if (doc && (moved.get(doc) ?? doc.name) !== doc.name) return [];
    return DRIFT_FIELDS.flatMap((field) => compare(field, edit, doc, edit.name));
  });
  return [...ofEntity, ...ofColumns];
}

/** The edits that the file does not hold. */
export function driftOf(claims: readonly Claim[], file?: ClaimBody): Comparison[] {
  return compareEdits(claims, file).filter(({ isHeld }) => !isHeld);
}

export function changesOf(drift: readonly Comparison[]): FileChanges {
  let ofEntity: FieldValues = {};
  const columns: ColumnDoc[] = [];
  for (const { column, values } of drift.map(({ change }) => change)) {
    if (column === undefined) ofEntity = combined(ofEntity, values);
    else columns.push({ name: column, ...values });
  }
  return { ...ofEntity, columns };
}

/** What an entity or a column has in a file after a change. */
export function combined<Values extends FieldValues>(before: Values, change: FieldValues): Values {
  const after: FieldValues = {};
  for (const field of DRIFT_FIELDS) {
    if (field.kind === 'map') {
      if (change[field.stored]) after[field.stored] = { ...before[field.stored], ...change[field.stored] };
    } else if (field.kind === 'set') {
      const [old = [], added] = [before[field.name], change[field.name]];
      if (added) after[field.name] = [...old, ...added.filter((word) => !old.includes(word))];
    } else if (change[field.name]) Object.assign(after, { [field.name]: change[field.name] });
  }
  return { ...before, ...after };
}

function fileBodyOf(claims: readonly Claim[]): ClaimBody {
  return claims.find((claim) => claim.kind === 'FILE')?.body ?? {};
}

/** Gives nothing if the edit is of another field. `filed` is what the file says of the same entity or column. */
function compare(field: Field, edit: FieldValues, filed?: Partial<ColumnDoc>, column?: string): Comparison[] {
  const asText = (value: Json): string =>
    field.kind === 'map' ? JSON.stringify(value) : writtenText(field, [value].flat().join(', '));
  return editedValues(field, edit, filed).map(({ word, edited, inFile, values }) => ({
    field: publicName(field.name, column) + (word === undefined ? '' : `.${writtenText(field, word)}`),
    edited: asText(edited),
    inFile: inFile === undefined ? undefined : asText(inFile),
    isHeld: sameJson(edited, inFile),
    part: partOf(field.name, column, word),
    change: { column: column && (filed?.name ?? column), values },
  }));
}

interface EditedValue {
  /** Set for one word of a set, or one key of a map. */
  readonly word?: string;
  readonly edited: Json;
  readonly inFile?: Json;
  readonly values: FieldValues;
}

/** A file cannot hide a word, so an edit that does so is never drift. */
function editedValues(field: Field, edit: FieldValues, filed: FieldValues = {}): EditedValue[] {
  if (field.kind === 'map') {
    const inFile = new Map(Object.entries(filed[field.stored] ?? {}));
    return Object.entries(edit[field.stored] ?? {}).map(([word, edited]) => {
      return { word, edited, inFile: inFile.get(word), values: { [field.stored]: { [word]: edited } } };
    });
  }
  if (field.kind === 'set') {
    return (edit[field.name] ?? []).map((word) => {
      const inFile = filed[field.name]?.find((each) => each === word);
      return { word, edited: word, inFile, values: { [field.name]: [word] } };
    });
  }
  const edited = edit[field.name];
  return edited ? [{ edited, inFile: filed[field.name], values: { [field.name]: edited } }] : [];
}

function publicName(field: Field['name'], column?: string): string {
  if (column === undefined) return field === 'owners' ? 'owner' : field;
  return field === 'description' ? `columns.${column}` : `columns.${column}.${field}`;
}
