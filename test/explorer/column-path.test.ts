import { beforeAll, expect, test } from 'vitest';
import { explorerAt, hubspotUrn, LAPTOP, onHubspot, textOf } from '../support/browser.js';
import { arrowsOn, downloadCsv, namesOn, nodesInSight } from '../support/canvas.js';
import { view } from '../support/column-lineage.js';
import { range, table, urn } from '../support/records.js';
import { sharedServer } from '../support/server.js';

const server = sharedServer();

beforeAll(async () => {
  const columns = [{ name: 'cents', description: 'With VAT.' }, { name: 'paid' }, { name: 'note' }];
  await server.ingest([
    table('raw', { properties: { columns } }),
    view('staged', 'select cents, paid, note from raw', ['raw'], ['cents', 'paid', 'note']),
    view('clean', 'select cents as amount, note from staged where paid', ['staged'], ['amount', 'note']),
    view('notes', 'select note from clean', ['clean'], ['note']),
    view('mart', 'select sum(amount) as total from clean', ['clean'], ['total']),
    table('board', { type: 'dashboard', reads: ['mart'], owners: ['finance'] }),
  ]);
});

const links = (page, kind = '.lit') => arrowsOn(page, kind);

test("a column's path is drawn both ways, with the rest dimmed and what is unknown marked", async () => {
  const page = await explorerAt(server, `/entity?urn=${urn('clean')}`);
  await page.getByRole('link', { name: 'Path of amount' }).click();
  await links(page).toHaveLength(3);
  await textOf(page.getByRole('combobox', { name: 'Upstream' }).locator(':checked')).toBe('Path + 1 step');
  await page.getByRole('link', { name: 'Show upstream joins and filters (2 columns)' }).click();
  await links(page).toEqual([
    'clean.amount flows into mart.total',
    'raw.cents flows into staged.cents',
    'raw.paid flows into staged.paid',
    'staged.cents flows into clean.amount',
    'staged.paid flows into clean.amount',
  ]);
  await links(page, '.indirect').toEqual([
    'raw.paid flows into staged.paid',
    'staged.paid flows into clean.amount',
  ]);
  await textOf(page.locator('.on-path', { hasText: 'raw' }).getByRole('listitem')).toBe('cents | paid');
  await textOf(page.locator('.dimmed strong')).toBe('notes');
  await textOf(page.locator('.unknown .node-body')).toBe('test / prod board May be affected');
  await textOf(page.card('Path of amount')).toMatch(
    /Whom to tell finance 1 1 column, 2 entities .* mart 1 column · No owner total board finance May be affected$/,
  );

  await page.getByRole('link', { name: 'Hide upstream joins and filters' }).click();
  await links(page).toHaveLength(3);
  await page.button('Hide the path').click();
  await textOf(page.locator('.node strong')).toBe('clean | staged | mart | notes');
});

test('a reader that only names the column is on its path, and its owner is told', async () => {
  await server.ingest([
    table('fares', { properties: { columns: [{ name: 'id' }, { name: 'tip' }] } }),
    view('ids', 'with f as (select id, tip from fares) select id from f', ['fares'], ['id'], {
      owners: ['ops'],
    }),
  ]);
  const page = await explorerAt(server, `/lineage?urn=${urn('fares')}&column=tip`);
  await textOf(page.card('Path of tip')).toMatch(/Whom to tell ops 1 .* ids ops Uses the column$/);
  await textOf(page.locator('.on-path strong')).toBe('fares | ids');
});

test('the job that copies a column is on its path, and each count follows the other filter', async () => {
  const sql = 'insert into copied select id from origin';
  await server.ingest([
    table('origin', { properties: { columns: [{ name: 'id' }] } }),
    table('copier', {
      type: 'job',
      source: 'postgres',
      reads: ['origin'],
      owners: ['ops'],
      properties: { sql },
    }),
    table('copied', { reads: ['copier'], owners: ['sales'], properties: { columns: [{ name: 'id' }] } }),
  ]);
  const page = await explorerAt(server, `/lineage?urn=${urn('origin')}&column=id`);
  await namesOn(page, '.on-path').toBe('origin | copied | copier');
  await textOf(page.locator('.facet')).toBe('By type table 1 job 1 | Whom to tell sales 1 ops 1');
  await page.getByRole('link', { name: 'job 1' }).click();
  await textOf(page.locator('.facet')).toBe('By type table 1 job 1 | Whom to tell ops 1');
  expect(await downloadCsv(page)).toMatchObject([{ name: 'copier', column: '', owners: 'ops' }]);
});

test("a column is chosen in any node's panel, and the address keeps it", async () => {
  const page = await explorerAt(server, `/lineage?urn=${urn('clean')}`);
  await page.locator('.node-body', { hasText: 'notes' }).click();
  await page.button('Path of note').click();
  await page.reload();
  await links(page).toEqual([
    'clean.note flows into notes.note',
    'raw.note flows into staged.note',
    'staged.note flows into clean.note',
  ]);
  await page.goto(`/lineage?urn=${urn('clean')}&column=absent`);
  await textOf(page.card('Path of absent')).toContain('There is no such column.');
});

test('a path that is too large to draw says so, and its list is whole', async () => {
  await server.ingest([
    table('hub', { properties: { columns: [{ name: 'id' }] } }),
    ...range(320).map((at) => view(`r${at}`, 'select id from hub', ['hub'], ['id'])),
  ]);
  const page = await explorerAt(server, `/lineage?urn=${urn('hub')}&column=id`);
  await textOf(page.card('Path of id')).toContain('320 columns, 320 entities');
  await textOf(page.locator('.canvas').getByRole('note')).toContain('The canvas holds 300 entities');
  await links(page).toHaveLength(299);
  expect(await page.locator('.dimmed').count()).toBe(0);
  expect(new Set((await downloadCsv(page)).map((row) => row.urn)).size).toBe(320);
});

test("inherited text is marked, and is not offered as the column's own", async () => {
  const page = await explorerAt(server, `/lineage?urn=${urn('clean')}&node=${urn('clean')}`);
  await textOf(page.card('clean')).toContain('Inherited: With VAT.');
  await page.getByRole('link', { name: 'Overview' }).click();
  const row = page.getByRole('row', { name: 'amount' });
  await textOf(row).toContain('With VAT. Inherited from raw.cents');
  await textOf(page.card('Columns')).toContain('0 of 2 described, 1 inherited');

  await page.button('Edit description of amount').click();
  expect(await row.getByRole('textbox').inputValue()).toBe('');
  await row.getByRole('textbox').fill('With VAT.');
  await page.keyboard.press('Enter');
  await textOf(row).toContain('With VAT. Edited');
  await page.button('Drop edit of description of amount').click();
  await textOf(row).toContain('Inherited from raw.cents Restore edit');
});

onHubspot((hubspot) => {
  test('a join key affects every table that it reaches, and its path is legible on a phone too', async () => {
    const path = `/lineage?urn=${hubspotUrn('model.hubspot.stg_hubspot__deal')}&column=deal_pipeline_id`;
    const page = await explorerAt(hubspot, `${path}&downstream=all`, LAPTOP);
    await textOf(page.card('Path of deal_pipeline_id')).toContain('92 columns, 3 entities');
    await nodesInSight(page, 9).toBe(7);
    await namesOn(page, '.dimmed').toBe('hubspot__tickets');
    const rows = await downloadCsv(page);
    expect(new Set(rows.map(({ name, column }) => `${name}.${column}`)).size).toBe(92);
    await page.button('Show all 37').click();
    expect(
      await page
        .locator('.steps li', { hasText: /^hubspot__deals/ })
        .locator('.chip')
        .count(),
    ).toBe(37);

    await page.setViewportSize({ width: 390, height: 844 });
    await nodesInSight(page, 9).toBe(7);
    await page.locator('.node-body[title=stg_hubspot__deal]').press('ArrowUp');
    expect(await page.locator('.node-body:focus').getAttribute('title')).toBe('stg_hubspot__deal_tmp');
  });

  test('upstream, a path opens on where the values come from, and greys out no table that a join reaches', async () => {
    const path = `/lineage?urn=${hubspotUrn('model.hubspot.hubspot__contacts')}&column=total_opens`;
    const page = await explorerAt(hubspot, path, LAPTOP);
    await nodesInSight(page, 11).toBe(9);
    await textOf(page.locator('.on-path', { hasText: 'merge_adjust' })).toContain('By a join or filter');
    await page.button('Draw all 42 upstream').click();
    await nodesInSight(page).toBe(43);
    expect(await page.locator('.dimmed').count()).toBe(0);
    await page.button('Hide the path').click();
    await nodesInSight(page, 10).toBe(43);
  });
});
