// The shortcut for edits of a wide table's columns, which reads and writes only the slices that those columns are in.
// Of the table's own row, such an edit can change nothing but the counts, the tags, the version and the time.

import { found, groupBy } from '../../plumbing/collections.js';
import { sameJson } from '../../plumbing/json.js';
import type { Claim } from '../model/claim.js';
import { cutSlices, editedColumn, inSlices, sliceCount, sliceOf } from '../model/column-slices.js';
import { mainFirst } from '../model/identity/main-urn.js';
import { mergeOutline, statementOf } from '../model/merge.js';
import { type ColumnChoice, mergeColumns } from '../model/merge-columns.js';
import { mergeSet } from '../model/merge-fields.js';
import { tableOfUrn } from '../model/table-name.js';
import type { PipelineTables } from '../pipeline-tables.js';
import {
  editedNamesIn,
  recount,
  retag,
  saveSlices,
  sliceRows,
  tagsOn,
  type WideTable,
  wideTablesAmong,
} from '../store/column-slices.js';
import { markEdited } from '../store/entities.js';
import { membersOf, type StoredEntityClaims } from '../store/entity-claims.js';
import type { Draft } from './draft.js';
import { type Difference, EntityDraft } from './entity-draft.js';
import { reproject } from './relink.js';

export interface OpenedTable extends WideTable {
  readonly slices: readonly number[];
  /** Chooses the columns of those slices. */
  readonly chosen: ColumnChoice;
  /** All its claims, less the edits of the columns in other slices. */
  readonly stored: StoredEntityClaims;
}

interface ColumnsToEdit {
  readonly urn: string;
  readonly columns?: readonly { readonly name: string }[] | null;
}

/** Opens the wide tables among these under all their URNs, for edits of the named columns and of nothing else. */
export async function openColumns(
  draft: Draft,
  pipelineTables: PipelineTables,
  edits: readonly ColumnsToEdit[],
): Promise<void> {
  const editsOf = groupBy(edits, ({ urn }) => urn);
  const tables = await wideTablesAmong(draft.trx, [...editsOf.keys()]);
  const withRows = tables.flatMap(({ urn }) => tableOfUrn(urn) ?? []);
  const inStep = await pipelineTables.wideUrnsInStep(draft.trx, withRows, { lock: true });
  for (const table of tables) {
    // Another program may have changed any column in a pipeline table's row, and finding out takes all the edits.
    if (tableOfUrn(table.urn) && !inStep.has(table.urn)) continue;
    const columns = table.askedUrns
      .flatMap((urn) => editsOf.get(urn) ?? [])
      .flatMap((edit) => edit.columns ?? []);
    const count = sliceCount(table.columnTotal);
    await openSlices(draft, table, [...new Set(columns.map(({ name }) => sliceOf(name, count)))]);
  }
}

async function openSlices(draft: Draft, table: WideTable, slices: readonly number[]): Promise<void> {
  const names = await editedNamesIn(draft.trx, table.id, slices);
  const members = mainFirst(await draft.claimVersions.readForColumns(draft.trx, table.id, names));
  const [main, ...linked] = members;
  // An edit may change the list of those that are left out of a pipeline table's row, which is made from all of them.
  if (main?.claims.some(({ body }) => body.withheld)) return;
  const chosen = inSlices(sliceCount(table.columnTotal), slices);
  const opened = { ...table, slices, chosen, stored: { ...found(main, "an entity's main URN"), linked } };
  for (const { urn, claims } of members) {
    draft.entities.set(urn, new EntityDraft(urn, claims, [], { onlyFor: 'EDIT' }));
    draft.wideTables.set(urn, opened);
  }
}

/** Runs after the plan is written, and brings the projections of the tables that `openColumns` opened up to date. */
export async function saveColumns(draft: Draft, differences: readonly Difference[]): Promise<void> {
  const edited = differences.filter(
    (each) => draft.wideTables.has(each.urn) && changedClaims(each).length > 0,
  );
  if (edited.flatMap(changedClaims).some((claim) => editedColumn(claim) === undefined))
    throw new Error('the table was opened only for edits of its columns');
  await markEdited(
    draft.trx,
    draft.moment.revision,
    edited.map(({ urn }) => urn),
  );
  for (const table of new Set(edited.flatMap(({ urn }) => draft.wideTables.get(urn) ?? [])))
    await saveTable(draft, table);
}

async function saveTable(draft: Draft, table: OpenedTable): Promise<void> {
  const { id, urn, columnTotal, slices, chosen, stored } = table;
  const count = sliceCount(columnTotal);
  const drafted = (member: StoredEntityClaims): StoredEntityClaims => ({
    ...member,
    claims: draft.entity(member.urn).claims,
    linked: member.linked?.map(drafted),
  });
  const edited = drafted(stored);
  const { claims } = mergeOutline(edited);
  const [before, after] = [mergeColumns(mergeOutline(stored).claims, chosen), mergeColumns(claims, chosen)];
  // The table has grown or shrunk so much that its columns must be dealt again.
  if (sliceCount(columnTotal + after.length - before.length) !== count) return reproject(draft, [urn]);

  const allClaims = membersOf(edited).flatMap(({ claims }) => claims);
  const search = draft.searchIndexer(new Map());
  await saveSlices(draft.trx, await sliceRows(id, cutSlices(after, allClaims, count, slices), search));
  await recount(draft.trx, id, before, after);
  if (!sameJson(tagsOn(before), tagsOn(after)))
    await retag(draft.trx, id, mergeSet('tags', claims.map(statementOf)));
  await search.finish(draft.trx);
}

function changedClaims({ addedClaims, endedClaims }: Difference): Claim[] {
  return [...addedClaims, ...endedClaims];
}
