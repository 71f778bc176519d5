import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesOf, listen } from '../../support/changes.js';
import { mark } from '../../support/past.js';
import { edge, inFolder, range, table, urn } from '../../support/records.js';
import { sharedServer, testServer, WITH_TOKENS } from '../../support/server.js';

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

test('upstream is also by a link that held in the window, and has been removed since', async () => {
  await server.ingest([table('model'), table('model-twin', { reads: ['twin-input'] })]);
  const relink = (field) =>
    server.gql(`mutation { ${field}(urn: "${urn('model')}", sameAs: "${urn('model-twin')}") { id } }`);
  const describedSince = async (since) =>
    (await changesOf(server, { upstreamOf: urn('model'), since }))
      .filter(({ field }) => field === 'description')
      .map(({ after }) => after);
  await relink('linkEntities');
  const linked = await mark();
  await server.ingest([table('twin-input', { description: 'While linked.' })]);
  await relink('unlinkEntities');
  expect(await describedSince(linked)).toEqual(['While linked.']);

  const apart = await mark();
  await server.ingest([table('twin-input', { description: 'Once apart.' })]);
  expect(await describedSince(apart)).toEqual([]);
});

test('what happened to a URN before it was linked is still found, once, under that URN', async () => {
  await server.ingest([table('first')]);
  await server.ingest([
    table('second', { properties: typed({ id: 'int' }) }),
    table('reader', { reads: ['second'] }),
  ]);
  const [{ id: after }] = (await server.gql('{ changes(first: 1) { nodes { id } } }')).changes.nodes;
  const since = await mark();
  await server.ingest([table('second', { properties: typed({ id: 'text' }) })]);
  await server.gql(`mutation { linkEntities(urn: "${urn('second')}", sameAs: "${urn('first')}") { id } }`);
  await server.edit({ urn: urn('second'), description: 'Of both.' });

  const upstream = await changesOf(server, { upstreamOf: urn('reader'), since });
  expect(upstream).toEqual(await changesOf(server, { since }));
  expect(upstream[0]).toMatchObject({ urn: urn('second'), field: 'columns.id.dataType' });
  expect(upstream.filter(({ field }) => field === 'description')).toHaveLength(1);
  const heard = await listen(server, { urns: [urn('second')], after });
  await expect.poll(() => heard.changes, { timeout: 60_000 }).toEqual(upstream);
});

test("a column's size is part of its type", async () => {
  for (const scale of [2, 0]) {
    const columns = [{ name: 'net', data_type: 'numeric', precision: 10, scale }];
    await server.ingest([table('sized', { properties: { columns } })]);
  }
  expect(brief(await changesOf(server, { urn: urn('sized') })).at(-1)).toEqual([
    'columns.net.dataType',
    'numeric(10,2)',
    'numeric(10)',
    'FEED test',
  ]);
});

test('of feeds that share a revision, the one that made the difference is named', async () => {
  const both = (one, two) =>
    server.ingest([table('shared', { source: 'one', ...one }), table('shared', { source: 'two', ...two })]);
  await both({ description: 'Stays.' }, {});
  const since = await mark();
  await both({ description: 'Stays.', properties: { tags: ['t'] } }, { properties: typed({ id: 'int' }) });
  const changes = await changesOf(server, { urn: urn('shared'), since });
  expect(new Set(changes.map(({ at }) => at)).size).toBe(1);
  expect(changes.map(({ field, origin }) => [field, origin.name])).toEqual([
    ['columns.id', 'two'],
    ['tags', 'one'],
  ]);
});

test("an owner that a link replaces is the doing of the link's feed", async () => {
  await server.ingest([table('bystander', { source: 'idle' }), table('owned')]);
  await server.edit({ urn: urn('owned'), owners: ['crew'] });
  const since = await mark();
  await server.ingest([
    table('bystander', { source: 'idle', description: 'New.', reads: ['owned'] }),
    table('crew', { urn: urn('crew', 'team'), type: 'team', source: 'staff' }),
  ]);
  expect(brief(await changesOf(server, { urn: urn('owned'), since }))).toEqual([
    ['owners', ['urn:metagraph:owners:team:crew'], [urn('crew', 'team')], 'FEED staff'],
  ]);
});

test('a long stretch with no change gives short pages, and is not scanned for a reader that has left', async () => {
  const own = await testServer();
  await own.ingest(range(2200).map((n) => table(`quiet${n}`)));
  const since = await mark();
  await own.edit({ urn: urn('quiet0'), description: 'Before.' });
  const newest = async () =>
    (await own.gql('{ changes(first: 1) { nodes { id } pageInfo { hasNextPage endCursor } } }')).changes;
  const [{ id: after }] = (await newest()).nodes;
  await own.run(['reindex']);
  expect(await newest()).toEqual({
    nodes: [],
    pageInfo: { hasNextPage: true, endCursor: expect.any(String) },
  });

  const readsFor = async (act) => {
    const statements = await own.statementsDuring(async () => {
      await act();
      expect((await own.run(['changes', '--since', since])).stdout).toContain(
        'description: none -> "Before."',
      );
    });
    return statements.length;
  };
  const alone = await readsFor(() => {});
  expect(alone).toBeGreaterThan(0);
  expect(await readsFor(async () => (await listen(own, { after })).stop())).toBeLessThan(1.7 * alone);
});

test.each([
  [['--limit', '0'], '--limit must be a whole number from 1'],
  [['--since', 'yesterday'], '--since must be an age such as 30m, 24h or 7d, or a time'],
])('the command refuses %j', async (flags, cause) => {
  expect((await server.run(['changes', ...flags])).stderr).toContain(cause);
});

test.each([
  [{ urn: 'urn:nothing' }, 'no entity has'],
  [{ urn: 'urn:\0', since: '2026-01-01' }, 'no entity has'],
  [{ urn: 'urn:a', upstreamOf: 'urn:a' }, 'not both'],
  [{ since: '2026-02-30T00:00:00Z' }, 'must be a time such as'],
  [{ since: '2026-02-01T00:00:00' }, 'needs a time zone'],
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
  const { completeSince } = (await second.gql('{ changes { completeSince } }')).changes;
  expect((await asked()).errors[0].message).toContain(completeSince);
  expect(await changesOf(second, { since: completeSince })).toEqual([]);
  expect(await second.run(['changes', '--urn', urn('removed')])).toMatchObject({
    stdout: `nothing changed since ${completeSince}\n`,
    stderr: expect.stringContaining(`before ${completeSince} has expired`),
  });
  expect(await second.entity(urn('removed'))).toMatchObject({ status: 'REMOVED', description: 'Beneath.' });
  await second.stop();
  expect(JSON.stringify(await second.storage.sql('select body from claims'))).not.toContain('Expires');
});

test('a table that was removed long ago comes back from its last word', async () => {
  const first = await testServer();
  await first.ingest([table('back', { description: 'Last.' }), table('stays', { description: 'Expires.' })]);
  await first.ingest([table('stays')], '?feed=test&full=true&force=true');
  await first.stop();
  await first.storage.sql(`update revisions set at = at - interval '500 days'`);
  await first.storage.sql(`update entities set created_at = created_at - interval '500 days'`);
  const second = await testServer({ historyDays: '600' }, first.storage);
  await second.ingest([table('back', { description: 'Anew.' })]);
  await second.stop();

  const third = await testServer({}, first.storage);
  await expect
    .poll(async () => (await third.gql('{ changes { completeSince } }')).changes.completeSince, {
      timeout: 20_000,
    })
    .not.toBeNull();
  expect(brief(await changesOf(third, { urn: urn('back') }))).toEqual([
    ['description', 'Last.', 'Anew.', 'FEED test'],
    ['status', 'REMOVED', 'ACTIVE', 'FEED test'],
  ]);
});

/** An entity's current values from the ordinary query, keyed by the field names that changes use. */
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

function replayed(start, changes) {
  const state = { ...start };
  for (const { field, before, after } of changes) {
    const [, column] = /^(columns\.\w+)\.dataType$/.exec(field) ?? [];
    expect([field, column ? state[column].dataType : (state[field] ?? null)]).toEqual([field, before]);
    if (column) state[column] = { dataType: after };
    else if (after === null) delete state[field];
    else state[field] = after;
  }
  return state;
}

test("after any writes, replaying an entity's changes since the last link or unlink gives its present values", async () => {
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
    {
      weight: 3,
      arbitrary: fc.record({
        n: node,
        other: node,
        mutation: fc.constantFrom('linkEntities', 'unlinkEntities', 'addEdge', 'removeEdge'),
      }),
    },
    fc.record({ file: fc.record({ description: text, tags, owner: fc.constantFrom('w', null) }) }),
  );

  let run = 0;
  const succeeded = new Set();
  const send = async (kind, ...request) => (await own.send(...request)).errors ?? succeeded.add(kind);
  await fc.assert(
    fc.asyncProperty(fc.array(write, { minLength: 10, maxLength: 18 }), async (writes) => {
      run += 1;
      const since = await mark();
      let [linkedAt, linkedValues] = [since, new Map()];
      const urnOf = (n) => (n === 0 ? `urn:rat:r${run}:table:l.t` : urn(`r${run}-${n}`));
      const made = { removeEdge: [], unlinkEntities: [] };
      await own.ingest(
        [1, 2].map((n) => table('t', { urn: urnOf(n) })),
        `?feed=f${run}`,
      );
      for (const { feed, full, records, n, edit, other, mutation, file } of writes) {
        const put =
          file && (await own.http(`/api/v1/pipelines/r${run}/l/t/meta`, { method: 'PUT', json: file }));
        if (put?.status < 300) succeeded.add('file');
        if (edit) await send('edit', own.editDocument, { input: { urn: urnOf(n), ...edit } });
        if (mutation) {
          const pair = [urnOf(n), urnOf(other)];
          // Undo a pair that was made earlier, since a random pair would rarely have anything to undo.
          const [from, to] = made[mutation]?.pop() ?? pair;
          made[{ addEdge: 'removeEdge', linkEntities: 'unlinkEntities' }[mutation]]?.push(pair);
          const ends = `sourceUrn: "${from}", type: "references", targetUrn: "${to}"`;
          const args =
            { addEdge: `input: {${ends}}`, removeEdge: ends }[mutation] ?? `urn: "${from}", sameAs: "${to}"`;
          await send(mutation, `mutation { ${mutation}(${args}) { id } }`);
          // History does not list what a link brings, so a reader takes the values afresh.
          if (mutation.endsWith('Entities')) {
            const entities = await Promise.all(range(4).map((each) => own.entity(urnOf(each))));
            linkedValues = new Map(entities.map((entity, each) => [urnOf(each), entity && present(entity)]));
            linkedAt = await mark();
          }
        }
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

      const all = await changesOf(own, { since }, 200);
      expect(new Set(all.map(({ id }) => id)).size).toBe(all.length);
      for (const asked of [0, 1, 2, 3].map(urnOf)) {
        const entity = await own.entity(asked);
        if (!entity) continue;
        const changes = await changesOf(own, { urn: asked, since: linkedAt }, 200);
        const ofValues = changes.filter(({ field }) => field !== 'aliases');
        expect(replayed(linkedValues.get(asked), ofValues)).toEqual(present(entity));
      }
      expect(all.filter(({ origin }) => origin.name === 'unknown')).toEqual([]);
    }),
    { seed: 7, numRuns: 10, endOnFailure: true },
  );
  expect(succeeded).toEqual(
    new Set(['file', 'edit', 'linkEntities', 'unlinkEntities', 'addEdge', 'removeEdge']),
  );
});
