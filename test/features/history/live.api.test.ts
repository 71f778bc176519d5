import { createClient } from 'graphql-sse';
import { expect, onTestFinished, test } from 'vitest';
import { changesOf, listen } from '../../support/changes.js';
import { mark } from '../../support/past.js';
import { inFolder, range, table, urn } from '../../support/records.js';
import { sharedServer, testServer, WITH_TOKENS } from '../../support/server.js';
import { onServers } from '../../support/storage.js';

const server = sharedServer(WITH_TOKENS);
const soon = (read) => expect.poll(read, { timeout: 60_000 });

test('a reader hears the writes of any server, and resumes after any id with none missed or doubled', async () => {
  const writer = onServers ? await testServer(WITH_TOKENS, server.storage) : server;
  const since = await mark();
  const live = await listen(server);
  await Promise.all(
    range(4).map((n) => writer.ingest([table(`live${n}`, { description: 'A.', reads: ['hub'] })])),
  );
  await writer.edit({ urn: urn('live0'), description: 'B.', addTags: ['c'] });
  const all = await changesOf(server, { since });
  await soon(() => live.changes).toEqual(all);

  for (const at of [0, 4, all.length - 2]) {
    const resumed = await listen(writer, { after: all[at].id });
    await soon(() => resumed.changes).toEqual(all.slice(at + 1));
  }
});

test('a new revision is told when a file breaks, is mended or changes beneath an edit', async () => {
  const write = async (text) => {
    await server.storage.put(inFolder('cue/l/t'), text);
    await server.scan();
    return (await server.http('/graphql?query={__typename}')).headers.get('metagraph-revision');
  };
  const revisions = [await write('description: Good.')];
  await server.edit({ urn: 'urn:rat:cue:table:l.t', description: 'Edited.' });
  const headers = { authorization: `Bearer ${server.token}` };
  const client = createClient({ url: `${server.url}/graphql`, headers, retryAttempts: 0 });
  onTestFinished(() => client.dispose());
  const heard = [];
  await new Promise((connected, error) =>
    client.subscribe(
      { query: 'subscription { revision }' },
      { next: ({ data }) => heard.push(data.revision), error, complete() {} },
      { connected },
    ),
  );
  for (const text of ['description: [', 'description: Good.', 'description: Better.']) {
    revisions.push(await write(text));
    await soon(() => heard).toEqual(revisions.slice(1));
  }
  expect(await write('description: Better. # Only a comment is new.')).toBe(revisions.at(-1));
});

test('a reader of some URNs hears only of those, even if they are new, each as it is then', async () => {
  const heard = await listen(server, { urns: [urn('watched')] }, 'field entity { description }');
  await server.ingest([table('ignored'), table('watched')]);
  await soon(() => heard.changes).toEqual([{ field: 'status', entity: { description: null } }]);
  await server.edit({ urn: urn('watched'), description: 'Fresh.' });
  await soon(() => heard.changes.slice(1)).toEqual([
    { field: 'description', entity: { description: 'Fresh.' } },
  ]);
});

test('it ends when its token does', async () => {
  const heard = await listen(await server.as('leaver', 'reader'));
  await server.run(['token', 'revoke', 'leaver']);
  await soon(() => heard).toMatchObject({
    errors: ['UNAUTHENTICATED: the token has been revoked'],
    hasEnded: true,
  });
});

test.each(['nonsense', Buffer.from('[999999,1,0]').toString('base64url')])(
  'the id %s is refused',
  async (after) => {
    const heard = await listen(server, { after });
    await soon(() => heard.errors).toEqual([expect.stringMatching(/^BAD_USER_INPUT: "after"/)]);
  },
);

test('what is no URN is refused', async () => {
  const heard = await listen(server, { urns: ['orders'] });
  await soon(() => heard.errors).toEqual([
    expect.stringMatching(/^BAD_USER_INPUT: each of "urns" must start/),
  ]);
});

test('a server that stops says how to go on', async () => {
  const other = await testServer();
  const heard = await listen(other);
  await other.stop();
  await soon(() => heard.errors).toEqual([
    expect.stringMatching(/^UNAVAILABLE: the server is stopping; subscribe again/),
  ]);
});

test.runIf(onServers)('a reader that falls too far behind is dropped, and told so', async () => {
  const other = await testServer();
  const query = 'subscription { changes { id after } }';
  const response = await fetch(`${other.url}/graphql?query=${query}`, {
    headers: { accept: 'text/event-stream' },
  });
  // These large changes fill the subscription's connection, which the test is not reading.
  await other.ingest(range(40).map((n) => table(`long${n}`, { description: '-'.repeat(1_000_000) })));
  await other.ingest([table('hub', { reads: range(22_000).map(String) })]);
  const [last, complete] = (await response.text()).trim().split('\n\n').slice(-2);
  expect(last).toMatch(/more than 20,000 changed entities behind; subscribe again.*LIMIT_EXCEEDED/);
  expect(complete).toMatch(/^event: complete/);
});
