import { expect, test } from 'vitest';
import { explorerAt, textOf } from '../support/browser.js';
import { columns, inFolder, table, urn } from '../support/records.js';
import { sharedServer } from '../support/server.js';

const server = sharedServer();

async function opened(name, entity = {}) {
  await server.ingest([table(name, entity)]);
  return explorerAt(server, `/entity?urn=${urn(name)}`);
}

async function type(page, field, text) {
  await page.button(`Edit ${field}`).click();
  await page.getByRole('textbox', { name: field }).fill(text);
}

test('a description is written in place as Markdown, and dropping the edit shows what lay beneath', async () => {
  const page = await opened('written', { description: 'From the feed.' });
  const card = page.card('Description');
  await type(page, 'description', 'In **euros**.');
  await page.button('Save').click();
  await textOf(card.locator('strong')).toBe('euros');
  await page.button('1 beneath').click();
  await textOf(card).toMatch(/Edited, just now .* From the feed\. From test/);

  await page.button('Drop edit of description').click();
  await textOf(card.locator('.markdown')).toBe('From the feed.');
  expect((await server.entity(urn('written'))).descriptions).toHaveLength(1);
  await page.button('Restore edit of description').click();
  await textOf(card.locator('.markdown')).toBe('In euros.');
});

test('saving an unchanged text makes no edit', async () => {
  const page = await opened('unchanged', { description: 'From the feed.' });
  await page.button('Edit description').click();
  await page.button('Save').click();
  await textOf(page.card('Description')).toContain('From test');
  expect((await server.entity(urn('unchanged'))).version).toBe('0');
});

test('a column, owners, tags and a deprecation are edited by keyboard', async () => {
  await server.ingest([table('Logistics', { urn: urn('t7', 'team'), type: 'team' })]);
  const page = await opened('all', { properties: { ...columns('id', 'email'), tags: ['raw'] } });
  await textOf(page.card('Description')).toContain('No description yet');
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const edit = async (field, text) => {
    await page.button(`Edit ${field}`).press('Enter');
    await page.locator('.editor :is(input, textarea):focus').pressSequentially(text);
  };
  const isBackOn = (field) => page.locator(`[aria-label="Edit ${field}"]:focus`).waitFor();

  await page.getByRole('row', { name: 'email' }).getByText('Add a description').click();
  await page.locator('textarea:focus').fill('Where we write to.');
  await press('Enter');
  await isBackOn('description of email');
  await edit('tags of email', 'pii');
  await press('Enter', 'Enter');
  await isBackOn('tags of email');
  await edit('owners', 'logis');
  await page.getByRole('option', { name: 'Logistics' }).waitFor();
  await press('ArrowDown', 'Enter');
  await page.keyboard.type('oncall@example.com');
  await press('Control+Enter');
  await isBackOn('owners');
  await edit('tags', 'core,');
  await page.button('Remove raw').press('Enter');
  await press('Enter');
  await isBackOn('tags');
  await edit('deprecation', 'Use v2.');
  await press('Enter');
  await textOf(page.getByRole('note')).toBe('Deprecated Use v2.');

  expect(await server.entity(urn('all'))).toMatchObject({
    columns: [{ description: null }, { description: 'Where we write to.', tags: ['pii'] }],
    owners: [{ urn: urn('t7', 'team') }, { urn: 'urn:user:oncall@example.com' }],
    tags: ['core'],
    deprecation: 'Use v2.',
  });
  await page.getByRole('link', { name: 'pii' }).click();
  await textOf(page.locator('tbody tr')).toMatch(/^email text all .* Where we write to\.$/);
});

test("a conflict keeps what was typed and shows the other's text; an edit of another field is none", async () => {
  const page = await opened('raced');
  await type(page, 'description', 'Mine.');
  await server.edit({ urn: urn('raced'), description: 'Theirs.' });
  await page.button('Save').click();
  await textOf(page.getByRole('alert')).toMatch(/Not saved\..* Theirs\.$/);
  expect(await page.getByRole('textbox').inputValue()).toBe('Mine.');
  expect((await server.entity(urn('raced'))).description).toBe('Theirs.');

  await server.edit({ urn: urn('raced'), addTags: ['theirs'] });
  await page.button('Save mine instead').click();
  await page.button('Edit description').waitFor();
  expect(await server.entity(urn('raced'))).toMatchObject({ description: 'Mine.', tags: ['theirs'] });
});

test('what was typed outlasts a failed save and a reload', async () => {
  const page = await opened('offline');
  await type(page, 'description', 'A long text.');
  await page.route('**/graphql', (route) => route.abort());
  await page.button('Save').click();
  await textOf(page.getByRole('alert')).toContain('The server cannot be reached');
  await page.unroute('**/graphql');
  await page.reload();
  await page.button('Save').click();
  await page.button('Edit description').waitFor();
  expect((await server.entity(urn('offline'))).description).toBe('A long text.');
});

test("a file's problems and drift are in view, and the drift can be moved into the file", async () => {
  await server.storage.put(inFolder('a/b/c'), 'description: Old.\ncolour: red\n');
  await server.edit({ urn: 'urn:rat:a:table:b.c', description: 'New.' });
  const page = await explorerAt(server, '/entity?urn=urn:rat:a:table:b.c');
  await textOf(page.getByRole('note')).toMatch(
    /\.meta\.yaml:2: the unknown key "colour".* lacks 1 edit: description/,
  );
  await page.getByText('lacks 1 edit').click();
  await page.button('Move the edits into the file').click();
  await textOf(page.card('Description')).toContain('New. From .meta.yaml');
  expect(await server.storage.get(inFolder('a/b/c'))).toBe('description: New.\ncolour: red\n');
});

test("users' text stays text", async () => {
  const html = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>';
  const markdown = `${html}\n\n[a](javascript:window.ran=1) [b](data:text/html,x) ![c](http://127.0.0.1:9/c.png) [d](https://example.com)`;
  const properties = {
    url: 'javascript:window.ran=1',
    tags: [html],
    note: html,
    columns: [{ name: html, description: markdown }],
  };
  const page = await opened('odd', { name: html, description: markdown, properties });
  await textOf(page.getByRole('heading', { level: 1 })).toBe(html);
  await textOf(page.card('Description').locator('.markdown')).toBe(`${html} a b c d`);
  const outside = await page
    .locator('main a:not([href^="/"])')
    .evaluateAll((links) => links.map((link) => link.href));
  expect(new Set(outside)).toEqual(new Set(['http://127.0.0.1:9/c.png', 'https://example.com/']));
  expect([await page.locator('main :is(img, script)').count(), await page.evaluate('window.ran')]).toEqual([
    0,
    undefined,
  ]);
  expect((await server.http('/entity')).headers.get('content-security-policy')).toMatch(
    /^default-src 'none'; script-src 'self';/,
  );
});
