// Makes random projects, writes them as SQL, and compares what the server finds with a naive walk of their description.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../support/fuzz.js';
import { range, table, urn } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';
import { editColumn, inheritedIn, taggedIn } from '../../support/tags.js';

const server = sharedServer();

const [TABLES, COLUMNS] = [6, 3];
const pick = (most) => fc.noBias(fc.nat(most - 1));
const often = (...values) => fc.noBias(fc.constantFrom(...values));

/** A column of one of the table's two inputs. */
const use = fc.record({ side: pick(2), column: pick(COLUMNS) });

const anyTable = fc.record({
  kind: often('sql', 'sql', 'sql', 'sql', 'sql', 'sql', 'root', 'opaque'),
  // An input may be any other table, so there are cycles.
  offsets: fc.tuple(pick(TABLES - 1), pick(TABLES - 1)),
  filter: use,
  columns: fc.array(
    fc.record({
      made: often('copy', 'copy', 'computed', 'constant'),
      uses: fc.tuple(use, use),
      mark: often('pii', 'PII', 'stop', 'stop', '', '', '', '', '', '', '', '', ''),
    }),
    { minLength: COLUMNS, maxLength: COLUMNS },
  ),
});

const inputsOf = (tables, at) =>
  tables[at].kind === 'root' ? [] : tables[at].offsets.map((offset) => (at + 1 + offset) % TABLES);

const isSource = ({ mark }) => mark.toLowerCase() === 'pii';

function recordOf(tables, at, name) {
  const { kind, filter, columns } = tables[at];
  const inputs = inputsOf(tables, at).map(name);
  const text = ({ side, column }) => `s${side}.c${column}`;
  const values = columns.map(
    ({ made, uses }) =>
      ({ copy: text(uses[0]), computed: uses.map(text).join(' || '), constant: "''" })[made],
  );
  const sql = `select ${values.map((value, n) => `${value} as c${n}`)} from ${inputs[0]} s0
    join ${inputs[1]} s1 on s0.c0 = s1.c1 where ${text(filter)} <> ''`;
  const schema = columns.map((column, n) => ({ name: `c${n}`, tags: isSource(column) ? [column.mark] : [] }));
  const properties = { columns: schema, sql: kind === 'sql' ? sql : undefined };
  return table(name(at), { source: 'postgres', reads: [...new Set(inputs)], properties });
}

/** Follows every way upstream from a column, and gives each source that it meets with whether all ways only copy. */
function naiveSources(tables, start) {
  const sources = new Map();
  const seen = new Set();
  const visit = ([at, n], isCopy) => {
    const { made, uses, mark } = tables[at].columns[n];
    if (
      tables[at].kind !== 'sql' ||
      made === 'constant' ||
      mark === 'stop' ||
      seen.has(`${at} ${n} ${isCopy}`)
    )
      return;
    seen.add(`${at} ${n} ${isCopy}`);
    for (const { side, column } of made === 'copy' ? [uses[0]] : uses) {
      const from = [inputsOf(tables, at)[side], column];
      const copies = isCopy && made === 'copy';
      if (!isSource(tables[from[0]].columns[column])) visit(from, copies);
      else if (`${from}` !== `${start}`) sources.set(`${from}`, copies && sources.get(`${from}`) !== false);
    }
  };
  visit(start, true);
  return [...sources].sort().map(([from, isCopy]) => ({ from: from.split(',').map(Number), isCopy }));
}

function naive(tables, name) {
  const label = ([at, n]) => `${name(at)}.c${n}`;
  const places = range(TABLES).flatMap((at) => range(COLUMNS).map((n) => [at, n]));
  const holders = places.filter(
    ([at, n]) => isSource(tables[at].columns[n]) || naiveSources(tables, [at, n]).length > 0,
  );
  const gaps = new Set();
  for (const _ of range(TABLES))
    for (const at of range(TABLES))
      for (const input of inputsOf(tables, at))
        if (gaps.has(input) || (tables[at].kind === 'opaque' && holders.some(([holder]) => holder === input)))
          gaps.add(at);
  const linesOf = (at) => [
    ...range(COLUMNS).flatMap((n) =>
      naiveSources(tables, [at, n]).map(
        ({ from, isCopy }) =>
          `${label([at, n])} ${tables[from[0]].columns[from[1]].mark} ${isCopy ? 'COPY' : 'COMPUTED'} ${label(from)}`,
      ),
    ),
    ...(gaps.has(at) ? ['maybe pii'] : []),
  ];
  return {
    columns: holders.map(label),
    unknown: [...gaps].sort().map(name),
    inherited: range(TABLES).map(linesOf),
  };
}

test('the list, its gaps and each column agree with a naive walk', async () => {
  let run = 0;
  const met = new Set();
  const project = fc.array(anyTable, { minLength: TABLES, maxLength: TABLES });
  const property = fc.asyncProperty(project, async (tables) => {
    const prefix = `r${run++}_`;
    const name = (at) => `${prefix}t${at}`;
    await server.ingest(range(TABLES).map((at) => recordOf(tables, at, name)));
    for (const [at, { columns }] of tables.entries())
      for (const [n, { mark }] of columns.entries())
        if (mark === 'stop') await editColumn(server, name(at), `c${n}`, { removeTags: ['pii'] });

    const { columns, unknown, inherited } = naive(tables, name);
    const each = () => Promise.all(range(TABLES).map((at) => inheritedIn(server, name(at))));
    // Before the list is asked for, each table walks its own upstream. Afterwards it looks in the kept list.
    expect(await each()).toEqual(inherited);
    const urns = range(TABLES).map((at) => urn(name(at)));
    expect(await taggedIn(server, prefix, { entity: { urns } })).toMatchObject({ columns, unknown });
    expect(await each()).toEqual(inherited);
    for (const line of inherited.flat()) met.add(line.match(/COPY|COMPUTED|maybe/)[0]);
  });
  await fc.assert(property, runs(25));
  expect([...met].sort()).toEqual(['COMPUTED', 'COPY', 'maybe']);
});
