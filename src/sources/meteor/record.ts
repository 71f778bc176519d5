import { badInput, Refusal } from '../../plumbing/errors.js';
import { foldKey, textOrUndefined } from '../../plumbing/text.js';
import type { Found } from '../parsing/found.js';
import { kindOf } from '../parsing/values.js';
import { Fields, isPlain, parseEdge, shape, type Warn } from '../record-fields.js';
import type { ParseResult, Report } from '../report.js';
import { fingerprintOf } from '../report.js';

const WARNINGS_PER_RECORD = 100;

// The two times are accepted without a warning, but not read: Meteor leaves them empty, and the catalog has its own.
const ENTITY_KEYS = [
  'urn',
  'type',
  'name',
  'description',
  'source',
  'properties',
  'create_time',
  'update_time',
] as const;
const RECORD = shape('a record', ['entity', 'edges']);
const ENTITY = shape('an entity', [...ENTITY_KEYS, 'edges']);

export function readRecord({ at, size, parse, bytes }: Found): ParseResult {
  let value: unknown;
  try {
    const warnings: string[] = [];
    value = parse();
    const report = parseRecord(value, (warning) => {
      if (warnings.length < WARNINGS_PER_RECORD) warnings.push(warning());
    });
    const fingerprint = fingerprintOf(bytes?.() ?? JSON.stringify(report));
    return { at, size, warnings, report, fingerprint };
  } catch (error) {
    if (error instanceof Refusal) return { at, reason: error.message, source: sourceOf(value) };
    throw error;
  }
}

/** Takes a Meteor record, `{entity, edges}`, or an entity alone, or an edge alone. */
function parseRecord(value: unknown, warn: Warn): Report {
  if (!isPlain(value)) throw badInput(`a record must be an object, but is ${kindOf(value)}`);
  const keys = 'entity' in value ? ['entity'] : Object.keys(value).map(foldKey);
  const isWrapped = keys.includes('entity');
  if (!isWrapped && !keys.includes('urn') && (keys.includes('sourceurn') || keys.includes('targeturn'))) {
    const edge = parseEdge(value, 'edge', warn);
    return { urn: edge.sourceUrn, body: { source: edge.source }, edges: [edge] };
  }
  const record = isWrapped ? new Fields(value, 'the record', RECORD, warn) : undefined;
  const entity = new Fields(record ? record.raw('entity') : value, 'entity', ENTITY, warn);
  const source = entity.word('source');

  const edges = record?.raw('edges') ?? entity.raw('edges') ?? [];
  if (!Array.isArray(edges)) throw badInput(`edges must be a list, but is ${kindOf(edges)}`);
  return {
    urn: entity.urn('urn'),
    body: {
      type: entity.word('type'),
      name: entity.text('name'),
      source,
      description: entity.text('description'),
      properties: entity.properties('properties'),
    },
    edges: edges.map((edge, at) => parseEdge(edge, `edges[${at}]`, warn, source)),
  };
}

/** The source of a refused record, so that the error can be shown on its feed. */
function sourceOf(record: unknown): string | undefined {
  const entity: unknown = isPlain(record) && 'entity' in record ? record.entity : record;
  return isPlain(entity) && 'source' in entity ? textOrUndefined(entity.source)?.trim() : undefined;
}
