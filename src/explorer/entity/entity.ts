import { graphql } from '../generated/gql.js';
import type { EntityQuery } from '../generated/graphql.js';

graphql(`
  fragment Credit on Origin { kind name at }
`);

graphql(`
  fragment Said on SourcedText { text origin { ...Credit } }
`);

export const ENTITY = graphql(`
  query Entity($urn: String!) {
    entity(urn: $urn) {
      ...Named
      status source location url version updatedAt properties deprecation viewerCanEdit hiddenTags aliases sql
      lastRun { status at }
      origins { ...Credit }
      descriptions { ...Said }
      owners { ...Named }
      ownerOrigin { ...Credit }
      sourcedTags { ...Said }
      deprecationOrigin { ...Credit }
      columns {
        id name path dataType nullable inSchema hiddenTags
        descriptions { ...Said }
        sourcedTags { ...Said }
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
