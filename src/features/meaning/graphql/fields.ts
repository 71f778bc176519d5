import { originOf, propertiesOf } from '../../../core/model/claim.js';
import { madeIn } from '../../../core/model/made.js';
import type { Merged } from '../../../core/model/merge.js';
import {
  mergeSet,
  mergeTexts,
  mergeWritten,
  type SourcedProperty,
  writtenProperties,
} from '../../../core/model/merge-fields.js';
import { oncePerEntity } from '../../../core/read/entities.js';
import { countUndefined } from '../../../core/store/glossary.js';
import { uniqueBy } from '../../../plumbing/collections.js';
import { compareText } from '../../../plumbing/text.js';
import { COST } from '../../../server/graphql/budget.js';
import { builder } from '../../../server/graphql/builder.js';
import { ColumnRef, EntityRef, merged } from '../../../server/graphql/refs.js';
import { CountRef, OriginRef, SourcedTextRef } from '../../../server/graphql/value-types.js';
import { fromClaims, readCertification } from './loaders.js';

builder.queryField('undefinedNames', (t) =>
  t.field({
    type: [CountRef],
    description:
      'The URNs of the terms and domains that are in use but not defined, each with the number of entities that name it. The filters `terms` and `domains` find those.',
    resolve(_, __, { catalog, budget }) {
      budget.spend(COST.search);
      return countUndefined(catalog.db);
    },
  }),
);

type PropertyOrigin = Omit<SourcedProperty, 'value'>;

const PropertyOriginRef = builder.objectRef<PropertyOrigin>('PropertyOrigin').implement({
  description: "Where one of an entity's properties came from.",
  fields: (t) => ({
    key: t.exposeString('key', { description: 'Its top-level key.' }),
    origin: t.expose('origin', { type: OriginRef, description: 'The source whose value wins.' }),
  }),
});

function propertyOrigins({ statements, claims, properties }: Merged): PropertyOrigin[] {
  const reported = claims.flatMap((claim) =>
    Object.keys(propertiesOf(claim))
      .filter((key) => Object.hasOwn(properties, key))
      .map((key) => ({ key, origin: originOf(claim) })),
  );
  const winners = uniqueBy([...mergeWritten(statements), ...reported], ({ key }) => key);
  return winners.sort((a, b) => compareText(a.key, b.key));
}

const SOURCED_TERMS =
  'The URN of each of its terms with where it came from, even if the term is not defined.';

builder.objectFields(EntityRef, (t) => ({
  removable: t.boolean({
    description: 'Whether a person made it and no tool reports it, so that `removeEntity` applies.',
    resolve: fromClaims(({ claims, status }) => status === 'ACTIVE' && madeIn(claims) !== undefined),
  }),
  sourcedTerms: t.field({
    type: [SourcedTextRef],
    description: SOURCED_TERMS,
    resolve: fromClaims(({ statements }) => mergeSet('terms', statements)),
  }),
  sourcedDomain: t.field({
    type: SourcedTextRef,
    nullable: true,
    description: 'The URN of its domain with where it came from, even if the domain is not defined.',
    resolve: fromClaims(({ statements }) => mergeTexts('domain', statements)[0]),
  }),
  certificationNeedsReview: t.boolean({
    description: 'Whether a column has been dropped or retyped since its `certification` was given.',
    resolve: async ({ urn }, _, context) => (await readCertification(context, urn))?.needsReview ?? false,
  }),
  writtenProperties: t.field({
    type: 'JSON',
    description:
      "Those of its `properties` that people wrote: in an edit, in `.meta.yaml` or in dbt's `meta`.",
    resolve: fromClaims(({ statements }) => writtenProperties(statements) ?? {}),
  }),
  propertyOrigins: t.field({
    type: [PropertyOriginRef],
    description: 'Where each of its `properties` came from, by key.',
    resolve: merged(oncePerEntity(propertyOrigins)),
  }),
}));

builder.objectField(ColumnRef, 'sourcedTerms', (t) =>
  t.field({
    type: [SourcedTextRef],
    description: SOURCED_TERMS,
    resolve: ({ statements }) => mergeSet('terms', statements),
  }),
);
