import type { ColumnFlowKind, ColumnSource, ReportedLineage } from '../../core/model/claim.js';
import { ownerUrn } from '../../core/model/owner.js';
import { platformOf } from '../../core/model/relation.js';
import { parseUrn } from '../../core/model/urn.js';
import { badInput, Refusal } from '../../plumbing/errors.js';
import { isObject, type Json, type JsonObject } from '../../plumbing/json.js';
import { textOrUndefined } from '../../plumbing/text.js';
import { kindOf, objectIn, objectsIn, requiredText, withoutEmpty } from '../parsing/values.js';
import { fingerprintOf } from '../report.js';
import { mergedBy } from './merged.js';
import { lineageUrn, parseIdentifier } from './names.js';
import type { Facet, Facts, Field, Tag } from './state.js';
import type { EventTables } from './table-names.js';
import { COLUMN_LINEAGE, unitedLineage } from './writers.js';

/** A reader gives undefined for a facet that says nothing, such as a schema with no fields. It erases nothing. */
type Readers = Readonly<Record<string, (facet: JsonObject) => Facts | undefined>>;

// The readers skip values that differ from run to run, and sort lists whose order means nothing, so that a repeated run
// makes no new version.

const SHARED: Readers = {
  documentation: ({ description }) => ({ description: textOrUndefined(description) }),
  ownership: ({ owners }) => ({ owners: mergedBy(objectsIn(owners, 'owners').flatMap(ownerIn), String) }),
  tags: ({ tags }) => ({
    tags: mergedBy(objectsIn(tags, 'tags').map(tagIn), ({ text, field }) => `${text}\0${field ?? ''}`),
  }),
};

const TYPES: ReadonlyMap<unknown, string> = new Map([
  ['FILE', 'file'],
  ['TOPIC', 'topic'],
  ['STREAM', 'topic'],
  ['MODEL', 'ml_model'],
]);

const DATASET: Readers = {
  ...SHARED,
  datasetType: ({ datasetType }) => ({ type: TYPES.get(datasetType) }),
  schema: (facet) => {
    const fields = fieldsIn(facet.fields, 'fields');
    return fields && { fields };
  },
  symlinks: ({ identifiers }) => ({
    symlinks: mergedBy(
      objectsIn(identifiers, 'identifiers').map((link, at) => ({
        ...parseIdentifier(link, `identifiers[${at}]`),
        isTable: textOrUndefined(link.type)?.toUpperCase() === 'TABLE',
      })),
      (link) => lineageUrn('dataset', link),
    ),
  }),
};

const READERS = {
  dataset: DATASET,
  job: {
    ...SHARED,
    sql: ({ query, dialect }) => {
      const [text, platform] = [textOrUndefined(query), textOrUndefined(dialect)];
      return text ? { sql: { text, dialect: platform && platformOf(platform) } } : undefined;
    },
    jobType: ({ integration, jobType, processingType }) => ({
      properties: withoutEmpty({ integration, job_type: jobType, processing_type: processingType }),
    }),
  },
} satisfies Record<string, Readers>;

/** The event that a facet comes in. */
export interface Occasion {
  readonly at: number;
  readonly warn: (warning: string) => void;
}

/** Reads the known facets of a job or dataset, except for column lineage. */
export function parseFacets(
  owner: JsonObject,
  place: string,
  kind: keyof typeof READERS,
  occasion: Occasion,
): Facet[] {
  return readFacets(owner, place, READERS[kind], occasion);
}

/** `sources` are the tables that the facet's names may stand for. */
export function parseLineageFacet(
  dataset: JsonObject,
  place: string,
  occasion: Occasion,
  sources?: EventTables,
): Facet | undefined {
  const read = (facet: JsonObject): Facts | undefined => {
    const lineage = parseColumnLineage(facet, sources);
    return lineage && { lineage };
  };
  return readFacets(dataset, place, { [COLUMN_LINEAGE]: read }, occasion)[0];
}

/** A malformed facet is skipped with a warning, and the others are kept. */
function readFacets(owner: JsonObject, place: string, readers: Readers, { at, warn }: Occasion): Facet[] {
  return Object.entries(readers).flatMap(([name, read]) => {
    const facet = objectIn(owner.facets)[name];
    if (facet === undefined || facet === null) return [];
    try {
      if (!isObject(facet)) throw badInput(`it must be an object, but is ${kindOf(facet)}`);
      const facts = facet._deleted === true ? {} : read(facet);
      return facts ? facetOf(name, at, facts) : [];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      warn(`the facet ${place}.facets.${name} is ignored: ${error.message}`);
      return [];
    }
  });
}

export function facetOf(name: string, at: number, facts: Facts): Facet {
  return { name, at, digest: fingerprintOf(JSON.stringify(facts)), facts };
}

/** The specification suggests `user:jdoe` and `team:data`; Airflow sends bare names. */
function ownerIn({ name }: JsonObject): string[] {
  const written = textOrUndefined(name)?.trim();
  if (!written) return [];
  const urn = written.startsWith('user:') ? `urn:${written}` : ownerUrn(written.replace(/^team:/, ''));
  return [parseUrn(urn, "an owner's URN")];
}

/** A tool whose tags are bare words sends each with itself or `true` as its value. */
function tagIn({ key, value, field }: JsonObject, at: number): Tag {
  const word = requiredText(key, `tags[${at}].key`);
  const text = typeof value === 'object' ? '' : String(value ?? '');
  return {
    text: ['', 'true', word].includes(text) ? word : `${word}:${text}`,
    field: textOrUndefined(field),
  };
}

function fieldsIn(list: Json | undefined, place: string): Field[] | undefined {
  const fields = objectsIn(list, place);
  if (fields.length === 0) return undefined;
  const isNumbered = fields.every((field) => typeof field.ordinal_position === 'number');
  return fields
    .map((field, at) => ({ field, at, position: isNumbered ? Number(field.ordinal_position) : at }))
    .sort((a, b) => a.position - b.position)
    .map(({ field, at }) => ({
      name: requiredText(field.name, `${place}[${at}].name`),
      type: textOrUndefined(field.type),
      description: textOrUndefined(field.description),
      fields: fieldsIn(field.fields, `${place}[${at}].fields`),
    }));
}

function parseColumnLineage(
  { fields, dataset }: JsonObject,
  tables?: EventTables,
): ReportedLineage | undefined {
  const columns = Object.entries(objectIn(fields)).map(([name, value]) => {
    const { inputFields, transformationType } = objectIn(value);
    // Older producers give one `transformationType` for the whole column, and none for each input.
    const otherwise = transformationType === 'IDENTITY' ? 'COPY' : 'COMPUTED';
    const sources = sourcesIn(
      inputFields,
      `fields.${name}.inputFields`,
      (input) => flowOf(input) ?? otherwise,
      tables,
    );
    return { name, sources };
  });
  const rows = sourcesIn(dataset, 'dataset', () => 'INDIRECT', tables);
  // Only `transformations` can mark a join or a filter, so a producer that sends none does not report those.
  const inputs = Object.values(objectIn(fields)).flatMap((value) =>
    objectsIn(objectIn(value).inputFields, 'inputFields'),
  );
  const omitsRows = (rows.length === 0 && !inputs.some(flowOf)) || undefined;
  return columns.length + rows.length > 0 ? unitedLineage([{ columns, rows, omitsRows }]) : undefined;
}

function sourcesIn(
  list: Json | undefined,
  place: string,
  kindOf: (input: JsonObject) => ColumnFlowKind,
  tables: EventTables | undefined,
): ColumnSource[] {
  return objectsIn(list, place).map((input, at) => {
    const written = parseIdentifier(input, `${place}[${at}]`);
    return {
      urn: lineageUrn('dataset', tables?.resolve(written) ?? written),
      column: requiredText(input.field, `${place}[${at}].field`),
      kind: kindOf(input),
    };
  });
}

function flowOf({ transformations }: JsonObject): ColumnFlowKind | undefined {
  const all = objectsIn(transformations, 'transformations');
  if (all.length === 0) return undefined;
  const direct = all.filter(({ type }) => type !== 'INDIRECT');
  if (direct.length === 0) return 'INDIRECT';
  return direct.every(({ subtype, masking }) => subtype === 'IDENTITY' && !masking) ? 'COPY' : 'COMPUTED';
}
