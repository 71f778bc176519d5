// What a feed's new report of one entity takes away from its last one.
import type { ClaimBody } from '../../core/model/claim.js';
import { queryIn } from '../../core/model/merge.js';
import { columnFinder } from '../../core/model/merge-columns.js';
import { fullTypesIn, reportedColumns } from '../../core/model/reported-columns.js';
import { isList } from '../../plumbing/json.js';
import {
  columnDifferences,
  type Difference,
  type EntityChange,
  type TypedColumn,
} from '../../sources/differences.js';
import { sourceNamed } from '../../sources/index.js';
import type { PartialState } from '../../sources/report.js';

/** An entity as one feed describes it, either as stored or in the input. */
export interface Described {
  readonly body: ClaimBody;
  readonly partialState?: PartialState;
}

export interface Finding extends Difference {
  /** The URN that the feed uses, which may be an alias. */
  readonly urn: string;
  /** Which readers it may break. A reader is `INSIDE` if the input itself says that it reads the entity. */
  readonly bearsOn: 'ALL' | 'INSIDE' | 'OUTSIDE' | 'NONE';
}

/** The finding for an entity that the feed no longer has. `isKeptAlive` says that another feed will still report its URN. */
export function dropOf(urn: string, { body }: Described, isKeptAlive: boolean): Finding {
  if (isKeptAlive) return { urn, kind: 'DROPPED', bearsOn: 'NONE' };
  const isDeclaration = sourceNamed(body.source)?.impact?.isDeclaration?.(body);
  return { urn, kind: 'DROPPED', bearsOn: isDeclaration ? 'INSIDE' : 'ALL' };
}

export function isDrop({ kind, column }: Finding): boolean {
  return kind === 'DROPPED' && column === undefined;
}

export function findingsOf(urn: string, { differences, outsideOnly, insideOnly }: EntityChange): Finding[] {
  const bearing = (bearsOn: Finding['bearsOn'], some: readonly (Difference | undefined)[]): Finding[] =>
    some.filter((one) => one !== undefined).map((difference) => ({ ...difference, urn, bearsOn }));
  return [
    ...bearing('OUTSIDE', [outsideOnly]),
    ...bearing('INSIDE', [insideOnly]),
    ...bearing('ALL', differences),
  ];
}

export function changeOfEntity(urn: string, before: Described, after: Described): EntityChange {
  const bySource = compareBySource(before, after);
  if (bySource) return bySource;
  const { renamedTo } = after.body;
  const renames: Difference[] =
    renamedTo && !before.body.renamedTo ? [{ kind: 'RENAMED', from: urn, to: renamedTo }] : [];
  const columns = changedColumns(before.body, after.body);
  const [old, now] = [before, after].map(({ body }) => queryIn(body)?.text);
  const isDefinedByQuery =
    !!old && !!now && after.body.type !== 'job' && !isList(after.body.properties?.columns);
  return {
    differences: [...renames, ...(columns ?? [])],
    areColumnsUnknown: !columns,
    code: isDefinedByQuery ? { isNew: old !== now } : undefined,
  };
}

function compareBySource(before: Described, after: Described): EntityChange | undefined {
  const [old, now] = [before.partialState, after.partialState];
  if (!old || old.format !== now?.format) return undefined;
  return sourceNamed(now.format)?.impact?.compare?.(
    { body: before.body, partialState: old },
    { body: after.body, partialState: now },
  );
}

/** Undefined if the entity had columns, and its new report says nothing about them. */
function changedColumns(before: ClaimBody, after: ClaimBody): Difference[] | undefined {
  const [old, now] = [columnsIn(before), columnsIn(after)];
  if (now.length === 0 && !isList(after.properties?.columns)) return old.length > 0 ? undefined : [];
  if (!sourceNamed(after.source)?.impact?.hasExactNames) return columnDifferences(old, columnFinder(now));
  const byName = new Map(now.map((column) => [column.name, column]));
  return columnDifferences(old, (name) => byName.get(name));
}

function columnsIn({ properties = {} }: ClaimBody): TypedColumn[] {
  const fullType = fullTypesIn(properties);
  return reportedColumns(properties).map((column) => ({ ...column, type: fullType(column) }));
}
