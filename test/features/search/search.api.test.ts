import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { graphql } from '../../generated/gql.js';
import { columns, inFolder, range, table, urn } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';

const server = sharedServer();

const SEARCH = graphql(`
  query Search($text: String!, $filter: EntityFilter, $first: Int, $after: String) {
    search(text: $text, filter: $filter, first: $first, after: $after) {
      totalCount
      nodes { entity { name } matchedColumns }
      pageInfo { hasNextPage endCursor }
      types { value count }
      sources { value count }
      owners { value count }
      tags { value count }
    }
  }
`);

const search = async (text, more = {}) => (await server.gql(SEARCH, { text, ...more })).search;
const names = async (text, more?) => (await search(text, more)).nodes.map((hit) => hit.entity.name);
const named = (...all) => server.ingest(all.map((name) => table(name)));

test('region finds SalesRegion, region and dim_region_v2, with region first', async () => {
  await named('SalesRegion', 'dim_region_v2', 'region');
  expect(await names('region')).toEqual(['region', 'SalesRegion', 'dim_region_v2']);
});

describe('words', () => {
  test.each([
    [
      'fleet_vehicle_log',
      ['vehicle', 'FLEET', 'fleet_vehicle', 'fleet vehicle', 'FleetVehicle', 'log_fleet', 'vehi'],
    ],
    ['parseHTTPHeaders', ['http', 'headers', 'parsehttpheaders', 'PARSEHTTPHEADERS', 'http_headers']],
    ['lake.nightly.extract', ['nightly', 'nightly.extract', 'lake/nightly', 'extr night']],
    ['Crème_Brûlée', ['creme', 'BRULEE', 'brûlée', 'bru\u0302le\u0301e']],
    ['Straße_Łódź', ['strasse', 'lodz']],
    ['Заказы_клиентов', ['заказы', 'КЛИЕНТ', 'клеинтов']],
    ['顧客の注文履歴テーブル', ['注文', '履歴', '注文履歴', '歴', 'テーブル', 'ﾃｰﾌﾞﾙ']],
    ['ตารางคำสั่งซื้อของลูกค้า', ['ลูกค้า', 'คำสั่งซื้อ']],
    ['고객주문내역', ['주문']],
    ['大阪 在庫', ['大阪在庫', '在庫大阪']],
    ['札幌の気温', ['札幌気温', '札幌 気温']],
    ['basket_items', ['basketitems', 'BASKETITEMS', 'basketit']],
    ['is_gross_margin_ok', ['grossmargin', 'isgross', 'marginok', 'isgrossmarginok']],
    ['shipperid', ['shipper_id', 'shipperId', 'shipper-id']],
    ['harvest1987', ['1987', 'harvest_1987', 'harvest 1987', 'harvest']],
    ['vintage_1961', ['vintage1961']],
    ['🚲 rides', ['🚲']],
    ['???', ['???']],
    ['warranty', ['warrenty', 'waranty', 'warrantty', 'wraranty', 'qarranty', 'warrent', 'warranties']],
  ])('%s is found by %j', async (name, texts) => {
    await named(name);
    for (const text of texts) expect([text, await names(text)]).toEqual([text, [name]]);
  });

  test('characters that are there, but not in that order, find only when nothing has them in order', async () => {
    await named('東京都の売上', '京都の売上', '都と京');
    expect(await names('京都')).toEqual(['京都の売上', '東京都の売上']);
  });

  test('a word that is there is not taken for a typo, whatever the filter', async () => {
    await server.ingest([table('badger'), table('budger', { type: 'job' })]);
    expect(await names('badger')).toEqual(['badger']);
    expect(await names('badger', { filter: { types: ['job'] } })).toEqual([]);
    expect(await names('bodger')).toEqual(['badger', 'budger']);
    expect(await names('bodgar')).toEqual([]);
  });

  test('a joined word and a number are found beside those that stand apart', async () => {
    await named('carrier_no', 'carrierno', 'census_1848', 'census1848');
    expect(await names('carrier_no')).toEqual(['carrier_no', 'carrierno']);
    expect(await names('1848')).toEqual(['census_1848', 'census1848']);
  });

  test('a few weak hits come first, and do not end the search for what was meant', async () => {
    await server.ingest([
      table('suppliers', { type: 'topic' }),
      table('memo', { description: 'A suplier.' }),
    ]);
    expect(await names('suplier')).toEqual(['memo', 'suppliers']);
    expect(await names('suplier', { filter: { types: ['topic'] } })).toEqual(['suppliers']);
    const { pageInfo } = await search('suplier', { first: 1 });
    expect(await names('suplier', { after: pageInfo.endCursor })).toEqual(['suppliers']);

    await server.ingest(range(3).map((at) => table(`memo${at}`, { description: 'A suplier.' })));
    expect(await names('suplier')).not.toContain('suppliers');
  });

  test('a typo in a joined name keeps the words in order first', async () => {
    await named('weight_parcel', 'net_parcel_weight');
    for (const text of ['parcel_wieght', 'pracel_weight', 'pracel wieght'])
      expect(await names(text)).toEqual(['net_parcel_weight', 'weight_parcel']);
  });

  test('a name in another case is exact in any script', async () => {
    await named('ΟΔΟΣ_ÉTÉ', 'οδος_ete');
    expect(await names('οδος_été')).toEqual(['ΟΔΟΣ_ÉTÉ', 'οδος_ete']);
  });

  test('the start that all URNs have finds everything', async () => {
    await named('anything');
    expect((await search('urn:')).totalCount).toBe((await search('')).totalCount);
  });

  test('only the first 64 words of a text count', async () => {
    const words = range(64)
      .map((at) => `k${at}`)
      .join('_');
    await server.ingest([
      table('long', { description: words }),
      table('metres', { description: '㌖'.repeat(11) }),
    ]);
    expect(await names(`${words}_absent absent`)).toEqual(['long']);
    expect((await names('㌖'.repeat(2000)))[0]).toBe('metres');
  });

  test.each([
    ['unspaced', `鯨鮪${'漢'.repeat(3_000_000)}`, '鯨鮪'],
    ['piled', `zalgo${'\u0301\u0316'.repeat(1_000_000)}`, 'zalgo'],
  ])(
    'a description with an endless %s run is stored, and found by its start',
    async (name, description, text) => {
      await server.ingest([table(name, { description })]);
      expect(await names(text)).toEqual([name]);
    },
  );

  test('any text is a valid query', async () => {
    const syntax = fc.constantFrom(
      ...'\'"\\:*&|!()<->%_#.?^$[]{} \0aZ1é語\ud800'.split(''),
      'region',
      'x'.repeat(3000),
    );
    const texts = fc.oneof(
      fc.string({ unit: syntax }),
      fc.string({ unit: 'binary' }),
      fc.string({ unit: 'grapheme' }),
    );
    for (const text of [
      ...fc.sample(texts, { seed: 4, numRuns: 150 }),
      range(5000).join(' '),
      'a_'.repeat(5000),
    ]) {
      expect((await search(text)).totalCount).toBeGreaterThanOrEqual(0);
    }
  });

  test('any name is stored, and is the first hit for itself', async () => {
    const odd = fc.sample(fc.string({ unit: 'grapheme', minLength: 3 }), { seed: 5, numRuns: 60 });
    const all = [...new Set(odd.map((name) => name.trim()))];
    await server.ingest(all.map((name, at) => table(name, { urn: urn(`odd${at}`), source: 'odd' })));
    for (const name of all) expect((await names(name, { filter: { sources: ['odd'] } }))[0]).toBe(name);
  });
});

test('a name beats a column, which beats a description, which beats a URN', async () => {
  await server.ingest([
    table('a', { urn: urn('walrus.a') }),
    table('b', { description: 'Walrus, walrus, walrus and more walrus.' }),
    table('c', { properties: columns('walrus') }),
    table('a_very_long_name_with_walrusish_in_it'),
    table('walrus_tusks'),
    table('WALRUS'),
    table('walrus'),
  ]);
  expect(await names('walrus')).toEqual([
    'walrus',
    'WALRUS',
    'walrus_tusks',
    'a_very_long_name_with_walrusish_in_it',
    'c',
    'b',
    'a',
  ]);
  expect((await names(urn('walrus.a')))[0]).toBe('a');
});

test('a joined name finds just that column, and the same words apart find it first', async () => {
  await server.ingest([
    table('apart', { properties: columns('rebate_id', 'rebate', 'quantity', 'line_quantity') }),
    table('together', { properties: columns('id', 'rebate_quantity', 'rebate_id') }),
  ]);
  expect((await search('rebate_quantity')).nodes).toEqual([
    { entity: { name: 'together' }, matchedColumns: ['rebate_quantity'] },
  ]);
  expect(await names('rebate quantity')).toEqual(['together', 'apart']);
  expect((await search('together rebtae')).nodes[0].matchedColumns).toEqual(['rebate_quantity', 'rebate_id']);
});

test('the last column of a very wide table is found, and a huge text is stored', async () => {
  const many = range(9000).map((at) => `sensor${at}_reading`);
  await server.ingest([
    table('wide', { properties: columns(...many, 'humidity_reading') }),
    table('huge', {
      description: range(300_000)
        .map((at) => `w${at}`)
        .join(' '),
    }),
  ]);
  expect((await search('humidity_reading')).nodes).toEqual([
    { entity: { name: 'wide' }, matchedColumns: ['humidity_reading'] },
  ]);
  expect(await names('w50000')).toEqual(['huge']);
});

test('it finds the merged values, as soon as the write returns', async () => {
  const found = async (...texts) => Promise.all(texts.map(async (text) => (await search(text)).totalCount));
  await server.ingest([
    table('merged', { description: 'Aardvark.', properties: { ...columns('id'), tags: ['pelican'] } }),
  ]);
  expect(await found('aardvark', 'pelican')).toEqual([1, 1]);

  await server.edit({
    urn: urn('merged'),
    description: 'Porcupine.',
    owners: ['flamingo-keepers'],
    addTags: ['ostrich'],
    removeTags: ['pelican'],
    columns: [{ name: 'id', description: 'Narwhal.', addTags: ['gazelle'] }],
  });
  expect(await found('aardvark', 'pelican')).toEqual([0, 0]);
  // The owner is a hit too.
  expect(await found('porcupine', 'flamingo', 'ostrich', 'narwhal', 'gazelle')).toEqual([1, 2, 1, 1, 1]);
  expect((await search('narwhal')).nodes[0].matchedColumns).toEqual(['id']);

  await server.edit({ urn: urn('merged'), description: null });
  expect(await found('aardvark', 'porcupine')).toEqual([1, 0]);
});

test('it finds the name that each feed gives', async () => {
  for (const name of ['marmot', 'groundhog'])
    await server.ingest([table(name, { urn: urn('m') })], `?feed=${name}`);
  const { name } = await server.entity(urn('m'));
  expect([await names('marmot'), await names('groundhog')]).toEqual([[name], [name]]);
});

test('an alias finds its entity once, and first, until it is unlinked', async () => {
  const [main, alias] = [urn('beaver'), urn('castor.fiber')];
  await server.ingest([
    table('beaver'),
    table('dam', { urn: alias }),
    table(`about ${alias}`, { urn: urn('x') }),
  ]);
  await server.gql(`mutation { linkEntities(urn: "${main}", sameAs: "${alias}") { urn } }`);
  expect(await names(alias)).toEqual(['beaver', `about ${alias}`]);
  expect([await names('castor'), await names('dam')]).toEqual([[`about ${alias}`, 'beaver'], ['beaver']]);
  await server.gql(`mutation { unlinkEntities(urn: "${main}", sameAs: "${alias}") { urn } }`);
  expect(await names(alias)).toEqual(['dam', `about ${alias}`]);
});

test("a file's text is found after a scan, and a removed entity only when asked for", async () => {
  await server.storage.put(inFolder('zoo/gold/pens'), 'columns: {size: For a capybara}');
  await server.scan();
  expect(await names('capybara')).toEqual(['pens']);

  await server.ingest([table('dodo'), table('pigeon')], '?feed=birds');
  await server.ingest([table('pigeon')], '?feed=birds&full=true');
  expect(await names('dodo')).toEqual([]);
  expect(await names('dodo', { filter: { statuses: ['REMOVED'] } })).toEqual(['dodo']);
});

test("an entity is found by its owner's present name, whichever was reported first", async () => {
  const team = (id, name) => table(name, { urn: urn(id, 'team'), type: 'team' });
  const tables = { filter: { types: ['table'] } };
  await server.ingest([
    team('t1', 'Cartography'),
    table('same', { owners: ['t1'] }),
    table('early', { owners: ['t2'] }),
  ]);
  await server.ingest([team('t2', 'Cartography'), table('later', { owners: ['t1'] })]);
  expect(await names('cartography', tables)).toEqual(['same', 'early', 'later']);

  await server.ingest([team('t1', 'Surveying'), table('with', { owners: ['t1'] })]);
  expect(await names('cartography', tables)).toEqual(['early']);
  expect(await names('surveying', tables)).toEqual(['same', 'with', 'later']);
});

test('facets count all the hits, and each value works as a filter', async () => {
  await server.ingest(
    range(60).map((at) =>
      table(`quokka${at}`, {
        type: at < 40 ? 'table' : 'topic',
        source: at % 3 ? 'left' : 'right',
        owners: at < 5 ? ['x', 'y'] : ['y'],
        properties: { tags: ['all', `only${at}`] },
      }),
    ),
  );
  const result = await search('quokka', { first: 1 });
  const counts = (facet) => facet.map(({ value, count }) => [value, count]);
  expect(result.totalCount).toBe(60);
  expect(counts(result.types)).toEqual([
    ['table', 40],
    ['topic', 20],
  ]);
  expect(counts(result.sources)).toEqual([
    ['left', 40],
    ['right', 20],
  ]);
  expect(counts(result.owners)).toEqual([
    [urn('y', 'team'), 60],
    [urn('x', 'team'), 5],
  ]);
  expect(result.tags).toHaveLength(50);
  for (const facet of ['types', 'sources', 'owners', 'tags']) {
    for (const { value, count } of result[facet].slice(0, 2)) {
      expect((await search('quokka', { filter: { [facet]: [value] } })).totalCount).toBe(count);
    }
  }
});

test.each(['lemur', 'lemru', ''])(
  'the pages of %j have each hit once, while others are added',
  async (text) => {
    const source = `pages-${text}`;
    const filter = { sources: [source] };
    const record = (name, more = {}) =>
      table(name, { urn: urn(`${name}.${text.length}${text.at(-1)}`), source, ...more });
    await server.ingest(
      range(12).map((at) => (at % 2 ? record(`lemur_${at}`) : record(`p${at}`, { description: 'A lemur.' }))),
    );
    const whole = await names(text, { filter });

    const seen = [];
    let page = { pageInfo: { hasNextPage: true, endCursor: null } };
    while (page.pageInfo.hasNextPage) {
      page = await search(text, { filter, first: 5, after: page.pageInfo.endCursor });
      seen.push(...page.nodes.map((hit) => hit.entity.name));
      await server.ingest([record('lemur')]);
    }
    expect(whole).toHaveLength(12);
    expect(seen).toEqual(whole);
    expect(await search(text, { filter, after: page.pageInfo.endCursor })).toMatchObject({
      totalCount: 13,
      nodes: [],
    });
  },
);

test("tags count in any case, a column's only in tagsAnywhere, and a tag's count is the length of its list", async () => {
  await named('own_upper', 'own_both', 'on_column', 'untagged');
  await server.edit({ urn: urn('own_upper'), addTags: ['GDPR', 'ÉTÉ'] });
  await server.edit({
    urn: urn('own_both'),
    addTags: ['gdpr', 'Gdpr'],
    columns: [{ name: 'a', addTags: ['GDPR', 'été'] }],
  });
  await server.edit({ urn: urn('on_column'), columns: [{ name: 'b', addTags: ['gDPR', 'été'] }] });
  const facets = '{ search(text: "gdpr") { tags { value count } tagsAnywhere { value count } } }';
  expect((await server.gql(facets)).search).toEqual({
    tags: [
      { value: 'GDPR', count: 2 },
      { value: 'ÉTÉ', count: 1 },
    ],
    tagsAnywhere: [
      { value: 'GDPR', count: 3 },
      { value: 'ÉTÉ', count: 3 },
    ],
  });
  const counts = (tag) =>
    server.gql(`{
      search(text: "", filter: {tags: ["${tag}"]}) { totalCount }
      entities(filter: {tags: ["${tag}"]}) { totalCount }
      anywhere: entities(filter: {tagsAnywhere: ["${tag}"]}) { totalCount }
      columns(filter: {tags: ["${tag}"]}) { totalCount nodes { name } }
    }`);
  for (const tag of ['GDPR', 'gdpr']) {
    expect(await counts(tag)).toEqual({
      search: { totalCount: 2 },
      entities: { totalCount: 2 },
      anywhere: { totalCount: 3 },
      columns: { totalCount: 2, nodes: [{ name: 'b' }, { name: 'a' }] },
    });
  }
  expect(await counts('Été')).toMatchObject({ entities: { totalCount: 1 }, anywhere: { totalCount: 3 } });
});
