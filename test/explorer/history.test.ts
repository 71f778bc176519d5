import { expect, test } from 'vitest';
import { explorerAt, seriousFindings, textOf } from '../support/browser.js';
import { columns, inFolder, range, table, urn } from '../support/records.js';
import { sharedServer, testServer } from '../support/server.js';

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
    await page.button(`Restore what this edit wrote: ${field}`).click();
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
    'raw test / prod From test, just now total column Dropped text',
  );
  await textOf(page.card('Where it fails now').locator('.faulty')).toBe(
    'load test / prod No owner Its last run failed just now',
  );
  await textOf(page.locator('.timeline > li:visible')).not.toContain('|');
  await textOf(page.locator('.first-reports')).toBe('Seen for the first time (3)');
  const topOf = async (name) => (await page.card(name).boundingBox()).y;
  expect(await topOf('Where it fails now')).toBeLessThan(await topOf('Changes'));
  expect([await seriousFindings(page), await page.evaluate('document.documentElement.scrollWidth')]).toEqual([
    [],
    360,
  ]);
});

test('a run that fails shows on an open page', async () => {
  const ran = (status) =>
    table('nightly', { type: 'job', properties: { last_run: { status, at: new Date().toISOString() } } });
  await server.ingest([ran('SUCCEEDED')]);
  const page = await explorerAt(server, 'about:blank');
  await page.clock.install();
  await page.goto(`/history?urn=${urn('nightly')}&of=upstream`);
  await textOf(page.card('Where it fails now')).toContain('Nothing here or upstream');
  await server.ingest([ran('FAILED')]);
  await page.clock.fastForward(20_000);
  await textOf(page.card('Where it fails now')).toContain('Its last run failed');
});

test('a rewritten text is shown whole, and only what a person wrote can be restored', async () => {
  const [reported, written] = ['Each of the sales in a day.', 'One row of a refund.'];
  await server.ingest([table('redone', { description: reported })]);
  await server.edit({ urn: urn('redone'), description: written, addTags: ['a'], deprecation: 'Old.' });
  await server.edit({ urn: urn('redone'), description: null, addTags: ['b'] });
  await server.ingest([table('redone')]);
  const page = await explorerAt(server, `/history?urn=${urn('redone')}`);
  const descriptions = page.locator('.timeline dl > div', { hasText: 'description' }).locator('dd');
  await textOf(descriptions).toBe(
    `${reported} Cleared | ${written} ${reported} | ${reported} ${written} Restore what this edit wrote | ${reported}`,
  );
  expect(await page.getByRole('button', { name: /^Restore/ }).count()).toBe(1);
});

test("the history leads back to the file's text, by dropping the edit if the file still has it", async () => {
  const self = 'urn:rat:a:table:b.filed';
  for (const text of ['First', 'Second']) {
    await server.storage.put(inFolder('a/b/filed'), `description: ${text}.`);
    await server.scan();
  }
  await server.edit({ urn: self, description: 'Mine.' });
  const page = await explorerAt(server, `/history?urn=${self}`);
  const sources = () =>
    expect.poll(
      async () =>
        (await server.entity(self)).descriptions.map(({ text, origin }) => `${origin.kind} ${text}`),
      { timeout: 20_000 },
    );
  const back = 'Go back to what the file says';
  await textOf(page.locator('.timeline button')).toBe(`${back} | ${back} | Restore this as an edit`);
  await page.button(`${back}: description`).last().press('Enter');
  await sources().toEqual(['FILE Second.']);
  await textOf(page.locator('.timeline button')).not.toContain(back);
  await page.button('Restore this as an edit: description').click();
  await sources().toEqual(['EDIT First.', 'FILE Second.']);
});

test('the upstream view goes on past pages with no change', async () => {
  const own = await testServer();
  await own.ingest([table('wide', { reads: range(2200).map(String) })]);
  await own.edit({ urn: urn('wide'), description: 'Before.' });
  await own.run(['reindex']);
  const page = await explorerAt(own, `/history?urn=${urn('wide')}&of=upstream`);
  await textOf(page.locator('.timeline > li').first()).toContain('Before.');
});

test('the history says what has expired', async () => {
  const own = await testServer({ historyDays: '0' });
  for (const description of ['One.', 'Two.']) await own.ingest([table('t', { description })]);
  await expect
    .poll(async () => (await own.gql('{ changes { completeSince } }')).changes.completeSince, {
      timeout: 20_000,
    })
    .not.toBeNull();
  const page = await explorerAt(own, `/history?urn=${urn('t')}`);
  await textOf(page.card('Changes')).toMatch(/^Changes The feeds' history before .* has expired/);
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
