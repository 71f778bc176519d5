import { hash } from 'node:crypto';
import { badInput, Refusal } from '../../model/errors.js';
import { isObject, type Json, type JsonObject } from '../../model/json.js';
import type { Facet, Facts, Field, Tag } from '../../model/lineage-observation.js';
import { ownerUrn } from '../../model/owner.js';
import { platformOf } from '../../model/relation.js';
import { textOrUndefined } from '../../model/text.js';
import { parseUrn } from '../../model/urn.js';
import { kindOf, objectsIn, requiredText, withoutEmpty } from '../values.js';
import { parseColumnLineage } from './column-lineage.js';
import { mergedBy } from './lists.js';
import { lineageUrn, parseIdentifier } from './names.js';

type Readers = Readonly<Record<string, (facet: JsonObject) => Facts>>;

// Nothing that differs from run to run is read, and lists whose order means nothing are sorted.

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

const INPUT: Readers = {
  ...SHARED,
  datasetType: ({ datasetType }) => ({ type: TYPES.get(datasetType) }),
  schema: ({ fields }) => ({ fields: fieldsIn(fields, 'fields') }),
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
  input: INPUT,
  output: { ...INPUT, columnLineage: (facet) => ({ lineage: parseColumnLineage(facet) }) },
  job: {
    ...SHARED,
    sql: ({ query, dialect }) => {
      const [text, platform] = [textOrUndefined(query), textOrUndefined(dialect)];
      return { sql: text ? { text, dialect: platform && platformOf(platform) } : undefined };
    },
    jobType: ({ integration, jobType, processingType }) => ({
      properties: withoutEmpty({ integration, job_type: jobType, processing_type: processingType }),
    }),
  },
} satisfies Record<string, Readers>;

/** The known facets of a job or dataset. One that is malformed is passed over, since the rest still holds. */
export function parseFacets(
  facets: JsonObject,
  role: keyof typeof READERS,
  at: number,
  warn: (facet: string, reason: string) => void,
): Facet[] {
  return Object.entries<Readers[string]>(READERS[role]).flatMap(([name, read]) => {
    const facet = facets[name];
    if (facet === undefined || facet === null) return [];
    try {
      if (!isObject(facet)) throw badInput(`it must be an object, but is ${kindOf(facet)}`);
      const facts = facet._deleted === true ? {} : read(facet);
      return { name, at, digest: hash('sha256', JSON.stringify(facts), 'base64').slice(0, 22), facts };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      warn(name, error.message);
      return [];
    }
  });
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
