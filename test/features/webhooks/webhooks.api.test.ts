import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { ndjson } from '../../support/client.js';
import { createWebhook, endpoint, WEBHOOK } from '../../support/endpoint.js';
import { check } from '../../support/health.js';
import { columns, range, table, urn } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';

const server = sharedServer({ publicUrl: 'https://catalog.example.com' });

async function watch(input = {}) {
  const receiver = await endpoint();
  const webhook = await createWebhook(server, { url: receiver.url, ...input });
  onTestFinished(() => server.gql(`mutation { deleteWebhook(id: "${webhook.id}") }`));
  const state = async () =>
    (await server.gql(`{ webhooks ${WEBHOOK} }`)).webhooks.find(({ id }) => id === webhook.id);
  const sendTest = async () =>
    (await server.gql(`mutation { testWebhook(id: "${webhook.id}") ${WEBHOOK} }`)).testWebhook;
  return Object.assign(receiver, { webhook, state, sendTest });
}

const told = ({ items }) => items.map(({ entity, what }) => `${entity.name}: ${what}`);
const ownedBy = (team) => ({ owners: [urn(team, 'team')] });
const soon = { timeout: 45_000 };

test('one failure that spoils 500 tables is one signed message, and the next is of its recovery', async () => {
  const readers = range(500).map((n) => table(`reader${n}`, { reads: ['root'], owners: ['sales'] }));
  await server.ingest([table('root', { owners: ['platform'] }), ...readers]);
  const downstream = await watch({ filter: ownedBy('sales'), upstream: true });
  const onlyOwn = await watch({ filter: ownedBy('sales') });

  await server.ingest([check('root', 'FAILED', 1, { message: 'None.', source: 'soda' })]);
  const { type, data } = await downstream.message();
  await server.ingest([check('root', 'FAILED', 2, { source: 'soda' }), check('reader7', 'ERRORED', 2)]);
  const second = await downstream.message(2);
  await server.ingest([check('root', 'PASSED', 3, { source: 'soda' })]);
  const third = await downstream.message(3);

  const url = `https://catalog.example.com/entity?urn=${encodeURIComponent(urn('root'))}`;
  expect([type, data.url, data.reaches.count, data.reaches.items.length]).toEqual(['health', url, 500, 10]);
  expect(data.failing.items).toEqual([
    {
      entity: { urn: urn('root'), name: 'root', url },
      owners: ['platform'],
      what: 'the check "rows" failed (None.)',
      by: 'soda',
    },
  ]);
  expect([told(second.data.failing), told(third.data.recovered)]).toEqual([
    ['reader7: the check "rows" could not run'],
    ['root: it is healthy again'],
  ]);
  expect([told((await onlyOwn.message()).data.failing), onlyOwn.requests.length]).toEqual([
    told(second.data.failing),
    1,
  ]);
  const { body, headers } = downstream.requests[0];
  expect(new Webhook(downstream.webhook.secret).verify(body, headers)).toMatchObject({ type });
  expect(() => new Webhook(onlyOwn.webhook.secret).verify(body, headers)).toThrow();
});

test("breaking changes are told with who made them, and a removed table is still its owner's", async () => {
  const typed = (id) => ({ columns: [{ name: 'id', data_type: id }] });
  const owned = (name, properties?) => table(name, { properties, owners: ['billing'] });
  await server.ingest(
    [
      owned('a', columns('id', 'vat')),
      owned('b', typed('int')),
      owned('c'),
      owned('d', typed('int')),
      table('e'),
    ],
    '?feed=db',
  );
  const [breaks, slack] = [
    await watch({ filter: ownedBy('billing') }),
    await watch({ filter: ownedBy('billing'), format: 'SLACK' }),
  ];

  await server.ingest(
    [owned('a', columns('id', 'added')), owned('b', typed('text')), owned('d', typed('INT'))],
    '?feed=db&full=true&force=true',
  );
  await server.edit({
    urn: urn('d'),
    description: 'Harmless.',
    deprecation: '<!channel> *see* https://example.com',
  });
  await expect.poll(() => breaks.requests.some(({ body }) => body.includes('deprecated')), soon).toBe(true);
  await slack.message(breaks.requests.length);

  const items = breaks.requests.flatMap(({ body }) => JSON.parse(body).data.breaking.items);
  expect(items.map(({ entity, what, by }) => [entity.name, what, by])).toEqual([
    ['a', 'the column "vat" was dropped', 'db'],
    ['b', 'the column "id" changed from int to text', 'db'],
    ['c', 'it was removed', 'db'],
    ['d', 'it was deprecated: <!channel> *see* https://example.com', 'anonymous'],
  ]);
  const { text, blocks } = JSON.parse(slack.requests.at(-1).body);
  const leaves = (node) => (node.elements ? node.elements.flatMap(leaves) : [node]);
  expect(text).toMatch(/^Metagraph: [\w ;]+\.$/);
  expect(blocks.map(({ type }) => type)).toEqual(['rich_text']);
  expect(
    leaves(blocks[0])
      .filter((leaf) => leaf.text.includes('<!channel>'))
      .map(({ type }) => type),
  ).toEqual(['text']);
  expect(
    leaves(blocks[0]).filter(({ url }) => url && !url.startsWith('https://catalog.example.com/')),
  ).toEqual([]);
});

test('dropping a property that holds an object is a change, and no dropped column', async () => {
  await server.ingest([table('promised')]);
  await server.edit({ urn: urn('promised'), properties: { sla: { hours: 1 } } });
  const receiver = await watch({ events: ['ANY_CHANGE'] });

  await server.edit({ urn: urn('promised'), properties: { sla: null } });

  const { type, data } = await receiver.message();
  expect([type, told(data.breaking)]).toEqual(['change', []]);
  expect(told(data.changed)).toEqual([
    expect.stringMatching(/^promised: properties\.sla: .*hours.* -> none$/),
  ]);
});

test('a load that pauses between its batches is one message', async () => {
  const receiver = await watch({ events: ['ANY_CHANGE'] });
  async function* slowly() {
    yield ndjson(range(1100).map((n) => table(`bulk${n}`)));
    await expect.poll(() => server.entity(urn('bulk999')), soon).not.toBeNull();
    await new Promise((resolve) => setTimeout(resolve, 3000));
    yield ndjson([table('last')]);
  }
  await server.http('/api/v1/ingest', {
    method: 'POST',
    body: ReadableStream.from(slowly()),
    duplex: 'half',
  });

  const { type, data } = await receiver.message();
  expect([type, data.changed.count, told(data.changed)[0]]).toEqual(['change', 1101, 'bulk0: it is new']);
});

test('a failing endpoint shows its error, holds up no other, and then gets all in order', async () => {
  await server.ingest([table('one'), table('two')]);
  const [down, hanging, sound] = [await watch(), await watch(), await watch()];
  down.status = 302;
  hanging.status = null;

  for (const [at, name] of ['one', 'two'].entries()) {
    await server.ingest([check(name, 'FAILED', 1)]);
    await sound.message(at + 1);
  }
  await expect
    .poll(down.state, soon)
    .toMatchObject({ waiting: 2, lastError: 'it answered 302 Found, and redirects are not followed' });
  down.status = 204;
  expect(await down.sendTest()).toMatchObject({ lastError: null });
  await expect.poll(down.state, soon).toMatchObject({ waiting: 0, nextAttemptAt: null });

  const news = down.requests.filter(({ body }) => JSON.parse(body).type === 'health');
  const byId = new Map(
    news.map(({ headers, body }) => [
      headers['webhook-id'],
      JSON.parse(body).data.failing.items[0].entity.name,
    ]),
  );
  expect([news.length > 2, [...byId.values()]]).toEqual([true, ['one', 'two']]);
  expect(new Set(down.requests.map(({ path }) => path))).toEqual(new Set(['/hooks/very-secret']));
  expect(JSON.stringify([server.logs, await down.state(), await hanging.state()])).not.toMatch(
    /very-secret|whsec_/,
  );
});

test.each([
  ['a table', urn('private0'), 0],
  ['its owner', urn('keeper1', 'team'), 1],
])(
  'an endpoint that is gone is not tried again, and a purge of %s takes its messages',
  async (_, purged, n) => {
    await server.ingest([table(`private${n}`, { owners: [`keeper${n}`] })]);
    const gone = await watch();
    gone.status = 410;
    await server.ingest([check(`private${n}`, 'FAILED', 1)]);
    await expect
      .poll(gone.state, soon)
      .toMatchObject({ waiting: 1, nextAttemptAt: null, lastError: expect.stringContaining('410') });
    await server.gql(`mutation { purge(urn: "${purged}") }`);

    expect(await gone.state()).toMatchObject({ waiting: 0 });
  },
);

test('what else a purged message told of is told again', async () => {
  await server.ingest([table('secret'), table('public')]);
  const receiver = await watch();
  receiver.status = 410;
  await server.ingest([check('secret', 'FAILED', 1), check('public', 'FAILED', 1)]);
  await expect.poll(receiver.state, soon).toMatchObject({ waiting: 1, nextAttemptAt: null });
  await server.gql(`mutation { purge(urn: "${urn('secret')}") }`);
  receiver.status = 200;
  await receiver.sendTest();

  const retold = await receiver.message(3);
  expect(told(retold.data.failing)).toEqual(['public: the check "rows" failed']);
  expect(JSON.stringify(retold)).not.toContain('secret');
});

test.each([
  [{ url: 'hooks.example.com/very-secret' }, /must be a URL that starts with/],
  [{ events: [] }, /would hear nothing/],
  [{ filter: { owners: ['finanse'] } }, /"finanse", but the catalog knows no such owner/],
  [{ filter: { health: ['FAILING'] } }, /use the event HEALTH/],
])('%j is refused with its cause', async (input, cause) => {
  const mutation = 'mutation ($input: WebhookInput!) { createWebhook(input: $input) { secret } }';
  const { message } = await server.failure(mutation, { input: { url: (await endpoint()).url, ...input } });

  expect(message).toMatch(cause);
  expect(message).not.toContain('very-secret');
});
