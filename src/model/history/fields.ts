// The fields that have a history. Their names are public, and listed in docs/history.md.
import { type Origin, propertiesOf } from '../claim.js';
import { groupBy } from '../collections.js';
import { mainFirst } from '../identity/pool.js';
import type { Json } from '../json.js';
import { merge, withMainOwners } from '../merge.js';
import { mergeColumns } from '../merge-columns.js';
import { OWNED_BY } from '../owner.js';
import { inOrderOfSchema } from '../precedence.js';
import { columnListIn, fullTypesIn } from '../reported-columns.js';
import { queriesOf } from '../sql.js';
import type { PastDossier } from './past.js';

export interface FieldValue {
  readonly field: string;
  readonly value: Json;
  readonly origin?: Origin;
  /** Set for a column's type, which comes and goes with its column. */
  readonly isType?: boolean;
}

/** What clients saw, by keys that differ even where a dotted column's field has the name of another's. Nothing empty is there. */
export function fieldsOf(members: readonly PastDossier[]): Map<string, FieldValue> {
  const fields = new Map<string, FieldValue>();
  const [main, ...linked] = mainFirst(members);
  if (!main) return fields;
  const mains = new Map(
    members.flatMap(({ edges }) => edges.map((edge) => [edge.targetUrn, edge.mainTargetUrn])),
  );
  const entity = withMainOwners(merge({ ...main, linked }), (urn) => mains.get(urn) ?? urn);
  const set = (key: readonly string[], value: Json | undefined, more?: Partial<FieldValue>): void => {
    if (value === undefined || (Array.isArray(value) && value.length === 0)) return;
    fields.set(key.join('\0'), { field: key.join('.'), value, ...more });
  };
  const texts = (all: readonly { text: string }[]): string[] => all.map(({ text }) => text);

  set(['status'], entity.status);
  set(['aliases'], entity.aliases);
  set(['description'], entity.descriptions[0]?.text, { origin: entity.descriptions[0]?.origin });
  set(['deprecation'], entity.deprecation?.text, { origin: entity.deprecation?.origin });
  set(['owners'], entity.owners.urns, { origin: entity.owners.origin });
  set(['tags'], texts(entity.tags));
  set(['sql'], queriesOf(entity.claims)[0]?.text);
  const fullType = fullTypesIn(inOrderOfSchema(entity.claims).map(propertiesOf).find(columnListIn) ?? {});
  for (const column of mergeColumns(entity.claims)) {
    const { name, inSchema, descriptions, tags } = column;
    const [winner] = descriptions;
    if (inSchema) {
      const dataType = fullType(column) ?? null;
      set(['columns', name], { dataType });
      set(['columns', name, 'dataType'], dataType, { isType: true });
    }
    set(['columns', name, 'description'], winner?.text, { origin: winner?.origin });
    set(['columns', name, 'tags'], texts(tags));
  }

  const shown = members.flatMap(({ urn, edges }) =>
    edges.filter(
      (edge) => edge.type !== OWNED_BY && (edge.mainTargetUrn !== main.urn || edge.targetUrn === urn),
    ),
  );
  for (const [type, edges] of groupBy(shown, (edge) => edge.type))
    set(['edges', type], [...new Set(edges.map((edge) => edge.mainTargetUrn))].sort());
  return fields;
}
