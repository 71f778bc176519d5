// The fields that have a history. Their names are public, and are listed in docs/api.md.

import type { Meter } from '../../core/graph/edge-lists.js';
import { type Claim, type Origin, propertiesOf, type Signed } from '../../core/model/claim.js';
import { COLUMN_FIELDS, FIELDS, type Field } from '../../core/model/fields.js';
import { mainFirst } from '../../core/model/identity/main-urn.js';
import { pooled } from '../../core/model/identity/pool.js';
import { type EntityClaims, type Merged, merge, queriesOf, withMainOwners } from '../../core/model/merge.js';
import { type Column, columnFinder, mergeColumns } from '../../core/model/merge-columns.js';
import { type Documented, mergeWritten, shownValue } from '../../core/model/merge-fields.js';
import { OWNED_BY } from '../../core/model/owner.js';
import { inOrderOfPrecedence, inOrderOfSchema } from '../../core/model/precedence.js';
import { columnListIn, fullTypesIn } from '../../core/model/reported-columns.js';
import { groupBy } from '../../plumbing/collections.js';
import { giveWay } from '../../plumbing/give-way.js';
import type { Json, JsonObject } from '../../plumbing/json.js';
import { OTHER_COLUMNS, withColumnsIn, withoutColumnEdits } from './column-groups.js';
import { STEPS } from './cost.js';

/** When a claim or an edge held: from the revision `validFrom` up to, but not including, `validTo`. */
export interface Held {
  readonly validFrom: number;
  readonly validTo: number | null;
}

export function holdsAt({ validFrom, validTo }: Held, revision: number): boolean {
  return validFrom <= revision && (validTo === null || validTo > revision);
}

export interface PastEdge extends Signed, Held {
  readonly type: string;
  readonly source?: string;
  readonly targetUrn: string;
  /** The main URN of its target at that time. */
  readonly mainTargetUrn: string;
}

/** What was known under one URN at some revision. It may lack the edges and column edits that the revision left alone. */
export interface PastEntityClaims extends EntityClaims {
  readonly id: number;
  /** Whether the catalog first heard of the URN in that revision. */
  readonly isNew: boolean;
  readonly claims: readonly (Claim & Held)[];
  readonly edges: readonly PastEdge[];
}

export interface Revision {
  readonly revision: number;
  readonly at: Date;
  /** The time of the revision before it, if there is one. */
  readonly previousAt: Date | null;
  /** Null unless a person made the revision. */
  readonly author: string | null;
}

export interface FieldValue {
  readonly field: string;
  readonly value: Json;
  readonly origin?: Origin;
  /** Set for a column's type, which comes and goes with its column. */
  readonly isType?: boolean;
  /** Set for the value that says that a column is there. */
  readonly isColumn?: boolean;
  /** Set for a property that a person wrote. */
  readonly propertyKey?: string;
  /** Set for a certification that is an edit. A later time is a renewal, which is a change though the note is the same. */
  readonly certifiedAt?: number;
}

/**
 * Values that clients saw, without the empty ones. The keys are not the public names, because two of those can be
 * equal: `columns.a.tags` is both the tags of the column `a` and the nested column `a.tags`.
 */
export type Fields = Map<string, FieldValue>;

/** The fields that are compared in one go: those of some groups of columns, or all that are not a column's. */
export type Slice = ReadonlySet<string> | 'entity';

/** An entity as clients saw it at one revision. Its claims are merged on demand, one slice at a time. */
export class PastEntity {
  #inOrder?: readonly PastEntityClaims[];
  #reported: JsonObject = {};

  constructor(
    private readonly members: readonly PastEntityClaims[],
    private readonly meter: Meter,
  ) {}

  async fields(slice: Slice): Promise<Fields> {
    const { members, meter } = this;
    await giveWay();
    this.#inOrder ??= members.length > 1 ? mainFirst(members) : members;
    await giveWay();
    const narrowed = this.#inOrder.map((member) =>
      slice === 'entity' ? withoutColumnEdits(member) : withColumnsIn(slice, member),
    );
    meter(narrowed.reduce((sum, { claims }) => sum + (1 + claims.length) * STEPS.merged, 0));
    const [main, ...linked] = narrowed;
    if (!main) return new Map();
    if (slice !== 'entity') return columnFields({ ...main, linked }, meter);
    const edges = members.flatMap((member) => member.edges);
    meter(edges.length * STEPS.edge);
    const entity = merge({ ...main, linked });
    this.#reported = entity.properties;
    return entityFields(entity, edges);
  }

  /**
   * A reported property has no history of its own, but it is what clients saw before a written one, or see after it. So
   * this adds to its `fields` the reported value of each property that is written only on the `other` side.
   */
  addReported(fields: Fields, other: Fields): void {
    for (const [key, { field, propertyKey }] of other) {
      if (propertyKey !== undefined && !fields.has(key) && Object.hasOwn(this.#reported, propertyKey))
        fields.set(key, { field, value: this.#reported[propertyKey] ?? null });
    }
  }
}

function entityFields(merged: Merged, edges: readonly PastEdge[]): Fields {
  const fields: Fields = new Map();
  const byType = groupBy(edges, ({ type }) => type);
  const mains = new Map(byType.get(OWNED_BY)?.map((edge) => [edge.targetUrn, edge.mainTargetUrn]));
  const entity = withMainOwners(merged, (urn) => mains.get(urn) ?? urn);
  set(fields, ['status'], entity.status);
  setEditable(fields, [], FIELDS, entity);
  set(fields, ['sql'], queriesOf(entity.claims)[0]?.text);
  byType.delete(OWNED_BY);
  for (const [type, ofType] of byType)
    set(fields, ['edges', type], [...new Set(ofType.map((edge) => edge.mainTargetUrn))].sort());
  return fields;
}

function columnFields(entityClaims: EntityClaims, meter: Meter): Fields {
  const fields: Fields = new Map();
  const all = pooled(entityClaims);
  const claims = inOrderOfPrecedence([...all.claims, ...all.endedClaims]);
  const fullType = fullTypesIn(inOrderOfSchema(claims).map(propertiesOf).find(columnListIn) ?? {});
  const columns = mergeColumns(claims);
  for (const column of columns) {
    const { name, inSchema, statements } = column;
    if (name === OTHER_COLUMNS) continue;
    meter(statements.length * STEPS.merged);
    if (inSchema) {
      const dataType = fullType(column) ?? null;
      set(fields, ['columns', name], { dataType }, { isColumn: true });
      set(fields, ['columns', name, 'dataType'], dataType, { isType: true });
    }
    setEditable(fields, ['columns', name], COLUMN_FIELDS, column);
  }
  for (const [name, tags] of removedTags(claims, columns))
    set(fields, ['columns', name, 'removedTags'], tags);
  return fields;
}

/** By column, the removals of tags that no source gives. They change no `tags`, but they stop a tag that flows. */
function removedTags(claims: readonly Claim[], columns: readonly Column[]): [string, string[]][] {
  const docs = claims.flatMap(
    ({ body }) => body.columns?.filter(({ hiddenTags }) => hiddenTags?.length) ?? [],
  );
  if (docs.length === 0) return [];
  const find = columnFinder(columns);
  return [...groupBy(docs, ({ name }) => find(name)?.name ?? name)].map(([name, removals]) => {
    const given = new Set(find(name)?.statements.flatMap(({ values }) => values.tags ?? []));
    const removed = removals.flatMap(({ hiddenTags = [] }) => hiddenTags);
    return [name, removed.filter((tag) => !given.has(tag)).sort()];
  });
}

function set(
  fields: Fields,
  key: readonly string[],
  value: Json | undefined,
  more?: Partial<FieldValue>,
): void {
  if (value === undefined || (Array.isArray(value) && value.length === 0)) return;
  fields.set(key.join('\0'), { field: key.join('.'), value, ...more });
}

function setEditable(
  fields: Fields,
  prefix: readonly string[],
  editable: readonly Field[],
  of: Documented,
): void {
  for (const field of editable) {
    if (field.kind === 'map') {
      for (const { key, value, origin } of mergeWritten(of.statements))
        fields.set(`${field.name}\0${key}`, {
          field: `${field.name}.${key}`,
          value,
          origin,
          propertyKey: key,
        });
      continue;
    }
    const { value, origin } = shownValue(field, of);
    const certifiedAt = field.name === 'certification' && origin?.kind === 'EDIT' ? +origin.at : undefined;
    set(fields, [...prefix, field.name], value, { origin, certifiedAt });
  }
}
