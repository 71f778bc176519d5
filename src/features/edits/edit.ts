import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { Actor } from '../../core/model/actor.js';
import { tableOfUrn } from '../../core/model/table-name.js';
import { parseUrn, unknownUrn } from '../../core/model/urn.js';
import { type Entity, readEntities } from '../../core/read/entities.js';
import { urnsOfEntities } from '../../core/store/entities.js';
import type { Draft } from '../../core/write/draft.js';
import { openColumns } from '../../core/write/wide-tables.js';
import { found } from '../../plumbing/collections.js';
import { type Problem, quote, Refusal, StaleWrite } from '../../plumbing/errors.js';
import { giveWay } from '../../plumbing/give-way.js';
import { LIMITS, megabytes, STEPS_TO_MERGE } from '../../plumbing/limits.js';
import { permitEdits, refreshOwners } from '../access/ownership.js';
import { withInheritedTags } from '../tag-flow/stops.js';
import { EditBatch } from './batch.js';
import { type Edit, editsOnlyNamedColumns } from './changes.js';
import { openGroups } from './group.js';
import { References } from './references.js';

export interface EntityEdit extends Edit {
  readonly urn: string;
  readonly ifVersion?: string | null;
  /** Where a problem with it is said to be. The default is its position, such as `inputs[0]`. */
  readonly at?: string;
  /** Throws if the edit must not be made. It runs inside the write, so what it has read stays true. */
  readonly guard?: (draft: Draft) => Promise<void>;
}

export interface BulkEditResult {
  /** The number of entities that were changed. */
  readonly changed: number;
  readonly rejected: readonly Problem[];
  readonly warnings: readonly Problem[];
}

export interface BulkEdit extends BulkEditResult {
  /** The main URNs of the entities that were changed, in the order of the edits. A dry run has none. */
  readonly urns: readonly string[];
}

interface Verdict {
  readonly refusal?: Refusal;
  readonly warnings?: readonly string[];
}

/** Thrown to undo a write in which some edit was refused. */
class Refused extends Error {
  constructor(readonly verdicts: readonly Verdict[]) {
    super('an edit was refused');
  }
}

/** Edits any entity. A pipeline table is created if it is new; any other must be known. */
export async function editEntity(
  catalog: Catalog,
  actor: Actor,
  edit: EntityEdit,
  meter?: Meter,
): Promise<Entity> {
  await editOne(catalog, actor, edit, meter);
  return found((await readEntities(catalog, [edit.urn])).get(edit.urn), 'the edited entity');
}

/** Like `editEntity`, but it gives only the entity's main URN and version. Reading a huge entity costs more than an edit. */
export async function saveEdit(
  catalog: Catalog,
  actor: Actor,
  edit: EntityEdit,
  meter?: Meter,
): Promise<Pick<Entity, 'urn' | 'version'>> {
  await editOne(catalog, actor, edit, meter);
  const known = await urnsOfEntities(catalog.db, [edit.urn]);
  const { urns, editRevision } = found(known.get(edit.urn), 'the edited entity');
  return { urn: found(urns[0], 'its main URN'), version: String(editRevision) };
}

async function editOne(catalog: Catalog, actor: Actor, edit: EntityEdit, meter?: Meter): Promise<void> {
  const { verdicts } = await editAll(catalog, actor, [edit], false, meter);
  if (verdicts[0]?.refusal) throw verdicts[0].refusal;
}

/** Makes all the edits, in order and in one revision, or none if any is refused. */
export async function editEntities(
  catalog: Catalog,
  actor: Actor,
  edits: readonly EntityEdit[],
  dryRun: boolean,
  meter?: Meter,
): Promise<BulkEdit> {
  const { changed, verdicts } = await editAll(catalog, actor, edits, dryRun, meter);
  const problems = (reasons: (verdict: Verdict) => readonly string[]): Problem[] =>
    verdicts.flatMap((verdict, position) =>
      reasons(verdict).map((reason) => ({ at: edits[position]?.at ?? `inputs[${position}]`, reason })),
    );
  return {
    changed: changed.length,
    urns: dryRun ? [] : [...new Set(changed.map((urn) => catalog.graph.mainUrn(urn)))],
    rejected: problems(({ refusal }) => (refusal ? [refusal.message] : [])),
    warnings: problems(({ warnings = [] }) => warnings),
  };
}

async function editAll(
  catalog: Catalog,
  actor: Actor,
  given: readonly EntityEdit[],
  dryRun: boolean,
  meter?: Meter,
): Promise<{ changed: readonly string[]; verdicts: readonly Verdict[] }> {
  const edits = await withInheritedTags(catalog, given, meter);
  const urns = [...new Set(edits.map(({ urn }) => urn))];
  // This read commits any `table_metadata` row that another program changed, so that `ifVersion` is checked against it.
  await refreshOwners(catalog, actor, urns);

  const change = async (draft: Draft): Promise<{ changed: string[]; verdicts: Verdict[] }> => {
    if (edits.every(editsOnlyNamedColumns)) await openColumns(draft, catalog.pipelineTables, edits);
    const warrantOf = await permitEdits(catalog, draft.trx, actor, urns, draft.wideTables);
    for (const { guard } of edits) await guard?.(draft);
    const references = await References.after(draft.trx, edits);
    const groupOf = await openGroups(catalog, draft, urns);
    // The open batch of each entity, and the entities that have changed, by their main URNs.
    const batches = new Map<string | undefined, EditBatch>();
    const changed = new Set<string | undefined>();
    let [unpaid, warrantBytes] = [0, 0];
    const store = (batch: EditBatch): void => {
      warrantBytes += batch.warrantBytes;
      if (batch.store(draft, actor.name)) changed.add(batch.group.urns[0]);
    };
    const apply = (asked: EntityEdit): Verdict => {
      const group = groupOf(parseUrn(asked.urn, 'the URN'));
      checkVersion(asked, group.editRevision);
      const edit = references.checked(asked);
      let batch = batches.get(group.urns[0]);
      if (batch?.group.urn !== group.urn || !batch.add(edit)) {
        if (batch) store(batch);
        batch = new EditBatch(group, warrantOf(edit.urn));
        batches.set(group.urns[0], batch);
        unpaid += batch.entitySize * STEPS_TO_MERGE;
        batch.add(edit);
      }
      return { warnings: batch.warningsOf(edit) };
    };

    const verdicts: Verdict[] = [];
    for (const edit of edits) {
      if (verdicts.length > 0) await giveWay();
      verdicts.push(orRefusal(() => apply(edit)));
      // The charge is made here, since a spent budget ends the request and is not the fault of one edit.
      meter?.(unpaid);
      unpaid = 0;
    }
    if (verdicts.some(({ refusal }) => refusal)) throw new Refused(verdicts);
    for (const batch of batches.values()) {
      if (batches.size > 1) await giveWay();
      store(batch);
    }
    if (warrantBytes > LIMITS.warrantBytes) throw TOO_MANY_WARRANTS;
    const groups = [...batches.values()].map(({ group }) => group).filter(({ urns }) => changed.has(urns[0]));
    await catalog.pipelineTables.saveRows(
      draft,
      groups.flatMap(({ table }) => table ?? []),
    );
    return { changed: groups.map(({ urn }) => urn), verdicts };
  };

  return (dryRun ? catalog.writer.dryRun(change) : catalog.writer.write(change)).catch((error) => {
    if (error instanceof Refused) return { changed: [], verdicts: error.verdicts };
    throw error;
  });
}

const TOO_MANY_WARRANTS = new Refusal(
  'LIMIT_EXCEEDED',
  `these edits need over ${megabytes(LIMITS.warrantBytes)} to record your rights with each value; send them in parts`,
);

function orRefusal(apply: () => Verdict): Verdict {
  try {
    return apply();
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error };
    throw error;
  }
}

function checkVersion({ urn, ifVersion, made }: EntityEdit, revision: number | undefined): void {
  if (revision === undefined && !made && !tableOfUrn(urn)) throw unknownUrn(urn);
  const version = String(revision ?? 0);
  if (typeof ifVersion === 'string' && ifVersion !== version) {
    throw new StaleWrite(
      `${urn} has been edited since version ${quote(ifVersion)}, and is now at "${version}"; read it again, and redo your change`,
    );
  }
}
