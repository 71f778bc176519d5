// A three-way comparison of each cell: as it was exported, as it is in the sheet, and as it is in the catalog.

import type { ListField, MapField, SetField, TextField } from '../../core/model/fields.js';
import { referredUrn } from '../../core/model/made.js';
import { columnFinder } from '../../core/model/merge-columns.js';
import { ownerUrn } from '../../core/model/owner.js';
import { unknownUrn } from '../../core/model/urn.js';
import { LineError, quote, Refusal } from '../../plumbing/errors.js';
import { isObject, type JsonObject, sameJson, storableJson } from '../../plumbing/json.js';
import { LIMITS } from '../../plumbing/limits.js';
import { parseYaml, plainValue } from '../../plumbing/yaml-tree.js';
import type { Edit, FieldEdits } from '../edits/changes.js';
import {
  cellOf,
  digestOf,
  exportedDigest,
  isExportedVersion,
  meaningOf,
  plainText,
  SHEET_FIELDS,
  type SheetField,
  splitList,
} from './cells.js';
import { isGarbled, lostCharacters } from './code-page.js';
import type { SheetRow } from './read.js';
import type { SheetProblems } from './rows.js';

/** The values that the catalog has now for an entity or a column. Owners, terms and domains are URNs. */
type Values = Partial<
  Record<TextField['name'], string | null> &
    Record<SetField['name'] | ListField['name'] | 'owners', readonly string[]> &
    Record<MapField['name'], JsonObject>
>;

/** An entity as the catalog has it now. */
export interface Current extends Values {
  readonly version: string;
  readonly columns: readonly (Values & { readonly name: string; readonly path: readonly string[] })[];
}

interface Cell {
  readonly field: SheetField;
  readonly text: string;
}

export interface RowEdit {
  readonly row: SheetRow;
  /** The cells that change something. */
  readonly cells: readonly Cell[];
  readonly input: Edit & { readonly urn: string; readonly ifVersion: string };
}

const SAVE_AS = 'save as CSV UTF-8';
const GARBLED = `the file's code page seems to have garbled this row; ${SAVE_AS}`;

/** The cells that are neither blank nor as they were exported. */
export function touchedCells(row: SheetRow): Cell[] {
  return SHEET_FIELDS.map((field) => ({ field, text: row[field.name] ?? '' })).filter(
    ({ field, text }) => text !== '' && digestOf(field, text) !== exportedDigest(field, row.version),
  );
}

/** The edits that one entity's touched rows make. `entity` is undefined if the catalog does not know it. */
export function compareRows(
  rows: readonly SheetRow[],
  entity: Current | undefined,
  problems: SheetProblems,
): RowEdit[] {
  const find = columnFinder(entity?.columns ?? []);
  const earlier = new Map<string, { at: string; text: string }>();
  return rows.flatMap((row) => {
    const reject = (reason: string): [] => {
      problems.rejected.push({ at: row.at, reason });
      return [];
    };
    const warn = (reason: string): [] => {
      problems.warnings.push({ at: row.at, reason });
      return [];
    };
    if (!entity) return reject(row.urn ? unknownUrn(row.urn).message : 'the urn is missing');
    const misplaced = row.column && SHEET_FIELDS.find(({ name, onColumns }) => !onColumns && row[name]);
    if (misplaced) {
      const them = misplaced.kind === 'text' ? 'it' : 'them';
      return reject(`a column has no ${misplaced.name}; put ${them} in the row whose column is blank`);
    }
    if (!isExportedVersion(row.version) && !/^\d*$/.test(row.version)) {
      return reject(
        `the version ${quote(row.version)} is not one that was exported; restore it, or clear it to overwrite`,
      );
    }

    const column = row.column ? find(row.column) : undefined;
    if (!column && entity.columns.some(({ name }) => lostCharacters(row.column, name)))
      return warn(`the row is passed over, since characters in its column became "?"; ${SAVE_AS}`);
    if (!column && entity.columns.some(({ name }) => isGarbled(row.column, name, row.isLegacy)))
      return reject(GARBLED);
    const present = row.column ? column : entity;
    const cells = touchedCells(row).flatMap(({ field, text }) => {
      const { name } = field;
      const now = cellOf(field, present?.[name]);
      if (field.kind === 'map' && !mapIn(text))
        return reject(`the ${name} cell must be like {"tier": 1}, or have a "key: value" on each line`);
      if (saysTheSame(field, text, now)) return [];
      if (lostCharacters(text, now))
        return warn(`the ${name} cell is passed over, since characters in it became "?"; ${SAVE_AS}`);
      if (isGarbled(text, now, row.isLegacy)) return reject(GARBLED);
      if (row.version === '' && now !== '')
        warn(`the row has no version, so its ${name} cell replaces ${quote(now)} unchecked`);
      if (present && changedInCatalog(row, field, now, entity)) {
        return reject(
          `conflict: the ${name} changed here and in the catalog, which now has ${quote(now)}; clear the cell, or export again`,
        );
      }
      const key = `${name} ${column?.name ?? row.column}`;
      const other = earlier.get(key) ?? { at: row.at, text };
      earlier.set(key, other);
      return saysTheSame(field, text, other.text)
        ? [{ field, text }]
        : reject(`${other.at} gives it another ${name} cell`);
    });
    if (cells.length === 0) return [];
    const edits: FieldEdits = {};
    for (const cell of cells) Object.assign(edits, editOf(cell, present));
    const edit = row.column ? { columns: [{ name: row.column, ...edits }] } : edits;
    return { row, cells, input: { urn: row.urn, ifVersion: entity.version, ...edit } };
  });
}

function saysTheSame(field: SheetField, a: string, b: string): boolean {
  const resolved = (cell: string): unknown => {
    if (field.kind === 'owners') return splitList(cell).map(ownerUrn);
    if (field.kind === 'map') return mapIn(cell);
    if (field.kind === 'set') return wordsIn(field, cell).sort();
    return 'refersTo' in field ? referredUrn(field.refersTo, cell) : meaningOf(field, cell);
  };
  return sameJson(resolved(a), resolved(b));
}

/** The words of a set, as the catalog stores them. */
function wordsIn(field: SetField, cell: string): string[] {
  const words = splitList(plainText(cell));
  return [...new Set('refersTo' in field ? words.map((word) => referredUrn(field.refersTo, word)) : words)];
}

/** Undefined if the cell is not a map in JSON or YAML. */
function mapIn(cell: string): JsonObject | undefined {
  try {
    const value = storableJson(plainValue(parseYaml(cell, { maxBytes: LIMITS.metaFileBytes })));
    return isObject(value) ? value : undefined;
  } catch (error) {
    if (error instanceof LineError || error instanceof Refusal) return undefined;
    throw error;
  }
}

/** A row with no version overwrites. A row with the entity's plain `version` is stale after any edit of the entity. */
function changedInCatalog({ version }: SheetRow, field: SheetField, now: string, entity: Current): boolean {
  const exported = exportedDigest(field, version);
  return exported ? exported !== digestOf(field, now) : version !== '' && version !== entity.version;
}

function editOf({ field, text }: Cell, present: Values | undefined): FieldEdits {
  switch (field.kind) {
    case 'text':
      return { [field.name]: text };
    case 'list':
    case 'owners':
      return { [field.name]: splitList(text) };
    case 'map': {
      const [wanted = {}, now = {}] = [mapIn(text), present?.[field.name]];
      const dropped = Object.keys(now).filter((key) => !Object.hasOwn(wanted, key));
      const changed = Object.entries(wanted).filter(([key, value]) => !sameJson(value, now[key]));
      return { [field.name]: Object.fromEntries([...dropped.map((key) => [key, null]), ...changed]) };
    }
    case 'set': {
      const [wanted, now] = [wordsIn(field, text), present?.[field.name] ?? []];
      return {
        [field.add]: wanted.filter((word) => !now.includes(word)),
        [field.remove]: now.filter((word) => !wanted.includes(word)),
      };
    }
  }
}
