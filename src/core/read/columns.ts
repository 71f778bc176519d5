import type { Page } from '../../plumbing/page.js';
import { type Claim, type ColumnFlowKind, propertiesOf } from '../model/claim.js';
import { type Column, columnFinder, mergeColumns } from '../model/merge-columns.js';
import { inOrderOfSchema, listsEveryColumn } from '../model/precedence.js';
import { columnListIn, reportedColumns } from '../model/reported-columns.js';
import type { Entity } from './entities.js';

export interface EntityColumn extends Column {
  readonly entity: Entity;
}

export interface ColumnList extends Page<EntityColumn> {
  /** The URNs of the entities that may have more columns which belong in the list. */
  readonly unknown?: readonly string[];
}

export interface ColumnLink {
  readonly column: EntityColumn;
  readonly kind: ColumnFlowKind;
}

/** An entity's columns. Every lookup of a column returns the same object, so columns can be keys of a map. */
export class ColumnSet {
  readonly all: readonly EntityColumn[];
  #find?: (name: string) => EntityColumn | undefined;
  #unlisted?: Map<string, EntityColumn>;
  #schema?: { names: string[]; complete: boolean };

  constructor(
    readonly entity: Entity,
    /** Set for an entity as a proposed change would leave it: the columns that it has now. */
    readonly former?: readonly Column[],
  ) {
    const merged = mergeColumns(entity.claims);
    const find = former && columnFinder(merged);
    const dropped = former
      ?.filter(({ name }) => !find?.(name))
      .map((column) => ({ ...column, inSchema: false }));
    this.all = [...merged, ...(dropped ?? [])].map((column) => Object.assign(column, { entity }));
  }

  /**
   * The top-level columns that feeds report. `complete` is false if no source has listed them all. It is also false if
   * another source's whole list has more, since nothing tells which of the two lists is out of date.
   */
  get schema(): { readonly names: readonly string[]; readonly complete: boolean } {
    if (!this.#schema) {
      const reported = this.all.filter(({ inSchema, path }) => inSchema && path.length === 1);
      const names = reported.map(({ name }) => name);
      this.#schema = { names, complete: names.length > 0 && areAllColumns(names, this.entity.claims) };
    }
    return this.#schema;
  }

  find(name: string): EntityColumn | undefined {
    this.#find ??= columnFinder(this.all);
    return this.#find(name);
  }

  /** Like `find`, but it creates a column for a name that only lineage knows. */
  named(name: string): EntityColumn {
    this.#unlisted ??= new Map();
    const known = this.find(name) ?? this.#unlisted.get(name.toLowerCase());
    if (known) return known;
    const inSchema = this.schema.names.length > 0 ? false : null;
    const column = {
      entity: this.entity,
      name,
      path: [name],
      descriptions: [],
      tags: [],
      statements: [],
      inSchema,
    };
    this.#unlisted.set(name.toLowerCase(), column);
    return column;
  }
}

function areAllColumns(names: readonly string[], claims: readonly Claim[]): boolean {
  const [best, ...others] = inOrderOfSchema(claims).filter((claim) => columnListIn(propertiesOf(claim)));
  if (!best || !listsEveryColumn(best.body)) return false;
  const known = new Set(names.map((name) => name.toLowerCase()));
  // Some tools list a nested field beside its column, with a dotted name.
  const isKnown = (name: string): boolean => known.has(name) || known.has(name.replace(/\..*/, ''));
  return others
    .filter(({ body }) => listsEveryColumn(body))
    .every((claim) => reportedColumns(propertiesOf(claim)).every(({ name }) => isKnown(name.toLowerCase())));
}

const sets = new WeakMap<Entity, ColumnSet>();

/** Merges an entity's columns once, however many fields of a request ask for them. */
export function columnsOf(entity: Entity): ColumnSet {
  const columns = sets.get(entity) ?? new ColumnSet(entity);
  sets.set(entity, columns);
  return columns;
}

/** Keeps the columns that a proposed change drops among an entity's own, so that their readers can still be found. */
export function rememberFormerColumns(entity: Entity, former: readonly Column[]): void {
  sets.set(entity, new ColumnSet(entity, former));
}

export function parentOf({ entity, path }: EntityColumn): EntityColumn | undefined {
  return path.length > 1 ? columnsOf(entity).find(path.slice(0, -1).join('.')) : undefined;
}

/** Narrows a link to one field of a nested column. A field that the schema lacks counts as computed from the whole. */
export function linkWithin(link: ColumnLink, field: string): ColumnLink {
  const { column, kind } = link;
  if (kind !== 'COPY') return link;
  const nested = columnsOf(column.entity).find(`${column.name}.${field}`);
  return nested ? { column: nested, kind } : { column, kind: 'COMPUTED' };
}
