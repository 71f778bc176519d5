import { expect, test } from 'vitest';
import { explorerAt, textOf } from '../support/browser.js';
import { columns, table, urn } from '../support/records.js';
import { sharedServer, WITH_TOKENS } from '../support/server.js';

const server = sharedServer(WITH_TOKENS);

async function pageAs(role, path) {
  const { token } = await server.as(`${role}@example.com`, role);
  return explorerAt(server, path, { extraHTTPHeaders: { authorization: `Bearer ${token}` } });
}

test('an editor links and unlinks what they may edit, and a draft follows the entity to its new URN', async () => {
  await server.ingest([table('sales_a'), table('sales_b', { owners: ['others'] }), table('sales_c')]);
  await server.ingest(['team', 'dashboard', 'job', 'model'].map((type) => table(`sales_${type}`, { type })));
  const page = await pageAs('editor', `/entity?urn=${urn('sales_c')}`);
  await page.button('Edit description').click();
  await page.getByRole('textbox', { name: 'description' }).fill('Not saved yet.');
  await page.button('Link').click();
  await page.getByRole('textbox', { name: 'Its other name or URN' }).fill('sales');
  await textOf(page.locator('.candidate strong')).toContain('sales_a');
  const offered = await page.locator('.candidate strong').allInnerTexts();
  expect(offered.sort()).toEqual(['sales_a', 'sales_b', 'sales_model']);
  expect(await page.getByRole('radio', { name: 'sales_b' }).isDisabled()).toBe(true);
  await page.getByRole('radio', { name: 'sales_a' }).check();
  await page.button('Make them one').click();
  await page.waitForURL(`/entity?urn=${urn('sales_a')}`);
  await textOf(page.locator('.aliases')).toBe(urn('sales_c'));
  expect(await page.getByRole('textbox', { name: 'description' }).inputValue()).toBe('Not saved yet.');

  page.on('dialog', (dialog) => dialog.accept());
  await page.button(`Unlink ${urn('sales_c')}`).click();
  await textOf(page.card('Also known as')).toContain('No other name is linked to it.');
  expect((await server.entity(urn('sales_c'))).urn).toBe(urn('sales_c'));
});

test("an alias opens the entity's pages, which show its aliases, SQL and last run", async () => {
  const properties = { sql: 'select 1 as one', last_run: { status: 'FAILED', at: '2020-01-01T00:00:00Z' } };
  await server.ingest([table('main', { properties }), table('other'), table('reader', { reads: ['other'] })]);
  await server.gql(`mutation { linkEntities(urn: "${urn('main')}", sameAs: "${urn('other')}") { urn } }`);
  const page = await pageAs('reader', `/lineage?urn=${urn('other')}`);
  await textOf(page.locator('.node strong')).toBe('main | reader');
  await textOf(page.locator('.node[data-root=true] strong')).toBe('main');

  await page.goto(`/entity?urn=${urn('other')}`);
  await textOf(page.card('SQL')).toBe('SQL select 1 as one');
  await textOf(page.card('Recent runs')).toMatch(/Failed \d+ years ago/);
  await textOf(page.card('Also known as')).toBe(`Also known as ${urn('other')}`);
  expect(await page.card('Also known as').getByRole('button').count()).toBe(0);
  await page.goBack();
  await page.locator('.canvas').waitFor();
});

test('a linked table shows what was typed on both sides, where else it is, and the link in its history', async () => {
  const stored = 'urn:postgres:db:table:shop.typed';
  await server.ingest([
    table('typed', { source: 'a', properties: columns('id') }),
    table('typed', { urn: stored, source: 'postgres', properties: columns('id', 'total') }),
  ]);
  for (const [each, age] of [
    [stored, 'Older'],
    [urn('typed'), 'Newer'],
  ]) {
    await server.edit({
      urn: each,
      description: `${age} text.`,
      deprecation: `${age} warning.`,
      owners: [`${age} team`],
      columns: [{ name: 'id', description: `${age} id.` }],
    });
  }
  await server.gql(`mutation { linkEntities(urn: "${urn('typed')}", sameAs: "${stored}") { urn } }`);
  const page = await pageAs('reader', `/entity?urn=${urn('typed')}`);
  await textOf(page.card('Description')).toMatch(/Newer text\..*Older text\./);
  await textOf(page.card('Deprecation')).toMatch(/Newer warning\..*Older warning\./);
  await textOf(page.card('Owners')).toMatch(/Newer team.*Older team/);
  await textOf(page.getByRole('row', { name: /^id/ })).toMatch(/Newer id\..*Older id\./);
  await textOf(page.card('Details')).toContain('Source a, postgres Also in postgres / db');

  await page.getByRole('link', { name: 'History' }).click();
  await textOf(page.locator('.timeline > li').first().locator('dl')).toBe(`Links Linked with ${stored}`);
  await textOf(page.locator('.timeline')).toMatch(/Newer text\..*as urn:postgres:db.*Older text\./);
});
