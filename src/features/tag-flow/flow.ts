// Where one tag goes. It refers to no entity or column object, so it can be kept after the request that made it.
import type { Meter } from '../../core/graph/edge-lists.js';
import type { SourcedText } from '../../core/model/claim.js';
import { columnsOf, type EntityColumn } from '../../core/read/columns.js';
import { type Entity, oncePerEntity } from '../../core/read/entities.js';
import { compareKeys, type Key } from '../../plumbing/page.js';
import { DOUBTS } from '../column-lineage/doubts.js';
import { STEPS } from '../column-lineage/work.js';

/** Why an entity may hold a tag's data in columns that cannot be named. Each text follows the entity's name. */
export const GAPS = {
  ...DOUBTS,
  WHOLE: 'it is marked as a whole, and none of its columns has the tag',
  HINT: "a column's metadata suggests the tag, but the column does not have it",
  TWIN: 'it may be the same table as one that the tag reaches, but is not linked to it',
  LOST: 'it was made from an entity that the tag reaches, by a model or a job that is no longer reported',
} as const;

export type Gap = keyof typeof GAPS;

/** The address of a column. */
export interface Place {
  readonly urn: string;
  readonly name: string;
  /** Its position among its entity's columns. It is `UNLISTED` if only column lineage names it. */
  readonly position: number;
  readonly path: readonly string[];
}

/** A column that has the tag, inherits it, or both. */
export interface Holder extends Place {
  /** Set if the column has the tag itself, which makes it a source. */
  readonly spelling?: string;
  /** The holders one step upstream. */
  readonly links: { readonly from: Holder; readonly isCopy: boolean }[];
}

/** A column that the tag would reach if an edit had not removed it. */
export interface Stop extends Place {
  readonly removal: SourcedText;
}

export interface Inheritance {
  /** As the source spells it. */
  readonly tag: string;
  readonly from: Place;
  readonly kind: 'COPY' | 'COMPUTED';
}

export interface UnknownTag {
  readonly tag: string;
  readonly reason: string;
}

const UNLISTED = Number.MAX_SAFE_INTEGER;

export class TagFlow {
  readonly #byId: ReadonlyMap<string, Holder>;

  constructor(
    readonly tag: string,
    readonly holders: readonly Holder[],
    readonly stops: readonly Stop[],
    /** By the entities' URNs. */
    readonly gaps: ReadonlyMap<string, Gap>,
  ) {
    this.#byId = new Map(holders.map((holder) => [idOf(holder), holder]));
  }

  holderAt(column: EntityColumn): Holder | undefined {
    const place = placeOf(column);
    return this.#byId.get(idOf(place)) ?? this.#byId.get(idOf({ ...place, position: UNLISTED }));
  }
}

/** The tags that a column inherits, once for each source. */
export function inheritedBy(column: EntityColumn, flows: readonly TagFlow[], meter: Meter): Inheritance[] {
  return flows.flatMap((flow) => flow.holderAt(column) ?? []).flatMap((holder) => sourcesOf(holder, meter));
}

/** The tags for which an entity is a gap. `urn` is its main one. */
export function unknownIn(urn: string, flows: readonly TagFlow[]): UnknownTag[] {
  return flows.flatMap(({ tag, gaps }) => {
    const gap = gaps.get(urn);
    return gap ? { tag, reason: GAPS[gap] } : [];
  });
}

/** An entity's columns, followed by those that only lineage names and that a tag reaches. */
export function withHolders(entity: Entity, flows: readonly TagFlow[]): EntityColumn[] {
  const own = flows.flatMap(({ holders }) => holders.filter(({ urn }) => urn === entity.urn));
  return [...new Set([...columnsOf(entity).all, ...own.map((holder) => columnAt(entity, holder))])];
}

/** The nearest sources upstream of a holder. One is a `COPY` only if every step of every way from it is. */
export function sourcesOf(holder: Holder, meter: Meter): Inheritance[] {
  const isCopied = new Map<Holder, boolean>();
  // Iterating an array also visits the items that are added on the way. A holder is added at most twice.
  const links = [...holder.links];
  for (const { from, isCopy } of links) {
    meter(STEPS.link);
    const known = isCopied.get(from);
    if (known === false || known === isCopy) continue;
    isCopied.set(from, isCopy);
    if (from.spelling) continue;
    for (const link of from.links) links.push({ from: link.from, isCopy: isCopy && link.isCopy });
  }
  return [...isCopied]
    .flatMap(([from, isCopy]): Inheritance | [] =>
      from.spelling && from !== holder
        ? { tag: from.spelling, from, kind: isCopy ? 'COPY' : 'COMPUTED' }
        : [],
    )
    .sort((a, b) => compareKeys(placeKey(a.from), placeKey(b.from)));
}

const positionsIn = oncePerEntity((entity) => new Map(columnsOf(entity).all.map((each, at) => [each, at])));

export function placeOf(column: EntityColumn): Place {
  const { entity, name, path } = column;
  return { urn: entity.urn, name, path, position: positionsIn(entity).get(column) ?? UNLISTED };
}

/** The place's column in an entity that was read later, and so may have its columns in another order. */
export function columnAt(entity: Entity, { name, position }: Place): EntityColumn {
  const listed = columnsOf(entity).all[position];
  return listed?.name === name ? listed : columnsOf(entity).named(name);
}

/** Sorts as `columns` does. The columns that only lineage names come last in their entity. */
export function placeKey({ urn, position, name }: Place): Key {
  return [urn, position, name.toLowerCase()];
}

/** A column that no schema lists is spelt as whichever query was traced first has it, so its case is ignored. */
export function idOf({ urn, name, path, position }: Place): string {
  return position === UNLISTED ? `${urn}\0\0${name.toLowerCase()}` : [urn, ...path].join('\0');
}
