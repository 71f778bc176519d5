// What one entity says about a tag that flows: which columns have it, where it was removed, and what only hints at it.
// Every `tag` in this feature is a tag's key, which is in lower case.
import { originOf, propertiesOf, type SourcedText } from '../../core/model/claim.js';
import type { Column } from '../../core/model/merge-columns.js';
import { tagKey } from '../../core/model/merge-fields.js';
import { metaOf } from '../../core/read/column-meta.js';
import { columnsOf, type EntityColumn } from '../../core/read/columns.js';
import { type Entity, oncePerEntity } from '../../core/read/entities.js';
import { groupBy } from '../../plumbing/collections.js';
import { isList, isObject, type Json } from '../../plumbing/json.js';

/** The tag as a column or an entity spells it, if that has the tag itself. */
export function ownSpelling({ tags }: Pick<Column, 'tags'>, tag: string): string | undefined {
  return tags.find(({ text }) => tagKey(text) === tag)?.text;
}

/** The tag's text inside a JSON string. A claim without that text neither has the tag nor hints at it. */
export function asInJson(tag: string): string {
  return JSON.stringify(tag).slice(1, -1);
}

/** These come from the claims, since the merge leaves out a column that no schema lists if it only has a removal. */
const removalsIn = oncePerEntity((entity) => {
  const removals = entity.claims.flatMap((claim) =>
    (claim.body.columns ?? []).flatMap(({ name, hiddenTags = [] }) =>
      hiddenTags.map((text) => ({ name, text, origin: originOf(claim) })),
    ),
  );
  return groupBy(removals, ({ name }) => columnsOf(entity).named(name));
});

/** The edit that removed the tag from a column, with its author. */
export function removalOf(column: EntityColumn, tag: string): SourcedText | undefined {
  const removals = removalsIn(column.entity);
  return removals.size > 0 ? removals.get(column)?.find(({ text }) => tagKey(text) === tag) : undefined;
}

/** Whether the tag is said of the entity as a whole, and no column has it to show where that data is. */
export function isMarkedAsWhole(entity: Entity, tag: string): boolean {
  // The merged properties have only one source's `meta`, which must not hide what another says.
  const notes = [entity.shownProperties, ...entity.claims.map(propertiesOf)].flatMap(
    ({ meta = null, labels = null }) => [meta, labels],
  );
  const isMarked = hintsAt([notes, entity.tags.map(({ text }) => text)], tag);
  return isMarked && !columnsOf(entity).all.some((column) => ownSpelling(column, tag));
}

/** The columns that lack the tag, though their `meta` or another of their tags says much the same. */
export function hintingColumns(entity: Entity, tag: string): EntityColumn[] {
  return columnsOf(entity).all.filter(
    (column) =>
      hintsAt([metaOf(column), column.tags.map(({ text }) => text)], tag) &&
      !ownSpelling(column, tag) &&
      !removalOf(column, tag),
  );
}

const DENIAL = /^(false|no|none|null|0|)$/i;

/** Finds forms such as `contains_pii: true`, `sensitivity: PII`, and the policy tag `pii:email`. */
function hintsAt(value: Json, tag: string): boolean {
  if (typeof value === 'string') return tagKey(value) === tag || tagKey(value).split(/[:./]/).includes(tag);
  if (isList(value)) return value.some((item) => hintsAt(item, tag));
  if (!isObject(value)) return false;
  return Object.entries(value).some(([key, inner = null]) =>
    tagKey(key).replace(/^(contains|has|is)[_-]/, '') === tag
      ? inner !== null && (typeof inner === 'object' || !DENIAL.test(String(inner)))
      : hintsAt(inner, tag),
  );
}
