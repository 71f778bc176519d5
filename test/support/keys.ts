const names = (columns) => columns.map(({ name }) => name);

/** An entity's primary key, and its foreign keys as sorted lines such as `region,order_id > orders.region,id`. */
export async function keysOf(server, urn: string) {
  const { entity } = await server.gql(
    `query ($urn: String!) { entity(urn: $urn) {
      primaryKey { name }
      edges { nodes { targetEntity { name } foreignKeys { columns { name } referencedColumns { name } } } }
    } }`,
    { urn },
  );
  const joins = entity.edges.nodes.flatMap(({ targetEntity, foreignKeys }) =>
    foreignKeys.map((key) => `${names(key.columns)} > ${targetEntity.name}.${names(key.referencedColumns)}`),
  );
  return { primary: entity.primaryKey && names(entity.primaryKey), joins: joins.sort() };
}
