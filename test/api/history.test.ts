import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesOf, mark } from '../support/changes.js';
import { edge, inFolder, table, urn } from '../support/records.js';
import { sharedServer, testServer, WITH_TOKENS } from '../support/server.js';

const server = sharedServer(WITH_TOKENS);

const typed = (types) => ({
  columns: Object.entries(types).map(([name, data_type]) => ({ name, data_type })),
});
const brief = (changes) =>
  changes.map(({ field, before, after, origin }) => [field, before, after, `${origin.kind} ${origin.name}`]);

test('each difference has its before, after and cause, and an unchanged report leaves no trace', async () => {
  const first = table('a', {
    description: 'One.',
    properties: typed({ id: 'int', old: 'text' }),
    reads: ['in'],
  });
  await server.ingest([first]);
  const since = await mark();
  await server.ingest([
    { ...first, entity: { ...first.entity, properties: { ...first.entity.properties, row_count: 7 } } },
  ]);
  expect(await changesOf(server, { since })).toEqual([]);

  await server.ingest([
    table('a', { description: 'Two.', properties: typed({ id: 'bigint', new: 'date' }), owners: ['x'] }),
  ]);
  expect(brief(await changesOf(server, { urn: urn('a'), since }))).toEqual([
    ['columns.id.dataType', 'int', 'bigint', 'FEED test'],
    ['columns.new', null, { dataType: 'date' }, 'FEED test'],
    ['columns.old', { dataType: 'text' }, null, 'FEED test'],
    ['description', 'One.', 'Two.', 'FEED test'],
    ['edges.derived_from', [urn('in')], null, 'FEED test'],
    ['owners', null, [urn('x', 'team')], 'FEED test'],
  ]);
  expect(brief(await changesOf(server, { urn: urn('in') }))).toEqual([
    ['status', null, 'PLACEHOLDER', 'FEED test'],
    ['status', 'PLACEHOLDER', 'REMOVED', 'FEED test'],
  ]);
});

test('what an edit hides is no change, and dropping an edit is the doing of whoever dropped it', async () => {
  const target = 'urn:rat:n:table:l.t';
  await server.storage.put(inFolder('n/l/t'), 'description: Filed.');
  await (await server.as('a@example.com')).edit({ urn: target, description: 'Edited.' });
  await server.storage.put(inFolder('n/l/t'), 'description: Filed anew.');
  await (await server.as('b@example.com')).edit({ urn: target, description: null });
  expect(
    brief(await changesOf(server, { urn: target })).filter(([field]) => field === 'description'),
  ).toEqual([
    ['description', null, 'Filed.', `FILE ${inFolder('n/l/t')}`],
    ['description', 'Filed.', 'Edited.', 'EDIT a@example.com'],
    ['description', 'Edited.', 'Filed anew.', 'EDIT b@example.com'],
  ]);
});

test('upstream is by any edge that held in the window, through jobs too', async () => {
  const job = (outputs) =>
    table('job', {
      type: 'job',
      reads: ['source'],
      edges: outputs.map((to) => edge(urn('job'), 'generates', urn(to))),
    });
  await server.ingest([table('board', { reads: ['mart', 'long-gone'] }), job(['mart'])]);
  await server.ingest([table('board', { reads: ['mart'] })]);
  const since = await mark();
  await server.ingest([job([])]);
  await server.ingest(['source', 'long-gone', 'later'].map((name) => table(name, { description: 'New.' })));
  const until = await mark();
  await server.ingest([table('board', { reads: ['mart', 'later'] })]);

  const changed = async (filter) => [
    ...new Set(
      (await changesOf(server, { upstreamOf: urn('board'), ...filter })).map(({ entity }) => entity.urn),
    ),
  ];
  expect(await changed({ since, until })).toEqual([urn('job'), urn('source')]);
  expect(await changed({ since })).toEqual(['job', 'source', 'later', 'board'].map((name) => urn(name)));

  const { stdout } = await server.run([
    'changes',
    '--upstream-of',
    urn('board'),
    '--since',
    '1h',
    '--until',
    until,
  ]);
  expect(stdout).toContain(`${urn('job')}  (feed test)\n  edges.generates: -${urn('mart')}\n`);
});

test.each([
  [{ urn: 'urn:nothing' }, 'no entity has'],
  [{ urn: 'urn:\0', since: '2026-01-01' }, 'no entity has'],
  [{ urn: 'urn:a', upstreamOf: 'urn:a' }, 'not both'],
  [{ since: '2026-02-30T00:00:00Z' }, 'must be a time such as'],
  [{ since: '2026-02-01T00:00:00' }, 'must be a time such as'],
  [{ since: '2026-02-02', until: '2026-02-01' }, 'later than'],
])('the filter %j is refused', async (filter, cause) => {
  const { message } = await server.failure(
    'query ($filter: ChangeFilter) { changes(filter: $filter) { nodes { id } } }',
    { filter },
  );
  expect(message).toContain(cause);
});

test("feeds' old versions expire, asking for them says so, and edits keep what lay beneath them", async () => {
  const first = await testServer();
  const since = await mark();
  for (const description of ['Expires.', 'Beneath.'])
    await first.ingest([table('t', { description }), table('removed', { description })]);
  await first.edit({ urn: urn('t'), description: 'Edited.' });
  await first.edit({ urn: urn('t'), description: null });
  await first.ingest([table('t', { description: 'Expires too.' })], '?feed=test&full=true');
  await first.ingest([table('t', { description: 'Present.' })]);
  await first.stop();

  const second = await testServer({ historyDays: '0' }, first.storage);
  const asked = () => second.send(`{ changes(filter: {since: "${since}"}) { nodes { id } } }`);
  await expect
    .poll(async () => (await asked()).errors?.[0].message, { timeout: 20_000 })
    .toMatch(/has expired/);
  expect(brief(await changesOf(second, { urn: urn('t') }))).toEqual([
    ['description', 'Beneath.', 'Edited.', 'EDIT anonymous'],
    ['description', 'Edited.', 'Beneath.', 'EDIT anonymous'],
  ]);
  expect(await second.entity(urn('removed'))).toMatchObject({ status: 'REMOVED', description: 'Beneath.' });
  await second.stop();
  expect(JSON.stringify(await second.storage.sql('select body from claims'))).not.toContain('Expires');
});

/** By the fields of a change, from the ordinary query. */
function present({ status, description, deprecation, owners, tags, columns, edges }) {
  const targets = (type) => edges.nodes.filter((node) => node.type === type).map((node) => node.targetUrn);
  const fields = [
    ...Object.entries({ status, description, deprecation, tags, owners: owners.map((owner) => owner.urn) }),
    ...['derived_from', 'references'].map((type) => [`edges.${type}`, targets(type)]),
    ...columns.flatMap(({ name, inSchema, dataType, description, tags }) => [
      [`columns.${name}`, inSchema ? { dataType } : null],
      [`columns.${name}.description`, description],
      [`columns.${name}.tags`, tags],
    ]),
  ];
  return Object.fromEntries(fields.filter(([, value]) => value !== null && value.length !== 0));
}

function replayed(changes) {
  const state = {};
  for (const { field, before, after } of changes.filter(({ field }) => field !== 'aliases')) {
    const [, column] = /^(columns\.\w+)\.dataType$/.exec(field) ?? [];
    expect([field, column ? state[column].dataType : (state[field] ?? null)]).toEqual([field, before]);
    if (column) state[column] = { dataType: after };
    else if (after === null) delete state[field];
    else state[field] = after;
  }
  return state;
}

test("after any writes, replaying an entity's changes from nothing gives its present values", async () => {
  const own = await testServer();
  const node = fc.nat(3);
  const text = fc.constantFrom('One.', 'Two.', null);
  const tags = fc.subarray(['p', 'q']);
  const column = fc.record({
    name: fc.constantFrom('id', 'ID', 'total'),
    data_type: fc.constantFrom('int', 'text', null),
    description: text,
  });
  const record = fc.record({
    n: node,
    description: text,
    tags,
    columns: fc.array(column, { maxLength: 3 }),
    reads: fc.array(node, { maxLength: 2 }),
    owners: fc.subarray(['x', 'y']),
  });
  const edit = fc.record(
    {
      description: text,
      deprecation: text,
      owners: fc.subarray(['x', 'z']),
      addTags: fc.subarray(['p']),
      removeTags: fc.subarray(['q']),
      columns: fc.array(
        fc.record({ name: fc.constantFrom('id', 'other'), description: text, addTags: tags }),
        { maxLength: 1 },
      ),
    },
    { requiredKeys: [] },
  );
  const write = fc.oneof(
    {
      weight: 2,
      arbitrary: fc.record({
        feed: fc.constantFrom('f', 'g'),
        full: fc.boolean(),
        records: fc.array(record, { maxLength: 3 }),
      }),
    },
    fc.record({ n: node, edit }),
    fc.record({
      n: node,
      other: node,
      mutation: fc.constantFrom('linkEntities', 'unlinkEntities', 'addEdge', 'removeEdge'),
    }),
    fc.record({ file: fc.record({ description: text, tags, owner: fc.constantFrom('w', null) }) }),
  );

  let run = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(write, { minLength: 6, maxLength: 14 }), async (writes) => {
      run += 1;
      const since = await mark();
      const urnOf = (n) => (n === 0 ? `urn:rat:r${run}:table:l.t` : urn(`r${run}-${n}`));
      for (const { feed, full, records, n, edit, other, mutation, file } of writes) {
        if (file) await own.http(`/api/v1/pipelines/r${run}/l/t/meta`, { method: 'PUT', json: file });
        if (edit) await own.send(own.editDocument, { input: { urn: urnOf(n), ...edit } });
        const ends = `sourceUrn: "${urnOf(n)}", type: "references", targetUrn: "${urnOf(other)}"`;
        const args =
          { addEdge: `input: {${ends}}`, removeEdge: ends }[mutation] ??
          `urn: "${urnOf(n)}", sameAs: "${urnOf(other)}"`;
        if (mutation) await own.send(`mutation { ${mutation}(${args}) { id } }`);
        const sent = records?.map(({ n, description, reads, owners, ...properties }) =>
          table('t', {
            urn: urnOf(n),
            description,
            properties,
            owners,
            edges: reads.map((read) => edge(urnOf(n), 'derived_from', urnOf(read))),
          }),
        );
        if (sent) await own.ingest(sent, `?feed=${feed}${run}&full=${full}&force=true`);
      }

      const all = await changesOf(own, { since }, 40);
      expect(new Set(all.map(({ id }) => id)).size).toBe(all.length);
      for (const asked of [0, 1, 2, 3].map(urnOf)) {
        const entity = await own.entity(asked);
        if (entity) expect(replayed(await changesOf(own, { urn: asked }, 25))).toEqual(present(entity));
      }
      expect(all.filter(({ origin }) => origin.name === 'unknown')).toEqual([]);
    }),
    { seed: 7, numRuns: 25, endOnFailure: true },
  );
});
