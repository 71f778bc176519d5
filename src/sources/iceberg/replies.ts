// The parts of a catalog's replies that we read. Parsing drops all others, and with them the credentials in a `config`.
import { z } from 'zod';
import type { Api } from '../api-client.js';

const settings = z.object({
  prefix: z.string().nullish(),
  uri: z.string().nullish(),
  'namespace-separator': z.string().nullish(),
});

export const CONFIG = z.object({
  defaults: settings.nullish(),
  overrides: settings.nullish(),
  endpoints: z.array(z.string()).nullish(),
});

export interface Page<Item> {
  readonly items: readonly Item[];
  readonly next?: string | null;
}

// An empty list may be null, but a reply without the key is not a list at all, and must not pass for an empty one.
const nextPage = { 'next-page-token': z.string().nullish() };

export const NAMESPACES: z.ZodType<Page<string[]>> = z
  .object({ namespaces: z.array(z.array(z.string()).min(1)).nullable(), ...nextPage })
  .transform((page) => ({ items: page.namespaces ?? [], next: page['next-page-token'] }));

export interface Identifier {
  readonly namespace: readonly string[];
  readonly name: string;
}

export const IDENTIFIERS: z.ZodType<Page<Identifier>> = z
  .object({
    identifiers: z.array(z.object({ namespace: z.array(z.string()), name: z.string() })).nullable(),
    ...nextPage,
  })
  .transform((page) => ({ items: page.identifiers ?? [], next: page['next-page-token'] }));

export interface Field {
  readonly id: number;
  readonly name: string;
  readonly type: FieldType;
  readonly required: boolean;
  readonly doc?: string | null;
}

export type FieldType =
  | string
  | { readonly type: 'struct'; readonly fields: readonly Field[] }
  | { readonly type: 'list'; readonly element: FieldType }
  | { readonly type: 'map'; readonly key: FieldType; readonly value: FieldType };

const fieldType: z.ZodType<FieldType> = z.lazy(() =>
  z.union([
    z.string(),
    z.discriminatedUnion('type', [
      z.object({ type: z.literal('struct'), fields }),
      z.object({ type: z.literal('list'), element: fieldType }),
      z.object({ type: z.literal('map'), key: fieldType, value: fieldType }),
    ]),
  ]),
);

const fields = z.array(
  z.object({
    id: z.number(),
    name: z.string(),
    type: fieldType,
    required: z.boolean(),
    doc: z.string().nullish(),
  }),
);

const schema = z.object({
  'schema-id': z.number().nullish(),
  'identifier-field-ids': z.array(z.number()).nullish(),
  fields,
});

const partitionFields = z.array(
  z.object({ 'source-id': z.number().nullish(), name: z.string(), transform: z.string() }),
);

const snapshot = z.object({
  'snapshot-id': z.string(),
  'parent-snapshot-id': z.string().nullish(),
  'timestamp-ms': z.number(),
  summary: z
    .object({
      operation: z.string().nullish(),
      'total-records': z.string().nullish(),
      'total-files-size': z.string().nullish(),
    })
    .nullish(),
});

// Of the properties only the comment is read, since people keep keys to their storage among them.
const ofBoth = {
  location: z.string().nullish(),
  properties: z.object({ comment: z.string().nullish() }).nullish(),
};

export const TABLE = z.object({
  metadata: z.object({
    ...ofBoth,
    'format-version': z.number(),
    'table-uuid': z.string().nullish(),
    schemas: z.array(schema).nullish(),
    'current-schema-id': z.number().nullish(),
    'partition-specs': z.array(z.object({ 'spec-id': z.number(), fields: partitionFields })).nullish(),
    'default-spec-id': z.number().nullish(),
    snapshots: z.array(snapshot).nullish(),
    'current-snapshot-id': z.string().nullish(),
    // A table of format version 1 may have only these two, in place of the lists.
    schema: schema.nullish(),
    'partition-spec': partitionFields.nullish(),
  }),
});

export const VIEW = z.object({
  metadata: z.object({
    ...ofBoth,
    schemas: z.array(schema),
    'current-version-id': z.number(),
    versions: z.array(
      z.object({
        'version-id': z.number(),
        'schema-id': z.number(),
        'default-catalog': z.string().nullish(),
        'default-namespace': z.array(z.string()).nullish(),
        representations: z.array(z.object({ sql: z.string().nullish(), dialect: z.string().nullish() })),
      }),
    ),
  }),
});

export type Schema = z.infer<typeof schema>;
export type Snapshot = z.infer<typeof snapshot>;
export type TableMetadata = z.infer<typeof TABLE>['metadata'];
export type ViewMetadata = z.infer<typeof VIEW>['metadata'];

const SNAPSHOT_ID = /("(?:current-|parent-)?snapshot-id"\s*:\s*)(-?\d+)/g;

/** Snapshot ids have 64 bits, which `JSON.parse` would round, so they are read as text. */
export const ICEBERG_API: Api = {
  contract: "Iceberg's specification",
  prepare: (text) => text.replace(SNAPSHOT_ID, '$1"$2"'),
};
