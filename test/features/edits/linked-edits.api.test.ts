import { expect, test } from 'vitest';
import { dbtUrn, manifest } from '../../support/dbt.js';
import { datasetEvent, datasetUrn } from '../../support/openlineage.js';
import { columns, inFolder, table, urn } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';

const server = sharedServer();

const mutate = (name, one, other) =>
  server.gql(`mutation { ${name}(urn: "${one}", sameAs: "${other}") { id } }`);

/** An edit of every field that holds one value. `null` drops them all. */
const editOf = (word, column = 'id') => ({
  description: word,
  deprecation: word,
  owners: word ? [word] : [],
  columns: [{ name: column, description: word }],
});

/** Checks that each of those fields has these typed values, the one that wins first. */
async function expectTyped(asked, words) {
  const { entity } = await server.gql(`{
    entity(urn: "${asked}") {
      descriptions { text } deprecations { text } owners { text: name } overriddenOwners { text }
      columns { descriptions { text } }
    }
  }`);
  const { descriptions, deprecations, owners, overriddenOwners, columns } = entity;
  const lists = [
    descriptions,
    deprecations,
    [...owners, ...overriddenOwners],
    columns.flatMap((each) => each.descriptions),
  ];
  expect(lists.map((list) => list.map(({ text }) => text))).toEqual(Array(4).fill(words));
}

/** Two linked tables that spell their column differently. The main URN has the older edits. */
async function linkedPair(name) {
  const [older, newer] = [urn(`${name}-a`), urn(`${name}-b`)];
  await server.ingest([
    table(`${name}-a`, { properties: columns('ID') }),
    table(`${name}-b`, { properties: columns('id') }),
  ]);
  await server.edit({ urn: older, ...editOf('older', 'ID') });
  await server.edit({ urn: newer, ...editOf('newer') });
  await mutate('linkEntities', older, newer);
  await expectTyped(older, ['newer', 'older']);
  return { older, newer };
}

test.each(['older', 'newer'])(
  'dropping an edit by the %s URN drops only the one that shows',
  async (named) => {
    const pair = await linkedPair(`dropped-${named}`);
    await server.edit({ urn: pair[named], ...editOf(null) });
    await expectTyped(pair.older, ['older']);
    await mutate('unlinkEntities', pair.older, pair.newer);
    await expectTyped(pair.older, ['older']);
    await expectTyped(pair.newer, []);
  },
);

test.each(['older', 'newer'])('an edit by the %s URN replaces only the one that shows', async (named) => {
  const pair = await linkedPair(`replaced-${named}`);
  await server.edit({ urn: pair[named], ...editOf('newest', 'ID') });
  await expectTyped(pair.older, ['newest', 'older']);
  await mutate('unlinkEntities', pair.older, pair.newer);
  await expectTyped(pair.older, ['older']);
  await expectTyped(pair.newer, ['newest']);
});

test('writing a covered edit again brings it to the top, and loses neither', async () => {
  const { older } = await linkedPair('repeated');
  await server.edit({ urn: older, ...editOf('older') });
  await expectTyped(older, ['older', 'newer']);
});

test('the same text on both sides shows once, and is dropped from both', async () => {
  const [a, b] = [urn('same-a'), urn('same-b')];
  await server.ingest([table('same-a'), table('same-b')]);
  for (const each of [a, b]) await server.edit({ urn: each, ...editOf('same') });
  await mutate('linkEntities', a, b);
  await expectTyped(a, ['same']);
  await server.edit({ urn: a, ...editOf(null) });
  await expectTyped(a, []);
});

test('an automatic link hides no text from search, and no tag without saying so', async () => {
  const [seen, stored] = [datasetUrn('shop.public.auto'), 'urn:postgres:db:table:shop.public.auto'];
  await server.ingest([table('auto', { urn: stored, source: 'postgres', properties: { tags: ['gold'] } })]);
  await server.edit({ urn: stored, ...editOf('walrus'), addTags: ['gold'] });
  await server.ingest([
    table('reader', { edges: [{ source_urn: urn('reader'), type: 'derived_from', target_urn: seen }] }),
  ]);
  await server.edit({ urn: seen, ...editOf('narwhal'), owners: undefined, removeTags: ['gold'] });
  await server.ingest([datasetEvent(1, 'shop.public.auto')]);
  const { search } = await server.gql(`{
    search(text: "walrus", filter: { types: ["table"] }) { nodes { matchedColumns entity { description hiddenTags } } }
  }`);
  expect(search.nodes).toEqual([
    { matchedColumns: ['id'], entity: { description: 'narwhal', hiddenTags: ['gold'] } },
  ]);
});

test("a sheet's changed cell replaces the text that was exported, and not the covered one", async () => {
  const { older } = await linkedPair('sheet');
  const [heading, ...rows] = (await server.run(['export', '--format', 'csv'])).stdout.split('\n');
  const own = rows.filter((row) => row.startsWith(older)).map((row) => row.replaceAll('newer', 'reworded'));
  expect(await server.run(['edit', '-'], [heading, ...own].join('\n'))).toMatchObject({ code: 0 });
  expect((await server.entity(older)).descriptions).toMatchObject([{ text: 'reworded' }, { text: 'older' }]);
});

/** A pipeline table and a warehouse's, edited in the order given and then linked. */
async function linkedPipeline(name, order) {
  const urns = { pipeline: `urn:rat:n:table:l.${name}`, stored: urn(name) };
  await server.storage.put(inFolder(`n/l/${name}`), 'tags: [filed]\n');
  await server.scan();
  await server.ingest([table(name)]);
  for (const side of order) await server.edit({ urn: urns[side], ...editOf(side) });
  await mutate('linkEntities', urns.pipeline, urns.stored);
  return urns;
}

const firstTexts = async (asked) => {
  const { description, columns, owners } = await server.entity(asked);
  return [description, columns[0].description, owners[0].name];
};

test.each([
  ['pipeline', 'stored'],
  ['stored', 'pipeline'],
])('promoting changes nothing that shows, and keeps the older edit of the %s table', async (older, newer) => {
  const name = `promoted_${older}`;
  const urns = await linkedPipeline(name, [older, newer]);
  expect((await server.run(['drift'])).stdout).toContain(name);
  for (let round = 0; round < 2; round += 1) {
    const { promoteEdits } = await server.gql(
      `mutation { promoteEdits(namespace: "n", layer: "l", name: "${name}") { drift { field } } }`,
    );
    expect(promoteEdits.drift).toEqual([]);
    expect(await firstTexts(urns.stored)).toEqual([newer, newer, newer]);
  }
  expect(await server.storage.get(inFolder(`n/l/${name}`))).toContain(`description: ${newer}`);
  await mutate('unlinkEntities', urns.pipeline, urns.stored);
  for (const side of [older, newer]) expect(await firstTexts(urns[side])).toEqual([side, side, side]);
});

test("RAT's client can send back what it read, or change it, without overwriting a covered edit", async () => {
  const urns = await linkedPipeline('rat', ['pipeline', 'stored']);
  const put = (word) =>
    server.http('/api/v1/tables/n/l/rat/metadata', {
      method: 'PUT',
      json: { description: word, owner: word, column_descriptions: { id: word } },
    });
  for (const word of ['stored', 'changed']) {
    expect((await put(word)).body).toMatchObject({
      description: word,
      owner: word,
      column_descriptions: { id: word },
    });
    expect(await firstTexts(urns.pipeline)).toEqual([word, word, word]);
  }
  await mutate('unlinkEntities', urns.pipeline, urns.stored);
  expect(await firstTexts(urns.pipeline)).toEqual(['pipeline', 'pipeline', 'pipeline']);
});

test("purging one side's feed keeps what was typed on both", async () => {
  const [a, b] = [urn('purged-a'), urn('purged-b')];
  await server.ingest([table('purged-a')], '?feed=purged');
  await server.ingest([table('purged-b')]);
  await server.edit({ urn: a, ...editOf('older') });
  await server.edit({ urn: b, ...editOf('newer') });
  await mutate('linkEntities', a, b);
  await server.gql('mutation { purge(feed: "purged") }');
  await expectTyped(b, ['newer', 'older']);
});

test('a table keeps what was typed about it when the model that builds it is renamed', async () => {
  const stored = 'urn:postgres:db:table:db.main.sales';
  const build = (name) =>
    server.post(
      JSON.stringify(
        manifest({ [`model.shop.${name}`]: { alias: 'sales', relation_name: 'db.main.sales' } }),
      ),
      '?full=true',
    );
  await server.ingest([table('sales', { urn: stored, source: 'postgres' })]);
  await build('sales');
  await server.edit({ urn: (await server.entity(stored)).urn, ...editOf('typed') });
  await build('fct_sales');
  expect(await server.entity(stored)).toMatchObject({
    urn: dbtUrn('model.shop.fct_sales'),
    status: 'ACTIVE',
  });
  await expectTyped(stored, ['typed']);
});
