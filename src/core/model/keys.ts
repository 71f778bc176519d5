// A table's keys, as a record states them in its properties `primary_key` and `foreign_keys`.
import { uniqueBy } from '../../plumbing/collections.js';
import { isList, isObject, type Json, type JsonObject } from '../../plumbing/json.js';
import { type Claim, propertiesOf } from './claim.js';
import { inOrderOfPrecedence, inOrderOfSchema } from './precedence.js';

/** The type of the edge from a table to one that its foreign key points at. */
export const REFERENCES = 'references';

export interface ForeignKey {
  readonly columns: readonly string[];
  readonly targetUrn: string;
  /** One for each of `columns`. As in SQL, none at all stands for the target's primary key. */
  readonly targetColumns: readonly string[];
}

export interface Keys {
  /** Empty if the table is known to have none. */
  readonly primary?: readonly string[];
  readonly foreign: readonly ForeignKey[];
}

/** The properties that state these keys. A foreign key whose columns are not known is only an edge. */
export function keyProperties({ primary, foreign }: Keys): JsonObject {
  const stated = foreign
    .filter(({ columns }) => columns.length > 0)
    .map(({ columns, targetUrn, targetColumns }) => ({
      columns,
      target_urn: targetUrn,
      target_columns: targetColumns,
    }));
  return {
    ...(primary && { primary_key: primary }),
    ...(stated.length > 0 && { foreign_keys: uniqueBy(stated, (key) => JSON.stringify(key)) }),
  };
}

/** The URNs that need a `references` edge. */
export function referencedUrns({ foreign }: Keys): string[] {
  return [...new Set(foreign.map(({ targetUrn }) => targetUrn))].sort();
}

/** The primary key is that of the most trusted source which has one. The foreign keys are those of all sources. */
export function mergeKeys(claims: readonly Claim[]): Keys {
  const all = inOrderOfSchema(inOrderOfPrecedence(claims)).map(propertiesOf);
  const primaries = all.map(({ primary_key }) => namesIn(primary_key)).filter((names) => !!names);
  return {
    primary: primaries.find((names) => names.length > 0) ?? primaries[0],
    foreign: all.flatMap(({ foreign_keys }) =>
      isList(foreign_keys) ? foreign_keys.flatMap(foreignKeyIn) : [],
    ),
  };
}

function foreignKeyIn(value: Json): ForeignKey | [] {
  if (!isObject(value) || typeof value.target_urn !== 'string') return [];
  const [columns, targetColumns] = [namesIn(value.columns), namesIn(value.target_columns ?? [])];
  return columns?.length && targetColumns ? { columns, targetUrn: value.target_urn, targetColumns } : [];
}

/** Any tool may use these properties in its own way, so whatever is not a list of names is passed over. */
function namesIn(value: Json | undefined): readonly string[] | undefined {
  return isList(value) && value.every((name): name is string => typeof name === 'string') ? value : undefined;
}
