import fc from 'fast-check';
import { range, table, urn } from './records.js';

const ADMIN = { name: 'root', role: 'ADMIN' };
const editor = (name) => ({ name, role: 'EDITOR', address: `${name}@example.com` });

/** Names that differ only in case, a nested field, and names that no schema has. */
const EDITED = [
  'c1',
  'C1',
  'c2',
  'id',
  'ID',
  'Id',
  'address.city',
  'ADDRESS.CITY',
  'new',
  'NEW',
  'x'.repeat(250),
  'Ünï',
];

const rarely = (usual, ...others) =>
  fc.oneof({ weight: 3, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));

/**
 * Writes to a table that has two URNs and about `width` columns, which are reported or else only documented. A write has
 * the `records` of a `feed`, an `actor` with `edits`, or `isLinked`. Just before the edits of a pipeline table, another
 * program may make a `rowChange` in `table_metadata`.
 */
export function wideTableWrites(name, width, isReported, isPipeline) {
  const urns = [isPipeline ? `urn:rat:shop:table:gold.${name}` : urn(name), urn(`${name}_copy`)];
  const plain = (count) =>
    range(count).map((n) => ({ name: `c${n}`, ...(n % 2 === 0 && { description: `Value ${n}.` }) }));
  const special = [
    { name: 'id', tags: ['pii'] },
    { name: 'ID' },
    { name: 'address', columns: [{ name: 'city' }] },
  ];
  const report = ({ extra, rows, owners, nameOfC1 = 'c1' }) => {
    const withIds = plain(width - 4 + extra).map((column, n) => ({ ...column, field_id: n }));
    withIds[1].name = nameOfC1;
    const properties = isReported
      ? { columns: [...special, ...withIds], row_count: rows, table_uuid: name }
      : {};
    return { feed: name, records: [table(name, { urn: urns[0], properties, owners })] };
  };
  const copy = { properties: isReported ? { columns: [{ name: 'C2', description: 'Copied.' }] } : {} };
  const documented = plain(width).map((column) => ({ ...column, description: 'Known.' }));
  const first = [
    report({ extra: 0, rows: 0, owners: [] }),
    { feed: `${name}_copy`, records: [table(`${name}_copy`, copy)] },
    { actor: ADMIN, edits: [{ urn: urns[0], columns: isReported ? [] : documented }] },
    { isLinked: true },
  ];

  const column = fc
    .record({
      name: fc.constantFrom(...EDITED),
      change: fc.constantFrom(
        { description: 'First words.' },
        { description: 'Other words.' },
        { description: null },
        { description: null },
        { addTags: ['pii'] },
        { addTags: ['Gold', 'PII'] },
        { removeTags: ['pii'] },
        { removeTags: ['Gold', 'PII'] },
      ),
    })
    .map(({ name, change }) => ({ name, ...change }));
  const edit = fc.record({
    urn: fc.constantFrom(...urns),
    columns: fc.array(column, { minLength: 1, maxLength: 3 }),
  });
  const actor = rarely(ADMIN, editor('ann'), editor('bob'));
  const owning = fc.record({
    urn: fc.constantFrom(...urns),
    owners: fc.constantFrom(['ann@example.com'], []),
  });
  const rowChange = isPipeline
    ? rarely(
        undefined,
        `column_descriptions = column_descriptions || '{"c1": "Theirs.", "c300": 7, "c301": null}'`,
        `column_descriptions = column_descriptions - 'c2' - 'c302'`,
        `owner = 'bob@example.com'`,
        'owner = null',
      )
    : fc.constant(undefined);
  const next = fc.oneof(
    {
      weight: 14,
      arbitrary: fc.record({ actor, rowChange, edits: fc.array(edit, { minLength: 1, maxLength: 2 }) }),
    },
    fc.record({ actor, edits: fc.tuple(owning) }),
    fc.record({ isLinked: fc.boolean() }),
    {
      weight: 2,
      arbitrary: fc
        .record({
          extra: fc.nat(1),
          rows: fc.nat(),
          owners: rarely([], ['sales']),
          nameOfC1: fc.constantFrom('c1', 'new'),
        })
        .map(report),
    },
    fc.constant({ feed: name, records: [table(`${name}_other`)] }),
  );
  return { urns, first, next };
}
