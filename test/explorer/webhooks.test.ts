import { Webhook } from 'standardwebhooks';
import { beforeAll, expect, test } from 'vitest';
import { expectSound, explorerAt, textOf } from '../support/browser.js';
import { endpoint } from '../support/endpoint.js';
import { table, urn } from '../support/records.js';
import { sharedServer, WITH_TOKENS } from '../support/server.js';

const server = sharedServer(WITH_TOKENS);
const FINANCE = urn('finance', 'team');

beforeAll(() =>
  server.ingest([
    table('orders', { owners: ['finance'] }),
    { entity: { urn: FINANCE, type: 'team', name: 'finance', source: 'test' } },
  ]),
);

async function signedIn({ token }, path) {
  const page = await explorerAt(server, path);
  await page.getByLabel('Token').fill(token);
  await page.keyboard.press('Enter');
  return page;
}

test("an admin makes a webhook from an owner's page, tests it, sees it fail and deletes it", async () => {
  const receiver = await endpoint();
  const page = await signedIn(server, `/owner?urn=${FINANCE}`);
  await page.getByRole('link', { name: 'Add a webhook' }).press('Enter');
  await textOf(page.card('New webhook')).toContain('That covers 1 entity today');
  await page.keyboard.type('nonsense\n');
  await textOf(page.getByRole('alert')).toMatch(/url/i);
  await expectSound(page);
  await page.getByLabel('URL').fill(receiver.url);
  await page.keyboard.press('Enter');

  const secret = await page.card('Created').locator('pre').innerText();
  const row = page.locator('.webhook');
  await textOf(row).toContain(
    'About Owned by finance, and all that is upstream Tells of Failures · Breaking changes Last delivery None yet',
  );
  await page.button('Send a test').press('Enter');
  await textOf(row).toContain('Last delivery just now The test got through.');
  const [{ body, headers }] = receiver.requests;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: 'test' });

  receiver.status = 500;
  await server.ingest([{ urn: urn('orders'), check: 'rows', status: 'FAILED' }]);
  await receiver.message(2);
  await page.button('Send a test').click();
  await textOf(row).toMatch(/Error .*500.* Waiting 1 message, next try .* The test did not get through\./);
  await page.button('Delete').click();
  await expectSound(page);
  await page.button('Delete for good').click();
  await textOf(page.card('In use')).toContain('There is no webhook yet.');
  expect(await server.gql('{ webhooks { id } }')).toEqual({ webhooks: [] });
});

test('a webhook can be about a folder, tags or one entity', async () => {
  const { url } = await endpoint();
  const page = await signedIn(server, '/');
  await page.getByRole('link', { name: 'Webhooks', exact: true }).click();
  const choices = {
    async 'A folder'() {
      await page.getByLabel('Folder', { exact: true }).selectOption('test');
      await page.getByLabel('Folder in test', { exact: true }).selectOption('prod');
    },
    async Tags() {
      await page.getByLabel('Any of these tags').fill('pii, gold,');
      await textOf(page.card('New webhook')).toContain('That covers nothing today');
    },
    async 'One entity'() {
      await page.getByLabel('Find an entity').fill('orders');
      await page.getByRole('radio', { name: 'orders' }).check();
    },
  };
  for (const [about, choose] of Object.entries(choices)) {
    await page.button('Add a webhook').click();
    await page.getByLabel('URL').fill(url);
    for (const name of ['Slack', about]) await page.getByRole('radio', { name }).check();
    await page.button('Create the webhook').click();
    await textOf(page.getByRole('alert')).toBe('Choose which entities it is about.');
    await choose();
    await page.getByLabel('Also all that is upstream').uncheck();
    await page.getByLabel('Breaking changes').uncheck();
    await page.button('Create the webhook').click();
    await page.card('New webhook').waitFor({ state: 'detached' });
  }

  await textOf(page.locator('.webhook dd:first-of-type')).toBe(
    'orders | Tagged pii or gold | In test / prod',
  );
  const filters = [{ location: ['test', 'prod'] }, { tags: ['pii', 'gold'] }, { urns: [urn('orders')] }];
  expect((await server.gql('{ webhooks { format filter upstream events } }')).webhooks).toEqual(
    filters.map((filter) => ({ format: 'SLACK', filter, upstream: false, events: ['HEALTH'] })),
  );
});

test('an editor is offered no webhooks, and is told whom to ask', async () => {
  const page = await signedIn(await server.as('editor@example.com'), '/webhooks');
  await textOf(page.locator('h1')).toBe('Only admins manage webhooks');
  expect(await page.getByRole('link', { name: /webhook/i }).count()).toBe(0);
});
