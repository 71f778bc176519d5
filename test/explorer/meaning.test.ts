import { expect, test } from 'vitest';
import { expectSound, explorerAt, LAPTOP, onHubspot, PHONE, textOf } from '../support/browser.js';
import { table, urn } from '../support/records.js';
import { sharedServer } from '../support/server.js';

const server = sharedServer();
const heading = (page) => page.getByRole('heading', { level: 1 });
const withColumns = (name, ...names) =>
  table(name, { properties: { rows: 5, columns: names.map((name) => ({ name, data_type: 'int' })) } });

function create(on, input) {
  return on.gql('mutation ($input: CreateEntityInput!) { createEntity(input: $input) { urn } }', { input });
}

/** Opens a field's editor, and saves it with the first suggestion for these words. */
async function choose(page, field, words, suggestion) {
  await page.button(`Edit ${field}`).press('Enter');
  await page.keyboard.type(words);
  await textOf(page.getByRole('option')).toBe(suggestion);
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  // A person pauses here, in which time the suggestions for an empty input arrive.
  await page.waitForTimeout(500);
  await page.keyboard.press('Control+Enter');
}

test('on a phone and by keyboard, terms are made from an empty glossary, edited, removed and brought back', async () => {
  const page = await explorerAt(server, '/glossary', PHONE);
  page.on('dialog', (dialog) => dialog.accept());
  await page.getByRole('link', { name: 'Make the first term' }).press('Enter');
  await page.getByLabel('Name').pressSequentially('<b>Revenue</b>');
  await page.getByLabel('Definition').fill('What customers pay.');
  await page.keyboard.press('Control+Enter');
  await textOf(page.card('Definition')).toContain('What customers pay.');
  await page.button('Edit synonyms').press('Enter');
  await page.keyboard.type('turnover, takings');
  await page.keyboard.press('Control+Enter');
  await textOf(page.card('Synonyms')).toContain('turnover, takings');

  await page.getByRole('link', { name: 'New term' }).press('Enter');
  await page.getByLabel('Name').fill('<B>revenue</B>');
  await page.keyboard.press('Enter');
  await textOf(page.getByRole('alert')).toContain('exists already');
  await expectSound(page);
  await page.getByLabel('Name').fill('Net');
  await page.keyboard.press('Enter');
  await textOf(heading(page)).toBe('Net');
  await page.card('Parent').getByRole('link', { name: '<b>Revenue</b>' }).press('Enter');
  await textOf(page.card('Narrower terms')).toContain('Net');
  await choose(page, 'parent', 'net', 'Net');
  await textOf(page.getByRole('alert')).toMatch(/Not saved.*cannot be below itself/);
  await page.button('Cancel').press('Enter');
  await page.button('Remove').press('Enter');
  await textOf(page.getByRole('alert')).toContain('move or remove those first');

  await page.goto('/glossary');
  await textOf(page.card('Terms').locator('.branch .branch')).toBe('Net');
  await expectSound(page);
  // The tree at the side has branches too, which the glossary's styles must not indent.
  await page.locator('.tree .branch').first().waitFor();
  expect(await page.evaluate('getComputedStyle(document.querySelector(".tree .branch")).paddingLeft')).toBe(
    '0px',
  );
  await page.getByRole('main').getByRole('link', { name: 'Net' }).press('Enter');
  await page.button('Remove').press('Enter');
  await textOf(page.getByRole('note')).toContain('This term has been removed.');
  await page.button('Bring it back').press('Enter');
  await page.button('Remove').waitFor();

  await page.goto('/new');
  await page.getByLabel('Type').fill('team');
  await page.getByLabel('Name').fill('stewards');
  await page.keyboard.press('Enter');
  await textOf(page.locator('.entity-title')).toBe('stewards team');
});

test('a table gets terms, a domain and a certification, which filter the lists and show in its history', async () => {
  await server.ingest([withColumns('orders', 'id', 'total'), withColumns('other', 'id')]);
  for (const input of [
    { type: 'term', name: 'Basket' },
    { type: 'domain', name: 'Sales' },
    { type: 'domain', name: 'Retail', parent: 'Sales' },
  ])
    await create(server, input);
  const page = await explorerAt(server, `/entity?urn=${urn('orders')}`, PHONE);
  await choose(page, 'terms', 'bask', 'Basket');
  await textOf(page.card('Terms')).toContain('Basket Edited');
  await choose(page, 'terms of total', 'bask', 'Basket');
  await textOf(page.getByRole('row', { name: 'total' })).toContain('Basket Edited');
  await choose(page, 'domain', 'reta', 'Retail');
  await textOf(page.card('Domain')).toContain('Retail Edited');
  await page.button('Certify').press('Enter');
  await page.keyboard.type('Matches the ledger.\n');
  await textOf(page.card('Certification')).toContain('Matches the ledger. Edited, just now');

  await server.ingest([withColumns('orders', 'total')]);
  await textOf(page.card('Certification')).toContain('Needs review. A column has been dropped');
  await expectSound(page);
  await page.button('Renew in my name').press('Enter');
  await textOf(page.locator('.entity-title')).toBe('orders table Certified');

  await page.card('Terms').getByRole('link', { name: 'Basket' }).click();
  await textOf(page.card('Used on')).toContain('1 entity orders Certified');
  await page.getByRole('link', { name: '1 column', exact: true }).click();
  await textOf(page.locator('.column-list tbody tr')).toBe('total int orders test / prod Certified ');

  await page.goto('/');
  await page.button('Filter by domain, term or certification').press('Enter');
  await page.getByRole('link', { name: 'Sales' }).press('Enter');
  await page.getByRole('link', { name: '1 without a description', exact: true }).click();
  await textOf(page.locator('.result-title a')).toBe('orders');
  await page.goto('/search?certified=yes');
  await textOf(page.locator('.result-title a')).toBe('orders');

  await page.goto(`/entity?urn=${urn('orders')}`);
  await page.button('Drop edit of certification').press('Enter');
  await textOf(page.card('Certification')).toContain('Not certified.');
  await page.button('Edit terms').press('Enter');
  await page.button('Remove Basket').press('Enter');
  await page.keyboard.press('Control+Enter');
  await textOf(page.card('Terms')).toContain('No terms.');
  await page.getByRole('link', { name: 'History' }).click();
  await textOf(page.card('Changes')).toMatch(
    /− Basket.*No longer certified.*Certified again.*Certified Matches the ledger.*\+ Retail.*total terms \+ Basket/i,
  );
});

test('properties are added, changed and dropped by key, and text stays text', async () => {
  await server.ingest([withColumns('keyed', 'id')]);
  const page = await explorerAt(server, `/entity?urn=${urn('keyed')}`, PHONE);
  const typed = { tier: '1', version: '1.10', code: '"7"', regions: '["eu"]', constructor: 'null' };
  for (const [key, text] of Object.entries(typed)) {
    await page.button('Add a property').press('Enter');
    await page.keyboard.type(`${key}\n`);
    await page.getByRole('textbox', { name: `property ${key}` }).pressSequentially(`${text}\n`);
    await page.button(`Drop edit of property ${key}`).waitFor();
  }
  const { entity } = await server.gql(`{ entity(urn: "${urn('keyed')}") { writtenProperties } }`);
  expect(Object.entries(entity.writtenProperties).sort()).toEqual(
    Object.entries({ tier: 1, version: '1.10', code: '7', regions: ['eu'], constructor: 'null' }).sort(),
  );

  await page.button('Edit property rows').press('Enter');
  await page.keyboard.type('0');
  await page.reload();
  await page.getByRole('textbox', { name: 'property rows' }).press('Enter');
  await textOf(page.card('Properties')).toContain('rows 50 Edited');
  await page.button('Drop edit of property rows').press('Enter');
  await textOf(page.card('Properties')).toMatch(/rows 5 From \S+ Restore edit/);
  await page.getByRole('link', { name: 'History' }).click();
  await textOf(page.card('Changes')).toMatch(/property regions \["eu"\]/i);
});

onHubspot((hubspot) => {
  test("each count on a term's and a domain's page opens a list of that size", async () => {
    await create(hubspot, { type: 'term', name: 'Contact' });
    await create(hubspot, { type: 'domain', name: 'Marketing' });
    const { columns } = await hubspot.gql(
      '{ columns(filter: { names: ["contact_id"] }, first: 12) { nodes { entity { urn } } } }',
    );
    for (const { entity } of columns.nodes) {
      const terms = { addTerms: ['Contact'] };
      await hubspot.edit({
        ...entity,
        ...terms,
        domain: 'Marketing',
        columns: [{ name: 'contact_id', ...terms }],
      });
    }
    const page = await explorerAt(hubspot, '/entity?urn=urn:metagraph:catalog:term:contact', LAPTOP);
    await page.button('Show more (2 left)').click();
    await expect.poll(() => page.card('Used on').locator('.result').count()).toBe(12);
    await expectSound(page);
    for (const [count, listed] of [
      ['12 entities', '12 results'],
      ['12 columns', '12 columns'],
    ]) {
      await page.getByRole('link', { name: count }).click();
      await textOf(page.getByRole('main').getByRole('status')).toBe(listed);
      await page.goBack();
    }
    await page.goto('/glossary?of=domains');
    await page.getByRole('main').getByRole('link', { name: 'Marketing' }).click();
    await textOf(page.locator('.share-tile').first()).toContain('of 12');
    await expectSound(page);
    await page.getByRole('link', { name: '12 entities' }).click();
    await textOf(page.getByRole('main').getByRole('status')).toBe('12 results');
  });
});
