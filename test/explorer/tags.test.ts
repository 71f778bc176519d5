import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectSound, explorerAt, hubspotUrn, LAPTOP, onHubspot, PHONE, textOf } from '../support/browser.js';
import { view } from '../support/column-lineage.js';
import { table, urn } from '../support/records.js';
import { sharedServer, testServer } from '../support/server.js';
import { people } from '../support/tags.js';

const server = sharedServer();

test('a tag is followed to its page, and stopped and restored by keyboard', async () => {
  await server.ingest([
    people('people', ['PII'], { owners: ['shop'] }),
    view('contacts', 'select email as address, md5(email) as hash from people', ['people'], ['address'], {
      owners: ['marketing'],
    }),
    table('newsletter', { type: 'dashboard', reads: ['contacts'] }),
  ]);
  const page = await explorerAt(server, '/columns?tag=pii', PHONE);
  await page.getByRole('link', { name: 'See everywhere pii goes' }).press('Enter');
  await textOf(page.card('Sources')).toContain('people test / prod email shop');
  await textOf(page.card('Inherited by')).toMatch(
    /address Copied from people.email hash Computed from people.email/,
  );
  await textOf(page.card('Owners')).toBe('Owners marketing 1 entity shop 1 entity');
  await textOf(page.card('Gaps')).toMatch(/newsletter .*t has no column lineage. No owner/);
  await page.button('Go to the gaps').press('Enter');
  await page.keyboard.press('Tab');
  await textOf(page.locator(':focus')).toContain('newsletter');
  await expectSound(page);

  // No schema lists this column, and it can be stopped all the same.
  await page.card('Inherited by').getByRole('link', { name: 'hash' }).press('Enter');
  const hash = page.getByRole('row').filter({ hasText: 'hash' });
  await page.button('Stop pii at hash').press('Enter');
  await textOf(hash).toContain('pii Stopped, just now Restore');
  await expectSound(page);
  await page.keyboard.press('Enter');
  await textOf(hash).toContain('pii Computed from people.email Stop');

  await page.button('Stop pii at address').press('Enter');
  await page.button('Restore pii on address').waitFor();
  await hash.getByRole('link', { name: 'pii' }).press('Enter');
  await textOf(page.card('Stopped at')).toContain('address Stopped, just now');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.button('Download CSV').press('Enter'),
  ]);
  const rows = readFileSync(await download.path(), 'utf8')
    .trim()
    .split('\n');
  expect(rows.map((row) => row.split(',')[1])).toEqual([
    'status',
    'source',
    'inherited',
    'stopped',
    'unknown',
  ]);

  await page.goto(`/entity?urn=${urn('newsletter')}`);
  await textOf(page.getByRole('note')).toContain('This may hold data tagged pii');
  await page.goto('/tag?tag=core');
  await textOf(page.getByRole('heading', { level: 1 })).toBe('This tag does not flow');
});

test("an owner's count opens a list of that size, and a count of sources opens them all", async () => {
  const other = await testServer();
  const shops = ['north', 'south', 'east', 'west'];
  const everyShop = shops.map((shop) => `select email from ${shop}`).join(' union all ');
  const owners = ['<b>growth</b>'];
  await other.ingest([
    ...shops.map((shop) => people(shop, ['pii'], { owners: ['shop'] })),
    view('everyone', everyShop, shops, ['email'], { owners }),
    table('mailing', { type: 'dashboard', reads: ['everyone'], owners }),
    // This has a tagged column and is a gap too, and counts once.
    people('prospects', ['pii'], { reads: ['everyone'], owners }),
    table('unrelated', { owners }),
  ]);
  const page = await explorerAt(other, '/tag?tag=pii', PHONE);
  const inherited = page.card('Inherited by');
  await inherited.getByRole('button', { name: 'and 1 more' }).press('Enter');
  for (const shop of shops) await textOf(inherited).toContain(`${shop}.email`);

  await page.card('Owners').getByRole('link', { name: '3 entities' }).press('Enter');
  const owned = page.card('Owned by <b>growth</b>');
  await textOf(owned.locator('td:first-child a')).toBe('everyone | prospects | mailing');
  await textOf(owned.getByRole('row').filter({ hasText: 'prospects' })).toMatch(/email .*column lineage/);
  await expectSound(page);
  await page.card('Owners').getByRole('link', { name: '4 entities' }).press('Enter');
  await textOf(page.card('Owned by shop').locator('td:first-child a')).toBe('east | north | south | west');
});

onHubspot((hubspot) => {
  test("a contact's address is followed to the marts", async () => {
    await hubspot.edit({
      urn: hubspotUrn('model.hubspot.stg_hubspot__contact'),
      columns: ['email', 'first_name', 'last_name'].map((name) => ({ name, addTags: ['pii'] })),
    });
    const page = await explorerAt(hubspot, '/', LAPTOP);
    await page.getByRole('link', { name: 'follow personal data' }).click();
    await textOf(page.card('Inherited by')).toMatch(
      /hubspot__contacts .*email Copied from stg_hubspot__contact.email/,
    );
    await expectSound(page);
    await page.goto(`/entity?urn=${hubspotUrn('model.hubspot.hubspot__contacts')}&column=email`);
    await textOf(page.locator('tr[aria-current="true"]')).toContain(
      'pii Copied from stg_hubspot__contact.email',
    );
  });
});
