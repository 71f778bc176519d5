import type { Claim, ClaimBody, ColumnDoc } from '../../core/model/claim.js';
import { FIELDS, type Field, type FieldValues, partOf } from '../../core/model/fields.js';
import { editsIn } from '../../core/model/identity/pool.js';
import { reportedSchema, schemaSpelling } from '../../core/model/merge-columns.js';
import { movedDocsIn } from '../../core/model/moved-docs.js';
import { inOrderOfPrecedence } from '../../core/model/precedence.js';
import { sameJson } from '../../plumbing/json.js';
import { compareText } from '../../plumbing/text.js';

/** The fields whose edits can be moved into a `.meta.yaml`. */
export const DRIFT_FIELDS = FIELDS.filter((field) => field.inDrift);

/** Values to put into a `.meta.yaml`. */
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
  const ofEntity: FieldValues = {};
  const columns: ColumnDoc[] = [];
  for (const { column, values } of drift.map(({ change }) => change)) {
    if (column === undefined) Object.assign(ofEntity, values);
    else columns.push({ name: column, ...values });
  }
  return { ...ofEntity, columns };
}

function fileBodyOf(claims: readonly Claim[]): ClaimBody {
  return claims.find((claim) => claim.kind === 'FILE')?.body ?? {};
}

/** Gives nothing if the edit is of another field. `filed` is what the file says of the same entity or column. */
function compare(
  { name }: Field,
  edit: FieldValues,
  filed?: Partial<ColumnDoc>,
  column?: string,
): Comparison[] {
  const [edited, inFile] = [edit[name], filed?.[name]];
  if (!edited) return [];
  return [
    {
      field: publicName(name, column),
      edited: asText(edited),
      inFile: inFile && asText(inFile),
      isHeld: sameJson(edited, inFile),
      part: partOf(name, column),
      change: { column: column && (filed?.name ?? column), values: { [name]: edited } },
    },
  ];
}

function publicName(field: Field['name'], column?: string): string {
  if (column === undefined) return field === 'owners' ? 'owner' : field;
  return field === 'description' ? `columns.${column}` : `columns.${column}.${field}`;
}

function asText(value: string | readonly string[]): string {
  return typeof value === 'string' ? value : value.join(', ');
}
