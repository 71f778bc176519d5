import type { GraphiQLOptions } from 'graphql-yoga';

/** These stand in the tabs until the page has found two entities of the catalog, one downstream of the other. */
const FROM = 'URN_OF_AN_ENTITY';
const TO = 'URN_OF_ONE_DOWNSTREAM';

/** The tabs that GraphiQL opens with. None of them changes anything. */
const QUERIES: readonly string[] = [
  `# Ctrl-Enter runs a query. The other tabs hold more.
query Catalog {
  entities(first: 5) {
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
  `# An entity's documentation, and where it comes from.
query Entity {
  entity(
    urn: "${FROM}"
  ) {
    name
    description
    descriptions {
      text
      origin { kind name }
    }
    owners { name }
    columns { name dataType description tags }
  }
}`,
  `# What breaks if this entity changes, and whom to tell.
query Impact {
  entity(
    urn: "${FROM}"
  ) {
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
    from: "${FROM}"
    to: "${TO}"
  ) {
    upstream { type name }
    type
    downstream { type name }
  }
}`,
  `# A dry run checks an edit and stores nothing.
# Take out dryRun to make the edit.
mutation Edit {
  updateEntities(
    dryRun: true
    inputs: [{
      urn: "${FROM}"
      description: "Your text goes here."
    }]
  ) {
    changed
    rejected { at reason }
  }
}`,
];

export const EXAMPLE_TABS: { query: string }[] = QUERIES.map((query) => ({ query: `${query}\n` }));

const SAMPLES = `{
  edges(filter: { types: ["derived_from", "generates"] }) { nodes { upstream { urn description } downstream { urn } } }
  entities(first: 1) { nodes { urn } }
}`;

/**
 * The page is served without a token, so it may name no entity. This script asks for some as whoever is signed in, and
 * then starts GraphiQL. It also fills in the tabs that GraphiQL has kept from a visit when there were none.
 */
const START_ON_SAMPLES = `<script>async function startOnSamples(root, options) {
  const { data } = await fetch(location.pathname, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ query: ${JSON.stringify(SAMPLES)} }),
    signal: AbortSignal.timeout(10000),
  }).then((response) => response.json()).catch(() => ({}));
  const edges = data?.edges.nodes ?? [];
  const edge = edges.find(({ upstream }) => upstream.description) ?? edges[0];
  const from = edge?.upstream ?? data?.entities.nodes[0];
  // A URN goes into a GraphQL string that is itself in a JSON string, so it is escaped twice.
  const escaped = (text) => JSON.stringify(text).slice(1, -1);
  const fill = (json) => json.replace(/${FROM}|${TO}/g, (blank) =>
    escaped(escaped((blank === '${FROM}' ? from : edge?.downstream)?.urn ?? blank)));
  const [tabs, query] = ['graphiql:tabState', 'graphiql:query'].map((key) => localStorage.getItem(key));
  if (tabs) localStorage.setItem('graphiql:tabState', fill(tabs));
  if (query) localStorage.setItem('graphiql:query', JSON.parse(fill(JSON.stringify(query))));
  YogaGraphiQL.renderYogaGraphiQL(root, JSON.parse(fill(JSON.stringify(options))));
}</script>`;

/** GraphiQL's animation slides a tab from under the pointer, which loses the click, so it is turned off. */
const STILL_TABS = '<style>.graphiql-tab { transform: none !important }</style>';

/** Someone who has signed in to the Explorer is signed in here too, unless they set the header themselves. */
const SIGNED_IN = `<script>{
  const send = fetch;
  globalThis.fetch = (...given) => {
    const request = new Request(...given);
    const token = localStorage.getItem('metagraph-token');
    if (token && new URL(request.url).origin === location.origin && !request.headers.has('Authorization'))
      request.headers.set('Authorization', 'Bearer ' + token);
    return send(request);
  };
}</script>`;

/** Yoga's default page loads from a CDN. This offline one is 9 MB, so it is imported only when someone opens it. */
export async function renderGraphiQL(options: GraphiQLOptions): Promise<string> {
  const offline = await import('@graphql-yoga/render-graphiql');
  return offline
    .renderGraphiQL(options)
    .replace('YogaGraphiQL.renderYogaGraphiQL(', 'startOnSamples(')
    .replace('<title>', `${STILL_TABS}${SIGNED_IN}${START_ON_SAMPLES}<title>`);
}
