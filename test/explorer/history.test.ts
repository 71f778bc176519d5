import { expect, test } from 'vitest';
import { explorerAt, seriousFindings, textOf } from '../support/browser.js';
import { columns, table, urn } from '../support/records.js';
import { sharedServer } from '../support/server.js';

const server = sharedServer();

test('the history shows what differs, and an earlier edit comes back with one click', async () => {
  await server.ingest([table('orders', { properties: columns('id') })]);
  for (const unit of ['euros', 'cents'])
    await server.edit({
      urn: urn('orders'),
      description: `Amounts in ${unit}.`,
      owners: [unit],
      columns: [{ name: 'id', description: unit }],
    });
  const page = await explorerAt(server, `/entity?urn=${urn('orders')}`);
  await page.getByRole('link', { name: 'History' }).click();
  const newest = page.locator('.timeline > li').first();
  await textOf(newest.locator('del')).toBe('euros | − euros | euros');
  await textOf(newest.locator('ins')).toBe('cents | + cents | cents');
  expect(await seriousFindings(page)).toEqual([]);

  for (const field of ['description', 'owners', 'description of id']) {
    await page.button(`Restore this ${field}`).click();
    await textOf(newest.locator('dt')).toBe(field.replace('description of id', 'id description'));
    await textOf(newest.locator('ins')).toMatch(/^(\+ )?euros$/);
  }
  await expect
    .poll(() => server.entity(urn('orders')))
    .toMatchObject({
      description: 'Amounts in euros.',
      owners: [{ name: 'euros' }],
      columns: [{ description: 'euros' }],
    });
});

test('what changed upstream stands beside the runs that failed', async () => {
  const failed = { last_run: { status: 'FAILED', at: new Date().toISOString() } };
  await server.ingest([
    table('board', { reads: ['load'] }),
    table('load', { type: 'job', reads: ['raw'], properties: failed }),
    table('raw', { properties: columns('id', 'total') }),
  ]);
  await server.ingest([table('raw', { properties: columns('id') })]);
  const page = await explorerAt(server, `/history?urn=${urn('board')}`, {
    viewport: { width: 360, height: 740 },
    colorScheme: 'dark',
  });
  await page.getByRole('link', { name: 'What changed upstream' }).click();
  await textOf(page.locator('.timeline > li').first()).toBe(
    'raw From test, just now total column Dropped text',
  );
  await textOf(page.card('Failed last runs').getByRole('listitem')).toBe('load 1 hop Failed just now');
  expect([await seriousFindings(page), await page.evaluate('document.documentElement.scrollWidth')]).toEqual([
    [],
    360,
  ]);
});

test('an open page refreshes itself, and never over text being typed', async () => {
  await server.ingest([table('typed', { properties: columns('id', 'going') }), table('first')]);
  const page = await explorerAt(server, `/entity?urn=${urn('typed')}`);
  for (const field of ['description', 'description of going']) {
    await page.button(`Edit ${field}`).click();
    await page.getByRole('textbox', { name: field, exact: true }).fill('Half');
  }
  const typed = () => page.getByRole('textbox').evaluateAll((boxes) => boxes.map(({ value }) => value));
  await server.ingest([
    table('typed', { description: 'Theirs.', properties: { ...columns('id'), tags: ['fresh'] } }),
  ]);
  await textOf(page.card('Tags')).toContain('fresh');
  await page.keyboard.type(' more');
  expect(await typed()).toEqual(['Half', 'Half more']);

  await server.gql(`mutation { linkEntities(urn: "${urn('typed')}", sameAs: "${urn('first')}") { id } }`);
  await textOf(page.getByRole('heading', { level: 1 })).toBe('first');
  await expect.poll(typed, { timeout: 20_000 }).toContain('Half');
});
