import type { ColumnFlowKind, ColumnSource, ReportedLineage } from '../../model/claim.js';
import type { Json, JsonObject } from '../../model/json.js';
import { objectIn, objectsIn, requiredText } from '../values.js';
import { mergedBy } from './lists.js';
import { lineageUrn, parseIdentifier } from './names.js';

export function parseColumnLineage({ fields, dataset }: JsonObject): ReportedLineage | undefined {
  const columns = Object.entries(objectIn(fields)).map(([name, value]) => {
    const { inputFields, transformationType } = objectIn(value);
    // The older, deprecated way is one word for the whole column.
    const otherwise = transformationType === 'IDENTITY' ? 'COPY' : 'COMPUTED';
    const sources = sourcesIn(
      inputFields,
      `fields.${name}.inputFields`,
      (input) => flowOf(input) ?? otherwise,
    );
    return { name, sources };
  });
  const rows = sourcesIn(dataset, 'dataset', () => 'INDIRECT');
  if (columns.length + rows.length === 0) return undefined;
  return { columns: mergedBy(columns, ({ name }) => name), rows: rows.length > 0 ? rows : undefined };
}

function sourcesIn(
  list: Json | undefined,
  place: string,
  kindOf: (input: JsonObject) => ColumnFlowKind,
): ColumnSource[] {
  const sources = objectsIn(list, place).map((input, at) => ({
    urn: lineageUrn('dataset', parseIdentifier(input, `${place}[${at}]`)),
    column: requiredText(input.field, `${place}[${at}].field`),
    kind: kindOf(input),
  }));
  return mergedBy(sources, ({ urn, column, kind }) => `${urn}\0${column}\0${kind}`);
}

function flowOf({ transformations }: JsonObject): ColumnFlowKind | undefined {
  const all = objectsIn(transformations, 'transformations');
  if (all.length === 0) return undefined;
  const direct = all.filter(({ type }) => type !== 'INDIRECT');
  if (direct.length === 0) return 'INDIRECT';
  return direct.every(({ subtype, masking }) => subtype === 'IDENTITY' && !masking) ? 'COPY' : 'COMPUTED';
}
