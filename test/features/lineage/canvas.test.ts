// What the Explorer's canvas draws, worked out without a browser or a server.
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { sideId, sidesParams, stateIn } from '../../../src/explorer/lineage/address.js';
import { draw, foldJobs } from '../../../src/explorer/lineage/drawing.js';
import { boundsOf } from '../../../src/explorer/lineage/layout.js';
import { distinctions, splitPrefix, wrap } from '../../../src/explorer/lineage/names.js';
import { pictureOf } from '../../../src/explorer/lineage/picture.js';
import { groupBy } from '../../../src/plumbing/collections.js';
import { range } from '../../support/records.js';

/** Answers the canvas's questions from pairs such as "a>b". A name that starts with "job" is a job's. */
function graphOf(pairs) {
  const arrows = pairs.map((pair) => pair.split('>')).map(([from, to]) => ({ from, to }));
  const ends = (flow) => (flow === 'DOWNSTREAM' ? ['from', 'to'] : ['to', 'from']);
  const leaving = (urn, flow) => arrows.filter((arrow) => arrow[ends(flow)[0]] === urn);
  const entity = (urn) => ({
    urn,
    name: urn,
    type: urn.startsWith('job') ? 'job' : 'table',
    location: [],
    aliases: [],
    deprecation: null,
    health: { own: 'UNKNOWN', upstream: 'UNKNOWN' },
    UPSTREAM: { totalCount: leaving(urn, 'UPSTREAM').length },
    DOWNSTREAM: { totalCount: leaving(urn, 'DOWNSTREAM').length },
  });
  return async ({ urn, flow, depth, first }) => {
    const reached = new Map([[urn, { distance: 0 }]]);
    for (const [near, { distance }] of reached) {
      for (const via of distance === depth ? [] : leaving(near, flow)) {
        const far = via[ends(flow)[1]];
        if (!reached.has(far)) reached.set(far, { entity: entity(far), distance: distance + 1, via });
      }
    }
    return {
      start: entity(urn),
      total: reached.size - 1,
      steps: [...reached.values()].slice(1, first + 1),
      arrows: arrows.filter(({ from, to }) => reached.has(from) && reached.has(to)),
      hasMoreArrows: false,
    };
  };
}

// The Explorer is for browsers, which have this. Node 20 does not.
const hasGroupBy = 'groupBy' in Map;
beforeAll(() => {
  Map.groupBy ??= groupBy;
  return () => hasGroupBy || delete Map.groupBy;
});

const drawAt = (query, fetch) => draw(stateIn(new URLSearchParams(query)), fetch);
const names = ({ entities }) => entities.map(({ name, fate }) => (fate ? `${name} ${fate}` : name));
const pairs = ({ arrows }) =>
  arrows
    .map(({ from, to, job, fate }) => [`${from}>${to}`, job?.name, fate].filter(Boolean).join(' '))
    .sort();
const chain = (prefix, length) => range(length).map((at) => `${prefix}${at}>${prefix}${at + 1}`);

test('a depth draws that far, and an expansion goes on from there only while it can be reached', async () => {
  const graph = graphOf(chain('t', 9));
  const open = sideId({ urn: 't6', flow: 'DOWNSTREAM' });
  expect(names(await drawAt(`urn=t4&upstream=0&downstream=2&open=${open}`, graph))).toEqual([
    't4',
    't5',
    't6',
    't7',
  ]);
  expect(names(await drawAt(`urn=t4&downstream=banana&open=${open}`, graph))).toEqual(['t4', 't3', 't5']);
});

test('200 expansions fit in a short address, and an older address with whole URNs still opens', async () => {
  const prefix = 'urn:dbt:a_project:model:model.a_project.a_model_with_a_long_name_';
  const opened = range(201).map((at) => sideId({ urn: `${prefix}${at}`, flow: 'DOWNSTREAM' }));
  const query = `urn=${prefix}0&open=${sidesParams(opened, []).open}`;
  const graph = graphOf(chain(prefix, 250));
  expect(query.length).toBeLessThan(2000);
  expect((await drawAt(query, graph)).entities).toHaveLength(202);
  expect((await drawAt(`urn=${prefix}0&down=${prefix}1`, graph)).entities).toHaveLength(3);
});

test('a crowded side is counted until it is asked for whole', async () => {
  const graph = graphOf(range(40).map((at) => `hub>r${at}`));
  const side = { urn: 'hub', flow: 'DOWNSTREAM' };
  expect(await drawAt('urn=hub', graph)).toMatchObject({ rests: [{ ...side, count: 32 }], leftOut: [] });
  const whole = await drawAt(`urn=hub&whole=${sideId(side)}`, graph);
  expect(whole).toMatchObject({ entities: { length: 41 }, rests: [], leftOut: [] });
});

test.each([
  [299, []],
  [300, ['entities']],
])('a root with %i entities downstream leaves out %j', async (count, leftOut) => {
  const drawing = await drawAt('urn=t0&downstream=all', graphOf(chain('t', count)));
  expect(drawing).toMatchObject({ entities: { length: 300 }, leftOut });
});

test('at the limits both directions get room, and every entity keeps an arrow', async () => {
  const dense = range(60).flatMap((a) => range(60).map((b) => `in${a}>out${b}`));
  const crowded = await drawAt(
    'urn=hub&upstream=all&downstream=all',
    graphOf(range(400).flatMap((at) => [`in${at}>hub`, `hub>out${at}`])),
  );
  expect(crowded.rests.map(({ count }) => count)).toEqual([250, 251]);
  const tangled = await drawAt(
    'urn=hub&downstream=all',
    graphOf([...range(60).map((at) => `hub>in${at}`), ...dense]),
  );
  expect(tangled).toMatchObject({ arrows: { length: 1000 }, leftOut: ['arrows'] });
  expect(new Set(tangled.arrows.map(({ to }) => to)).size).toBe(120);
});

test('folding draws what lies beyond a job, and never hides one job behind another', async () => {
  const graph = graphOf(['a>job1', 'job1>b', 'job1>c', 'a>job2', 'job2>b', 'a>job3']);
  const folded = foldJobs(await drawAt('urn=a&jobs=folded', graph), () => true);
  expect(pairs(folded)).toEqual(['a>b job1', 'a>c job1', 'a>job2', 'a>job3', 'job2>b']);
});

test('a past day marks what has come and gone at every depth', async () => {
  const past = graphOf(['a>b', 'b>old', 'a>c', 'b>c']);
  const now = graphOf(['a>b', 'b>new', 'new>newer', 'a>c']);
  const drawing = await drawAt('urn=a&downstream=all&on=2020-03-01', (asked) =>
    (asked.asOf ? past : now)(asked),
  );
  expect(names(drawing)).toEqual(['a', 'b', 'c', 'old gone', 'new come', 'newer come']);
  expect(pairs(drawing)).toEqual(['a>b', 'a>c', 'b>c gone', 'b>new come', 'b>old gone', 'new>newer come']);
});

test('a name keeps all its characters when it wraps, and a very long one keeps its start and its end', () => {
  const name = fc.string({ unit: fc.constantFrom(...'ab_. é😀'), maxLength: 25 });
  const joined = (text) =>
    splitPrefix(text)
      .flatMap((part) => wrap(part, 12))
      .join('');
  fc.assert(
    fc.property(name, (text) => joined(text) === text),
    { seed: 1 },
  );
  expect(wrap(`start_${'middle_'.repeat(100)}end`, 16).join('')).toMatch(/^start_.{20,60}….*_end$/);
});

test('entities with one name are told apart by place, by type, or else by URN', () => {
  const labels = (...twins) => [
    ...distinctions(
      twins.map(([urn, type, ...location]) => ({ urn, type, location, name: 'orders' })),
    ).values(),
  ];
  const deep = ['postgres', 'db.example.com', 'shop'];
  expect(labels(['a', 'table', ...deep, 'raw'], ['b', 'table', ...deep, 'mart'])).toEqual(['raw', 'mart']);
  expect(labels(['a', 'table', 'shop'], ['b', 'job', 'shop'])).toEqual(['table', 'job']);
  expect(labels(['urn:x:eu:t', 'table'], ['urn:x:us:t', 'table'])).toEqual(['eu', 'us']);
});

const style = { wrapsAt: 24, gap: 40, aspect: 1.4, widthOf: (text) => 7.3 * text.length };
const isApart = (a, b) =>
  a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y || b.y + b.height <= a.y;
const overlapping = (boxes) => boxes.filter((a) => boxes.some((b) => a !== b && !isApart(a, b)));

test('hundreds of inputs and readers of one table are spread out, and make no thin line', async () => {
  const graph = graphOf(range(120).flatMap((at) => [`in${at}>hub`, `hub>out${at}`]));
  const boxes = [...pictureOf(await drawAt('urn=hub&upstream=1&downstream=1', graph), style).boxes.values()];
  const { width, height } = boundsOf(boxes);
  expect(width).toBeGreaterThan(height);
  expect(height).toBeLessThan((120 * boxes[0].height) / 2);
  expect(overlapping(boxes)).toEqual([]);
});

test('no two nodes overlap, whatever the graph', async () => {
  const name = fc.nat(11).map((at) => `t${'_long'.repeat(at % 7)}${at}`);

  const edges = fc.uniqueArray(
    fc.tuple(name, name).map((ends) => ends.join('>')),
    { maxLength: 30, size: 'max' },
  );

  await fc.assert(
    fc.asyncProperty(edges, fc.constantFrom('2', 'all'), fc.boolean(), async (all, depth, isDownward) => {
      const drawing = await drawAt(`urn=t0&upstream=${depth}&downstream=all`, graphOf(all));
      const boxes = [...pictureOf(drawing, { ...style, isDownward }).boxes.values()];
      expect(boxes).toHaveLength(drawing.entities.length + drawing.rests.length);
      expect(overlapping(boxes)).toEqual([]);
    }),
    { seed: 1, numRuns: 40 },
  );
});
