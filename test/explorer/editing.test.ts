import { expect, test } from 'vitest';
import {
  explorerAt,
  hubspotUrn,
  LAPTOP,
  onHubspot,
  PHONE,
  seriousFindings,
  textOf,
} from '../support/browser.js';
import { columns, inFolder, range, table, urn } from '../support/records.js';
import { sharedServer, WITH_TOKENS } from '../support/server.js';

const server = sharedServer();
const admin = sharedServer(WITH_TOKENS);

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
  // Saving an unchanged text makes no edit.
  for (const name of ['Edit description', 'Save']) await page.button(name).click();
  await page.button('Edit description').waitFor();
  await textOf(card).toContain('From test');
  expect((await server.entity(urn('written'))).version).toBe('0');

  await type(page, 'description', 'In **euros**.');
  await page.button('Save').click();
  await textOf(card.locator('strong')).toBe('euros');
  await page.button('1 other version').click();
  await textOf(card).toMatch(/Edited, just now .* From the feed\. From test/);

  await page.button('Drop edit of description').click();
  await textOf(card.locator('.markdown')).toBe('From the feed.');
  expect((await server.entity(urn('written'))).descriptions).toHaveLength(1);
  await page.button('Restore edit of description').click();
  await textOf(card.locator('.markdown')).toBe('In euros.');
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
    await page.keyboard.type(text);
  };
  const isBackOn = (field) => page.locator(`[aria-label="Edit ${field}"]:focus`).waitFor();

  await page.getByRole('row', { name: 'email' }).getByText('Add a description').click();
  await page.keyboard.type('Where we write to.');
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
  await textOf(page.locator('tbody tr')).toMatch(/^email text all .* Where we write to\. pii$/);
});

test("a conflict keeps what was typed and shows the other's text; an edit of another field is none", async () => {
  const page = await opened('raced');
  await type(page, 'description', 'Mine.');
  await server.edit({ urn: urn('raced'), description: 'Theirs.' });
  await page.button('Save').click();
  await textOf(page.getByRole('alert')).toMatch(/Not saved\..* Theirs\. Save mine instead$/);
  await page.keyboard.press('Enter');
  await page.getByRole('textbox').press('Control+Enter');
  await page.locator('[type=submit][aria-disabled=false]').waitFor();
  expect(await page.getByRole('textbox').inputValue()).toBe('Mine.');
  expect((await server.entity(urn('raced'))).description).toBe('Theirs.');

  await server.edit({ urn: urn('raced'), addTags: ['theirs'] });
  await page.button('Save mine instead').click();
  await page.button('Edit description').waitFor();
  expect(await server.entity(urn('raced'))).toMatchObject({ description: 'Mine.', tags: ['theirs'] });
});

test('saving tags keeps those that others added meanwhile, and a hidden tag leaves a trace', async () => {
  const page = await opened('tagged', {
    properties: { tags: ['raw', 'old'], columns: [{ name: 'id', tags: ['key', 'guessed'] }] },
  });
  await page.button('Edit tags').click();
  await page.button('Remove old').click();
  await page.keyboard.type('mine');
  await server.edit({
    urn: urn('tagged'),
    addTags: ['theirs'],
    removeTags: ['never-given'],
    columns: [{ name: 'id', removeTags: ['guessed'] }],
  });
  await page.button('Save').click();
  await textOf(page.card('Tags').locator('.tag-group')).toBe(
    'mine theirs Edited | raw From test | old Hidden by an edit',
  );
  await textOf(page.card('Columns').locator('.tag-group')).toBe('key From test | guessed Hidden by an edit');
});

test('a typed name means the team that has it, however it is saved, unless several have', async () => {
  const team = (id, name) => table(name, { urn: urn(id, 'team'), type: 'team' });
  await server.ingest([team('t1', 'Billing'), team('t2', 'Payroll'), team('t3', 'Treasury')]);
  await server.ingest([team('t4', 'Twins'), team('t5', 'Twins')]);
  const page = await opened('owned');
  const add = async (typed, suggested) => {
    await page.button('Edit owners').click();
    await page.getByRole('combobox', { name: 'Add to owners' }).pressSequentially(typed);
    await page.getByRole('option', { name: suggested }).first().waitFor();
  };
  await add('billing', 'Billing');
  await page.button('Save').press('Enter');
  await add('Payroll', 'Payroll');
  await page.keyboard.press('Control+Enter');
  await add('treas', 'Treasury');
  for (const key of ['ArrowDown', 'Control+Enter']) await page.keyboard.press(key);
  await add('Twins', 'Twins');
  await page.keyboard.press('Control+Enter');
  await textOf(page.getByRole('alert')).toContain('Several owners are called “Twins”');
  const { owners } = await server.entity(urn('owned'));
  expect(owners.map((owner) => owner.urn)).toEqual(['t1', 't2', 't3'].map((id) => urn(id, 'team')));
});

test('a dropped edit can be restored after a cancelled edit, and when its column went with it', async () => {
  await server.ingest([table('undone', { type: 'topic' })]);
  const edits = { description: 'Mine.', columns: [{ name: 'stray', description: 'Only here.' }] };
  await server.edit({ urn: urn('undone'), ...edits });
  const page = await explorerAt(server, `/entity?urn=${urn('undone')}`);
  for (const field of ['description', 'description of stray']) {
    await page.button(`Drop edit of ${field}`).click();
    await page.button(`Restore edit of ${field}`).waitFor();
  }
  expect(await server.entity(urn('undone'))).toMatchObject({ description: null, columns: [] });
  for (const name of ['Edit description', 'Cancel']) await page.button(name).click();
  for (const field of ['description', 'description of stray']) {
    await page.button(`Restore edit of ${field}`).click();
    await page.button(`Drop edit of ${field}`).waitFor();
  }
  expect(await server.entity(urn('undone'))).toMatchObject(edits);
});

test('an emptied text says that it only drops the edit, and a save that hangs can be given up and tried again', async () => {
  const page = await opened('emptied', { description: 'From the feed.' });
  await type(page, 'description', ' ');
  await textOf(page.card('Description').getByRole('status')).toContain('only drops the edit');

  await page.getByRole('textbox').fill('Mine.');
  const isWrite = (route) => route.request().postData().includes('mutation');
  await page.route('**/graphql', (route) => isWrite(route) || route.fallback());
  await page.keyboard.press('Control+Enter');
  await page.button('Stop waiting').click();
  await textOf(page.getByRole('alert')).toMatch(/^The server has not answered.* What you typed is kept\.$/);
  await page.unroute('**/graphql');
  await page.getByRole('textbox').fill('Mine, again.');
  await page.button('Save').click();
  await textOf(page.card('Description')).toContain('Mine, again. Edited');
});

test('a pasted list becomes its items, and cancelling asks only if something would be lost', async () => {
  await server.ingest([table('pasted', { properties: { tags: ['a, b'] } })]);
  const page = await explorerAt(server, `/entity?urn=${urn('pasted')}`, {
    ...PHONE,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const paste = async (field, text) => {
    await page.button(`Edit ${field}`).click();
    await page.getByRole('combobox', { name: `Add to ${field}` }).focus();
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press('Control+V');
  };
  await paste('owners', 'a@example.com, b@example.com c@example.com; "Data, EU" <d@example.com>');
  await page.button('Save').click();
  await textOf(page.locator('.owners li')).toBe([...'abcd'].map((one) => `${one}@example.com`).join(' | '));

  await paste('tags', 'one\r\ntwo words\tthree, One');
  // This is how a phone's keyboard types: it does not say which keys were pressed.
  await page.keyboard.insertText('four,five,FOUR');
  const asked = [];
  page.on('dialog', (dialog) => asked.push(dialog.message()) && dialog.dismiss());
  await page.button('Cancel').click();
  await page.button('Save').click();
  for (const name of ['Edit tags', 'Cancel']) await page.button(name).click();
  expect(asked).toEqual(['Discard what you typed?']);
  expect((await server.entity(urn('pasted'))).tags).toEqual([
    'a, b',
    'five',
    'four',
    'one',
    'three',
    'two words',
  ]);
});

test('an editor is warned of an owner that nobody knows, and of being locked out', async () => {
  await admin.ingest([table('Finance', { urn: urn('f', 'team'), type: 'team' }), table('mine')]);
  const { token } = await admin.as('me@example.com');
  const page = await explorerAt(admin, `/entity?urn=${urn('mine')}`, {
    extraHTTPHeaders: { authorization: `Bearer ${token}` },
  });
  await page.button('Edit owners').click();
  await page.getByRole('combobox', { name: 'Add to owners' }).fill('finanse,');
  await page.keyboard.press('Enter');
  await textOf(page.getByRole('alert')).toMatch(/^No team or user is called “finanse”.* not be able to edit/);
  expect(await seriousFindings(page)).toEqual([]);
  expect(await page.button('Save').count()).toBe(0);
  await page.button('Use Finance instead').press('Enter');
  await page.keyboard.press('Enter');
  await textOf(page.getByRole('alert')).toMatch(/^You are not one of these owners/);
  expect((await admin.entity(urn('mine'))).owners).toEqual([]);
  await page.button('Save anyway').press('Enter');
  await textOf(page.locator('.read-only')).toContain(
    'you are not one of its owners. For a change, ask Finance.',
  );
});

test('a draft shows on a column that is far down, filtered out or gone, and a count opens its columns', async () => {
  const names = range(102).map((n) => `c${n}`);
  const page = await opened('drafted', { properties: columns(...names) });
  await server.edit({ urn: urn('drafted'), columns: [{ name: 'c1', description: 'Done.' }] });
  await page.button('Show the other 101').click();
  await page.button('Show more (1 left)').click();
  expect(await page.card('Columns').locator('tbody tr').count()).toBe(101);
  for (const name of ['c0', 'c101']) {
    await page.button(`Edit description of ${name}`).click();
    await page.getByRole('textbox', { name: `description of ${name}`, exact: true }).fill(`About ${name}.`);
  }
  await server.ingest([table('drafted', { properties: columns(...names.slice(1)) })]);
  await page.reload();
  const typed = () => page.getByRole('textbox').evaluateAll((boxes) => boxes.map(({ value }) => value));
  await expect.poll(typed, { timeout: 20_000 }).toEqual(['About c101.', 'About c0.']);
  await page.getByLabel('Filter the columns').fill('done');
  await textOf(page.card('Columns').locator('tbody th a')).toBe('c1 | c101 | c0');
});

test('each request that fails says so, and can be tried again', async () => {
  await server.ingest([table('flaky', { description: 'From the feed.' })]);
  await server.edit({ urn: urn('flaky'), description: 'Mine.' });
  const page = await explorerAt(server, `/entity?urn=${urn('flaky')}`);
  let failing = 'no request';
  // The request fails until the button is pressed, or a refresh of the page could mend it first.
  await page.evaluate(() =>
    addEventListener(
      'click',
      ({ target }) => Object.assign(window, { isRetried: target.textContent === 'Try again' }),
      true,
    ),
  );
  await page.route('**/graphql', async (route) => {
    const fails =
      route.request().postData().includes(failing) && !(await page.evaluate(() => window.isRetried));
    return fails ? route.abort() : route.fallback();
  });
  const retry = async (operation, act, place) => {
    failing = operation;
    await act();
    const alert = place.getByRole('alert');
    await textOf(alert).toContain('The server cannot be reached');
    await alert.getByRole('button', { name: 'Try again' }).click();
    await alert.waitFor({ state: 'detached' });
    failing = 'no request';
  };
  await retry(
    'mutation Save',
    () => page.button('Drop edit of description').click(),
    page.card('Description'),
  );
  await textOf(page.card('Description')).toContain('From the feed.');
  await page.button('Edit tags').click();
  await retry('query Choices', () => page.getByLabel('Add to tags').fill('x'), page.card('Tags'));
});

test('only who may edit is offered to; others are told whom to ask, and keep what they had typed', async () => {
  const path = '/entity?urn=urn:rat:a:table:b.c';
  const edit = (input) => admin.edit({ urn: 'urn:rat:a:table:b.c', ...input });
  await edit({
    columns: [
      { name: 'id', description: 'The key.' },
      { name: 'net', addTags: ['x'] },
    ],
  });
  const pageOf = async (role) => {
    const { token } = await admin.as(`${role}@example.com`, role);
    return explorerAt(admin, path, { extraHTTPHeaders: { authorization: `Bearer ${token}` } });
  };
  const offers = (page) => page.locator('main button');

  const reader = await pageOf('reader');
  await textOf(reader.locator('.read-only')).toBe(
    'You may not edit this, because your role is reader. For a change, ask an admin.',
  );
  await reader.getByText('lacks 1 edit').click();
  await reader.card('Columns').getByText('The key.').click();
  expect(
    await offers(reader).evaluateAll((all) => all.map((one) => one.ariaLabel ?? one.textContent)),
  ).toEqual(['Show the other 1', 'Copy the URN']);
  await textOf(reader.card('Columns')).not.toContain('Add a description');

  const editor = await pageOf('editor');
  await type(editor, 'description', 'A long text.');
  await edit({ owners: ['payroll'] });
  // By key, since the page may already have heard of the new owner and taken the Save button away.
  await editor.keyboard.press('Control+Enter');
  await textOf(editor.card('Description')).toContain('For a change, ask payroll. What you typed is kept.');
  await editor.reload();
  await textOf(offers(editor)).toBe('Write | Preview | Cancel | Show the other 1 | ');

  await edit({ owners: ['editor@example.com'] });
  await editor.reload();
  await editor.button('Save').click();
  await textOf(editor.card('Description')).toContain('A long text. Edited by editor@example.com');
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

test('an open page shows a file that breaks, is mended, and changes beneath an edit', async () => {
  const write = async (text) => {
    await server.storage.put(inFolder('a/b/open'), text);
    await server.scan();
  };
  await write('description: Old.');
  await server.edit({ urn: 'urn:rat:a:table:b.open', description: 'Mine.' });
  const page = await explorerAt(server, '/entity?urn=urn:rat:a:table:b.open');
  await page.button('1 other version').click();
  await write('description: [');
  await textOf(page.getByRole('note')).toContain('1 problem');
  await write('description: Old.');
  await textOf(page.getByRole('note')).not.toContain('problem');
  await write('description: Newer.');
  await textOf(page.card('Description').locator('blockquote')).toContain('Newer.');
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

test('edits that were set aside are listed as text, with their author, until the owner repeats them', async () => {
  const eve = await admin.as('eve@example.com');
  const target = 'urn:rat:n:table:l.ledger';
  await eve.edit({ urn: target, description: '<b>Mine</b>', owners: ['eve@example.com'] });
  await admin.storage.put(inFolder('n/l/ledger'), 'owner: audit\ndescription: From the file.');
  const page = await explorerAt(admin, `/entity?urn=${target}`);
  await page.getByLabel('Token').fill(admin.token);
  await page.keyboard.press('Enter');
  await textOf(page.card('Description')).toContain('From the file.');

  const notice = page.locator('details', { hasText: 'set aside' });
  await notice.getByText('2 edits set aside').click();
  await textOf(notice.getByRole('listitem').first()).toBe('description by eve@example.com: <b>Mine</b>');
  await textOf(notice.getByRole('listitem').last()).toBe('owners by eve@example.com: eve@example.com');
  await type(page, 'description', '<b>Mine</b>');
  await page.button('Save').click();
  await textOf(notice.locator('summary')).toContain('1 edit set aside');
});

onHubspot((hubspot) => {
  test.each([
    ['a laptop', LAPTOP],
    ['a phone', PHONE],
  ])("a model's overview and history fit %s, and no related name is cut", async (_, size) => {
    const deals = hubspotUrn('model.hubspot.hubspot__deals');
    await hubspot.edit({ urn: deals, columns: [{ name: 'deal_id', description: 'The key.' }] });
    const page = await explorerAt(hubspot, `/entity?urn=${deals}`, size);
    const pageWidth = () => page.evaluate('document.documentElement.scrollWidth');
    const names = page.card('Related').locator('.entity-link > :last-child');
    await textOf(names).toContain('stg_hubspot__engagement_deal');
    expect(
      await names.evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length),
    ).toBe(0);
    // The feed is named once, so only the edited column says where its text is from.
    await textOf(page.card('Columns').locator('.usual-origin, .origin')).toBe(
      'Descriptions are from dbt:hubspot_integration_tests, unless marked. | Edited',
    );
    const topOf = async (name) => (await page.card(name).boundingBox()).y;
    expect(await topOf('Owners')).toBeLessThan(await topOf('Columns'));
    expect(await pageWidth()).toBe(size.viewport.width);

    await page.getByRole('link', { name: 'History', exact: true }).click();
    await page.button('Go back to what is reported: description of deal_id').first().waitFor();
    expect(await pageWidth()).toBe(size.viewport.width);
  });
});
