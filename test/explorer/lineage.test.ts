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
import { arrowsOn, disturb, downloadCsv, namesOn, nodesInSight } from '../support/canvas.js';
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
  await page.getByRole('link', { name: 'Lineage 1 up · 2 down' }).click();
  await namesOn(page).toBe('clean | raw | mart');
  await page.button('Show 1 more downstream of mart').press('Enter');
  await namesOn(page).toBe('clean | raw | mart | report');
  const [expander, node] = await Promise.all(
    [page.button('Hide downstream of mart'), page.locator('.node-body[title=mart]')].map((one) =>
      one.boundingBox(),
    ),
  );
  expect(expander.y).toBeGreaterThan(node.y + node.height / 2);
  const lefts = await drawn(page).evaluateAll((all) =>
    all.map((one) => [one.getBoundingClientRect().x, one.textContent]),
  );
  expect(lefts.sort(([a], [b]) => a - b).map(([, name]) => name)).toEqual(['raw', 'clean', 'mart', 'report']);
  expect(await page.locator('.react-flow__edge').count()).toBe(4);

  await page.locator('.node-body', { hasText: 'mart' }).click();
  await page.reload();
  await textOf(page.card('mart')).toMatch(/For the board\..* net After VAT\./);
  await namesOn(page).toContain('report');
  await page.goBack();
  await page.goBack();
  await namesOn(page).toBe('clean | raw | mart');
});

test('no arrow passes behind a node, with a shortcut, cycles and a loop', async () => {
  const reads = { a: 'ad', b: 'a', c: 'ae', d: 'abc', e: 'c', f: 'ad' };
  await server.ingest(Object.entries(reads).map(([name, inputs]) => table(name, { reads: [...inputs] })));
  const opened = [...'bcde'].map((name) => `&down=${urn(name)}`).join('');
  const page = await explorerAt(server, `/lineage?urn=${urn('a')}${opened}`);
  await page.locator('.canvas[aria-busy=false] .react-flow__edge').nth(10).waitFor({ state: 'attached' });
  await textOf(page.getByRole('link', { name: 'Lineage' })).toBe('Lineage 4 up · 5 down');

  const arrows = await page.locator('.react-flow__edge').evaluateAll((edges) => {
    const nodes = [...document.querySelectorAll('.node-body')];
    const touched = ({ x, y }, margin) =>
      nodes
        .filter((node) => {
          const { left, right, top, bottom } = node.getBoundingClientRect();
          return x > left - margin && x < right + margin && y > top - margin && y < bottom + margin;
        })
        .map((node) => node.title);
    return edges.map((edge) => {
      const path = edge.querySelector('path');
      const at = (percent) =>
        path.getPointAtLength((path.getTotalLength() * percent) / 100).matrixTransform(path.getScreenCTM());
      const behind = Array.from({ length: 100 }, (_, percent) => touched(at(percent), -1)).flat();
      return [touched(at(0), 1), ...new Set(behind), touched(at(100), 1)].join('');
    });
  });
  const expected = Object.entries(reads).flatMap(([name, inputs]) =>
    [...inputs].map((input) => input + name),
  );
  expect(arrows.sort()).toEqual(expected.sort());
});

test('on a phone the first view has all its nodes whole and legible, and Escape closes the panel', async () => {
  await server.ingest([
    table('middle', { reads: ['in0', 'in1'] }),
    ...range(8).map((at) => table(`out${at}`, { reads: ['middle'] })),
  ]);
  const page = await explorerAt(server, `/lineage?urn=${urn('middle')}`, PHONE);
  await nodesInSight(page, 10).toBe(11);

  await page.locator('.node-body', { hasText: 'out3' }).click();
  await page.card('out3').waitFor();
  expect((await page.card('out3').boundingBox()).y).toBeLessThan(PHONE.viewport.height - 100);
  await page.keyboard.press('Escape');
  await page.card('out3').waitFor({ state: 'detached' });
});

test('the count of owners left covers the pages not yet read', async () => {
  await server.ingest(range(40).map((at) => table(`o${at}`, { reads: ['shared'], owners: [`team${at}`] })));
  const page = await explorerAt(server, `/lineage?urn=${urn('shared')}`);
  const owners = page.locator('.facet', { hasText: 'Whom to tell' });
  for (const left of [34, 15]) await owners.getByRole('button', { name: `(${left} left)` }).click();
  await owners.getByRole('listitem').nth(39).waitFor();
  expect(await owners.getByRole('button').count()).toBe(0);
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
  await page.getByRole('button', { name: '2,392 more' }).click();
  expect(await drawn(page).count()).toBe(10);
  const readers = page.card('Readers of hub');
  await readers.getByRole('button', { name: '2,375 left' }).click();
  await expect.poll(() => readers.getByRole('listitem').count()).toBe(50);

  const impact = page.card('Impact');
  const rows = await downloadCsv(page);
  expect(new Set(rows.map((row) => row.urn)).size).toBe(2400);
  expect(rows[0]).toMatchObject({ name: "'=1+1", type: 'dashboard', distance: '1', owners: 'few' });

  await impact.getByRole('link', { name: 'few 800' }).click();
  await textOf(impact).toContain('800 of 2,400 entities downstream');
  const release = await disturb(page, 'Steps', 'hold');
  await impact.getByRole('link', { name: 'dashboard 400' }).click();
  await textOf(impact).toMatch(/Whom to tell many 800 few 400 Loading…$/);
  await release();
  await textOf(impact).toContain('400 of 2,400 entities downstream');
  expect(await downloadCsv(page)).toHaveLength(400);

  await page.button('Draw as many as fit').click();
  await textOf(page.locator('.canvas').getByRole('note')).toContain('The canvas holds 300 entities');
  await nodesInSight(page).toBe(301);
  await page.getByRole('button', { name: '2,101 more' }).waitFor();
});

test('nodes show a failed run, deprecation and removal, and only an unmarked job is folded', async () => {
  const failed = { last_run: { status: 'FAILED', at: '2020-01-01T00:00:00Z' } };
  const twin = (name, reads) => table('sales', { urn: urn(name), reads, properties: { schema: name } });
  await server.ingest([
    table('orders', { reads: ['legacy'] }),
    table('load', { type: 'job', reads: ['orders'] }),
    table('nightly', { type: 'job', reads: ['orders'], properties: failed }),
    twin('eu', ['load']),
    twin('us', ['nightly']),
  ]);
  await server.ingest([table('legacy'), table('kept')], '?feed=old&full=true');
  await server.ingest([table('kept')], '?feed=old&full=true');
  await server.edit({ urn: urn('orders'), deprecation: 'Use sales.' });
  await server.edit({ urn: urn('load'), owners: ['ops', 'urn:dbt:shop:user:ops'] });

  const page = await explorerAt(server, `/lineage?urn=${urn('orders')}`);
  await textOf(page.locator('.node-body:has(.mark)')).toBe(
    'test / prod orders Deprecated | test / prod legacy Removed | test / prod nightly Failing',
  );
  await textOf(page.locator('.steps li')).toMatch(/nightly .* Failing \| sales .*eu .* \| sales .*us /);
  await textOf(page.locator('.steps li', { hasText: 'load' })).toMatch(
    /ops \((team|user)\), ops \((team|user)\)/,
  );
  await page.getByLabel('Fold jobs').check();
  await arrowsOn(page).toEqual([
    'legacy flows into orders',
    'nightly flows into sales',
    'orders flows into nightly',
    'orders flows into sales through load',
  ]);
  await textOf(page.locator('.node-body', { hasText: 'sales' })).toMatch(
    /eu sales \| .*us sales Spoilt upstream$/,
  );
  expect(await seriousFindings(page)).toEqual([]);
  await page.button('Job load').click();
  await namesOn(page).toContain('load');
  await page.locator('.node-body', { hasText: 'legacy' }).click();
  await textOf(page.card('legacy')).toContain('Removed: its source no longer reports it.');
});

test('each request that fails says so, and can be tried again', async () => {
  await server.ingest([table('f1'), table('f2', { reads: ['f1'] }), table('f3', { reads: ['f2'] })]);
  const page = await explorerAt(server, `/lineage?urn=${urn('f1')}`);
  const recovers = async (operation, act, place) => {
    const mend = await disturb(page, operation, 'fail');
    await act();
    const alert = page.locator(place).getByRole('alert');
    await textOf(alert).toBe('The server cannot be reached. Try again');
    await mend();
    await alert.getByRole('button').click();
    await alert.waitFor({ state: 'detached' });
  };
  await recovers('Extents', () => page.reload(), '.toolbar');
  await page.button('Draw all 2 downstream').waitFor();
  await recovers('Impact', () => page.reload(), '.beside');
  await page.getByRole('link', { name: 'table 2' }).waitFor();
  await recovers('Steps', () => page.button('Download CSV').click(), '.beside');
  await recovers('Entity', () => page.locator('.node-body', { hasText: 'f2' }).click(), '.panel');
  await recovers('Walk', () => page.button('Show 1 more downstream of f2').click(), '.canvas');
  await namesOn(page).toBe('f1 | f2 | f3');
  await recovers('Trace', () => page.goto(`/lineage?urn=${urn('f1')}&column=id`), '.canvas');
  await textOf(page.card('Path of id')).toContain('There is no such column.');
});

onHubspot((hubspot) => {
  const DEALS = `/lineage?urn=${hubspotUrn('model.hubspot.hubspot__deals')}`;
  const focused = '.node-body:focus';

  test('one click draws all that is upstream with every name legible, also after a reload and Back', async () => {
    const page = await explorerAt(hubspot, DEALS, LAPTOP);
    await textOf(page.card('Impact')).toContain('42 entities upstream');
    await page.button('Draw all 42 upstream').click();
    await nodesInSight(page, 10).toBe(43);
    const shown = await page
      .locator('.node-body')
      .evaluateAll((all) => all.map((one) => [one.title, one.querySelector('strong').textContent]));
    expect(shown.filter(([name, text]) => name !== text)).toEqual([]);
    await page.reload();
    await nodesInSight(page, 10).toBe(43);
    await page.getByRole('combobox', { name: 'Upstream' }).selectOption('2');
    await nodesInSight(page, 10).toBe(13);
    await page.goBack();
    await nodesInSight(page, 10).toBe(43);
    await page.button('Hide the list').click();
    await nodesInSight(page, 11).toBe(43);
  });

  test('on a phone the whole picture fits, and each node that the keyboard reaches is brought close', async () => {
    const page = await explorerAt(hubspot, `${DEALS}&upstream=all`, PHONE);
    await nodesInSight(page).toBe(43);
    await page.button('Skip the canvas').focus();
    const visited = new Set();
    for (const key of ['Tab', ...Array(5).fill('ArrowLeft'), ...Array(4).fill('ArrowDown'), 'ArrowRight']) {
      await page.keyboard.press(key);
      await nodesInSight(page, 10, focused).toBe(1);
      visited.add(await page.locator(focused).getAttribute('title'));
    }
    expect(visited.size).toBe(11);
    await page.button('Fit to the window').press('Enter');
    await nodesInSight(page).toBe(43);
  });
});
