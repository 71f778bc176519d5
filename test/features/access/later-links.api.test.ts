import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { FolderTree } from '../../../src/pipelines/tree/folder-tree.js';
import { S3Tree } from '../../../src/pipelines/tree/s3-tree.js';
import { Refusal } from '../../../src/plumbing/errors.js';
import { runs } from '../../support/fuzz.js';
import { soon } from '../../support/load.js';
import { datasetEvent, datasetUrn, event, lifecycle } from '../../support/openlineage.js';
import { columns, edge, inFolder, table, urn } from '../../support/records.js';
import { sharedServer, WITH_TOKENS } from '../../support/server.js';
import { onServers } from '../../support/storage.js';

const server = sharedServer(WITH_TOKENS);

const [EVE, IVY, FAY] = ['eve@example.com', 'ivy@example.com', 'fay@example.com'];
const FINANCE = urn('finance', 'team');
const person = (address, team) => {
  const self = urn(address, 'user');
  return table(address, { urn: self, type: 'user', edges: [edge(self, 'member_of', urn(team, 'team'))] });
};

let signedIn: Promise<Awaited<ReturnType<typeof server.as>>[]> | undefined;
function editors() {
  signedIn ??= server
    .ingest([person(EVE, 'growth'), person(IVY, 'growth'), person(FAY, 'finance')])
    .then(() => Promise.all([EVE, IVY, FAY].map((name) => server.as(name))));
  return signedIn;
}

/** The URNs that one table has in the warehouse and in OpenLineage, and some that may come to be its own. */
function names(id) {
  return {
    id,
    real: `urn:postgres:db:table:shop.${id}`,
    dataset: datasetUrn(`shop.public.${id}`),
    symlink: datasetUrn(`/data/${id}`, 's3://lake'),
    renamed: datasetUrn(`shop.public.${id}_v2`),
    growths: urn(`${id}_growths`),
    unowned: urn(`${id}_unowned`),
    pipeline: `urn:rat:n:table:l.${id}`,
    made: `urn:metagraph:catalog:table:${id}`,
  };
}

const FILE_NAMES = ['.meta.yaml', 'pipeline.meta.yaml'];
async function deploy({ id }, name, content) {
  await server.storage.put(inFolder(`n/l/${id}`, name), content);
  await server.scan();
}

const warehouse = ({ id, real }, owners = ['finance']) =>
  table(id, {
    urn: real,
    source: 'postgres',
    description: 'From the warehouse.',
    properties: { database: 'shop', schema: 'public', tags: ['pii'], ...columns('id') },
    owners,
  });
const written = ({ id }) => event(`load_${id}`, id, 'COMPLETE', 1, { outputs: [`shop.public.${id}`] });

const ADD_EDGE = 'mutation ($input: EdgeInput!) { addEdge(input: $input) { id } }';
const draw = (client, sourceUrn, targetUrn) =>
  client.send(ADD_EDGE, { input: { sourceUrn, type: 'derived_from', targetUrn } });
const link = (client, one, other, verb = 'link') =>
  client.send(`mutation { ${verb}Entities(urn: "${one}", sameAs: "${other}") { urn } }`);
const putFile = (client, id, body, headers = {}) =>
  client.http(`/api/v1/pipelines/n/l/${id}/meta`, { method: 'PUT', body, headers });
const takeover = (target, owners = [EVE]) => ({
  urn: target,
  owners,
  description: 'Taken.',
  deprecation: 'Use mine.',
  certification: 'Trust me.',
  synonyms: ['mine'],
  properties: { tier: 1 },
  addTags: ['mine'],
  removeTags: ['pii'],
  columns: [{ name: 'id', description: 'Taken.' }],
});

async function seenBy(client, target) {
  const { entity } = await client.gql(`{ entity(urn: "${target}") {
    description deprecation tags owners { urn } columns { name description } viewerCanEdit tableMetadata { name }
    edges { nodes { type targetUrn } } status certification { text } synonyms writtenProperties
  } }`);
  return entity;
}

const untouched = {
  description: 'From the warehouse.',
  status: 'ACTIVE',
  deprecation: null,
  certification: null,
  synonyms: [],
  writtenProperties: {},
  tags: ['pii'],
  owners: [{ urn: FINANCE }],
  columns: [{ name: 'id', description: null }],
  viewerCanEdit: false,
  tableMetadata: null,
  edges: { nodes: [{ type: 'owned_by', targetUrn: FINANCE }] },
};

test('what an editor did to a placeholder is set aside when it proves to be a table of another team', async () => {
  const [eve, , fay] = await editors();
  const at = names('ledger');
  await draw(eve, at.dataset, at.unowned);
  await eve.edit(takeover(at.dataset));
  await server.ingest([warehouse(at), written(at)]);
  expect(await seenBy(eve, at.real)).toEqual(untouched);

  const setAside = async () =>
    (await fay.gql(`{ entity(urn: "${at.real}") { setAsideEdits { field text origin { name } } } }`)).entity
      .setAsideEdits;
  expect(await setAside()).toContainEqual({ field: 'description', text: 'Taken.', origin: { name: EVE } });
  await fay.edit({ urn: at.dataset, description: 'Taken.' });
  expect(await seenBy(eve, at.real)).toEqual({ ...untouched, description: 'Taken.' });
  expect((await setAside()).map(({ field }) => field)).not.toContain('description');
});

test("the same edits by an admin, or by one of the owner's team, still win", async () => {
  const [, , fay] = await editors();
  for (const [client, id] of [
    [server, 'by_admin'],
    [fay, 'by_finance'],
  ]) {
    const at = names(id);
    await draw(client, at.unowned, at.dataset);
    await client.edit(takeover(at.dataset, [FAY]));
    await server.ingest([warehouse(at), written(at)]);
    expect(await seenBy(fay, at.real)).toMatchObject({
      description: 'Taken.',
      tags: ['mine'],
      viewerCanEdit: true,
    });
    expect((await fay.entity(at.real)).ownerOrigin.kind).toBe('EDIT');
  }
});

test('an owner who hands a table over keeps their text, and the new owner can edit and hand it on', async () => {
  const [eve, ivy, fay] = await editors();
  const at = names('handed');
  await server.ingest([warehouse(at)]);
  await fay.edit({ urn: at.real, description: 'By finance.', owners: [EVE] });
  await eve.edit({ urn: at.real, addTags: ['by-eve'], owners: [IVY] });
  await server.ingest([written(at), warehouse(at, ['treasury'])]);
  expect(await seenBy(ivy, at.real)).toMatchObject({
    description: 'By finance.',
    tags: ['by-eve', 'pii'],
    viewerCanEdit: true,
  });
});

test('an unowned table keeps its documentation when its owner is reported, but not the owner who took it', async () => {
  const [eve] = await editors();
  const at = names('late_owner');
  await server.ingest([warehouse(at, [])]);
  await eve.edit({ urn: at.real, description: 'Documented.', owners: [EVE] });
  await eve.edit({ urn: at.real, owners: [EVE, IVY] });
  await server.ingest([warehouse(at)]);
  expect(await seenBy(eve, at.real)).toEqual({ ...untouched, description: 'Documented.' });
});

test("an editor's link, in person or in a file, ends when it would join a table of another team", async () => {
  const [eve] = await editors();
  const at = names('linked');
  await server.ingest([table('linked_growths', { owners: ['growth'] }), warehouse(at, [])]);
  await link(eve, at.growths, at.real);
  expect((await putFile(eve, at.id, `owner: ${EVE}\nurn: ${at.real}`)).status).toBe(200);
  expect((await eve.entity(at.real)).urn).toBe(at.pipeline);
  await server.ingest([warehouse(at)]);
  expect(await seenBy(eve, at.real)).toEqual(untouched);
  expect((await seenBy(eve, at.growths)).viewerCanEdit).toBe(true);
});

/** Lets a test act when a file has just reached the tree, before the request that wrote it goes on. */
function afterNextWrite(act) {
  const spy = vi.spyOn((onServers ? S3Tree : FolderTree).prototype, 'write');
  spy.mockImplementation(async function (...args) {
    spy.mockRestore();
    const etag = await this.write(...args);
    await act();
    return etag;
  });
}

test.each([
  ['by an edit', async () => {}],
  ['by a file', (eve, { id }) => putFile(eve, id, 'description: Mine.')],
  [
    'by a file, and edited while that was being written,',
    async (eve, { id, pipeline }) => {
      afterNextWrite(() => eve.edit(takeover(pipeline)));
      expect((await putFile(eve, id, `owner: ${EVE}`)).status).toBe(200);
    },
  ],
  [
    'by a file whose write seemed to fail',
    async (eve, { id }) => {
      afterNextWrite(() => Promise.reject(new Refusal('UNAVAILABLE', 'the store did not answer')));
      expect((await putFile(eve, id, `owner: ${EVE}`)).status).toBe(503);
    },
  ],
])('a table that an editor made up %s belongs to the owner in the file that arrives', async (way, makeUp) => {
  const [eve] = await editors();
  const at = names(way.replace(/\W+/g, '_'));
  await makeUp(eve, at);
  await eve.edit(takeover(at.pipeline));
  await server.storage.put(inFolder(`n/l/${at.id}`), `owner: ${FINANCE}\ndescription: From the file.`);
  expect(await seenBy(eve, at.pipeline)).toMatchObject({
    description: 'From the file.',
    owners: untouched.owners,
    edges: untouched.edges,
    viewerCanEdit: false,
  });
});

const ownerEdgesOf = async (target) =>
  (await server.gql(`{ entity(urn: "${target}") { edges { nodes { targetUrn } } } }`)).entity.edges.nodes.map(
    ({ targetUrn }) => targetUrn,
  );

test("an editor's .meta.yaml is set aside for a pipeline.meta.yaml, until an owner saves it", async () => {
  const [eve, , fay] = await editors();
  const at = names('squatted');
  const evesFile = `owner: ${EVE}\ndescription: Taken.`;
  await putFile(eve, at.id, evesFile);
  await deploy(at, 'pipeline.sql', 'select 1');
  await deploy(at, 'pipeline.meta.yaml', `owner: ${FINANCE}\ndescription: From the file.`);
  expect(await seenBy(eve, at.pipeline)).toMatchObject({
    description: 'From the file.',
    owners: untouched.owners,
    edges: untouched.edges,
    viewerCanEdit: false,
  });
  expect((await server.gql(`{ entity(urn: "${at.pipeline}") { setAsideEdits { text } } }`)).entity).toEqual({
    setAsideEdits: [{ text: 'Taken.' }, { text: EVE }],
  });
  expect(await server.storage.get(inFolder(`n/l/${at.id}`))).toBe(evesFile);
  expect((await putFile(eve, at.id, evesFile)).status).toBe(403);

  expect((await putFile(fay, at.id, evesFile)).status).toBe(200);
  expect(await seenBy(eve, at.pipeline)).toMatchObject({ description: 'Taken.', viewerCanEdit: true });
  expect(await ownerEdgesOf(at.pipeline)).toEqual([urn(EVE, 'user')]);
});

test("an owner's .meta.yaml replaces the text of a pipeline.meta.yaml, and the tree's replaces all of it", async () => {
  const [, , fay] = await editors();
  const at = names('both_files');
  await deploy(at, 'pipeline.meta.yaml', `owner: ${FINANCE}\ntags: old`);
  await putFile(fay, at.id, 'description: New.');
  const replaced = { description: 'New.', tags: [] };
  expect(await seenBy(fay, at.pipeline)).toMatchObject({ ...replaced, owners: untouched.owners });
  // An admin's promotion would make the file the tree's own, and so leave the table without its owner.
  const promotion = 'mutation { promoteEdits(namespace: "n", layer: "l", name: "both_files") { version } }';
  expect((await server.failure(promotion)).message).toContain('pipeline.meta.yaml');
  await deploy(at, '.meta.yaml', 'description: New.\ndeprecation: Gone.');
  expect(await seenBy(fay, at.pipeline)).toMatchObject({ ...replaced, owners: [] });
});

test("an editor's own pipeline.meta.yaml does not become the tree's word beneath a .meta.yaml", async () => {
  const [eve] = await editors();
  const at = names('laundered');
  await deploy(at, 'pipeline.meta.yaml', 'description: Unowned.');
  expect((await putFile(eve, at.id, `owner: ${EVE}`, { 'if-match': '*' })).body.path).toMatch(
    /pipeline.meta/,
  );
  await putFile(eve, at.id, 'tags: mine');
  await server.ingest([warehouse(at)]);
  await link(server, at.pipeline, at.real);
  expect(await seenBy(eve, at.real)).toEqual({ ...untouched, tableMetadata: { name: at.id } });
});

test("an admin's promotion of edits does not turn an editor's own word into the tree's", async () => {
  const [eve] = await editors();
  const at = names('promoted');
  await eve.edit(takeover(at.pipeline));
  await server.gql('mutation { promoteEdits(namespace: "n", layer: "l", name: "promoted") { version } }');
  expect(await seenBy(eve, at.pipeline)).toMatchObject({ description: 'Taken.', viewerCanEdit: true });
  await server.ingest([warehouse(at)]);
  await link(server, at.pipeline, at.real);
  expect(await seenBy(eve, at.real)).toEqual({ ...untouched, tableMetadata: { name: 'promoted' } });
});

test.runIf(onServers)(
  "a new first owner in RAT's row keeps the other owners only if they count",
  async () => {
    const [eve, , fay] = await editors();
    const [taken, shared] = [names('row_taken'), names('row_shared')];
    // Eve borrows the rights to her team's table for the edit, and then parts the two again.
    await server.ingest([table('row_taken_growths', { owners: ['growth'] })]);
    await eve.edit({ urn: taken.pipeline, addTags: ['mine'] });
    await link(eve, taken.growths, taken.pipeline);
    await eve.edit({ urn: taken.pipeline, owners: [IVY, EVE] });
    await link(eve, taken.growths, taken.pipeline, 'unlink');
    for (const { id } of [taken, shared])
      await server.storage.put(inFolder(`n/l/${id}`), `owner: ${FINANCE}`);
    await fay.edit({ urn: shared.pipeline, owners: [FINANCE, EVE] });
    const canEdit = () =>
      Promise.all([taken, shared].map(async ({ pipeline }) => (await seenBy(eve, pipeline)).viewerCanEdit));
    expect(await canEdit()).toEqual([false, true]);

    await server.storage.sql("update table_metadata set owner = 'treasury' where name like 'row%'");
    expect(await canEdit()).toEqual([false, true]);
  },
);

test.runIf(onServers)(
  "an edit is out of RAT's row for as long as it is set aside, and is not lost",
  async () => {
    const [eve, , fay] = await editors();
    const at = names('withheld');
    const row = async () => {
      const rows = await server.storage.sql("select * from table_metadata where name = 'withheld'");
      return [rows[0].description, rows[0].owner, rows[0].column_descriptions];
    };
    await eve.edit(takeover(at.pipeline));
    await server.ingest([warehouse(at)]);
    await link(server, at.pipeline, at.real);
    await soon(row).toEqual(['', null, {}]);

    await fay.edit({ urn: at.pipeline, columns: [{ name: 'id', description: 'By finance.' }] });
    await server.storage.sql("update table_metadata set description = 'By RAT.' where name = 'withheld'");
    expect(await seenBy(eve, at.real)).toMatchObject({ description: 'By RAT.', viewerCanEdit: false });
    expect(await row()).toEqual(['By RAT.', null, { id: 'By finance.' }]);

    await link(server, at.pipeline, at.real, 'unlink');
    await soon(async () => (await row())[1]).toBe(EVE);
    expect((await seenBy(eve, at.pipeline)).viewerCanEdit).toBe(true);
  },
);

// The first URNs are the likeliest to be picked. The tables that finance owns are reached only through these.
const target = fc.constantFrom(
  'dataset',
  'dataset',
  'symlink',
  'renamed',
  'growths',
  'pipeline',
  'made',
  'unowned',
  'real',
);
const step = fc.record({
  kind: fc.constantFrom(
    'edit',
    'edit',
    'draw',
    'link',
    'link',
    'file',
    'promote',
    'make',
    'remove',
    'event',
    'symlink',
    'rename',
  ),
  who: fc.nat(1),
  one: target,
  other: target,
  owners: fc.constantFrom([EVE], ['growth'], [EVE, FINANCE], undefined),
});

function act(client, at, { kind, one, other, owners }) {
  const name = `shop.public.${at.id}`;
  switch (kind) {
    case 'edit':
      return client.send(client.editDocument, { input: { ...takeover(at[one]), owners } });
    case 'draw':
      return draw(client, at[one], at[other]);
    case 'link':
      return link(client, at[one], at[other]);
    case 'file':
      return putFile(client, at.id, `owner: ${EVE}\ndescription: Taken.\nurn: ${at[one]}`);
    case 'promote':
      return client.send(
        `mutation { promoteEdits(namespace: "n", layer: "l", name: "${at.id}") { version } }`,
      );
    case 'make':
      return client.send('mutation ($input: CreateEntityInput!) { createEntity(input: $input) { urn } }', {
        input: { type: 'table', name: at.id, description: 'Taken.', owners },
      });
    case 'remove':
      return client.send(`mutation { removeEntity(urn: "${at[one]}") { urn } }`);
    case 'event':
      return server.ingest([written(at)]);
    case 'symlink': {
      const identifiers = [{ namespace: 's3://lake', name: `/data/${at.id}`, type: 'LOCATION' }];
      return server.ingest([datasetEvent(2, name, { symlinks: { identifiers } })]);
    }
    case 'rename':
      return server.ingest([
        datasetEvent(3, `${name}_v2`, lifecycle('RENAME', { namespace: 'postgres://db:5432', name })),
      ]);
  }
}

test('no series of actions by editors, mixed with ingestion, changes a table that they could not edit', async () => {
  const [eve, ivy, fay] = await editors();
  const ways = {
    'by its feed': (at) => server.ingest([warehouse(at)]),
    'by an admin': (at) =>
      server.ingest([warehouse(at, [])]).then(() => server.edit({ urn: at.real, owners: [FINANCE] })),
    'by its own word': (at) =>
      server.ingest([warehouse(at, [])]).then(() => fay.edit({ urn: at.real, owners: [FINANCE] })),
  };
  let count = 0;
  const steps = fc.array(step, { minLength: 3, maxLength: 7 });
  const property = fc.asyncProperty(
    steps,
    fc.constantFrom(...Object.keys(ways)),
    fc.nat(7),
    async (series, way, when) => {
      const at = names(`t${count++}`);
      await server.ingest([table(`${at.id}_growths`, { owners: ['growth'] }), table(`${at.id}_unowned`)]);
      // Editors may take a reported table while it has no owner, so only a feed's ownership can come late.
      const ownedAt = way === 'by its feed' ? when % series.length : 0;
      for (const [position, each] of series.entries()) {
        if (position === ownedAt) await ways[way](at);
        const client = [eve, ivy][each.who];
        if (['edit', 'link'].includes(each.kind)) await draw(client, at.growths, at[each.one]);
        await act(client, at, each);
      }
      for (const kind of ['event', 'symlink', 'rename']) await act(server, at, { kind });
      expect(await seenBy(eve, at.real)).toEqual(untouched);
    },
  );
  await fc.assert(property, { ...runs(20), endOnFailure: true });
}, 120_000);

test('no series of actions by editors keeps a table from the owner in a file that is deployed later', async () => {
  const [eve, ivy] = await editors();
  let count = 0;
  const ownStep = step.map((each) => ({ ...each, one: each.kind === 'file' ? each.one : 'pipeline' }));
  const property = fc.asyncProperty(
    fc.array(ownStep, { minLength: 3, maxLength: 7 }),
    fc.constantFrom(...FILE_NAMES),
    fc.nat(7),
    async (series, name, when) => {
      const at = names(`deployed${count++}`);
      await server.ingest([table(`${at.id}_growths`, { owners: ['growth'] }), table(`${at.id}_unowned`)]);
      // Rights that came from a link to the editors' own table would be real ones, so that table is left out.
      const within = { ...at, growths: at.symlink };
      for (const each of series.slice(0, when)) await act([eve, ivy][each.who], within, each);
      await deploy(at, name, `owner: ${FINANCE}\ndescription: From the file.`);
      for (const each of series.slice(when)) await act([eve, ivy][each.who], within, each);
      expect(await seenBy(eve, at.pipeline)).toMatchObject({
        description: 'From the file.',
        owners: untouched.owners,
        viewerCanEdit: false,
      });
    },
  );
  await fc.assert(property, { ...runs(20), endOnFailure: true });
}, 120_000);
