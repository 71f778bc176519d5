import assert from 'node:assert/strict';
import { ask, post } from './http.js';
import { type Comparison, timed } from './report.js';
import { type Bench, freshDatabase, type Server, settle, withServer } from './setup.js';

const [LAYERS, COLUMNS, TAGGED] = [10, 20, 4];

const TRACE = `query ($after: String) { entities(filter: {types: ["model"]}, first: 1000, after: $after) {
  nodes { column(name: "c0") { lineage(direction: UPSTREAM, depth: 1, kinds: [COPY]) { totalCount } } }
  pageInfo { hasNextPage endCursor }
} }`;
const FIRST_PAGE = `{ columns(filter: {tags: ["pii"], inherited: true}, first: 1000) {
  totalCount unknown { totalCount } nodes { name entity { urn } inheritedTags { kind from { name } } }
} }`;
const EDIT = 'mutation ($input: UpdateEntityInput!) { updateEntity(input: $input) { version } }';

/** The project has a twentieth as many models as the catalog has entities, and a source for every 20 of them. */
export async function benchTags(bench: Bench): Promise<Comparison[]> {
  const width = 2 * Math.round(bench.entities / 40 / LAYERS);
  const [models, tagged] = [width * LAYERS, (width / 2) * TAGGED];
  const listed = tagged + models * TAGGED;
  const url = await freshDatabase(bench, 'tags');
  await withServer(bench, url, (server) => post(server, '/api/v1/ingest', JSON.stringify(manifestOf(width))));
  await settle(url);

  const [traced, first, again, page, edited]: [number[], number[], number[], number[], number[]] = [
    [],
    [],
    [],
    [],
    [],
  ];
  for (let round = 0; round < bench.rounds; round += 1) {
    assert.equal(await withServer(bench, url, (server) => timed(traced, () => traceAll(server))), models);
    await withServer(bench, url, async (server) => {
      for (const times of [first, again])
        assert.equal(await timed(times, () => exportedRows(server)), listed);
      const { columns } = await timed(page, () => ask(server, FIRST_PAGE));
      assert.deepEqual([columns.totalCount, columns.unknown.totalCount], [listed, 0]);
      await ask(server, EDIT, {
        input: { urn: 'urn:dbt:shop:model:model.shop.m1_0', description: `${round}` },
      });
      assert.equal(await timed(edited, () => exportedRows(server)), listed);
    });
  }

  const count = (value: number): string => value.toLocaleString('en');
  const tracing = { baseline: `tracing its ${count(models)} models`, theirs: traced };
  const second = { baseline: 'the limit', theirs: [1000], target: 1 };
  return [
    {
      work: `Where ${count(tagged)} tagged columns go: ${count(listed)} in all`,
      ours: first,
      ...tracing,
      target: 3,
    },
    { work: 'The same, asked again', ours: again, ...second },
    { work: 'The same, as a page of 1,000 with its counts', ours: page, ...second },
    { work: 'The same, after an edit', ours: edited, ...tracing },
  ];
}

/** Makes the server trace every model, and counts those whose first column has its one source. */
async function traceAll(server: Server): Promise<number> {
  let traced = 0;
  for (let after: string | undefined, hasNext = true; hasNext; ) {
    const { nodes, pageInfo } = (await ask(server, TRACE, { after })).entities;
    for (const { column } of nodes) traced += column.lineage.totalCount;
    [after, hasNext] = [pageInfo.endCursor, pageInfo.hasNextPage];
  }
  return traced;
}

async function exportedRows({ url, token }: Server): Promise<number> {
  const response = await fetch(`${url}/api/v1/export?format=tags`, {
    headers: { Authorization: `Bearer ${token}` },
  });
  assert.equal(response.status, 200);
  return (await response.text()).trim().split('\n').length - 1;
}

/** Each model joins two of the layer before it. It copies three tagged columns from them, and computes a fourth. */
function manifestOf(width: number): object {
  const range = (length: number): number[] => Array.from({ length }, (_, at) => at);
  const nameOf = (layer: number, at: number): string => `m${layer}_${at % (layer === 0 ? width / 2 : width)}`;
  const idOf = (layer: number, at: number): string =>
    `${layer === 0 ? 'source.shop.raw' : 'model.shop'}.${nameOf(layer, at)}`;
  const entry = (layer: number, at: number, more: object): [string, object] => {
    const [id, name] = [idOf(layer, at), nameOf(layer, at)];
    const columns = range(COLUMNS).map((n) => [
      `c${n}`,
      { name: `c${n}`, tags: layer === 0 && n < TAGGED ? ['pii'] : [] },
    ]);
    const place = { database: 'db', schema: 'main', relation_name: `db.main.${name}` };
    const node = { unique_id: id, resource_type: id.split('.')[0], package_name: 'shop', name, ...place };
    return [id, { ...node, columns: Object.fromEntries(columns), ...more }];
  };
  const model = (layer: number, at: number): [string, object] => {
    const inputs = [at, 7 * at + 1];
    const [a, b] = inputs.map((input) => `db.main.${nameOf(layer - 1, input)}`);
    const personal = ['a.c0', 'a.c1', 'b.c2', `${at % 10 === 0 ? 'a.c3 || b.c3' : 'lower(a.c3)'} as c3`];
    const others = range(COLUMNS - TAGGED).map(
      (n) => `coalesce(a.c${n + TAGGED}, b.c${n + TAGGED}) as c${n + TAGGED}`,
    );
    const sql = `select ${[...personal, ...others].join(', ')} from ${a} a join ${b} b on a.c0 = b.c0 where a.c1 <> ''`;
    const nodes = inputs.map((input) => idOf(layer - 1, input));
    return entry(layer, at, { raw_code: sql, compiled_code: sql, depends_on: { nodes } });
  };
  return {
    metadata: {
      dbt_schema_version: 'https://schemas.getdbt.com/dbt/manifest/v12.json',
      project_name: 'shop',
      adapter_type: 'postgres',
    },
    nodes: Object.fromEntries(
      range(LAYERS).flatMap((layer) => range(width).map((at) => model(layer + 1, at))),
    ),
    sources: Object.fromEntries(range(width / 2).map((at) => entry(0, at, {}))),
  };
}
