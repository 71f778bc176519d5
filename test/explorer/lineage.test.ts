import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { explorerAt, textOf } from '../support/browser.js';
import { range, table, urn } from '../support/records.js';
import { sharedServer } from '../support/server.js';

const server = sharedServer();

const drawn = (page) => page.locator('.node strong');

test('the canvas runs left to right, expands a node at a time, and gives the details of one on a click', async () => {
  await server.ingest([
    table('raw'),
    table('clean', { reads: ['raw'] }),
    table('mart', {
      reads: ['clean'],
      description: 'For the board.',
      properties: { columns: [{ name: 'net', description: 'After VAT.' }] },
    }),
    table('report', { reads: ['mart', 'report'] }),
  ]);
  const page = await explorerAt(server, `/entity?urn=${urn('clean')}`);
  await page.getByRole('link', { name: 'Lineage 3' }).click();
  await textOf(drawn(page)).toBe('clean | raw | mart');
  await page.button('Show 1 more downstream of mart').press('Enter');
  await textOf(drawn(page)).toBe('clean | raw | mart | report');
  const lefts = await drawn(page).evaluateAll((all) =>
    all.map((one) => [one.getBoundingClientRect().x, one.textContent]),
  );
  expect(lefts.sort(([a], [b]) => a - b).map(([, name]) => name)).toEqual(['raw', 'clean', 'mart', 'report']);
  expect(await page.locator('.react-flow__edge').count()).toBe(3);

  await page.locator('.node-body', { hasText: 'mart' }).click();
  await page.reload();
  await textOf(page.card('mart')).toMatch(/For the board\..* net After VAT\./);
  await textOf(drawn(page)).toContain('report');
  await page.goBack();
  await page.goBack();
  await textOf(drawn(page)).toBe('clean | raw | mart');
});

test('a hub is a count and a paged list, and its impact is filtered and downloaded whole', async () => {
  const reader = (at) =>
    table(at === 0 ? '=1+1' : `r${at}`, {
      reads: ['hub'],
      type: at % 2 ? 'table' : 'dashboard',
      owners: [at % 3 ? 'many' : 'few'],
    });
  await server.ingest([table('hub'), ...range(2400).map(reader)]);
  const page = await explorerAt(server, `/lineage?urn=${urn('hub')}`);
  await page.getByRole('button', { name: '2,395 more' }).click();
  expect(await drawn(page).count()).toBe(7);
  const readers = page.card('Readers of hub');
  await readers.getByRole('button', { name: '2,375 left' }).click();
  await expect.poll(() => readers.getByRole('listitem').count()).toBe(50);

  const impact = page.card('Impact');
  const download = async () => {
    const [file] = await Promise.all([page.waitForEvent('download'), page.button('Download CSV').click()]);
    return parse(readFileSync(await file.path()), { columns: true, bom: true });
  };
  const rows = await download();
  expect(new Set(rows.map((row) => row.urn)).size).toBe(2400);
  expect(rows[0]).toMatchObject({ name: "'=1+1", type: 'dashboard', distance: '1', owners: 'few' });

  await impact.getByRole('link', { name: 'few 800' }).click();
  await impact.getByRole('link', { name: 'dashboard 1,200' }).click();
  await impact.getByRole('button', { name: '(375 left' }).waitFor();
  expect(await download()).toHaveLength(400);
});
