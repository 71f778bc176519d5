import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { explorerAt, PHONE, seriousFindings } from '../support/browser.js';
import { table, urn } from '../support/records.js';
import { sharedServer } from '../support/server.js';

const server = sharedServer({ example: true, pipelines: undefined });
const ORDERS = 'urn:rat:shop:table:silver.orders';
const LONG = 'long'.repeat(30);

beforeAll(async () => {
  const description = [' heading |', ' - |', ' value |'].map((cell) => `|${cell.repeat(20)}`).join('\n');
  const columns = [{ name: LONG, data_type: LONG, description, tags: ['wide'] }];
  const properties = { url: 'https://example.com', database: LONG, tags: [LONG], columns };
  await server.ingest([table(LONG, { source: LONG, description, properties, owners: [LONG] })]);
  await server.edit({
    urn: ORDERS,
    description: 'See [this](https://example.com).',
    deprecation: 'Soon.',
    columns: [{ name: 'gone', addTags: ['pii'] }],
  });
  await server.post('{}', '?feed=broken');
});

/** Each view's URL, a selector that appears once it has loaded, and an optional action to take there. */
const VIEWS = [
  [
    '/',
    '.coverage',
    (page) =>
      page
        .getByRole('combobox')
        .fill('order')
        .then(() => page.getByRole('option').first().waitFor()),
  ],
  ['/?add=OpenLineage', 'pre'],
  ['/search?q=order&type=table', '.result'],
  ['/columns?tag=wide', 'tbody tr'],
  ['/tag?tag=pii&owner=urn:github:example:team:storefront', '#gaps tbody tr'],
  ['/entity?urn=urn:metagraph:catalog:term:gross_revenue', '.column-list tbody tr'],
  [`/entity?urn=${urn(LONG)}`, '.scrolls'],
  ['/owner?urn=urn:github:example:team:finance', '.result'],
  [
    `/entity?urn=${ORDERS}`,
    '.related dd',
    async (page) => {
      for (const field of ['description', 'owners']) await page.button(`Edit ${field}`).click();
      await page.button('Link').click();
      await page.getByRole('textbox', { name: 'Its other name' }).fill('orders');
      await page.getByRole('radio').first().check();
      await page.getByText('lacks 1 edit').click();
      await page.locator('.list-input').waitFor();
    },
  ],
  [`/lineage?urn=${ORDERS}&node=${ORDERS}&column=total_amount`, '.node-columns'],
];

/** The dark theme changes only colours, so only these rules of axe-core can find something new in it. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

test.each(VIEWS)(
  'the view %s has no serious axe-core finding and fits the window: on a phone, on a wide screen and in the dark',
  async (path, part, act) => {
    const page = await explorerAt(server, path, { ...PHONE, colorScheme: 'light' });
    const faults = async () => [
      await seriousFindings(page),
      await page.evaluate('document.documentElement.scrollWidth'),
    ];
    await page.locator(part).first().waitFor();
    await act?.(page);
    expect(await faults()).toEqual([[], PHONE.viewport.width]);

    await page.setViewportSize({ width: 1400, height: 900 });
    if (!path.startsWith('/lineage')) await page.locator('.tree-row').first().waitFor();
    expect(await faults()).toEqual([[], 1400]);

    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await seriousFindings(page, COLOUR_RULES)).toEqual([]);
  },
);

test('on a phone the tree opens over the page, and closes on the way to another', async () => {
  const page = await explorerAt(server, '/', PHONE);
  await page.button('Catalog tree').click();
  await page.getByRole('button', { name: 'kafka' }).click();
  await page.getByRole('link', { name: 'order-events' }).click();
  await page.getByRole('heading', { name: 'order-events' }).waitFor();
  expect(await page.locator('.tree').count()).toBe(0);
});

test('the theme that was chosen lasts', async () => {
  const page = await explorerAt(server, '/', { colorScheme: 'light' });
  const ground = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  await page.button('Use the dark theme').waitFor();
  const light = await ground();
  await page.button('Use the dark theme').click();
  await page.reload();
  await page.button('Use the light theme').waitFor();
  expect(await ground()).not.toBe(light);
});

test.each([
  ['/', '.coverage'],
  [`/entity?urn=${ORDERS}`, '.related dd'],
])('the page %s needs under 200 KB of gzipped script, and not the canvas', async (path, part) => {
  const page = await explorerAt(server, path);
  await page.locator(part).first().waitFor();
  const loaded = await page.evaluate(
    'performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname)',
  );
  const scripts = loaded.filter((name) => name.endsWith('.js'));
  const sizes = await Promise.all(
    scripts.map(async (name) => gzipSync((await server.http(name)).text).length),
  );
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(200_000);
  expect(scripts.filter((name) => /canvas/.test(name))).toEqual([]);
});
