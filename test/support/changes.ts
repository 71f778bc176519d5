import { createClient } from 'graphql-sse';
import { onTestFinished } from 'vitest';

const CHANGE = 'id at urn entity { urn } field before after linked unlinked origin { kind name }';

/** Every change that matches the filter, oldest first. Small pages put the cursors to the test too. */
export async function changesOf(server, filter, first = 7) {
  const all = [];
  for (let after = null, more = true; more; ) {
    const { changes } = await server.gql(
      `query ($filter: ChangeFilter, $after: String) {
        changes(filter: $filter, first: ${first}, after: $after) { nodes { ${CHANGE} } pageInfo { hasNextPage endCursor } }
      }`,
      { filter, after },
    );
    all.push(...changes.nodes);
    [more, after] = [changes.pageInfo.hasNextPage, changes.pageInfo.endCursor];
  }
  return all.reverse();
}

/** Subscribes to changes, and returns once the subscription is connected. */
export function listen(server, variables = {}, selection = CHANGE) {
  const headers = server.token ? { authorization: `Bearer ${server.token}` } : {};
  const client = createClient({ url: `${server.url}/graphql`, headers, retryAttempts: 0 });
  onTestFinished(() => client.dispose());
  const query = `subscription ($urns: [String!], $upstreamOf: String, $after: ID) {
    changes(urns: $urns, upstreamOf: $upstreamOf, after: $after) { ${selection} }
  }`;
  const heard = { changes: [], errors: [], hasEnded: false, stop: () => client.dispose() };
  return new Promise<typeof heard>((resolve, reject) =>
    client.subscribe(
      { query, variables },
      {
        next({ data, errors = [] }) {
          if (data) heard.changes.push(data.changes);
          heard.errors.push(...errors.map(({ message, extensions }) => `${extensions.code}: ${message}`));
        },
        error: reject,
        complete: () => Object.assign(heard, { hasEnded: true }),
      },
      { connected: () => resolve(heard) },
    ),
  );
}
