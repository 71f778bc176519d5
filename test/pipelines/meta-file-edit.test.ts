import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { COLUMN_FIELDS, FIELDS } from '../../src/core/model/fields.js';
import { editMetaFile } from '../../src/pipelines/meta-file/edit.js';
import { parseMetaFile } from '../../src/pipelines/meta-file/parse.js';

const edit = (text, { columns = {}, ...changes }) => {
  const listed = Object.entries(columns).map(([name, description]) => ({ name, description }));
  return Buffer.from(editMetaFile('f', Buffer.from(text), { ...changes, columns: listed }));
};

const CASES = [
  [
    'an empty file',
    '',
    { description: 'D', owners: ['a'], columns: { no: 'yes' } },
    'description: D\nowner: a\ncolumns:\n  "no": "yes"\n',
  ],
  ['only a comment', '# mine', { owners: ['a', 'b'] }, '# mine\nowners:\n  - a\n  - b\n'],
  [
    'comments, spacing and folded text',
    '# top\nOwner:   old   # who\n\ndescription: >\n  folded\n  text\ncolumns:\n    # keys\n    a:    007\n    b: "x # y" # why\n# end\n',
    { owners: ['new'], columns: { b: 'two\nlines', c: 'C' } },
    '# top\nOwner: new   # who\n\ndescription: >\n  folded\n  text\ncolumns:\n    # keys\n    a:    007\n    b: |- # why\n      two\n      lines\n    c: C\n# end\n',
  ],
  [
    'a block of text',
    'description: | # long\n  old # text\nowner: a\n',
    { description: 'New' },
    'description: New # long\nowner: a\n',
  ],
  [
    'empty keys',
    'description:\ncolumns: # none\n',
    { description: 'D', columns: { a: 'A' } },
    'description: D\ncolumns: # none\n  a: A\n',
  ],
  [
    'columns as maps',
    'columns:\n  a:\n    tags: [x]\n  b: { description: old }\n',
    { columns: { a: 'A', b: 'B', c: 'C' } },
    'columns:\n  a:\n    tags: [x]\n    description: A\n  b: { description: "B" }\n  c: C\n',
  ],
  [
    'columns as a list',
    'columns:\n- name: a\n  description: old\n- b: old\n',
    { columns: { a: 'A', b: 'B', c: 'C' }, description: 'D' },
    'columns:\n- name: a\n  description: A\n- b: B\n- name: c\n  description: C\ndescription: D\n',
  ],
  [
    'a shared anchor',
    'columns:\n  a: &t old\n  b: *t\n',
    { columns: { a: 'A' } },
    'columns:\n  a: "A"\n  b: "old"\n',
  ],
  ['braces', '{description: a}\n', { columns: { b: 'B' } }, '{description: a, "columns":{"b":"B"}}\n'],
  ['braces with no columns', '{columns: }\n', { columns: { b: 'B' } }, '{columns: {"b":"B"} }\n'],
  ['a BOM and CRLF', '\uFEFFowner: a\r\n', { description: 'D' }, '\uFEFFowner: a\r\ndescription: D\r\n'],
];

test.each(CASES)('in %s, only the edited values change', (_, before, changes, after) => {
  expect(edit(before, changes).toString()).toBe(after);
});

test('UTF-16 stays UTF-16', () => {
  expect(edit(Buffer.from('\uFEFFowner: a\n', 'utf16le'), { owners: ['ü'] }).toString('utf16le')).toBe(
    '\uFEFFowner: ü\n',
  );
});

test('a broken file is refused', () => {
  expect(() => edit('columns: [', { description: 'D' })).toThrow('f:1: is not valid YAML');
});

const LAYOUTS = [
  ...CASES.map(([, before]) => before),
  '{ "description": "json", "columns": {} }',
  '---\n',
  'owner: a\nowners:\n  - b # second\ncolumns:\n  a: &m\n    description: old\n    tags: [x]\n  b:\n    <<: *m\n  c: *m\n      # deep\n',
];

test('any text reads back as it was written, in any layout, and every comment is kept', () => {
  const text = fc
    .array(fc.constantFrom(...'a| |\n|\r\n|\t|#|: |- |"|\'|\\|{|&|*|null|007|é|🚲|---'.split('|')), {
      minLength: 1,
      maxLength: 8,
    })
    .map((pieces) => pieces.join(''))
    .filter((joined) => joined.trim() !== '');
  const columns = fc.dictionary(fc.constantFrom('a', 'b', 'c', 'name', 'x: y', '<< '), text);
  fc.assert(
    fc.property(fc.constantFrom(...LAYOUTS), text, columns, (layout, description, columns) => {
      const edited = edit(layout, { description, owners: ['x', 'y'], columns });
      const { body } = parseMetaFile('f', edited);
      expect([body.description, body.owners]).toEqual([description, ['x', 'y']]);
      expect(Object.fromEntries((body.columns ?? []).map((c) => [c.name, c.description]))).toMatchObject(
        columns,
      );
      for (const comment of layout.match(/# (mine|top|who|keys|why|end|long|none|second|deep)/g) ?? [])
        expect(edited.toString()).toContain(comment);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ...LAYOUTS,
  'descripton: typo',
  'columns: id',
  'columns: [id the key]',
  'columns:\n  - description: a',
  'columns:\n  a: { type: int }',
  'owner: { a: b }',
])('the JSON Schema accepts %j just when the reader has nothing against it', (text) => {
  const validate = new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(readFileSync('schemas/meta.schema.json', 'utf8')),
  );
  // The JSON schema accepts only the usual spelling of a key, while the parser accepts others too.
  const usual = text.replace('Owner', 'owner');
  expect(validate(parse(usual, { merge: true }))).toBe(
    parseMetaFile('f', Buffer.from(usual)).problems.length === 0,
  );
});

test('the JSON Schema has a key for each editable field', () => {
  const { properties, definitions } = JSON.parse(readFileSync('schemas/meta.schema.json', 'utf8'));
  const lacking = (fields, keys) => fields.map(({ name }) => name).filter((name) => !(name in keys));
  expect(
    lacking(
      FIELDS.filter(({ inFile }) => inFile),
      properties,
    ),
  ).toEqual([]);
  expect(lacking(COLUMN_FIELDS, definitions.column.properties)).toEqual([]);
});
