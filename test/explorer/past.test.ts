import { expect, test } from 'vitest';
import { explorerAt, seriousFindings, textOf } from '../support/browser.js';
import { table, urn } from '../support/records.js';
import { testServer } from '../support/server.js';

test("a date shows that day's graph, and marks what has come and gone since", async () => {
  const server = await testServer();
  await server.ingest([
    table('legacy', { description: 'In use.' }),
    table('orders', { reads: ['legacy'] }),
    table('board', { reads: ['orders'] }),
  ]);
  await server.storage.sql(`
    update revisions set at = '2020-03-01T12:00Z'::timestamptz + revision * interval '1 ms';
    update entities set created_at = '2020-03-01T12:00Z'
  `);
  await server.ingest([table('legacy', { description: 'Retired.' }), table('orders', { reads: ['events'] })]);
  await server.ingest([table('events', { reads: ['clicks'] })]);
  await server.edit({ urn: urn('orders'), deprecation: 'Use sales.' });

  const page = await explorerAt(server, `/lineage?urn=${urn('orders')}`, { timezoneId: 'UTC' });
  const nodes = page.locator('.node-body');
  await textOf(page.locator('.node strong')).toBe('orders | events | board');
  const badges = page.locator('.entity-head .badge');
  await textOf(badges).toBe('table | Deprecated | 2 up · 1 down');
  await page.getByLabel('As of').fill('2020-03-01');
  await textOf(badges).toBe('table | 1 up · 1 down');
  await textOf(nodes).toBe(
    'test / prod orders | test / prod legacy Gone since | test / prod board | test / prod events Added since',
  );
  await page
    .getByRole('img', { name: 'legacy flows into orders (gone since)' })
    .waitFor({ state: 'attached' });
  await nodes.filter({ hasText: 'legacy' }).click();
  await page.reload();
  await textOf(page.card('legacy')).toContain('In use.');
  await page.getByRole('link', { name: 'Upstream 1' }).click();
  await textOf(page.locator('.steps a')).toBe('legacy');
  expect(await seriousFindings(page)).toEqual([]);

  await page.getByLabel('As of').fill('2020-02-29');
  await textOf(page.locator('.stage .notice')).toBe('The catalog did not have this on that day.');
  await textOf(badges).toBe('table');
  await page.button('Back to now').click();
  await textOf(page.locator('.node strong')).toBe('orders | events | board');
  expect(await page.getByLabel('As of').inputValue()).toBe('');
});

test('a day that has expired, or is no date, gets one plain notice and no counts', async () => {
  const server = await testServer({ historyDays: '0' });
  for (const description of ['One.', 'Two.']) await server.ingest([table('t', { description })]);
  const completeSince = async () => (await server.gql('{ changes { completeSince } }')).changes.completeSince;
  await expect.poll(completeSince, { timeout: 20_000 }).not.toBeNull();

  for (const [day, notice] of [
    ['2020-03-01', /^The history of that day has expired\. The earliest day left is [\d/]+\.$/],
    ['banana', /^“banana” is not a date/],
    ['2020-02-30', /^“2020-02-30” is not a date/],
  ]) {
    const page = await explorerAt(server, `/lineage?urn=${urn('t')}&on=${day}`);
    await textOf(page.locator('.notice')).toMatch(notice);
    await textOf(page.locator('.lineage .toolbar')).toBe('As of Back to now');
    await textOf(page.locator('.entity-head .badge')).toBe('table');
    await page.button('Back to now').click();
    await textOf(page.locator('.node strong')).toBe('t');
  }
});
