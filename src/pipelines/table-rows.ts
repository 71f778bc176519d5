import { type Claim, editSlot, type PartChanges } from '../core/model/claim.js';
import { partOf, TABLE_PART } from '../core/model/fields.js';
import { ownerUrn, parseOwners } from '../core/model/owner.js';
import { Tenure } from '../core/model/rights/tenure.js';
import { type TableName, tableUrn } from '../core/model/table-name.js';
import type { TableRow } from '../core/pipeline-tables.js';
import { membersOf, readEntityClaims } from '../core/store/entity-claims.js';
import { type Draft, setEdits } from '../core/write/draft.js';
import { isObject, type Json } from '../plumbing/json.js';
import { LIMITS } from '../plumbing/limits.js';
import { textOrUndefined } from '../plumbing/text.js';
import { patchTableRow, readTableRows, saveTableRows } from './store.js';
import { withheldIn, withholdSetAside } from './withheld.js';

export type EditClaim = Pick<Claim, 'kind' | 'part' | 'body'>;

/** The `table_metadata` row that holds the edits in these claims. */
export function rowOfEdits(claims: readonly Claim[]): TableRow {
  const edited = editedValues(claims);
  return {
    description: edited.description ?? '',
    owner: edited.owners[0] ?? null,
    columnDescriptions: Object.fromEntries(edited.columns),
  };
}

/**
 * The changes that make a table's edit claims agree with its `table_metadata` row, which is the authority. The row has
 * only the first owner, and `coOwners` are the others that stay if it names a new one.
 */
export function changesFromRow(
  row: TableRow | undefined,
  claims: readonly EditClaim[],
  coOwners: readonly string[] = [],
): PartChanges {
  // Deleting the row deletes all the edits that belong in it, and so also those that are left out for now.
  const edited = editedValues(claims, row ? withheldIn(claims) : []);
  const changes: PartChanges = new Map();
  if (edited.exists !== (row !== undefined)) changes.set(TABLE_PART, row ? {} : null);

  const description = textOrUndefined(row?.description);
  if (description !== edited.description)
    changes.set(partOf('description'), description ? { description } : null);

  const owner = usableOwner(row?.owner);
  if (owner !== edited.owners[0])
    changes.set(partOf('owners'), owner ? { owners: parseOwners([owner, ...coOwners]) } : null);

  const columns = columnTexts(row?.columnDescriptions);
  for (const name of new Set([...columns.keys(), ...edited.columns.keys()])) {
    const text = columns.get(name);
    if (text === edited.columns.get(name)) continue;
    changes.set(partOf('description', name), text ? { columns: [{ name, description: text }] } : null);
  }
  return changes;
}

interface EditedValues {
  readonly exists: boolean;
  readonly description?: string;
  readonly owners: readonly string[];
  readonly columns: ReadonlyMap<string, string>;
}

function editedValues(claims: readonly EditClaim[], withheld = withheldIn(claims)): EditedValues {
  const parts = new Map(
    claims.filter((claim) => claim.kind === 'EDIT').map(({ part, body }) => [part, body]),
  );
  for (const part of withheld) parts.delete(part);
  const columns = [...parts.values()].flatMap((body) => body.columns ?? []);
  return {
    exists: parts.has(TABLE_PART),
    description: parts.get(partOf('description'))?.description,
    owners: parts.get(partOf('owners'))?.owners ?? [],
    columns: new Map(columns.flatMap(({ name, description }) => (description ? [[name, description]] : []))),
  };
}

function usableOwner(written: string | null | undefined): string | undefined {
  const owner = written?.trim();
  const usable = owner && owner !== 'urn:' && Buffer.byteLength(ownerUrn(owner)) <= LIMITS.urnBytes;
  return usable ? owner : undefined;
}

function columnTexts(value: Json | undefined): Map<string, string> {
  return new Map(
    Object.entries(isObject(value) ? value : {}).flatMap(([name, item]) => {
      const text = textOrUndefined(typeof item === 'string' || item === null ? item : JSON.stringify(item));
      return text ? [[name, text]] : [];
    }),
  );
}

/** The author recorded for values that another program wrote to `table_metadata`. */
const ROW_AUTHOR = 'table_metadata';

/** Opens these tables, and makes their edit claims agree with `table_metadata`, which is the authority. */
export async function adoptRows(draft: Draft, asked: readonly TableName[]): Promise<void> {
  // A wide table is opened in part only if it agrees with its row, which is then locked already.
  const tables = asked.filter((table) => !draft.wideTables.has(tableUrn(table)));
  const urns = tables.map(tableUrn);
  await draft.open(urns);
  // Lock the rows, since another program may be writing them and does not take the catalog's lock.
  const rows = await readTableRows(draft.trx, tables, { lock: true });
  for (const urn of urns) {
    const [row, { claims }] = [rows.get(urn), draft.entity(urn)];
    const isReowned = usableOwner(row?.owner) !== editedValues(claims).owners[0];
    const coOwners = isReowned ? await rightfulCoOwners(draft, urn) : [];
    setEdits(draft, urn, changesFromRow(row, claims, coOwners), ROW_AUTHOR);
  }
  const rejudged = await withholdSetAside(draft, urns);
  await writeRows(
    draft,
    tables.filter((table) => rejudged.has(tableUrn(table))),
  );
}

/**
 * The edited owners after the first. What comes from the row counts as an admin's word, so it must not take along
 * owners that are set aside, or that have only an editor's own word behind them.
 */
async function rightfulCoOwners(draft: Draft, urn: string): Promise<readonly string[]> {
  const claim = draft.entity(urn).claim(editSlot(partOf('owners')));
  const { owners = [], warrant } = claim?.body ?? {};
  if (!warrant || owners.length < 2) return owners.slice(1);
  const members = (await readEntityClaims(draft.trx, [urn])).flatMap(membersOf);
  return new Tenure(members).mayHandOver(warrant) ? owners.slice(1) : [];
}

export async function saveRows(draft: Draft, tables: readonly TableName[]): Promise<void> {
  const whole: TableName[] = [];
  for (const table of tables) {
    const opened = draft.wideTables.get(tableUrn(table));
    if (opened) await patchRow(draft, table, opened.stored.claims);
    else whole.push(table);
  }
  await withholdSetAside(draft, whole.map(tableUrn));
  await writeRows(draft, whole);
}

/** The draft of a table that is opened in part has the edits of only a few columns, so only those are written. */
function patchRow(draft: Draft, table: TableName, claimsBefore: readonly Claim[]): Promise<void> {
  const before = editedValues(claimsBefore).columns;
  const after = editedValues(draft.entity(tableUrn(table)).claims).columns;
  const changed = [...before.keys(), ...after.keys()].filter((name) => before.get(name) !== after.get(name));
  const descriptions = Object.fromEntries(changed.map((name) => [name, after.get(name) ?? null]));
  return patchTableRow(draft.trx, draft.moment.at, table, descriptions);
}

function writeRows(draft: Draft, tables: readonly TableName[]): Promise<void> {
  const rows = tables.map((table) => ({ ...table, ...rowOfEdits(draft.entity(tableUrn(table)).claims) }));
  return saveTableRows(draft.trx, draft.moment.at, rows);
}
