import { graphql } from '../generated/gql.js';
import type { EntityQuery } from '../generated/graphql.js';

graphql(`
  fragment OriginInfo on Origin { kind name at }
`);

graphql(`
  fragment Sourced on SourcedText { text origin { ...OriginInfo } }
`);

export const ENTITY = graphql(`
  query Entity($urn: String!, $asOf: DateTime) {
    viewer { name }
    entity(urn: $urn, asOf: $asOf) {
      ...Named
      status source sources location locations url version updatedAt properties deprecation viewerCanEdit hiddenTags aliases sql
      lastRun { status at }
      editRefusal { reason ask { urn name } }
      origins { ...OriginInfo }
      descriptions { ...Sourced }
      owners { ...Named }
      ownerOrigin { ...OriginInfo }
      sourcedTags { ...Sourced }
      overriddenOwners { ...Sourced }
      deprecations { ...Sourced }
      removable synonyms hiddenTerms certificationNeedsReview
      certification { ...Sourced }
      terms { ...Named aliases }
      sourcedTerms { ...Sourced }
      domain { ...Named }
      sourcedDomain { ...Sourced }
      parent { ...Named }
      propertyOrigins { key origin { ...OriginInfo } }
      setAsideEdits { field text origin { ...OriginInfo } }
      columns {
        id name path dataType nullable inSchema inferred hiddenTags hiddenTerms
        terms { ...Named aliases }
        sourcedTerms { ...Sourced }
        descriptions { ...Sourced }
        sourcedTags { ...Sourced }
      }
      upstream: lineage(direction: UPSTREAM) { totalCount }
      downstream: lineage(direction: DOWNSTREAM) { totalCount }
      tableMetadata {
        namespace layer name
        metaFile { path problems }
        drift { field edited inFile }
      }
    }
  }
`);

export type Entity = NonNullable<EntityQuery['entity']>;
export type Column = Entity['columns'][number];
