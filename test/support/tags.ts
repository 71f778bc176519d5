import { graphql } from '../generated/gql.js';
import { table, urn } from './records.js';

export const TAGGED = graphql(`
  query Tagged($filter: ColumnFilter!, $first: Int = 1000, $after: String) {
    columns(filter: $filter, first: $first, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { name entity { name } }
      unknown(first: 1000) { nodes { name unknownTags { reason } } }
    }
  }
`);

const INHERITED = graphql(`
  query Inherited($urn: String!, $asOf: DateTime) {
    entity(urn: $urn, asOf: $asOf) {
      unknownTags { tag }
      columns { name entity { name } inheritedTags { tag kind from { name entity { name } } } }
    }
  }
`);

const label = (column) => `${column.entity.name}.${column.name}`;

/** The columns that have `pii` or inherit it, and the gaps with their reasons, in the entities named with this prefix. */
export async function taggedIn(server, prefix, filter = {}) {
  const { columns } = await server.gql(TAGGED, { filter: { tags: ['pii'], inherited: true, ...filter } });
  const gaps = columns.unknown.nodes.filter(({ name }) => name.startsWith(prefix));
  return {
    columns: columns.nodes.map(label).filter((name) => name.startsWith(prefix)),
    unknown: gaps.map(({ name }) => name),
    reasons: Object.fromEntries(gaps.map(({ name, unknownTags }) => [name, unknownTags[0]?.reason])),
  };
}

/** A line for each tag that an entity's columns inherit, and one more for each tag that it is a gap for. */
export async function inheritedIn(server, name, asOf?) {
  const { entity } = await server.gql(INHERITED, { urn: name.startsWith('urn:') ? name : urn(name), asOf });
  return [
    ...entity.columns.flatMap((column) =>
      column.inheritedTags.map(({ tag, kind, from }) => `${label(column)} ${tag} ${kind} ${label(from)}`),
    ),
    ...entity.unknownTags.map(({ tag }) => `maybe ${tag}`),
  ];
}

/** A table of people, whose `email` is tagged. */
export const people = (name, tags = ['pii'], more = {}) =>
  table(name, { properties: { columns: [{ name: 'id' }, { name: 'email', tags }] }, ...more });

export const editColumn = (server, name, column, edit) =>
  server.edit({ urn: urn(name), columns: [{ name: column, ...edit }] });
