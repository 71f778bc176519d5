import { beforeAll, expect, test } from 'vitest';
import { explorerAt, hubspotUrn, LAPTOP, onHubspot, PHONE, textOf } from '../support/browser.js';
import { ndjson } from '../support/client.js';
import { metagraph } from '../support/command.js';
import { manifest } from '../support/dbt.js';
import { range, table, urn } from '../support/records.js';
import { sharedServer, testServer } from '../support/server.js';
import { scratchTree } from '../support/storage.js';

const server = sharedServer({ example: true, pipelines: undefined });
const FINANCE = 'urn:github:example:team:finance';

/** Makes the page's requests of one GraphQL operation fail. Returns a function that lets them through again. */
async function failing(page, operation) {
  const handler = (route) =>
    new RegExp(`(query|subscription) ${operation}\\b`).test(route.request().postData())
      ? route.abort()
      : route.fallback();
  await page.route('**/graphql', handler);
  return () => page.unroute('**/graphql', handler);
}

test("the tree opens down to a column by keyboard, and shows the column's description on focus and on hover", async () => {
  const page = await explorerAt(server, '/');
  const tree = page.getByRole('navigation', { name: 'Catalog' });
  await tree.getByRole('button', { name: 'shop' }).press('ArrowRight');
  await tree.getByRole('button', { name: 'silver' }).press('Enter');
  await tree.getByRole('link', { name: 'orders' }).waitFor();
  for (const key of ['ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
  await tree.getByRole('link', { name: 'order_id' }).waitFor();
  await page.keyboard.press('ArrowDown');
  await textOf(page.getByRole('tooltip')).toContain("The order's number");

  await page.keyboard.press('Escape');
  await tree.getByRole('link', { name: 'total_amount' }).hover();
  await textOf(page.getByRole('tooltip')).toBe(
    'total_amount DECIMAL(10,2) In euros, with VAT and without shipping.',
  );
  await page.keyboard.press('Enter');
  await textOf(page.locator('tr[aria-current=true]')).toContain('order_id');
});

test('the tree follows the page to a source, database and schema', async () => {
  const page = await explorerAt(server, '/entity?urn=urn:postgres:prod:table:store.orders');
  await textOf(page.locator('.tree [aria-expanded=true] .wrapped, .tree [aria-current=page]')).toBe(
    'postgres | prod | store | public | orders',
  );
});

test('a search begins with a shortcut, suggests entities and columns, and narrows by a facet; back undoes each step', async () => {
  const page = await explorerAt(server, '/');
  const heading = page.getByRole('heading', { level: 1 });
  await textOf(heading).toBe('Catalog');
  await page.keyboard.press('/');
  await page.keyboard.type('weekly sael');
  await textOf(page.getByRole('option').first()).toContain('weekly_sales');
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  await textOf(heading).toBe('weekly_sales');

  await page.keyboard.press('Control+k');
  await page.keyboard.type('reven');
  await page.keyboard.press('Enter');
  await textOf(heading).toBe('Results for “reven”');
  await page.keyboard.type('ue');
  await textOf(heading).toBe('Results for “revenue”');
  const names = page.locator('.result-title a');
  await page.getByRole('link', { name: 'dashboard 1' }).click();
  await textOf(names).toBe('Revenue');
  await page.reload();
  await textOf(names).toBe('Revenue');

  await page.goBack();
  await textOf(names).toContain('daily_revenue');
  await page.goBack();
  await textOf(heading).toBe('Results for “reven”');
  await page.goBack();
  await textOf(heading).toBe('weekly_sales');

  await page.getByRole('combobox').fill('total_amount');
  await page.getByRole('option', { name: 'total_amount' }).first().click();
  await textOf(page.locator('tr[aria-current=true]')).toMatch(/^total_amount/);
});

test("the home page gives coverage and the feeds' state, and leads to what an owner owns", async () => {
  await server.post(ndjson([{}]), '?feed=broken');
  const page = await explorerAt(server, '/');
  await textOf(page.card('Feeds').locator('tbody tr').first()).toMatch(/^broken line 1: .* Has errors$/);
  await textOf(page.getByRole('main')).toContain('These figures leave out teams and users.');
  const row = page.card('Descriptions by owner').getByRole('row', { name: 'finance' });
  await textOf(row).toContain('finance 3 100%');
  await row.getByRole('link', { name: 'finance' }).click();
  await textOf(page.locator('.result-title a')).toBe('How we count revenue | Revenue | daily_revenue');
  await textOf(page.locator('.about-owner')).toContain('Members Purchasing desk');
});

test('an empty catalog gives a first load from each source, and shows the data when its command has run', async () => {
  const empty = await testServer();
  const page = await explorerAt(empty, '/', PHONE);
  const firstLoads = {
    PostgreSQL: `metagraph ingest postgres://USER@HOST/DATABASE --url ${empty.url}`,
    MySQL: `metagraph ingest mysql://USER@HOST/DATABASE --url ${empty.url}`,
    Iceberg: `metagraph ingest iceberg+https://HOST/PATH --url ${empty.url}`,
    OpenLineage: `spark.openlineage.transport.url ${empty.url}`,
    Meteor: `host: ${empty.url}`,
    Pipelines: 'metagraph serve --pipelines',
    dbt: 'dbt docs generate',
  };
  for (const [name, code] of Object.entries(firstLoads)) {
    await page.getByRole('link', { name: new RegExp(`^${name}`) }).press('Enter');
    await textOf(page.card(name)).toContain(code);
  }
  const [, ...args] = (await page.locator('pre').last().innerText()).split(' ');
  const target = scratchTree({ 'manifest.json': JSON.stringify(manifest({ 'model.shop.orders': {} })) });
  expect((await metagraph(args.with(args.indexOf('target/'), target))).code).toBe(0);
  await page.getByRole('link', { name: '1 entity' }).click();
  await textOf(page.locator('.result-title a')).toBe('orders');
});

test('an unknown address is a page for a browser, and JSON for a program', async () => {
  const page = await explorerAt(server, 'about:blank');
  expect((await page.goto('/no/such/page')).status()).toBe(404);
  await textOf(page.getByRole('heading', { level: 1 })).toBe('There is no such page');
  const asBrowser = { headers: { accept: 'text/html' } };
  for (const { status, body } of [await server.http('/nope'), await server.http('/api/v1/nope', asBrowser)])
    expect([status, JSON.stringify(body)]).toEqual([404, expect.stringContaining('there is no route')]);
});

/** A page, one of its requests, and a part of the page that needs the answer. */
const REQUESTS = [
  ['/', 'Home', '.types'],
  ['/', 'CoverageOverview', '.coverage'],
  ['/', 'FeedSizes', 'a[href*="feed="]'],
  ['/', 'FailingNow', '.health-counts'],
  ['/', 'Folder', '.tree-row'],
  [`/owner?urn=${FINANCE}`, 'GroupCoverage', '.share-tile'],
  [`/owner?urn=${FINANCE}`, 'Memberships', '.about-owner a'],
  ['/search?q=order', 'Results', '.result'],
  ['/search?q=order', 'Shortcuts', '.shortcuts a'],
  ['/search?type=table', 'Alternatives', '.facet a[href*="type=dashboard"]'],
  ['/columns?q=id', 'ColumnList', 'tbody tr'],
  ['/glossary', 'Glossary', '.entry'],
  ['/entity?urn=urn:metagraph:catalog:term:gross_revenue', 'GlossaryUses', '.result'],
  ['/tag?tag=pii', 'TagGaps', '#gaps tbody tr'],
  ['/entity?urn=urn:bigquery:prod:table:bikes:marketing.contacts', 'TagsOfEntity', '.inherited-tag'],
  ['/entity?urn=urn:rat:shop:table:silver.orders', 'Place', '.tree [aria-current=page]'],
];

test('each request that fails says so, and can be sent again', async () => {
  const page = await explorerAt(server, 'about:blank');
  const notice = page.locator('.notice', { hasText: 'The server cannot be reached.' }).first();
  for (const [path, operation, part] of REQUESTS) {
    const mend = await failing(page, operation);
    await page.goto(path);
    await notice.waitFor();
    expect([operation, await page.locator(part).count()]).toEqual([operation, 0]);
    await mend();
    await notice.getByRole('button').click();
    await page.locator(part).first().waitFor();
    await notice.waitFor({ state: 'detached' });
  }
});

test('suggestions that fail can be asked for again, and a page that cannot refresh says that it is out of date', async () => {
  const page = await explorerAt(server, '/');
  await page.locator('.coverage').first().waitFor();
  const mend = await failing(page, 'Suggest');
  await page.getByRole('combobox').fill('weekly');
  await page.button('Try again').waitFor();
  await mend();
  await page.button('Try again').click();
  await textOf(page.getByRole('option').first()).toContain('weekly_sales');

  const bar = page.locator('.failure-bar');
  await failing(page, 'AnyChange');
  await server.ingest([table('newcomer')]);
  await textOf(bar).toContain('It no longer refreshes itself. The server cannot be reached.');
  await failing(page, 'Home');
  await bar.getByRole('button').click();
  await textOf(bar).toContain('Part of this page is missing or out of date. The server cannot be reached.');
  await page.unroute('**/graphql');
  await bar.getByRole('button').click();
  await textOf(bar).toBe('');
});

test('a long folder comes a page at a time, and an odd URN has a page', async () => {
  const other = await testServer();
  const odd = urn('z a+b&c=%2F#d/é?');
  await other.ingest([...range(70).map((at) => table(`t${at}`)), table('odd', { urn: odd })]);
  const page = await explorerAt(other, '/search?q=odd');
  await page.getByRole('main').getByRole('link', { name: 'odd', exact: true }).click();
  await page.reload();
  await textOf(page.card('Details')).toContain(odd);
  await textOf(page.locator('.tree [aria-current=page]')).toBe('odd');
  await page.button('Show more (21 left)').click();
  await expect.poll(() => page.locator('.tree .leaf').count()).toBe(71);
  await page.goto('/entity?urn=urn:nothing');
  await textOf(page.getByRole('heading', { level: 1 })).toBe('There is no such entity');
});

onHubspot((hubspot) => {
  const model = (name) => hubspotUrn(`model.hubspot.${name}`);
  const TABLE = '| code | means |\n|:--|--:|\n| 1 | won |\n| 2 | lost |';

  // The project has no owners or tags. Six teams own described models, and the last and smallest an undescribed one.
  beforeAll(async () => {
    const some = async (documented, first) => {
      const query = `{ entities(filter: { documented: ${documented}, types: ["model"] }, first: ${first}) { nodes { urn } } }`;
      return (await hubspot.gql(query)).entities.nodes.map(({ urn }) => urn);
    };
    const inputs = [
      ...(await some(true, 12)).map((urn, at) => ({
        urn,
        owners: [`team${at % 6}`],
        addTags: at < 4 ? ['gold'] : ['silver', 'PII'],
      })),
      { urn: (await some(false, 1))[0], owners: ['zebras'], addTags: ['gold', 'pii'] },
      {
        urn: model('stg_hubspot__deal'),
        columns: [{ name: 'deal_name', description: TABLE, addTags: ['Pii'] }],
      },
    ];
    const edit =
      'mutation ($inputs: [UpdateEntityInput!]!) { updateEntities(inputs: $inputs) { rejected { reason } } }';
    expect((await hubspot.gql(edit, { inputs })).updateEntities.rejected).toEqual([]);
    await hubspot.ingest(
      [
        { urn: urn('admins', 'team'), name: 'admins', source: 'dbt' },
        { urn: 'urn:lost', name: 'lost' },
      ],
      '?feed=extra',
    );
  });

  /** Follows each link that has a count, and checks that its list is of that size. Returns how many there were. */
  async function followCounts(page, selector) {
    const links = await page.locator(selector).evaluateAll((all) =>
      all.map((link) => ({
        href: link.getAttribute('href'),
        count: /\b\d[\d,]*(?![\d%])/.exec(
          link.querySelector('.count')?.textContent ?? (link.title || link.textContent),
        )?.[0],
      })),
    );
    const counted = links.filter(({ count }) => count);
    for (const { href, count } of counted) {
      // Going by way of another page unmounts the last list, so that its count cannot be taken for this one's.
      await page.evaluate((to) => history.pushState(null, '', to), '/nowhere');
      await page.getByRole('heading', { name: 'There is no such page' }).waitFor();
      await page.evaluate((to) => history.pushState(null, '', to), href);
      const size = await page
        .getByRole('status')
        .filter({ hasText: /result|column|matches/ })
        .innerText();
      expect([href, size.split(' ')[0]]).toEqual([href, count]);
    }
    return counted.length;
  }

  test('every count on the home page opens a list of that size', async () => {
    const page = await explorerAt(hubspot, '/?owners=described', LAPTOP);
    await textOf(page.card('Feeds')).toContain('dbt:hubspot_integration_tests 215');
    await textOf(page.card('Descriptions by source')).toContain('No source 1');
    expect(await followCounts(page, 'main a:is([href^="/search"], [href^="/columns"])')).toBeGreaterThan(20);
  });

  test("each of a facet's counts opens a list of that size, whatever is chosen already", async () => {
    const page = await explorerAt(hubspot, '/search?tag=gold&type=model', LAPTOP);
    // Eight models have "PII", one has "pii", and one has a column with "Pii".
    await textOf(page.getByRole('list', { name: 'Tag' })).toMatch(/^pii 10 silver 8 gold 5$/i);
    expect(await followCounts(page, '.facet a[aria-current=false]')).toBeGreaterThan(6);
  });

  test('coverage is sorted by keyboard to bring up the worst team, and what is missing can be combined', async () => {
    const page = await explorerAt(hubspot, '/', LAPTOP);
    const card = page.card('Descriptions by owner');
    await textOf(card).toMatch(/team0.*Show more/);
    expect(await card.innerText()).not.toContain('zebras');
    await card.getByRole('button', { name: 'Described' }).press('Enter');
    await textOf(card.locator('tbody tr').first()).toMatch(/^zebras 1 0%/);

    await page.getByRole('link', { name: '203 without an owner' }).press('Enter');
    await page.getByRole('link', { name: 'No description' }).press('Enter');
    await textOf(page.locator('.facet [aria-current=true]')).toBe('No description | No owner');
    // Of the project's 68 without a description one has an owner, and "lost" has neither.
    await textOf(page.locator('.hits [role=status]')).toBe('68 results');
    for (const _ of range(2)) await page.goBack();
    await textOf(card.locator('tbody tr').first()).toMatch(/^zebras/);
  });

  test('a new search starts at the top and is a step in the history, and Home and End move the caret', async () => {
    const page = await explorerAt(hubspot, '/', LAPTOP);
    const [box, heading] = [page.getByRole('combobox'), page.getByRole('heading', { level: 1 })];
    await box.fill('ea');
    await page.getByRole('option').first().waitFor();
    for (const key of ['Home', 'd', 'End', 'l', 'Enter']) await page.keyboard.press(key);
    await textOf(heading).toBe('Results for “deal”');
    await page.locator('.result').last().scrollIntoViewIfNeeded();
    expect(await page.evaluate('scrollY')).toBeGreaterThan(0);
    for (const text of ['ticket', 'email']) {
      await page.keyboard.press('Control+k');
      await page.keyboard.type(text);
      await textOf(heading).toBe(`Results for “${text}”`);
    }
    expect(await page.evaluate('scrollY')).toBe(0);
    for (const text of ['ticket', 'deal']) {
      await page.goBack();
      await textOf(heading).toBe(`Results for “${text}”`);
    }
  });

  test('the search box leads to owners, tags and columns, and to a column only if the text names it', async () => {
    const page = await explorerAt(hubspot, '/', PHONE);
    const choose = async (text, name) => {
      await page.getByRole('combobox').fill(text);
      await page.getByRole('option', { name }).first().click();
    };
    await choose('zebra', /^(Owned by )?zebras/);
    await textOf(page.getByRole('heading', { level: 1 })).toBe('zebras');
    await choose('pii', '1 column tagged pii');
    await textOf(page.locator('tbody tr')).toMatch(
      /^deal_name .* stg_hubspot__deal .* code, means; 1, won; 2, lost Pii$/,
    );
    await page.getByLabel('Has the tag').fill('');
    await page.getByLabel('Name contains').fill('DEAL_NA');
    await textOf(page.locator('tbody a.mono')).toMatch(/^deal_name( \| deal_names?)+$/);
    // These words are in the description of the column closed_date, and in no name.
    await choose('expected to close', /deal/);
    expect(page.url()).toMatch(/\/entity\?urn=[^&]+$/);
    await choose('silv', 'Tagged silver');
    await textOf(page.locator('.hits [role=status]')).toBe('8 results');
  });

  test('a hit that has only some of the words says so, and one that has all does not', async () => {
    const page = await explorerAt(hubspot, '/', LAPTOP);
    await page.getByRole('combobox').fill('deals in zanzibar');
    await textOf(page.getByRole('option').first()).toMatch(/deal.* Partial match/);
    await page.keyboard.press('Enter');
    await textOf(page.getByRole('note')).toContain('No result has all of your words.');
    await textOf(page.locator('.result').first()).toContain('Partial match');
    await page.getByRole('combobox').fill('deals');
    await textOf(page.locator('.hits')).toMatch(/^\d+ results (?!.*(Partial match|No result has))/);
  });

  test('the tree cuts no name, can be widened, and stands beside the page at 900 pixels', async () => {
    const page = await explorerAt(hubspot, `/entity?urn=${model('stg_hubspot__deal')}`, LAPTOP);
    await page.button('Columns of stg_hubspot__deal').click();
    await page.locator('.tree').getByRole('link', { name: 'deal_name' }).focus();
    await textOf(page.getByRole('tooltip')).toBe('deal_name text code, means; 1, won; 2, lost');
    const cut = await page
      .locator('.leaf a > :last-child')
      .evaluateAll((names) => names.map((name) => name.scrollWidth > name.clientWidth));
    expect(cut.length).toBeGreaterThan(50);
    expect(cut).not.toContain(true);

    const width = async () => (await page.locator('.tree').boundingBox()).width;
    const usual = await width();
    await page.getByRole('separator').press('ArrowRight');
    expect(await width()).toBeGreaterThan(usual);
    await page.getByRole('separator').hover();
    await page.mouse.down();
    await page.mouse.move(420, 400);
    await page.mouse.up();
    await page.setViewportSize({ width: 900, height: 800 });
    await page.reload();
    await page.button('Catalog tree').click();
    await page.locator('.tree').getByRole('link', { name: 'hubspot__deals', exact: true }).click();
    const title = await page.getByRole('heading', { name: 'hubspot__deals' }).boundingBox();
    expect([await width(), title.x > 420]).toEqual([420, true]);
    // In so little room the cards stand one above the other.
    const leftOf = async (name) => (await page.card(name).boundingBox()).x;
    expect(await leftOf('Owners')).toBe(await leftOf('Description'));
  });
});
