import { expect, test } from 'vitest';
import { edge, inFolder, table, urn } from '../../support/records.js';
import { sharedServer, WITH_TOKENS } from '../../support/server.js';

const server = sharedServer(WITH_TOKENS);

const member = (name, type, of, more = {}) =>
  table(name, {
    urn: urn(name, type),
    type,
    edges: [edge(urn(name, type), 'member_of', urn(of, 'team'))],
    ...more,
  });
const refusal = (client, input) => client.failure(client.editDocument, { input });
const canEdit = async (client, name) =>
  (await client.gql(`{ entity(urn: "${urn(name)}") { viewerCanEdit } }`)).entity.viewerCanEdit;

test('an editor changes what nobody owns, as its author, and then loses it to its owner', async () => {
  await server.ingest([table('free')]);
  const editor = await server.as('a@example.com');
  await editor.edit({ urn: urn('free'), description: 'Mine.', owners: ['finance', 'b@example.com'] });
  expect((await editor.entity(urn('free'))).descriptions[0].origin).toEqual({
    kind: 'EDIT',
    name: 'a@example.com',
  });
  expect(await refusal(editor, { urn: urn('free'), owners: null })).toEqual({
    code: 'FORBIDDEN',
    message: `as a@example.com you may not edit ${urn('free')}, because you are not one of its owners; ask its owner, finance or b@example.com`,
  });
  expect([await canEdit(editor, 'free'), await canEdit(await server.as('B@Example.com'), 'free')]).toEqual([
    false,
    true,
  ]);
});

test('a refusal names someone who can help, and never the refused person', async () => {
  await server.ingest([table('of-two'), table('of-pat'), table('of-nobody')]);
  await server.ingest([table('gone')], '?feed=going');
  await server.ingest([table('stays')], '?feed=going&full=true');
  await server.edit({ urn: urn('of-two'), owners: ['Read@example.com', 'finance'] });
  await server.edit({ urn: urn('of-pat'), owners: ['Pat'] });
  const [reader, pat] = [await server.as('read@example.com', 'reader'), await server.as('pat')];
  const cases = [
    [reader, 'of-two', 'your role is reader', ['finance']],
    [reader, 'of-nobody', 'your role is reader', []],
    [pat, 'of-pat', 'nothing proves that you are the owner who has your name', []],
    [pat, 'gone', 'it has been removed, so its owner is not known', []],
  ];
  const told = async (client, name) =>
    (await client.gql(`{ entity(urn: "${urn(name)}") { editRefusal { reason ask { name } } } }`)).entity
      .editRefusal;
  for (const [client, name, reason, ask] of cases) {
    expect(await told(client, name)).toEqual({ reason, ask: ask.map((name) => ({ name })) });
    expect((await refusal(client, { urn: urn(name), description: 'x' })).message).toContain(
      `because ${reason}; ask ${ask[0] ? `its owner, ${ask[0]}` : 'an admin'}`,
    );
  }
  expect(await told(pat, 'of-nobody')).toBeNull();
});

test('an editor can ask beforehand whether new owners would lock them out', async () => {
  await server.ingest([member('who', 'user', 'crew', { properties: { email: 'w@example.com' } })]);
  const editor = await server.as('w@example.com');
  const cases = [
    [['W@example.com'], true],
    [['w@exmaple.com'], false],
    [['others', urn('crew', 'team')], true],
    [['crwe'], false],
    [[], true],
  ];
  for (const [at, [owners, mayEdit]] of cases.entries()) {
    await server.ingest([table(`handed${at}`)]);
    const query = `{ entity(urn: "${urn(`handed${at}`)}") { viewerCanEdit(ifOwnedBy: ${JSON.stringify(owners)}) } }`;
    const foretold = (await editor.gql(query)).entity.viewerCanEdit;
    await editor.edit({ urn: urn(`handed${at}`), owners });
    expect([owners, foretold, await canEdit(editor, `handed${at}`)]).toEqual([owners, mayEdit, mayEdit]);
  }
});

test('membership counts through nested teams and cycles, upwards only, and while it is reported', async () => {
  await server.ingest([
    member('login', 'user', 'squad', { properties: { email: 'c@example.com' } }),
    member('squad', 'team', 'tribe'),
    member('tribe', 'team', 'squad'),
    member('below', 'team', 'squad'),
    table('of-tribe', { owners: ['tribe'] }),
    table('of-below', { owners: ['below'] }),
  ]);
  const editor = await server.as('c@example.com');
  expect([await canEdit(editor, 'of-tribe'), await canEdit(editor, 'of-below')]).toEqual([true, false]);
  await editor.edit({ urn: urn('of-tribe'), addTags: ['a'] });
  for (const name of ['tribe', 'login', urn('tribe', 'team')])
    expect(await canEdit(await server.as(name), 'of-tribe')).toBe(false);

  await server.ingest([member('squad', 'team', 'elsewhere')]);
  expect((await refusal(editor, { urn: urn('of-tribe'), addTags: ['b'] })).code).toBe('FORBIDDEN');
});

test('no editor gains rights by an edge, a file or a bulk edit', async () => {
  await server.ingest([table('theirs', { owners: ['them'] }), table('open')]);
  const editor = await server.as('d@example.com');
  const draw = (sourceUrn, type, targetUrn) =>
    editor.failure('mutation ($input: EdgeInput!) { addEdge(input: $input) { id } }', {
      input: { sourceUrn, type, targetUrn },
    });
  expect((await draw('urn:user:d@example.com', 'member_of', urn('them', 'team'))).code).toBe('FORBIDDEN');
  expect((await draw(urn('theirs'), 'owned_by', 'urn:user:d@example.com')).code).toBe('FORBIDDEN');

  // The server has not seen this file yet.
  await server.storage.put(inFolder('n/l/new', 'pipeline.meta.yaml'), 'owner: them');
  const put = await editor.http('/api/v1/pipelines/n/l/new/meta', {
    method: 'PUT',
    body: 'owner: d@example.com',
  });
  expect([put.status, put.body.error.message]).toEqual([403, expect.stringContaining('ask its owner, them')]);

  const bulk = await editor.failure(
    `mutation { updateEntities(inputs: [{urn: "${urn('open')}", description: "A."}, {urn: "${urn('theirs')}", owners: ["d@example.com"]}]) { changed } }`,
  );
  expect([bulk.code, (await editor.entity(urn('open'))).description]).toEqual(['FORBIDDEN', null]);
  expect(await canEdit(editor, 'theirs')).toBe(false);
});

test('of editors who take an unowned entity at once, one gets it', async () => {
  await server.ingest([table('raced')]);
  const names = ['e', 'f', 'g', 'h'].map((name) => `${name}@example.com`);
  const editors = await Promise.all(names.map((name) => server.as(name)));
  const replies = await Promise.all(
    editors.map((editor, at) =>
      editor.send(editor.editDocument, { input: { urn: urn('raced'), owners: [names[at]] } }),
    ),
  );
  expect(replies.filter(({ errors }) => !errors)).toHaveLength(1);
});

test('of editors who write the first file of a table at once, one does', async () => {
  const names = ['i', 'j', 'k', 'l'].map((name) => `${name}@example.com`);
  const editors = await Promise.all(names.map((name) => server.as(name)));
  const replies = await Promise.all(
    editors.map((editor, at) =>
      editor.http('/api/v1/pipelines/n/l/raced/meta', { method: 'PUT', body: `owner: ${names[at]}` }),
    ),
  );
  expect(replies.filter(({ status }) => status === 200)).toHaveLength(1);
});

test('an entity whose owner is only out of sight is not for the taking', async () => {
  await server.ingest([table('stays'), table('lapsed', { owners: ['them'] })], '?feed=lapsing');
  await server.ingest([table('stays')], '?feed=lapsing&full=true');
  await server.storage.put(inFolder('n/l/broken'), 'owner: them\ndescription: [');
  const editor = await server.as('m@example.com');
  for (const [target, cause] of [
    [urn('lapsed'), 'it has been removed'],
    ['urn:rat:n:table:l.broken', 'its file is broken'],
  ]) {
    expect((await refusal(editor, { urn: target, owners: ['m@example.com'] })).message).toContain(cause);
    expect(await editor.gql(`{ entity(urn: "${target}") { viewerCanEdit } }`)).toEqual({
      entity: { viewerCanEdit: false },
    });
  }
});

test('no editor gains rights by linking, in person or in a file', async () => {
  await server.ingest([
    table('mine'),
    table('guarded', { owners: ['guards'] }),
    member('n@example.com', 'user', 'ours'),
    table('service', { type: 'application' }),
  ]);
  await server.edit({ urn: urn('guarded'), owners: [urn('guards', 'team'), urn('service')] });
  const editor = await server.as('n@example.com');
  for (const [one, other] of [
    [urn('mine'), urn('guarded')],
    [urn('guarded'), urn('mine')],
    [urn('ours', 'team'), urn('guards', 'team')],
    [urn('mine'), urn('service')],
  ]) {
    const { code } = await editor.failure(
      `mutation { linkEntities(urn: "${one}", sameAs: "${other}") { urn } }`,
    );
    expect(code).toBe('FORBIDDEN');
  }
  for (const target of [urn('guarded'), 'urn:user:unknown@example.com']) {
    const body = `owner: n@example.com\nurn: ${target}`;
    expect((await editor.http('/api/v1/pipelines/n/l/grab/meta', { method: 'PUT', body })).status).toBe(403);
  }
  expect(await canEdit(editor, 'guarded')).toBe(false);
});

test("an owner's name gives rights to the team that it fits, and not to a user who is called so", async () => {
  await server.ingest([
    table('Platform', { urn: urn('t1', 'team'), type: 'team' }),
    member('o', 'user', 't1', { name: 'treasury', properties: { email: 'o@example.com' } }),
    ...['of-platform', 'of-treasury', 'of-address'].map((name) => table(name)),
  ]);
  await server.edit({ urn: urn('of-platform'), owners: ['platform'] });
  await server.edit({ urn: urn('of-treasury'), owners: ['treasury'] });
  await server.edit({ urn: urn('of-address'), owners: ['o@example.com'] });
  const editor = await server.as('o@example.com');
  expect(
    await Promise.all(['of-platform', 'of-treasury', 'of-address'].map((name) => canEdit(editor, name))),
  ).toEqual([true, false, true]);
});

test('whoever is named as the owner of a team or a user, its members and that user can still edit it', async () => {
  await server.ingest([member('pat@example.com', 'user', 'payroll')]);
  const [pat, other] = await Promise.all([server.as('pat@example.com'), server.as('other@example.com')]);
  for (const own of [urn('payroll', 'team'), urn('pat@example.com', 'user')]) {
    await other.edit({ urn: own, owners: ['other@example.com'], description: 'Taken.' });
    await pat.edit({ urn: own, owners: ['payroll'], description: 'Ours.' });
    expect((await pat.entity(own)).description).toBe('Ours.');
    expect((await refusal(other, { urn: own, description: 'Taken.' })).code).toBe('FORBIDDEN');
  }
});
