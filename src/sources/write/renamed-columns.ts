// Some tables give each column a `field_id`, which stays when the column is renamed and is never given to another. This
// file makes what people wrote about such a column follow its id, in the commit that stores the table's new schema.

import { type Claim, type ClaimBody, editSlot, feedSlot, type MovedDoc } from '../../core/model/claim.js';
import { editedColumn } from '../../core/model/column-slices.js';
import { partForColumn } from '../../core/model/fields.js';
import { saysTheSame } from '../../core/model/identity/pool.js';
import { columnFinder, reportedSchema } from '../../core/model/merge-columns.js';
import { movedDocsIn } from '../../core/model/moved-docs.js';
import { inOrderOfPrecedence, inOrderOfSchema } from '../../core/model/precedence.js';
import { type ReportedColumn, reportedColumns } from '../../core/model/reported-columns.js';
import { tableOfUrn, tableUrn } from '../../core/model/table-name.js';
import type { PipelineTables } from '../../core/pipeline-tables.js';
import { urnsOfEntities } from '../../core/store/entities.js';
import type { Draft } from '../../core/write/draft.js';
import { unlessEmpty } from '../../plumbing/collections.js';
import { sameJson } from '../../plumbing/json.js';
import type { Report } from '../report.js';

/** What a report's claim keeps from one version to the next. */
type Memory = Pick<ClaimBody, 'movedDocs' | 'droppedColumns'>;

/** What a new schema does to one column, which it may have dropped long ago. */
interface Fate {
  readonly name: string;
  readonly path: readonly string[];
  readonly fieldId?: number;
  /** The name under which its documentation belongs from now on. */
  readonly to: string;
  readonly isDropped: boolean;
  readonly wasDropped: boolean;
}

/** Moves the edits of the columns that a report renames, and gives the report to store. Its entity must be open. */
export async function followRenames(
  draft: Draft,
  pipelineTables: PipelineTables,
  feed: string,
  report: Report,
): Promise<Report> {
  const earlier = draft.entity(report.urn).claim(feedSlot(feed));
  if (!earlier) return report;
  const { properties: old = {}, movedDocs, droppedColumns } = earlier.body;
  const { properties = {} } = report.body;
  const remembering = (memory: Memory): Report => ({ ...report, body: { ...report.body, ...memory } });
  const [before, after] = [reportedColumns(old), reportedColumns(properties)];
  const ids = (columns: readonly ReportedColumn[]): unknown[] =>
    columns.map(({ name, fieldId }) => [name, fieldId]);

  if (old.table_uuid !== properties.table_uuid) {
    const find = columnFinder(after);
    return remembering({ movedDocs: unlessEmpty(movedDocs?.filter(({ to }) => find(to))) });
  }
  if (sameJson(ids(before), ids(after))) return remembering({ movedDocs, droppedColumns });

  const urns = (await urnsOfEntities(draft.trx, [report.urn])).get(report.urn)?.urns ?? [report.urn];
  const tables = urns.flatMap((urn) => tableOfUrn(urn) ?? []);
  if (tables.length > 0) await pipelineTables.adoptRows(draft, tables);
  await draft.openForEdits(urns);
  const claims = inOrderOfPrecedence(urns.flatMap((urn) => draft.entity(urn).claims));
  // If two feeds report the table, only the one whose columns are shown moves anything, or a swap would be undone.
  if (inOrderOfSchema(reportedSchema(claims).listers)[0] !== earlier) return report;

  const fates = fatesOf(before, droppedColumns ?? [], after);
  const fateOf = columnFinder(fates);
  const edited = urns.filter((urn) => moveEdits(draft, urn, fateOf));
  const rows = tables.filter((table) => edited.includes(tableUrn(table)));
  if (rows.length > 0) await pipelineTables.saveRows(draft, rows);

  const moves = movesOfFiles(claims, before, fateOf);
  const edits = urns.flatMap((urn) => draft.entity(urn).claims.flatMap((claim) => editedColumn(claim) ?? []));
  const documented = new Set([...edits, ...moves.map(({ to }) => to)].map((name) => name.toLowerCase()));
  const dropped = fates.filter(({ isDropped, to }) => isDropped && documented.has(to.toLowerCase()));
  return remembering({
    movedDocs: unlessEmpty(moves),
    droppedColumns: unlessEmpty(dropped.map(({ to, fieldId }) => ({ name: to, fieldId }))),
  });
}

/** A dropped column's documentation stays under its name, until another column takes that name. */
function fatesOf(
  before: readonly ReportedColumn[],
  dropped: NonNullable<Memory['droppedColumns']>,
  after: readonly ReportedColumn[],
): Fate[] {
  const names = new Map(after.map(({ fieldId, name }) => [fieldId, name]));
  const taken = new Set(after.map(({ name }) => name.toLowerCase()));
  const used = new Set([...after, ...before, ...dropped].map(({ name }) => name.toLowerCase()));
  return [...before, ...dropped].map(({ name, fieldId }, at) => {
    const kept = fieldId === undefined ? name : names.get(fieldId);
    const mustGiveWay = !kept && taken.has(name.toLowerCase());
    const to = kept ?? (mustGiveWay ? formerName(name, (free) => !used.has(free.toLowerCase())) : name);
    used.add(to.toLowerCase());
    return { name, path: [name], fieldId, to, isDropped: !kept, wasDropped: at >= before.length };
  });
}

/** Such as `email (former)`, or else `email (former 2)`. */
function formerName(name: string, isFree: (name: string) => boolean): string {
  let candidate = `${name} (former)`;
  for (let count = 2; !isFree(candidate); count += 1) candidate = `${name} (former ${count})`;
  return candidate;
}

/** Tells whether any edit under this URN has moved. Each keeps its author and its warrant. */
function moveEdits(draft: Draft, urn: string, fateOf: (name: string) => Fate | undefined): boolean {
  const entity = draft.entity(urn);
  const moving = entity.claims.flatMap((claim) => {
    const name = editedColumn(claim);
    const fate = name && fateOf(name);
    return fate && fate.to !== fate.name ? { claim, fate } : [];
  });
  // All of them leave before any arrives, since two columns may have swapped their names.
  for (const { claim } of moving) entity.setClaim(draft.sign(claim), null);
  for (const { claim, fate } of moving) {
    const slotOf = (name: string) => editSlot(partForColumn(claim.part, name));
    // Somebody may have described the column under its new name already, and that text must stay.
    const isFree = (name: string): boolean =>
      saysTheSame(entity.claim(slotOf(name))?.body ?? claim.body, claim.body);
    const name = isFree(fate.to) ? fate.to : formerName(fate.name, isFree);
    const columns = claim.body.columns?.map((doc) => ({ ...doc, name }));
    entity.setClaim(draft.sign(slotOf(name), claim.author), { ...claim.body, columns });
  }
  return moving.length > 0;
}

/** The entries of the entity's files that will be about a column of another name, or about one that is dropped. */
function movesOfFiles(
  claims: readonly Claim[],
  before: readonly ReportedColumn[],
  fateOf: (name: string) => Fate | undefined,
): MovedDoc[] {
  return claims
    .filter(({ kind }) => kind === 'FILE')
    .flatMap(({ body: { columns: docs = [] } }) => {
      const moved = movedDocsIn(docs, claims, before);
      const others = docs.filter((doc) => !moved.has(doc));
      // A file is often changed before its table is. An entry for a name that only now appears shows that this was done.
      const awaited = new Set(
        others.filter(({ name }) => !fateOf(name)).map(({ name }) => name.toLowerCase()),
      );
      const isOutdated = (fate: Fate | undefined): boolean =>
        !!fate && !fate.wasDropped && !awaited.has(fate.to.toLowerCase());
      return [...others.filter(({ name }) => isOutdated(fateOf(name))), ...moved.keys()].flatMap((doc) => {
        const fate = fateOf(moved.get(doc) ?? doc.name);
        const isInPlace = !fate || (!fate.isDropped && fate.to.toLowerCase() === doc.name.toLowerCase());
        return isInPlace ? [] : { name: doc.name, description: doc.description, to: fate.to };
      });
    });
}
