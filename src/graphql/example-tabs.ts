/** What GraphiQL opens on. The first runs on any catalog, and the others name parts of the example one. */
const QUERIES: readonly string[] = [
  `# Press Ctrl-Enter to run a query. The other tabs hold more.
query Catalog {
  entities(filter: { types: ["table"] }, first: 5) {
    totalCount
    nodes {
      urn
      name
      description
      owners { name }
    }
  }
  browse { value count }
}`,
  `# One table's documentation, and where each value comes from.
query Table {
  tableMetadata(namespace: "shop", layer: "silver", name: "orders") {
    description
    descriptions {
      text
      origin { kind name }
    }
    owner
    columns { name dataType description tags }
    metaFile { path problems }
  }
}`,
  `# What breaks if this table changes, and whom to tell.
query Impact {
  entity(urn: "urn:postgres:prod:table:store.orders") {
    lineage(direction: DOWNSTREAM) {
      totalCount
      countsByType { value count }
      owners {
        nodes {
          owner { name }
          count
        }
      }
      steps {
        nodes {
          distance
          entity { type name }
        }
      }
    }
  }
}`,
  `# How data gets from one entity to another.
query Path {
  flowPath(
    from: "urn:postgres:prod:table:store.orders"
    to: "urn:metabase:prod:dashboard:revenue"
  ) {
    upstream { type name }
    type
    downstream { type name }
  }
}`,
  `# An edit wins over the file and every feed. Set it to null to drop it.
mutation Edit {
  updateTableMetadata(
    input: {
      namespace: "shop"
      layer: "silver"
      name: "orders"
      description: "One row for each order. Amounts are in euros."
    }
  ) {
    version
    descriptions {
      text
      origin { kind name }
    }
  }
}`,
];

export const EXAMPLE_TABS: { query: string }[] = QUERIES.map((query) => ({ query: `${query}\n` }));
