import { beforeAll, expect, test } from 'vitest';
import { expectSound, explorerAt, textOf } from '../support/browser.js';
import { dbtCase, dbtUrn } from '../support/dbt.js';
import { check } from '../support/health.js';
import { edge, range, table, urn } from '../support/records.js';
import { sharedServer } from '../support/server.js';

const server = sharedServer();
const bikes = (id) => dbtUrn(id, 'bikes');
const TRIPS = bikes('model.bikes.stg_trips');
const pageOf = (asked, options?) => explorerAt(server, `/entity?urn=${asked}`, options);

beforeAll(async () => {
  await server.post(dbtCase('bikes/failed-build'));
  await server.edit({ urn: TRIPS, owners: ['rides@example.com'] });
  await server.ingest([
    table('load', { type: 'job', edges: [edge(urn('load'), 'generates', urn('orders'))] }),
    table('orders', { owners: ['finance'] }),
    table('revenue', { reads: ['orders'], owners: ['finance'] }),
    table('quiet', { owners: ['finance'] }),
    table('flaky'),
    table('old'),
    { entity: { urn: urn('finance', 'team'), type: 'team', name: 'finance', source: 'test' } },
  ]);
  await server.ingest([
    { urn: urn('load'), run: 'first', status: 'FAILED', at: '2020-01-01T00:00:00Z' },
    { urn: urn('load'), run: 'second', status: 'RUNNING', at: '2020-01-02T00:00:00Z' },
    ...range(30).map((at) => check('revenue', { 4: 'FAILED', 20: 'WARNED' }[at] ?? 'PASSED', at)),
    check('flaky', 'PASSED', 0),
    { urn: urn('old'), check: 'loaded', loaded_at: '2020-06-15T12:00:00Z', error_after: '1d' },
  ]);
});

test('a dashboard names the check that failed upstream and its owner, and leads to it', async () => {
  const page = await pageOf(bikes('exposure.bikes.board'));
  await textOf(page.locator('.entity-title .health-badge')).toBe('Spoilt upstream');
  await textOf(page.locator('.health-banner')).toMatch(
    /upstream is failing .*stg_trips .* Owned by rides\S* The check not_null_stg_trips_rider_id failed .+\. Got 1 result/,
  );
  await expectSound(page);

  await page.getByRole('link', { name: 'stg_trips', exact: true }).first().press('Enter');
  await textOf(page.locator('.entity-title .health-badge')).toMatch(/^Failing/);
  await textOf(page.locator('.checks > li').first()).toMatch(/^Failed not_null_stg_trips_rider_id rider_id/);
  await textOf(page.card('Checks')).toContain('3 of 4 passed');
  await expectSound(page);
});

test("a job's failure stands while it is tried again, and the owner of what it writes is named", async () => {
  const page = await pageOf(urn('revenue'), { colorScheme: 'dark' });
  await textOf(page.locator('.entity-title .health-badge')).toBe('Spoilt upstream');
  await textOf(page.locator('.faulty')).toMatch(
    /^load .* No owner; what it writes is owned by finance Its last run failed \d+ years ago$/,
  );
  await page.button('rows: The last 30 results: 28 passed, 1 warning, 1 failed').press('Enter');
  await expect.poll(() => page.locator('.past-results li').count()).toBe(30);
  await expectSound(page);

  await page.goto(`/entity?urn=${urn('orders')}`);
  await textOf(page.locator('.runs li')).toMatch(/^Running load .* \| Failed load /);
});

test('data that is too old is said to be so, with its time', async () => {
  await textOf((await pageOf(urn('old'))).locator('.faults')).toMatch(
    /^The check loaded finds the data too old\. .* Jun 1\d, 2020/,
  );
});

test("each count on the home page and on an owner's page opens a list of that size", async () => {
  const page = await explorerAt(server, 'about:blank');
  for (const [path, states] of [
    ['/', 4],
    [`/owner?urn=${urn('finance', 'team')}`, 3],
  ]) {
    await page.goto(path);
    const counts = page.locator('.health-counts a');
    await counts.first().waitFor();
    expect(await counts.count()).toBe(states);
    await expectSound(page);
    for (const [at, text] of (await counts.allInnerTexts()).entries()) {
      await counts.nth(at).click();
      await textOf(page.card('Results').getByRole('status')).toMatch(
        new RegExp(`^${Number.parseInt(text, 10)} result`),
      );
      await page.goBack();
    }
  }
  await textOf(page.locator('.spoilt > ul.row > li')).toBe('orders | revenue');
  await textOf(page.locator('.spoilt')).toMatch(/2 spoilt by a failure upstream.*Because of.*failed/s);
});

test('hits are marked and filtered, and one without results has no mark', async () => {
  const page = await explorerAt(server, `/search?owner=${urn('finance', 'team')}`);
  const titles = page.locator('.result-title > :is(a, .badge)');
  await textOf(titles.filter({ hasText: 'quiet' })).toBe('quiet');
  await expectSound(page);
  for (const [state, listed] of [
    ['Failing', 'orders | Failing | Spoilt upstream'],
    ['Healthy', 'revenue | Spoilt upstream'],
    ['No results', 'quiet'],
  ]) {
    await page.getByRole('list', { name: 'Own health' }).getByRole('link', { name: state }).press('Enter');
    await textOf(titles).toBe(listed);
  }
});

test('lineage tells the node that fails from those that it spoils, and a panel names the cause', async () => {
  const page = await explorerAt(server, `/lineage?urn=${TRIPS}`);
  const marked = (label) => page.locator('.node').filter({ has: page.getByText(label, { exact: true }) });
  await textOf(marked('Failing').locator('strong')).toBe('stg_trips');
  await textOf(page.locator('.node[data-tone] strong')).toBe('stg_trips');
  await marked('Spoilt upstream').first().locator('.node-body').press('Enter');
  await textOf(page.locator('.panel .faults')).toContain('not_null_stg_trips_rider_id failed');
  await expectSound(page);
});

test('an open page hears of a result when it regains the focus, and says if it could not ask', async () => {
  const page = await explorerAt(server, 'about:blank');
  await page.clock.install();
  await page.goto(`/entity?urn=${urn('flaky')}`);
  await textOf(page.locator('.health-badge')).toBe('Healthy | Passed');
  await server.ingest([check('flaky', 'FAILED', 1, { message: '<b>12</b> rows' })]);
  await page.clock.fastForward(6000);
  await page.evaluate('dispatchEvent(new Event("focus"))');
  await textOf(page.locator('.health-banner')).toMatch(
    /is failing No owner The check rows failed .*<b>12<\/b> rows/,
  );

  await page.route('/graphql', (route) =>
    route.request().postData().includes('query Causes') ? route.abort() : route.continue(),
  );
  await page.reload();
  await textOf(page.getByRole('alert')).toBe('The server cannot be reached. Try again');
  await page.unroute('/graphql');
  await page.button('Try again').click();
  await textOf(page.locator('.health-banner')).toContain('is failing');
});
