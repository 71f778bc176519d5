import { describe, expect, test } from 'vitest';
import { catalog, dbtUrn, manifest } from '../../support/dbt.js';
import { mark } from '../../support/past.js';
import { columns, inFolder, range, table, urn } from '../../support/records.js';
import { sharedServer, testServer, WITH_TOKENS } from '../../support/server.js';
import { onServers } from '../../support/storage.js';

const server = sharedServer(WITH_TOKENS);

const CREATE = 'mutation ($input: CreateEntityInput!) { createEntity(input: $input) { urn } }';
const REMOVE = 'mutation ($urn: String!) { removeEntity(urn: $urn) { status } }';
const create = async (type, name, more = {}, client = server) =>
  (await client.gql(CREATE, { input: { type, name, ...more } })).createEntity.urn;
const read = async (of, fields, asOf = '') =>
  (await server.gql(`{ entity(urn: "${of}"${asOf}) { ${fields} } }`)).entity;
const refusal = (input) => server.failure(server.editDocument, { input });
const listed = async (filter) =>
  (await server.gql(`{ entities(filter: {${filter}}) { nodes { name } } }`)).entities.nodes.map(
    ({ name }) => name,
  );
const found = async (text, filter = '') =>
  (
    await server.gql(`{ search(text: "${text}", filter: {${filter}}) { nodes { entity { name } } } }`)
  ).search.nodes.map(({ entity }) => entity.name);
const changes = async (of) =>
  (await server.gql(`{ changes(filter: {urn: "${of}"}, first: 100) { nodes { field before after } } }`))
    .changes.nodes;
const link = (one, other) => `mutation { linkEntities(urn: "${one}", sameAs: "${other}") { urn } }`;
const typed = (types) => ({
  columns: Object.entries(types).map(([name, data_type]) => ({ name, data_type })),
});

describe('an entity that a person makes', () => {
  test('is found, has a history, and outlasts a full report', async () => {
    const made = await create('Spreadsheet', 'Budget: 2027', { description: 'Planned outlay.' });
    expect(made).toBe('urn:metagraph:catalog:spreadsheet:budget_2027');
    await server.ingest([table('beside')], '?feed=metagraph&full=true');
    expect(await read(made, 'type name status removable')).toEqual({
      type: 'spreadsheet',
      name: 'Budget: 2027',
      status: 'ACTIVE',
      removable: true,
    });
    expect(await found('outlay')).toEqual(['Budget: 2027']);
    expect(await changes(made)).toContainEqual(expect.objectContaining({ field: 'status', after: 'ACTIVE' }));
  });

  test('cannot have a name that is taken, however it is spelt', async () => {
    await create('term', 'Gross Margin', { description: 'First.' });
    await server.ingest([table('Platform', { urn: urn('platform', 'team'), type: 'team' })]);
    await server.edit({ urn: urn('platform', 'team'), owners: ['treasury'] });
    for (const input of [
      { type: 'term', name: 'gross-margin', description: 'Second.' },
      { type: 'team', name: 'platform' },
      { type: 'team', name: 'TREASURY' },
    ])
      expect(await server.failure(CREATE, { input })).toMatchObject({
        code: 'CONFLICT',
        message: expect.stringContaining('exists already'),
      });
    expect((await server.entity('urn:metagraph:catalog:term:gross_margin')).description).toBe('First.');
  });

  test('can be removed and made again, unlike one that is reported or has children', async () => {
    const [top, below] = [await create('term', 'Cost'), await create('term', 'Rent', { parent: 'Cost' })];
    await server.ingest([table('leases')]);
    await server.edit({ urn: urn('leases'), addTerms: [below] });
    for (const each of [top, urn('leases')])
      expect((await server.failure(REMOVE, { urn: each })).code).toBe('CONFLICT');

    const editor = await server.as('steward@example.com');
    expect((await editor.gql(REMOVE, { urn: below })).removeEntity.status).toBe('REMOVED');
    expect([await read(urn('leases'), 'terms { name }'), await found('rent')]).toEqual([{ terms: [] }, []]);
    await create('term', 'Rent', {}, editor);
    expect(await read(urn('leases'), 'terms { name parent { name } }')).toEqual({
      terms: [{ name: 'Rent', parent: { name: 'Cost' } }],
    });
  });

  test("is its owner's to edit and to remove, and a reader makes none", async () => {
    const made = await create('term', 'Guarded', { owners: ['finance'] });
    const [editor, reader] = [await server.as('other@example.com'), await server.as('r', 'reader')];
    expect((await editor.failure(REMOVE, { urn: made })).code).toBe('FORBIDDEN');
    expect((await reader.failure(CREATE, { input: { type: 'term', name: 'Mine' } })).code).toBe('FORBIDDEN');
  });

  test('is named to another editor as taken, and lets them load a glossary that leaves it as it is', async () => {
    const theirs = {
      type: 'TERM',
      name: 'Shared',
      description: 'Ours.',
      synonyms: ['a'],
      owners: ['finance'],
    };
    await create('term', 'Shared', { ...theirs, type: 'term' });
    const editor = await server.as('other@example.com');
    expect((await editor.failure(CREATE, { input: { type: 'term', name: 'shared' } })).code).toBe('CONFLICT');

    const LOAD =
      'mutation ($inputs: [GlossaryEntryInput!]!) { loadGlossary(inputs: $inputs) { changed rejected { at } } }';
    const load = async (...inputs) => (await editor.gql(LOAD, { inputs })).loadGlossary;
    const mine = { type: 'TERM', name: 'Below Shared' };
    expect(await load(theirs)).toEqual({ changed: 0, rejected: [] });
    expect(await load(theirs, { ...mine, parent: 'Nope' })).toEqual({
      changed: 0,
      rejected: [{ at: 'inputs[1]' }],
    });
    expect(await load(theirs, { ...mine, parent: 'Shared' })).toEqual({ changed: 1, rejected: [] });
    for (const change of [
      { name: 'SHARED' },
      { description: null },
      { synonyms: ['a', 'b'] },
      { owners: [] },
    ])
      expect((await editor.failure(LOAD, { inputs: [{ ...theirs, ...change }] })).code).toBe('FORBIDDEN');
  });

  test('gives no rights, as a team, as a user or through its properties', async () => {
    await server.ingest([table('payroll')]);
    await server.edit({ urn: urn('payroll'), owners: ['People', 'boss@example.com'] });
    const editor = await server.as('eve@example.com');
    const team = await create('team', 'People', { owners: ['eve@example.com'] }, editor);
    const user = await create('user', 'boss@example.com', {}, editor);
    await editor.edit({ urn: user, properties: { email: 'eve@example.com' }, synonyms: ['eve@example.com'] });
    expect(await read(urn('payroll'), 'owners { urn status }')).toEqual({
      owners: [team, user].map((each) => ({ urn: each, status: 'ACTIVE' })),
    });
    const input = { urn: urn('payroll'), description: 'Mine.' };
    expect((await editor.failure(editor.editDocument, { input })).code).toBe('FORBIDDEN');
  });

  test('goes to its real owner if a tool comes to report its URN', async () => {
    const editor = await server.as('early@example.com');
    const made = await create(
      'table',
      'ledger',
      { owners: ['early@example.com'], description: 'Mine.' },
      editor,
    );
    await server.ingest([table('Ledger', { urn: made, description: 'Theirs.', owners: ['finance'] })]);
    expect(await read(made, 'name description owners { name } removable')).toEqual({
      name: 'Ledger',
      description: 'Theirs.',
      owners: [{ name: 'finance' }],
      removable: false,
    });
    const input = { urn: made, description: 'Mine again.' };
    expect((await editor.failure(editor.editDocument, { input })).code).toBe('FORBIDDEN');
  });
});

describe('a term', () => {
  test('is found with what carries it, by its name and by its present synonyms', async () => {
    const term = await create('term', 'Cost of Goods', { synonyms: ['COGS'] });
    const wide = columns(...range(501).map((n) => `c${n}`));
    await server.ingest([
      table('a1'),
      table('a2', { properties: columns('x', 'y') }),
      table('a3', { properties: wide }),
    ]);
    await server.edit({ urn: urn('a1'), addTerms: [term] });
    await server.edit({ urn: urn('a2'), columns: [{ name: 'y', addTerms: ['cost of goods'] }] });
    await server.edit({ urn: urn('a3'), columns: [{ name: 'c7', addTerms: [term] }] });
    const all = ['Cost of Goods', 'a1', 'a2', 'a3'];
    for (const text of ['cost of goods', 'cost_of_goods', 'cogs']) expect(await found(text)).toEqual(all);
    expect(
      (await server.gql('{ search(text: "a2 cogs", first: 1) { nodes { matchedColumns } } }')).search.nodes,
    ).toEqual([{ matchedColumns: ['y'] }]);

    const before = await read(urn('a1'), 'updatedAt');
    await server.edit({ urn: term, synonyms: ['Wareneinsatz'] });
    expect([await found('wareneinsatz'), await found('cogs')]).toEqual([all, []]);
    expect(await read(urn('a1'), 'updatedAt')).toEqual(before);

    expect(await listed(`terms: ["${term}"]`)).toEqual(['a1']);
    expect(
      await server.gql(
        `{ columns(filter: {terms: ["${term}"]}) { totalCount nodes { name terms { urn } } } }`,
      ),
    ).toEqual({
      columns: { totalCount: 2, nodes: ['y', 'c7'].map((name) => ({ name, terms: [{ urn: term }] })) },
    });
    expect(await changes(urn('a2'))).toContainEqual(
      expect.objectContaining({ field: 'columns.y.terms', after: [term] }),
    );
  });

  test('that is linked with another has the uses of both, under both names', async () => {
    const both = [await create('term', 'Client'), await create('term', 'Patron')];
    await server.ingest([table('l1'), table('l2')]);
    await server.edit({ urn: urn('l1'), addTerms: ['Client'] });
    await server.edit({ urn: urn('l2'), addTerms: ['Patron'] });
    await server.gql(link(...both));
    for (const name of ['Client', 'Patron']) {
      expect(await listed(`terms: ["${name}"]`)).toEqual(['l1', 'l2']);
      expect(await found(name, 'types: ["table"]')).toEqual(['l1', 'l2']);
    }
  });

  test('that is unknown, or is no term, is refused with its place, and nothing changes', async () => {
    await server.ingest([table('b1')]);
    const edit = { urn: urn('b1'), description: 'Not kept.' };
    expect(await refusal({ ...edit, columns: [{ name: 'id', addTerms: ['Nope'] }] })).toEqual({
      code: 'NOT_FOUND',
      message: 'columns.id.terms: the term "Nope" is not defined; create it first',
    });
    expect((await refusal({ ...edit, addTerms: [urn('b1')] })).message).toMatch(/is a table, and not a term/);
    expect((await refusal({ ...edit, domain: 'Nowhere' })).message).toMatch(
      /the domain "Nowhere" is not defined/,
    );
    expect((await refusal({ ...edit, parent: 'Cost' })).message).toMatch(/only a term or a domain has one/);
    expect((await server.entity(urn('b1'))).description).toBeNull();
  });

  test('can be moved, but not below itself', async () => {
    const top = await create('term', 'p1');
    await create('term', 'p2', { parent: top });
    const low = await create('term', 'p3', { parent: 'p2' });
    expect((await refusal({ urn: top, parent: low })).message).toBe(
      'parent: a term cannot be below itself, as in "p1 < p3 < p2 < p1"',
    );
    expect(
      (await server.failure(CREATE, { input: { type: 'term', name: 'p4', parent: 'p4' } })).message,
    ).toMatch(/itself/);
    expect((await server.failure(link(top, low))).message).toMatch(/is below the other/);
    await server.edit({ urn: low, parent: 'p1' });
    expect(await listed(`parents: ["${top}"]`)).toEqual(['p2', 'p3']);
  });
});

test('of writers who take one name or close a cycle at once, one is refused', async () => {
  const clients = [server, onServers ? await testServer(WITH_TOKENS, server.storage) : server];
  const refused = async (send) =>
    (await Promise.all(clients.map(send))).flatMap(({ errors = [] }) => errors.map(({ message }) => message));
  expect(
    await refused((client, at) => client.send(CREATE, { input: { type: 'term', name: ['r1', 'R1'][at] } })),
  ).toEqual([expect.stringContaining('exists already')]);
  const pair = ['urn:metagraph:catalog:term:r1', await create('term', 'r2')];
  expect(
    await refused((client, at) =>
      client.send(server.editDocument, { input: { urn: pair[at], parent: pair[1 - at] } }),
    ),
  ).toEqual([expect.stringContaining('below itself')]);
});

test('a search by a synonym pages through what carries its term', async () => {
  await create('term', 'Basket', { synonyms: ['trolley'] });
  await server.ingest(range(3).map((n) => table(`paged${n}`, { properties: { meta: { terms: 'Basket' } } })));
  const page = async (after) =>
    (
      await server.gql(
        `query ($after: String) { search(text: "trolley", first: 2, after: $after) {
          nodes { entity { name } } pageInfo { endCursor }
        } }`,
        { after },
      )
    ).search;
  const first = await page(null);
  const hits = [...first.nodes, ...(await page(first.pageInfo.endCursor)).nodes];
  expect(hits.map(({ entity }) => entity.name)).toEqual(['Basket', 'paged0', 'paged1', 'paged2']);
});

test('a domain filters lists, search and coverage, with the domains below it', async () => {
  const top = await create('domain', 'Commerce');
  const low = await create('domain', 'Checkout', { parent: top });
  await server.ingest(['shop_a', 'shop_b', 'shop_c'].map((name) => table(name)));
  await server.edit({ urn: urn('shop_a'), domain: top });
  await server.edit({ urn: urn('shop_b'), domain: 'checkout' });
  expect(await listed('domains: ["Commerce"]')).toEqual(['shop_a', 'shop_b']);
  expect(await found('shop', `domains: ["${low}"]`)).toEqual(['shop_b']);
  expect(
    (await server.gql(`{ coverage(by: DOMAIN, filter: {domains: ["${top}"]}) { key entities } }`)).coverage,
  ).toEqual([
    { key: low, entities: 1 },
    { key: top, entities: 1 },
  ]);
  await server.edit({ urn: low, parent: null });
  expect(await listed('domains: ["Commerce"]')).toEqual(['shop_a']);
});

describe('a certification', () => {
  const STATE = 'certification { text origin { name at } } certificationNeedsReview';
  const state = (of) => read(of, STATE);
  const needsReview = async (of) => (await state(of)).certificationNeedsReview;

  test.each(['FALSE', 'true', 'No', '0'])(
    'is a reason wherever it is given, and %s is none',
    async (word) => {
      const name = `checkbox_${word.toLowerCase()}`;
      await server.ingest([table(name, { properties: { meta: { certification: word } } })]);
      await server.storage.put(inFolder(`a/b/${name}`), `certification: "${word}"`);
      expect((await refusal({ urn: urn(name), certification: word })).message).toContain('says why');
      for (const each of [urn(name), `urn:rat:a:table:b.${name}`])
        expect(await read(each, 'certification { text }')).toEqual({ certification: null });
    },
  );

  test('raises an entity in search', async () => {
    await server.ingest([table('visits_a'), table('visits_b')]);
    await server.edit({ urn: urn('visits_b'), certification: 'Audited.' });
    expect([await found('visits'), await found('visits', 'certified: false')]).toEqual([
      ['visits_b', 'visits_a'],
      ['visits_a'],
    ]);
  });

  test.each([
    ['added', { id: 'int', n: 'int', more: 'text' }, false],
    ['dropped', { id: 'int' }, true],
    ['retyped', { id: 'int', n: 'text' }, true],
  ])('needs review or not after a column is %s, until it is given again', async (name, types, isDue) => {
    await server.ingest([table(name, { properties: typed({ id: 'int', n: 'int' }) })]);
    await server.edit({ urn: urn(name), certification: 'Audited.' });
    const { at } = (await state(urn(name))).certification.origin;
    await server.ingest([table(name, { properties: typed(types) })]);
    expect(await needsReview(urn(name))).toBe(isDue);
    expect(await read(urn(name), 'certificationNeedsReview', `, asOf: "${at}"`)).toEqual({
      certificationNeedsReview: false,
    });

    await (await server.as('auditor@example.com')).edit({ urn: urn(name), certification: 'Audited.' });
    expect(await state(urn(name))).toMatchObject({
      certification: { origin: { name: 'auditor@example.com' } },
      certificationNeedsReview: false,
    });
  });

  test('is as it was at each past time, after it is renewed and dropped', async () => {
    const report = (types) => server.ingest([table('past', { properties: typed(types) })]);
    const certify = (certification) => server.edit({ urn: urn('past'), certification });
    await report({ id: 'int', n: 'int' });
    const moments = [];
    for (const write of [
      () => certify('Audited.'),
      () => report({ id: 'int' }),
      () => certify('Audited.'),
      () => report({ id: 'text' }),
      () => certify(null),
    ]) {
      await write();
      moments.push({ answer: await state(urn('past')), time: await mark() });
    }
    expect(moments.map(({ answer }) => answer.certificationNeedsReview)).toEqual([
      false,
      true,
      false,
      true,
      false,
    ]);
    for (const { answer, time } of moments)
      expect(await read(urn('past'), STATE, `, asOf: "${time}"`)).toEqual(answer);
    const told = (await changes(urn('past'))).filter(({ field }) => field === 'certification');
    expect(told.map(({ before, after }) => [before, after])).toEqual([
      ['Audited.', null],
      ['Audited.', 'Audited.'],
      [null, 'Audited.'],
    ]);
  });

  test('needs review when its table is removed and comes back without a column', async () => {
    const report = (...tables) => server.ingest(tables, '?feed=returns&full=true&force=true');
    await report(table('returned', { properties: columns('id', 'n') }));
    await server.edit({ urn: urn('returned'), certification: 'Audited.' });
    await report(table('stand_in'));
    await report(table('returned', { properties: columns('id') }));
    expect(await needsReview(urn('returned'))).toBe(true);
  });

  test('still needs review under each URN that has its note, after an unlink', async () => {
    const meta = { certification: 'Audited.' };
    const report = (name, ...names) =>
      server.ingest([table(name, { properties: { meta, ...columns(...names) } })]);
    const both = ['twin_a', 'twin_b'].map((name) => urn(name));
    for (const name of ['twin_a', 'twin_b']) await report(name, 'id', 'n');
    await server.gql(link(...both));
    await report('twin_b', 'id');
    await server.gql(link(...both).replace('link', 'unlink'));
    expect(await Promise.all(both.map(needsReview))).toEqual([true, true]);
  });

  test.runIf(onServers)(
    'that a feed gave before an upgrade needs review after the first change',
    async () => {
      const meta = { certification: 'From before.' };
      const report = (...names) =>
        server.ingest([table('upgraded', { properties: { meta, ...columns(...names) } })]);
      await report('id', 'n');
      await server.storage.sql("delete from certifications where note = 'From before.'");
      const { certification } = await state(urn('upgraded'));
      await report('id');
      expect(await state(urn('upgraded'))).toEqual({ certification, certificationNeedsReview: true });
    },
  );

  test('needs review when the warehouse drops a column of the table that it is linked with', async () => {
    const [model, stored] = ['linked_model', 'linked_table'].map((name) => urn(name));
    await server.ingest(
      [table('linked_model', { properties: typed({ id: 'INT64', n: 'INT64' }) })],
      '?feed=models',
    );
    await server.edit({ urn: model, certification: 'Audited.' });
    const report = (types) =>
      server.ingest([table('linked_table', { properties: typed(types) })], '?feed=db');
    await report({ id: 'integer', n: 'integer' });
    await server.gql(link(stored, model));
    expect(await needsReview(model)).toBe(false);
    await report({ id: 'integer' });
    expect(await needsReview(model)).toBe(true);
  });

  test("in dbt's meta keeps its time while the model changes, and is given again by a new note", async () => {
    const id = 'model.shop.certified';
    const send = (note, types) =>
      server.ingest([manifest({ [id]: { meta: { certification: note } } }), catalog({ [id]: types })]);
    await send('Audited.', { id: 'int', n: 'int' });
    const { certification } = await state(dbtUrn(id));
    await send('Audited.', { id: 'int' });
    expect(await state(dbtUrn(id))).toEqual({ certification, certificationNeedsReview: true });
    await send('Audited again.', { id: 'int' });
    expect(await needsReview(dbtUrn(id))).toBe(false);
  });
});

test('properties are edited by key, with origins and history, and outlast ingestion', async () => {
  const report = (tier) =>
    server.ingest([table('props', { properties: { tier, region: 'eu' } })], '?feed=db');
  await report(3);
  await server.edit({ urn: urn('props'), properties: { tier: 1, sla: { hours: 4 } } });
  await server.edit({ urn: urn('props'), properties: { sla: { hours: 2 } } });
  await report(4);
  expect(await read(urn('props'), 'properties propertyOrigins { key origin { kind } }')).toEqual({
    properties: { tier: 1, region: 'eu', sla: { hours: 2 } },
    propertyOrigins: Object.entries({ region: 'FEED', sla: 'EDIT', tier: 'EDIT' }).map(([key, kind]) => ({
      key,
      origin: { kind },
    })),
  });
  expect(await listed('properties: {tier: 1}, where: [{path: ["sla", "hours"], op: LT, value: 3}]')).toEqual([
    'props',
  ]);
  expect(await changes(urn('props'))).toContainEqual(
    expect.objectContaining({ field: 'properties.sla', before: { hours: 4 }, after: { hours: 2 } }),
  );
  await server.edit({ urn: urn('props'), properties: { tier: null, sla: null } });
  expect((await server.entity(urn('props'))).properties).toEqual({ tier: 4, region: 'eu' });
  const ofTier = (await changes(urn('props'))).filter(({ field }) => field === 'properties.tier');
  expect(ofTier.map(({ before, after }) => [before, after]).sort()).toEqual([
    [1, 4],
    [3, 1],
  ]);
  for (const properties of [[1], { columns: [] }])
    expect((await refusal({ urn: urn('props'), properties })).code).toBe('BAD_USER_INPUT');
});

describe('files and feeds', () => {
  const MEANING =
    'description terms { name } domain { name } synonyms certification { text } writtenProperties columns { terms { name } }';

  test('may name a term before it is defined, and lose nothing by that', async () => {
    const meta = {
      terms: ['Churn'],
      domain: 'Retention',
      synonyms: 'x, y',
      certification: 'Fine.',
      properties: { tier: 1 },
    };
    const node = {
      description: 'Kept.',
      config: { meta },
      columns: { id: { name: 'id', meta: { terms: 'Churn' } } },
    };
    const { warnings } = await server.ingest([manifest({ 'model.shop.early': node })]);
    const file = JSON.stringify({ description: 'Kept.', ...meta, columns: { id: { terms: 'churn' } } });
    await server.storage.put(inFolder('a/b/early'), file);
    const both = () =>
      Promise.all([dbtUrn('model.shop.early'), 'urn:rat:a:table:b.early'].map((each) => read(each, MEANING)));
    const rest = {
      description: 'Kept.',
      synonyms: ['x', 'y'],
      certification: { text: 'Fine.' },
      writtenProperties: { tier: 1 },
    };

    const early = { ...rest, terms: [], domain: null, columns: [{ terms: [] }] };
    expect(await both()).toEqual([early, early]);
    expect(warnings).toContainEqual({
      at: dbtUrn('model.shop.early'),
      reason: expect.stringContaining('the term "churn" is not defined'),
    });
    expect((await server.table('a/b/early')).metaFile.problems).toEqual([
      'a/pipelines/b/early/.meta.yaml: domain: the domain "retention" is not defined, and shows once it is',
      'a/pipelines/b/early/.meta.yaml: terms: the term "churn" is not defined, and shows once it is',
      'a/pipelines/b/early/.meta.yaml: columns.id.terms: the term "churn" is not defined, and shows once it is',
    ]);
    expect((await server.gql('{ undefinedNames { value count } }')).undefinedNames).toEqual(
      ['domain:retention', 'term:churn'].map((name) => ({
        value: `urn:metagraph:catalog:${name}`,
        count: 2,
      })),
    );

    await create('term', 'Churn');
    await create('domain', 'Retention');
    const terms = [{ name: 'Churn' }];
    const late = { ...rest, terms, domain: { name: 'Retention' }, columns: [{ terms }] };
    expect(await both()).toEqual([late, late]);
    expect(await found('churn')).toEqual(['Churn', 'early', 'early']);
    expect((await server.table('a/b/early')).metaFile.problems).toEqual([]);
    await server.edit({ urn: dbtUrn('model.shop.early'), removeTerms: ['Churn'] });
    expect(await listed('terms: ["Churn"]')).toEqual(['early']);
  });

  test("keep their other values when another tool's keys have the same names", async () => {
    const foreign = { domain: ['a', 'b'], terms: { net: 30 }, certification: { by: 'x' }, properties: ['y'] };
    const self = 'urn:rat:a:table:b.foreign';
    const file = JSON.stringify({
      description: 'Kept.',
      ...foreign,
      columns: { id: { description: 'Kept.', terms: { a: 1 } } },
    });
    await server.storage.put(inFolder('a/b/foreign'), file);
    const reported = (name, meta) =>
      table(name, { description: 'Kept.', properties: { meta, ...columns('id') } });
    const records = [reported('foreign', foreign), reported('reserved', { properties: { columns: 1 } })];
    const { body } = await server.http('/api/v1/ingest?feed=test', { method: 'POST', json: records });
    expect(body.warnings.map(({ reason }) => reason)).toEqual([
      'meta.terms is kept only as a property, since it is not a list of texts',
      'meta.domain is kept only as a property, since it is not one text',
      'meta.certification is kept only as a property, since it is not a text that says why it can be trusted',
      'meta.properties is kept only as a property, since it is not a map',
    ]);
    for (const each of [self, urn('foreign'), urn('reserved')]) {
      expect(await read(each, MEANING)).toEqual({
        description: 'Kept.',
        terms: [],
        domain: null,
        synonyms: [],
        certification: null,
        writtenProperties: {},
        columns: [{ terms: [] }],
      });
    }
    expect((await server.table('a/b/foreign')).metaFile.problems).toEqual(
      ['terms', 'domain', 'certification', 'properties', 'terms'].map((key) =>
        expect.stringContaining(`the key "${key}" is ignored`),
      ),
    );

    await server.edit({ urn: self, certification: 'Fine.' });
    const promotion = 'mutation { promoteEdits(namespace: "a", layer: "b", name: "foreign") { version } }';
    expect((await server.failure(promotion)).message).toContain('would overwrite a value');
    expect(await server.storage.get(inFolder('a/b/foreign'))).toBe(file);
  });

  test("an exported record gives back a parent, and an edit over a property in the feed's meta", async () => {
    await create('term', 'Upper');
    const lower = await create('term', 'Lower', { parent: 'Upper' });
    await server.ingest([table('tiered', { properties: { meta: { properties: { tier: 3, zone: 'eu' } } } })]);
    await server.edit({ urn: urn('tiered'), properties: { tier: 1 } });
    const records = (await server.run(['export', '--format', 'meteor'])).stdout.split('\n');
    for (const each of [lower, urn('tiered')])
      await server.post(records.find((line) => line.includes(`"${each}"`)).replace(each, `${each}_copy`));
    expect(await read(`${lower}_copy`, 'parent { name }')).toEqual({ parent: { name: 'Upper' } });
    expect(await read(urn('tiered_copy'), 'writtenProperties')).toEqual({
      writtenProperties: { tier: 1, zone: 'eu' },
    });
  });

  test('edits count as drift, and move into the file beside what it has', async () => {
    for (const name of ['Old Term', 'New Term']) await create('term', name);
    await create('domain', 'Moved');
    const self = 'urn:rat:a:table:b.moved';
    const file = 'terms:\n  - Old Term # Why.\nproperties:\n  tier: 2 # Kept.\ncolumns:\n  id: Key.\n';
    await server.storage.put(inFolder('a/b/moved'), file);
    const addTerms = ['New Term'];
    await server.edit({
      urn: self,
      addTerms,
      domain: 'Moved',
      certification: 'Fine.',
      synonyms: ['z'],
      properties: { tier: 1, sla: { hours: 4 } },
      columns: [{ name: 'id', addTerms }],
    });
    const shown = () => read(self, `${MEANING} certification { origin { name at } }`);
    const before = await shown();
    expect(
      (await read(self, 'tableMetadata { drift { field } }')).tableMetadata.drift
        .map(({ field }) => field)
        .sort(),
    ).toEqual([
      'certification',
      'columns.id.terms.new_term',
      'domain',
      'properties.sla',
      'properties.tier',
      'synonyms',
      'terms.new_term',
    ]);
    const { promoteEdits } = await server.gql(
      'mutation { promoteEdits(namespace: "a", layer: "b", name: "moved") { drift { field } metaFile { content } } }',
    );
    expect(promoteEdits.drift).toEqual([]);
    expect(promoteEdits.metaFile.content).toMatch(
      /^terms:\n {2}- Old Term # Why.\n {2}- new_term\nproperties:\n {2}tier: 1 # Kept.\n/,
    );
    expect(await shown()).toEqual(before);
    expect((await read(self, 'sourcedDomain { origin { kind } }')).sourcedDomain.origin.kind).toBe('FILE');
  });

  test('the sheet has them all, and an exported record gives them back', async () => {
    await create('term', 'Sheet Term');
    await create('domain', 'Sheet Domain');
    await server.ingest([table('sheet', { properties: columns('id') })]);
    const rows = [
      'urn,column,terms,domain,certification,properties,synonyms',
      `${urn('sheet')},,Sheet Term,Sheet Domain,Fine.,tier: 1,"x, y"`,
      `${urn('sheet')},id,sheet_term`,
    ];
    expect(await server.run(['edit', '-'], rows.join('\n'))).toMatchObject({
      code: 0,
      stdout: '1 entity changed\n',
    });
    const terms = [{ name: 'Sheet Term' }];
    const wanted = {
      terms,
      domain: { name: 'Sheet Domain' },
      certification: { text: 'Fine.' },
      synonyms: ['x', 'y'],
      columns: [{ terms }],
    };
    expect(await read(urn('sheet'), MEANING)).toMatchObject({ ...wanted, writtenProperties: { tier: 1 } });

    const { text: sheet } = await server.http('/api/v1/export?format=csv');
    const edited = sheet.replace('sheet_domain,Fine.,"{""tier"":1}"', 'sheet_domain,Fine.,"{""rank"":2}"');
    expect(await server.run(['edit', '-'], edited)).toMatchObject({ code: 0, stdout: '1 entity changed\n' });

    const { stdout: records } = await server.run(['export', '--format', 'meteor']);
    const record = records.split('\n').find((line) => line.includes(`"${urn('sheet')}"`));
    await server.post(record.replace(urn('sheet'), urn('copy')));
    expect(await read(urn('copy'), `${MEANING} properties`)).toMatchObject({
      ...wanted,
      properties: { rank: 2 },
    });
  });
});
