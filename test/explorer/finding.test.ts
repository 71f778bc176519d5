import { expect, test } from 'vitest';
import { explorerAt, hubspotUrn, LAPTOP, onHubspot, textOf } from '../support/browser.js';
import { ndjson } from '../support/client.js';
import { range, table, urn } from '../support/records.js';
import { sharedServer, testServer } from '../support/server.js';

const server = sharedServer({ example: true, pipelines: undefined });

test("the tree opens down to a column by keyboard, and shows the column's description on focus and on hover", async () => {
  const page = await explorerAt(server, '/');
  const tree = page.getByRole('navigation', { name: 'Catalog' });
  await tree.getByRole('button', { name: 'shop' }).press('ArrowRight');
  await tree.getByRole('button', { name: 'silver' }).press('Enter');
  await tree.getByRole('link', { name: 'orders' }).waitFor();
  for (const key of ['ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
  await tree.getByRole('link', { name: 'order_id' }).waitFor();
  await page.keyboard.press('ArrowDown');
  await textOf(page.getByRole('tooltip')).toContain("The order's number");

  await page.keyboard.press('Escape');
  await tree.getByRole('link', { name: 'total_amount' }).hover();
  await textOf(page.getByRole('tooltip')).toBe(
    'total_amount DECIMAL(10,2) In euros, with VAT and without shipping.',
  );
  await page.keyboard.press('Enter');
  await textOf(page.locator('tr[aria-current=true]')).toContain('order_id');
});

test('the tree follows the page to a source, database and schema', async () => {
  const page = await explorerAt(server, '/entity?urn=urn:postgres:prod:table:store.orders');
  await textOf(page.locator('.tree [aria-expanded=true] .clip, .tree [aria-current=page]')).toBe(
    'postgres | prod | store | public | orders',
  );
});

test('a search begins with a shortcut, suggests while typing, and narrows by a facet; back undoes each step', async () => {
  const page = await explorerAt(server, '/');
  const heading = page.getByRole('heading', { level: 1 });
  await textOf(heading).toBe('Catalog');
  await page.keyboard.press('/');
  await page.keyboard.type('weekly sael');
  await textOf(page.getByRole('option').first()).toContain('weekly_sales');
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  await textOf(heading).toBe('weekly_sales');

  await page.keyboard.press('Control+k');
  await page.keyboard.type('reven');
  await page.keyboard.press('Enter');
  await textOf(heading).toBe('Results for “reven”');
  await page.keyboard.type('ue');
  await textOf(heading).toBe('Results for “revenue”');
  const names = page.locator('.result-title a');
  await page.getByRole('link', { name: 'dashboard 1' }).click();
  await textOf(names).toBe('Revenue');
  await page.reload();
  await textOf(names).toBe('Revenue');

  await page.goBack();
  await textOf(names).toContain('daily_revenue');
  await page.goBack();
  await textOf(heading).toBe('weekly_sales');
});

test('a suggestion for a column leads to that column', async () => {
  const page = await explorerAt(server, '/');
  await page.getByRole('combobox').fill('total_amount');
  await page.getByRole('option', { name: 'total_amount' }).first().click();
  await textOf(page.locator('tr[aria-current=true]')).toMatch(/^total_amount/);
});

test("the home page gives coverage and the feeds' state, and leads to what an owner owns", async () => {
  await server.post(ndjson([{}]), '?feed=broken');
  const page = await explorerAt(server, '/');
  await textOf(page.card('Feeds').locator('tbody tr').first()).toMatch(/^broken line 1: .* Has errors$/);
  await textOf(page.getByRole('main')).toContain('Coverage leaves out teams and users.');
  const row = page.card('Coverage by owner').getByRole('row', { name: 'finance' });
  await textOf(row).toContain('finance 3 100%');
  await row.getByRole('link').click();
  await textOf(page.locator('.result-title a')).toBe('How we count revenue | Revenue | daily_revenue');
  await textOf(page.locator('.about-owner')).toContain('Members Purchasing desk');
});

test('an empty catalog says how to fill it', async () => {
  const empty = await testServer();
  const page = await explorerAt(empty, '/');
  await textOf(page.getByRole('main')).toContain(`metagraph ingest records.ndjson --url ${empty.url}`);
});

test('a long folder comes a page at a time, and an odd URN has a page', async () => {
  const other = await testServer();
  const odd = urn('z a+b&c=%2F#d/é?');
  await other.ingest([...range(70).map((at) => table(`t${at}`)), table('odd', { urn: odd })]);
  const page = await explorerAt(other, '/search?q=odd');
  await page.getByRole('link', { name: 'odd', exact: true }).click();
  await page.reload();
  await textOf(page.card('Details')).toContain(odd);
  await textOf(page.locator('.tree [aria-current=page]')).toBe('odd');
  await page.button('Show more (21 left)').click();
  await expect.poll(() => page.locator('.tree .leaf').count()).toBe(71);
  await page.goto('/entity?urn=urn:nothing');
  await textOf(page.getByRole('heading', { level: 1 })).toBe('There is no such entity');
});

onHubspot((hubspot) => {
  test('a model has a page', async () => {
    const page = await explorerAt(
      hubspot,
      `/entity?urn=${hubspotUrn('model.hubspot.hubspot__deals')}`,
      LAPTOP,
    );
    await textOf(page.getByRole('heading', { level: 1 })).toBe('hubspot__deals');
  });
});
