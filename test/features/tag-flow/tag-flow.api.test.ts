import { parse } from 'csv-parse/sync';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { IMPACT_LIMITS } from '../../../src/features/impact/limits.js';
import { FLOW_LIMITS } from '../../../src/features/tag-flow/flows.js';
import { LIMITS } from '../../../src/plumbing/limits.js';
import { ndjson } from '../../support/client.js';
import { view } from '../../support/column-lineage.js';
import { dbtUrn, manifest, together } from '../../support/dbt.js';
import { compare } from '../../support/impact.js';
import { dataset, datasetUrn, event } from '../../support/openlineage.js';
import { columns, edge, inFolder, range, table, urn } from '../../support/records.js';
import { sharedServer, testServer, testStorage, WITH_TOKENS } from '../../support/server.js';
import { services } from '../../support/storage.js';
import { editColumn, inheritedIn, people, TAGGED, taggedIn } from '../../support/tags.js';

const server = sharedServer({ ...WITH_TOKENS, flowingTag: ['Secret'] });

const copy = (name, of, more = {}) => view(name, `select email from ${of}`, [of], ['email'], more);

const dashboard = (name, of, more = {}) => table(name, { type: 'dashboard', reads: [of], ...more });

describe('the flow', () => {
  test('a tag flows as a copy or computed, in any case, and never through a filter or a join', async () => {
    await server.ingest([
      people('a_people', ['PII', 'secret', 'core']),
      view(
        'a_stage',
        'select id, email as mail, lower(email) as low from a_people',
        ['a_people'],
        ['id', 'mail', 'low'],
      ),
      view(
        'a_mart',
        'select mail, low, mail || low as mix from a_stage',
        ['a_stage'],
        ['mail', 'low', 'mix'],
      ),
      view(
        'a_joined',
        "select s.id from a_stage s join a_people p on p.email = s.mail where s.low <> '' order by p.email",
        ['a_stage', 'a_people'],
        ['id'],
      ),
    ]);
    expect((await inheritedIn(server, 'a_mart')).filter((line) => line.includes('PII'))).toEqual([
      'a_mart.mail PII COPY a_people.email',
      'a_mart.low PII COMPUTED a_people.email',
      'a_mart.mix PII COMPUTED a_people.email',
    ]);
    const all = ['a_mart.mail', 'a_mart.low', 'a_mart.mix', 'a_people.email', 'a_stage.mail', 'a_stage.low'];
    for (const tags of [['Pii'], ['SECRET'], ['pii', 'secret', 'core']])
      expect(await taggedIn(server, 'a_', { tags })).toMatchObject({ columns: all, unknown: [] });
    for (const tags of [['core'], ['pii']])
      expect((await taggedIn(server, 'a_', { tags, inherited: false })).columns).toEqual(['a_people.email']);
    expect((await server.failure(TAGGED, { filter: { tags: ['core'], inherited: true } })).message).toContain(
      'the tag "core" does not flow',
    );
    expect((await server.entity(urn('a_mart'))).columns.flatMap(({ tags }) => tags)).toEqual([]);
  });

  test('it crosses tools: dbt, a linked OpenLineage job and a pipeline', async () => {
    const email = { name: 'email', tags: ['pii'] };
    const nodes = {
      'source.shop.raw.b_people': { relation_name: 'db.main.b_people', columns: { email } },
      'model.shop.b_model': {
        reads: ['source.shop.raw.b_people'],
        relation_name: 'db.main.b_model',
        raw_code: 'select 1',
        compiled_code: 'select email as mail from db.main.b_people',
      },
    };
    expect((await server.post(together(manifest(nodes)))).status).toBe(200);
    const inputFields = [{ namespace: 'postgres://db:5432', name: 'db.main.b_model', field: 'mail' }];
    const outputs = [
      dataset('db.main.b_export', { columnLineage: { fields: { address: { inputFields } } } }),
    ];
    await server.ingest([event('b_job', 'run', 'COMPLETE', 1, { inputs: ['db.main.b_model'], outputs })]);
    const code = 'SELECT upper(address) AS shout FROM db.main.b_export';
    await server.storage.put(inFolder('shop/gold/b_pipeline', 'pipeline.sql'), code);
    await server.scan();
    const pipeline = 'urn:rat:shop:table:gold.b_pipeline';
    const input = { sourceUrn: pipeline, type: 'derived_from', targetUrn: datasetUrn('db.main.b_export') };
    await server.gql('mutation ($input: EdgeInput!) { addEdge(input: $input) { type } }', { input });

    expect(await inheritedIn(server, pipeline)).toEqual(['b_pipeline.shout pii COMPUTED b_people.email']);
    // No schema lists the model's column. The facet does not tell of filters, which is no gap for a tag.
    const { columns, unknown } = await taggedIn(server, '');
    expect(
      columns
        .filter((name) => name.includes('b_'))
        .map((name) => name.replace('db.main.', ''))
        .sort(),
    ).toEqual(['b_export.address', 'b_model.mail', 'b_people.email', 'b_pipeline.shout']);
    expect(unknown.filter((name) => name.includes('b_'))).toEqual([]);
  });

  test('a tagged struct passes the tag to its fields, and a tagged field to a copy of its struct', async () => {
    const struct = (name, tags, cityTags) => ({
      name,
      tags,
      columns: [{ name: 'city', tags: cityTags }, { name: 'zip' }],
    });
    await server.ingest([
      table('c_people', { properties: { columns: [struct('home', ['pii']), struct('work', [], ['pii'])] } }),
      view(
        'c_view',
        'select p.home.zip as a, p.work.zip as b, p.work as c from c_people p',
        ['c_people'],
        ['a', 'b', 'c'],
        {
          source: 'bigquery',
        },
      ),
    ]);
    expect(await inheritedIn(server, 'c_view')).toEqual([
      'c_view.a pii COPY c_people.home',
      'c_view.c pii COMPUTED c_people.work.city',
    ]);
  });

  test('a reported use of a field that the schema lacks counts as a use of its struct', async () => {
    const inputFields = [{ namespace: 'postgres://db:5432', name: 'd_in', field: 'home.city' }];
    const inputs = [dataset('d_in', { schema: { fields: [{ name: 'home' }] } })];
    const outputs = [dataset('d_out', { columnLineage: { fields: { city: { inputFields } } } })];
    await server.ingest([event('d_job', 'run', 'COMPLETE', 1, { inputs, outputs })]);
    await server.edit({ urn: datasetUrn('d_in'), columns: [{ name: 'home', addTags: ['pii'] }] });
    expect((await taggedIn(server, 'd_')).columns).toEqual(['d_in.home', 'd_out.city']);
  });

  test('an earlier time has the tags that flowed then', async () => {
    await server.ingest([people('e_people'), copy('e_copy', 'e_people')]);
    const { updatedAt } = await server.entity(urn('e_copy'));
    await server.ingest([people('e_people', [])]);
    expect(await taggedIn(server, 'e_')).toMatchObject({ columns: [] });
    expect(await inheritedIn(server, 'e_copy')).toEqual([]);
    expect(await inheritedIn(server, 'e_copy', updatedAt)).toEqual(['e_copy.email pii COPY e_people.email']);
  });
});

describe('stopping it', () => {
  const STOPPED = `query ($urn: String!) {
    entity(urn: $urn) { column(name: "email") { stoppedTags { text origin { kind name } } } }
  }`;
  const HISTORY =
    'query ($urn: String!) { changes(filter: { urn: $urn }) { nodes { field after origin { name } } } }';

  test('removing an inherited tag stops it there, with its author, until it is restored', async () => {
    // No schema lists the column that stops it.
    const middle = view('f_middle', 'select email from f_people', ['f_people']);
    const records = [people('f_people'), middle, copy('f_end', 'f_middle'), dashboard('f_board', 'f_end')];
    await server.ingest(records);
    const flowing = await taggedIn(server, 'f_');
    expect(flowing.columns).toEqual(['f_end.email', 'f_middle.email', 'f_people.email']);

    await editColumn(await server.as('steward', 'admin'), 'f_middle', 'EMAIL', { removeTags: ['PII'] });
    await server.ingest(records);
    expect(await taggedIn(server, 'f_')).toMatchObject({ columns: ['f_people.email'], unknown: [] });
    expect((await server.gql(STOPPED, { urn: urn('f_middle') })).entity.column.stoppedTags).toEqual([
      { text: 'PII', origin: { kind: 'EDIT', name: 'steward' } },
    ]);

    await editColumn(server, 'f_middle', 'email', { restoreTags: ['pii'] });
    expect(await taggedIn(server, 'f_')).toEqual(flowing);
    expect(await inheritedIn(server, 'f_end')).toEqual(['f_end.email pii COPY f_people.email']);
    const { changes } = await server.gql(HISTORY, { urn: urn('f_middle') });
    expect(changes.nodes.slice(0, 2)).toEqual([
      { field: 'columns.EMAIL.removedTags', after: null, origin: { name: 'admin' } },
      { field: 'columns.EMAIL.removedTags', after: ['PII'], origin: { name: 'steward' } },
    ]);
  });

  test('removing a tag given by hand stops it only where it is inherited too', async () => {
    await server.ingest([people('g_people', []), copy('g_copy', 'g_people')]);
    await editColumn(server, 'g_copy', 'email', { addTags: ['pii'] });
    await editColumn(server, 'g_copy', 'email', { removeTags: ['pii'] });
    await server.ingest([people('g_people')]);
    expect((await taggedIn(server, 'g_')).columns).toEqual(['g_copy.email', 'g_people.email']);

    for (const edits of [[], [{ addTags: ['pii'] }]]) {
      for (const edit of [...edits, { removeTags: ['pii'] }])
        await editColumn(server, 'g_copy', 'email', edit);
      expect((await taggedIn(server, 'g_')).columns).toEqual(['g_people.email']);
    }
  });
});

describe('the gaps', () => {
  test('whatever cannot be traced is listed apart with its reason, and so is all beyond it', async () => {
    await server.ingest([
      people('h_people'),
      view('h_unparsed', 'select email frm ((', ['h_people'], ['email']),
      table('h_bare', { reads: ['h_people'], properties: columns('email') }),
      view('h_unread', 'select 1 as one', ['h_people'], ['one']),
      dashboard('h_board', 'h_people'),
      copy('h_beyond', 'h_bare'),
      table('h_job', {
        type: 'job',
        reads: ['h_people'],
        edges: [edge(urn('h_job'), 'generates', urn('h_unreported'))],
      }),
      view('h_clean', 'select id from h_people', ['h_people'], ['id']),
      dashboard('h_clean_board', 'h_clean'),
    ]);
    expect(await inheritedIn(server, 'h_beyond')).toEqual(['maybe pii']);
    expect(await taggedIn(server, 'h_')).toMatchObject({ columns: ['h_people.email'] });
    expect((await taggedIn(server, 'h_')).reasons).toEqual({
      h_bare: 'it has no column lineage',
      h_beyond: 'it depends on an entity whose columns are in doubt',
      h_board: 'it has no column lineage',
      h_unparsed: 'its SQL could not be traced in full',
      h_unread: 'its column lineage does not cover all of its inputs',
      h_unreported: 'it has no column lineage',
    });
    expect((await taggedIn(server, 'h_', { entity: { types: ['dashboard'] } })).unknown).toEqual(['h_board']);
  });

  test.each([
    'select to_json(p) as x from PEOPLE p',
    'select p as x from PEOPLE p',
    'select * from PEOPLE union all select * from PEOPLE',
    'select x from (select * from PEOPLE) as renamed (x)',
    'select * from PEOPLE, PEOPLE as other',
    "select email || '' from PEOPLE",
  ])('a reader of a table with unlisted columns is never taken to be clean: %s', async (sql) => {
    const name = `i${sql.length}_${sql.charCodeAt(7)}`;
    await server.ingest([
      table(`${name}_people`),
      view(`${name}_view`, sql.replaceAll('PEOPLE', `${name}_people`), [`${name}_people`]),
    ]);
    await editColumn(server, `${name}_people`, 'email', { addTags: ['pii'] });
    const { columns, unknown } = await taggedIn(server, `${name}_view`);
    expect([...columns, ...unknown]).not.toEqual([]);
  });

  test('a tag on a whole table is a gap until one of its columns has it', async () => {
    const whole = table('j_people', { properties: { tags: ['PII'], ...columns('id', 'email') } });
    await server.ingest([whole, copy('j_copy', 'j_people')]);
    expect(await inheritedIn(server, 'j_copy')).toEqual(['maybe pii']);
    expect(await taggedIn(server, 'j_')).toMatchObject({ columns: [], unknown: ['j_copy', 'j_people'] });
    await editColumn(server, 'j_people', 'email', { addTags: ['pii'] });
    expect(await taggedIn(server, 'j_')).toMatchObject({
      columns: ['j_copy.email', 'j_people.email'],
      unknown: [],
    });
  });

  test("dbt's meta, labels and policy tags that only suggest the tag are gaps, as is an uncompiled model", async () => {
    const source = (meta) => ({ columns: { email: { name: 'email', meta } } });
    const nodes = {
      'source.other.raw.k_flag': source({ contains_pii: true }),
      'source.other.raw.k_value': source({ sensitivity: 'PII' }),
      'source.other.raw.k_denied': source({ pii: false, note: 'no pii here' }),
      'source.other.raw.k_table': { meta: { pii: 'yes' } },
      'source.other.raw.k_tagged': { columns: { email: { name: 'email', config: { tags: ['pii'] } } } },
      'model.other.k_raw': {
        reads: ['source.other.raw.k_tagged'],
        raw_code: "select {{ x() }} from {{ source('raw', 'k_tagged') }}",
      },
      'test.other.k_test': {
        reads: ['source.other.raw.k_tagged'],
        raw_code: '{{ test_unique() }}',
        tags: ['pii'],
      },
    };
    await server.post(together(manifest(nodes, { metadata: { project_name: 'other' } })));
    await server.ingest([
      table('k_label', { properties: { labels: { pii: 'true' } } }),
      table('k_policy', { properties: { columns: [{ name: 'email', policy_tags: ['PII:email'] }] } }),
    ]);
    const { unknown, reasons } = await taggedIn(server, 'k_');
    expect(unknown.sort()).toEqual(['k_flag', 'k_label', 'k_policy', 'k_raw', 'k_table', 'k_value']);
    expect(reasons.k_raw).toBe('its SQL is not compiled');

    await server.edit({
      urn: dbtUrn('source.other.raw.k_flag', 'other'),
      columns: [{ name: 'email', addTags: ['pii'] }],
    });
    await server.edit({
      urn: dbtUrn('source.other.raw.k_value', 'other'),
      columns: [{ name: 'email', removeTags: ['pii'] }],
    });
    expect((await taggedIn(server, 'k_')).unknown.sort()).toEqual([
      'k_label',
      'k_policy',
      'k_raw',
      'k_table',
    ]);
  });

  test('a table that may be the same one, but is not linked, is a gap with its readers', async () => {
    const nodes = {
      'source.twin.raw.l_people': {
        relation_name: 'db.main.l_people',
        columns: { email: { name: 'email', tags: ['pii'] } },
      },
    };
    await server.post(together(manifest(nodes, { metadata: { project_name: 'twin' } })));
    const on = (host) => dataset('db.main.l_people', undefined, `postgres://${host}:5432`);
    await server.ingest(
      ['prod', 'staging'].map((host) =>
        event(`l_${host}`, host, 'COMPLETE', 1, { inputs: [on(host)], outputs: [`l_${host}_out`] }),
      ),
    );
    expect(await inheritedIn(server, datasetUrn('l_prod_out'))).toEqual(['maybe pii']);
    expect((await taggedIn(server, 'l_')).unknown).toEqual(['l_prod_out', 'l_staging_out']);
  });

  test('the readers of a removed table still have its data', async () => {
    await server.ingest([people('m_people'), table('m_other')], '?feed=m&full=true');
    await server.ingest([copy('m_copy', 'm_people')]);
    await server.ingest([table('m_other')], '?feed=m&full=true&force=true');
    expect((await server.entity(urn('m_people'))).status).toBe('REMOVED');
    expect((await taggedIn(server, 'm_')).columns).toEqual(['m_copy.email']);
  });

  test('a reader that still takes a column by its former name is a gap, and one that does not is none', async () => {
    const onlyId = view('rn_ids', 'select id from rn_people', ['rn_people'], ['id']);
    await server.ingest([
      people('rn_people'),
      copy('rn_copy', 'rn_people'),
      copy('rn_end', 'rn_copy'),
      onlyId,
    ]);
    const renamed = { columns: [{ name: 'id' }, { name: 'mail', tags: ['pii'] }] };
    await server.ingest([table('rn_people', { properties: renamed })]);
    expect(await inheritedIn(server, 'rn_end')).toEqual(['maybe pii']);
    expect(await taggedIn(server, 'rn_')).toMatchObject({
      columns: ['rn_people.mail'],
      unknown: ['rn_copy', 'rn_end'],
    });
  });

  describe('when a feed drops a record', () => {
    const LOST = expect.stringContaining('no longer reported');
    const BEYOND = 'it depends on an entity whose columns are in doubt';
    const report = (feed, records) =>
      server.ingest([table(`${feed}_other`), ...records], `?feed=${feed}&full=true&force=true`);

    test('the readers of removed tables in the middle of a flow are gaps, until those are back', async () => {
      const middle = [copy('va_first', 'va_people'), copy('va_second', 'va_first')];
      await server.ingest([people('va_people'), copy('va_end', 'va_second'), copy('va_last', 'va_end')]);
      await report('va', middle);
      const flowing = await taggedIn(server, 'va_');
      await report('va', []);
      const { updatedAt: whileRemoved } = await server.entity(urn('va_second'));
      // Before the list is asked for, an entity walks its own upstream.
      expect(await inheritedIn(server, 'va_last')).toEqual(['maybe pii']);
      expect(await taggedIn(server, 'va_')).toEqual({
        columns: ['va_people.email'],
        unknown: ['va_end', 'va_last'],
        reasons: { va_end: BEYOND, va_last: BEYOND },
      });
      const { notes } = await compare(server, ndjson([copy('va_new', 'va_last')]), '?feed=va_new');
      expect(notes).toContainEqual(expect.stringContaining('pii may reach va_new'));

      await report('va', middle);
      expect(await taggedIn(server, 'va_')).toEqual(flowing);
      expect(await inheritedIn(server, 'va_last', whileRemoved)).toEqual(['maybe pii']);
    });

    test('an input that a table had given up before it was removed makes no gap', async () => {
      await server.ingest([people('vb_people'), people('vb_clean', []), copy('vb_end', 'vb_middle')]);
      await report('vb', [copy('vb_middle', 'vb_people')]);
      await report('vb', [copy('vb_middle', 'vb_clean')]);
      await report('vb', []);
      expect(await inheritedIn(server, 'vb_end')).toEqual([]);
      expect(await taggedIn(server, 'vb_')).toMatchObject({ columns: ['vb_people.email'], unknown: [] });
    });

    test('the table that a deleted model leaves in the warehouse is a gap', async () => {
      await server.ingest([people('vc_people'), people('vc_table', [])]);
      await report('vc', [copy('vc_model', 'vc_people')]);
      await server.gql(
        `mutation { linkEntities(urn: "${urn('vc_table')}", sameAs: "${urn('vc_model')}") { urn } }`,
      );
      await report('vc', []);
      expect(await inheritedIn(server, 'vc_table')).toEqual(['maybe pii']);
      expect((await taggedIn(server, 'vc_')).reasons).toEqual({ vc_table: LOST });
    });

    test('the output of a removed job is a gap, until another job writes it', async () => {
      const job = (name, input) =>
        table(name, {
          type: 'job',
          reads: [input],
          edges: [edge(urn(name), 'generates', urn('vd_output'))],
        });
      await server.ingest([people('vd_people'), people('vd_clean', []), people('vd_output', [])]);
      await report('vd', [job('vd_old', 'vd_people')]);
      await report('vd', []);
      expect(await inheritedIn(server, 'vd_output')).toEqual(['maybe pii']);
      expect((await taggedIn(server, 'vd_')).reasons).toEqual({ vd_output: LOST });
      await report('vd', [job('vd_new', 'vd_clean')]);
      expect((await taggedIn(server, 'vd_')).unknown).toEqual([]);
    });

    test('the readers of a removed table that only suggested the tag stay gaps', async () => {
      await server.ingest([copy('ve_end', 've_people')]);
      await report('ve', [table('ve_people', { properties: { meta: { contains_pii: true } } })]);
      await report('ve', []);
      expect((await taggedIn(server, 've_')).unknown).toEqual(['ve_end']);
    });
  });

  test("one source's meta does not hide what another's, or a person's, suggests", async () => {
    const withMeta = (name, meta) => table(name, { properties: { meta } });
    const [marked, plain] = [{ contains_pii: true }, { tier: 1 }];
    await server.ingest([withMeta('w_one', marked), withMeta('w_two', plain), table('w_edited')], '?feed=w1');
    await server.ingest([withMeta('w_one', plain), withMeta('w_two', marked)], '?feed=w2');
    await server.edit({ urn: urn('w_edited'), properties: { labels: { pii: 'true' } } });
    expect((await taggedIn(server, 'w_')).unknown).toEqual(['w_edited', 'w_one', 'w_two']);
  });

  test('too much work gives an error, and never part of the list', async () => {
    await server.ingest([people('n_people')]);
    const limit = vi.spyOn(FLOW_LIMITS, 'work', 'get').mockReturnValue(5);
    onTestFinished(() => limit.mockRestore());
    expect(await server.failure(TAGGED, { filter: { tags: ['pii'], inherited: true } })).toEqual({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringContaining('following the tags needs more than'),
    });
    expect((await server.http('/api/v1/export?format=tags')).status).toBe(413);
  });
});

describe('the list', () => {
  test('it is paged, and narrowed by names and by entity', async () => {
    const names = range(5).map((n) => `o_copy${n}`);
    const wide = (name) =>
      view(name, 'select email, email as again, email as more from o_people', ['o_people'], ['email']);
    await server.ingest([people('o_people'), ...names.map(wide)]);
    const filter = { tags: ['pii'], inherited: true, entity: { urns: names.map((name) => urn(name)) } };
    const seen = [];
    for (let after: string | undefined, more = true; more; ) {
      const { columns } = await server.gql(TAGGED, { filter, first: 4, after });
      expect(columns.totalCount).toBe(15);
      seen.push(...columns.nodes.map(({ entity, name }) => `${entity.name}.${name}`));
      [after, more] = [columns.pageInfo.endCursor, columns.pageInfo.hasNextPage];
    }
    expect(seen).toEqual(
      names.flatMap((name) => ['email', 'again', 'more'].map((column) => `${name}.${column}`)),
    );
    expect((await taggedIn(server, 'o_', { names: ['AGAIN'] })).columns).toEqual(
      names.map((name) => `${name}.again`),
    );
  });

  test('its length is counted against the budget, however small the page', async () => {
    const sql = `select ${range(400).map((n) => `email as c${n}`)} from t_people`;
    await server.ingest([people('t_people'), view('t_wide', sql, ['t_people'])]);
    const limit = vi.spyOn(LIMITS, 'queryWork', 'get').mockReturnValue(10_100);
    onTestFinished(() => limit.mockRestore());
    const count = (name) =>
      `{ columns(filter: { tags: ["pii"], inherited: true, entity: { urns: ["${urn(name)}"] } }, first: 0) { totalCount } }`;
    expect(await server.gql(count('t_people'))).toEqual({ columns: { totalCount: 1 } });
    expect(await server.failure(count('t_wide'))).toMatchObject({ code: 'LIMIT_EXCEEDED' });
  });

  test.runIf(services)('it is right at once after a write on another server', async () => {
    const first = await testServer({}, await testStorage(true));
    const second = await testServer({}, first.storage);
    await first.ingest([people('people'), copy('copy', 'people')]);
    for (const turn of range(6)) {
      const isStopped = turn % 2 === 0;
      await editColumn(
        first,
        'copy',
        'email',
        isStopped ? { removeTags: ['pii'] } : { restoreTags: ['pii'] },
      );
      if (turn > 2) expect(await inheritedIn(second, 'copy')).toHaveLength(isStopped ? 0 : 1);
      expect((await taggedIn(second, 'copy')).columns).toEqual(isStopped ? [] : ['copy.email']);
    }
  });

  test('export gives all of it as CSV, with the gaps last', async () => {
    await server.ingest([
      people('p_people', ['pii'], { owners: ['shop'] }),
      view('p_copy', 'select email as "=mail", md5(email) as hash from p_people', ['p_people']),
      dashboard('p_board', 'p_copy'),
    ]);
    await editColumn(server, 'p_copy', 'hash', { removeTags: ['pii'] });
    const { code, stdout } = await server.run(['export', '--format', 'tags', '--tag', 'PII']);
    const rows = parse(stdout, { bom: true, columns: true });
    const statuses = rows.map(({ status }) => status);
    expect([
      code,
      statuses.slice(statuses.indexOf('unknown')).every((status) => status === 'unknown'),
    ]).toEqual([0, true]);
    expect(rows.filter(({ name }) => name.startsWith('p_'))).toMatchObject([
      { tag: 'pii', status: 'source', urn: urn('p_people'), column: 'email', owners: urn('shop', 'team') },
      { status: 'inherited', column: "'=mail", from: `${urn('p_people')}#email`, kind: 'COPY' },
      { status: 'stopped', column: 'hash', reason: expect.stringMatching(/^removed by admin at /) },
      { status: 'unknown', type: 'dashboard', column: '', reason: 'it has no column lineage' },
    ]);
    expect((await server.http('/api/v1/export?format=tags&tag=core')).text).toContain(
      'those that do are pii, secret',
    );
  });
});

describe('impact', () => {
  const before = [
    people('q_people'),
    view('q_ids', 'select id from q_people', ['q_people'], ['id']),
    copy('q_had', 'q_people'),
  ];
  const star = view('q_star', 'select * from q_ids', ['q_ids']);
  const notesOf = async (records) =>
    (await compare(server, ndjson(records), '?feed=q')).notes.filter((note) => note.startsWith('pii'));

  test('it notes the tables that a change would carry the tag into, in every format', async () => {
    await server.ingest(before, '?feed=q');
    await server.ingest([star]);
    expect(await notesOf(before)).toEqual([]);

    const after = [
      view('q_ids', 'select id, email as mail from q_people', ['q_people'], ['id', 'mail']),
      view('q_had', 'select email, email as again from q_people', ['q_people'], ['email', 'again']),
      view('q_filtered', "select id from q_people where email <> ''", ['q_people'], ['id']),
      dashboard('q_board', 'q_had'),
    ];
    const note = `pii would reach q_ids, which has none now: in mail, from q_people.email (${urn('q_ids')})`;
    expect(await notesOf(after)).toEqual([
      note,
      `pii would reach q_star, which has none now: in mail, from q_people.email (${urn('q_star')})`,
      `pii may reach q_board, which has none now: it has no column lineage (${urn('q_board')})`,
    ]);
    for (const format of [[], ['--format', 'markdown'], ['--json']])
      expect(await server.run(['impact', '-', '--feed', 'q', ...format], ndjson(after))).toMatchObject({
        code: 0,
        stdout: expect.stringContaining(note),
      });
  });

  test('it says so if its budget does not cover the tags', async () => {
    const limit = vi.spyOn(IMPACT_LIMITS, 'work', 'get').mockReturnValue(5);
    onTestFinished(() => limit.mockRestore());
    expect((await compare(server, ndjson([people('u_people')]), '?feed=u')).notes).toContain(
      'it is not known where the change carries tags such as pii, since that needs too much work',
    );
  });

  test('it notes the readers of a table that the change marks as a whole', async () => {
    await server.ingest([table('x_people'), copy('x_copy', 'x_people')], '?feed=q');
    const marked = table('x_people', { properties: { tags: ['PII'] } });
    expect(await notesOf([marked])).toContainEqual(expect.stringContaining('pii may reach x_copy'));
  });

  test('it follows a tag that the change itself adds, and respects a stop', async () => {
    const records = (tags) => [
      people('r_people', tags),
      copy('r_copy', 'r_people'),
      copy('r_stopped', 'r_people'),
    ];
    await server.ingest(records([]), '?feed=q');
    await editColumn(server, 'r_stopped', 'email', { removeTags: ['pii'] });
    expect(await notesOf(records(['pii']))).toEqual([expect.stringContaining('would reach r_copy')]);
  });
});

test('an assistant sees inherited tags, stops and gaps', async () => {
  await server.ingest([
    people('s_people'),
    view('s_view', 'select email, md5(email) as hash from s_people', ['s_people'], ['hash']),
    dashboard('s_board', 's_view'),
  ]);
  await editColumn(server, 's_view', 'hash', { removeTags: ['pii'] });
  const describeTool = async (name) => {
    const params = { name: 'describe', arguments: { urn: urn(name) } };
    const json = { jsonrpc: '2.0', id: 1, method: 'tools/call', params };
    return (
      await server.http('/mcp', {
        method: 'POST',
        json,
        headers: { accept: 'application/json, text/event-stream' },
      })
    ).text;
  };
  const described = await describeTool('s_view');
  expect(described).toContain(`email [pii inherited from ${urn('s_people')} column email (COPY)`);
  expect(described).toContain('hash text [pii removed by admin]');
  expect(await describeTool('s_board')).toContain('may also hold: pii, since it has no column lineage');
});
