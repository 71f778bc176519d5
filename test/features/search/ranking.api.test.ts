import { describe, expect, test } from 'vitest';
import { encodeKey } from '../../../src/plumbing/page.js';
import { manifest } from '../../support/dbt.js';
import { columns, range, table, urn } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';

const server = sharedServer();

const SEARCH = `query ($text: String!, $filter: EntityFilter, $first: Int, $after: String) {
  search(text: $text, filter: $filter, first: $first, after: $after) {
    totalCount nodes { partial entity { urn name } } pageInfo { hasNextPage endCursor } types { value count }
  }
}`;

const search = async (text, more = {}) => (await server.gql(SEARCH, { text, ...more })).search;
/** The name of a partial hit has a `~` before it. */
const namesIn = ({ nodes }) => nodes.map(({ partial, entity }) => (partial ? '~' : '') + entity.name);
const names = async (text, more?) => namesIn(await search(text, more));
const named = (...all) => server.ingest(all.map((name) => table(name)));
const load = async (nodes) => expect((await server.post(JSON.stringify(manifest(nodes)))).status).toBe(200);

describe('a question', () => {
  test('finds what its important words do, in any of their forms', async () => {
    await server.ingest([table('sla_breaches'), table('pagers', { description: 'Rung for a breach.' })]);
    for (const text of ['breached', 'which table has what was breached?', "what's breaching"])
      expect([text, await names(text)]).toEqual([text, ['sla_breaches', 'pagers']]);
  });

  test('still counts a common word that names a table or a column', async () => {
    await server.ingest([
      table('like'),
      table('fax_a', { properties: columns('id', 'valid') }),
      table('fax_b', { properties: columns('id', 'from', 'valid_to') }),
      table('kiosk_all', { urn: urn('kiosk.all') }),
      table('kiosk_one', { urn: urn('kiosk.one') }),
    ]);
    expect(await names('like')).toEqual(['like']);
    for (const text of ['fax from', 'fax valid to']) expect(await names(text)).toEqual(['fax_b', 'fax_a']);
    expect(await names('kiosk.all')).toEqual(['kiosk_all']);
  });

  test('that nothing matches in full has partial hits, after any full ones, and the rarer word first', async () => {
    await named('otter_dens', ...range(5).map((at) => `heron_${at}`));
    const herons = range(5).map((at) => `~heron_${at}`);
    expect(await names('heron otter')).toEqual(['~otter_dens', ...herons]);

    await server.ingest([table('river', { type: 'topic', description: 'An otter met a heron.' })]);
    expect(await names('heron otter')).toEqual(['river', '~otter_dens', ...herons]);
    expect((await search('heron otter')).types).toEqual([
      { value: 'table', count: 6 },
      { value: 'topic', count: 1 },
    ]);
    expect(await names('heron otter', { filter: { types: ['table'] } })).toEqual(['~otter_dens', ...herons]);

    await named('otter_heron');
    expect(await names('heron otter')).toEqual(['otter_heron', 'river']);
  });
});

test('a full name finds its table first, however SQL writes it', async () => {
  const inTrino = (path) => table(path.split('.').at(-1), { urn: `urn:trino:s:table:${path}` });
  await server.ingest(
    [
      'live.billing.invoices',
      'live.billing.billing_invoices',
      'live.crm.billing_invoices',
      'not_live.billing.invoices',
    ].map(inTrino),
  );
  await load({
    'model.shop.payouts': { database: 'depot', schema: 'till' },
    'model.shop.stg_crm__returns': { database: 'depot', schema: 'till', alias: 'refunds' },
    'model.shop.till_refunds': { database: 'depot', schema: 'till', description: 'From depot.till.refunds.' },
  });
  expect((await search('live.billing.invoices')).nodes[0].entity.urn).toBe(
    'urn:trino:s:table:live.billing.invoices',
  );
  expect(await names('depot.till.payouts')).toEqual(['payouts']);
  for (const text of [
    'depot.till.refunds',
    'till.refunds',
    '"DEPOT"."TILL"."REFUNDS"',
    '`depot.till.refunds`',
    '[depot].[till].[refunds]',
    'select sum(gross) from depot.till.refunds limit 5;',
  ])
    expect([text, (await search(text)).nodes[0].entity.name]).toEqual([text, 'stg_crm__returns']);
});

test('a word is found inside a run-together name, but not inside a word of a description', async () => {
  await named('boatpermit', 'permits', 'stg_seatelemetry_pings', 'account');
  await server.ingest([table('prose', { description: 'A boatpermit.' })]);
  expect(await names('permit')).toEqual(['permits', 'boatpermit']);
  expect(await names('telemetry')).toEqual(['stg_seatelemetry_pings']);
  expect(await names('count')).toEqual([]);
});

test("an owner's name finds the owner, and then what they own", async () => {
  await load({ 'model.shop.harbours': { meta: { owner: 'Dockers' } } });
  expect(await names('dockers')).toEqual(['Dockers', 'harbours']);
  expect(await names('dockers', { filter: { statuses: ['ACTIVE'] } })).toEqual(['harbours']);
});

test('the name that dbt gives with an address finds what that owner has, until an edit replaces the owner', async () => {
  await load({ 'exposure.shop.tides': { owner: { name: 'Coast Guard', email: 'cg@example.com' } } });
  expect(await names('coast guard')).toEqual(['tides']);
  await server.edit({ urn: 'urn:dbt:shop:exposure:exposure.shop.tides', owners: ['pilots'] });
  expect(await names('coast guard')).toEqual([]);
});

test('a raw table named by the word is below a finished one with that word, and above one with another form', async () => {
  await named('parcel_events', 'daily_parcels');
  await load({ 'source.shop.app.parcels': { source_name: 'app' } });
  expect(await names('parcels')).toEqual(['daily_parcels', 'parcels', 'parcel_events']);
});

test('what is shown, documented or built on rises, and what is unfinished or deprecated sinks', async () => {
  await named('yak_a', 'yak_b', 'yak_c', 'yak_d', 'yak_e', 'stg_yak', 'raw_yak', 'yak_tmp');
  await server.edit({ urn: urn('yak_a'), deprecation: 'Use another.' });
  await server.edit({ urn: urn('yak_d'), description: 'Herds.' });
  await server.ingest([
    table('sums', { reads: ['yak_c'] }),
    table('board', { type: 'dashboard', reads: ['yak_e'] }),
  ]);
  expect(await names('yak')).toEqual([
    'yak_e',
    'yak_d',
    'yak_c',
    'yak_b',
    'stg_yak',
    'raw_yak',
    'yak_tmp',
    'yak_a',
  ]);
});

describe('later pages', () => {
  async function pagedWhile(text, first, write) {
    const seen = [];
    for (let page = await search(text, { first }); ; ) {
      seen.push(...namesIn(page));
      if (!page.pageInfo.hasNextPage) return seen;
      await write();
      page = await search(text, { first, after: page.pageInfo.endCursor });
    }
  }

  test('keep their order while dashboards come to read other hits', async () => {
    const boards = (...read) => server.ingest([table('wall', { type: 'dashboard', reads: read })]);
    await named(...range(60).map((at) => `ibis_${at}`));
    await boards('ibis_30');
    const whole = await names('ibis', { first: 100 });
    expect(whole[0]).toBe('ibis_30');
    expect(await pagedWhile('ibis', 25, () => boards('ibis_40'))).toEqual(whole);
    expect(await names('ibis', { first: 1 })).toEqual(['ibis_40']);
  });

  test('keep their partial hits and their order while a rare word becomes common and full hits appear', async () => {
    await named('tapir_0', 'tapir_1', ...range(4).map((at) => `okapi_${at}`));
    const whole = await names('tapir okapi');
    expect(whole).toHaveLength(6);
    const seen = await pagedWhile('tapir okapi', 1, () =>
      named(...range(9).map((at) => `tapir_okapi_${at}`), 'tapir', 'okapi_tapir'),
    );
    expect(seen).toEqual(whole);
  });

  test('refuse a cursor with a basis that is not ours', async () => {
    const { errors } = await server.send(SEARCH, {
      text: 'a',
      after: encodeKey([0, 0, 'urn:a', '0,0,0;;99999999999']),
    });
    expect(errors[0].message).toMatch(/must be a cursor from this list/);
  });
});
