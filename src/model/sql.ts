import { type Claim, propertiesOf, type Sql } from './claim.js';
import { textOrUndefined } from './text.js';

/** The queries that are said to build an entity, the one that wins first. Takes claims in order of say. */
export function queriesOf(claims: readonly Claim[]): Sql[] {
  const inProperties = claims.flatMap((claim) => {
    const text = textOrUndefined(propertiesOf(claim).sql);
    return text ? { text, dialect: claim.body.source } : [];
  });
  return [...claims.flatMap(({ body }) => body.sql ?? []), ...inProperties];
}

/** Only dbt can tell what its own templates come to. */
export function traceableQuery(claims: readonly Claim[]): Sql | undefined {
  return queriesOf(claims).find(({ template }) => template !== 'dbt');
}
