import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { problemsAmong, readGlossary } from '../../../src/features/meaning/glossary-file.js';
import { metagraph } from '../../support/command.js';
import { inFolder } from '../../support/records.js';
import { sharedServer } from '../../support/server.js';
import { scratchTree } from '../../support/storage.js';

const server = sharedServer();

const YAML = `terms:
  Net Revenue:
    definition: After refunds.
    synonyms: [net sales, NR]
    owner: finance
    parent: Revenue
    domain: Finance
  Revenue: What customers pay.
domains:
  - name: Finance
`;
const CSV = `Our glossary
Term;Definition;Synonyms;Owner;Parent;Domain;Type
Net Revenue;After refunds.;net sales, NR;finance;Revenue;Finance
Revenue;What customers pay.
Finance;;;;;;Domain
`;

async function catalogued() {
  const fields = 'name description synonyms owners { name } parent { name } domain { name }';
  return (await server.gql(`{ entities(filter: {types: ["term", "domain"]}) { nodes { ${fields} } } }`))
    .entities.nodes;
}

test('a glossary loads alike from YAML and from a spreadsheet, all or nothing, and says what it replaces', async () => {
  const load = (text, ...flags) => server.run(['glossary', '-', ...flags], text);
  expect((await load(YAML, '--dry-run')).stdout.split('\n')).toEqual([
    'would create the term "Net Revenue"',
    'would create the term "Revenue"',
    'would create the domain "Finance"',
    '3 entities changed (dry run: nothing was changed)',
    '',
  ]);
  const refused = await load(YAML.replace('domain: Finance', 'domain: Sales'));
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('line 2: domain: the domain') });
  expect(await catalogued()).toEqual([]);

  expect((await load(YAML)).stdout).toBe('3 entities changed\n');
  const bare = { synonyms: [], owners: [], parent: null, domain: null };
  expect(await catalogued()).toEqual([
    { ...bare, name: 'Finance', description: null },
    {
      name: 'Net Revenue',
      description: 'After refunds.',
      synonyms: ['net sales', 'NR'],
      owners: [{ name: 'finance' }],
      parent: { name: 'Revenue' },
      domain: { name: 'Finance' },
    },
    { ...bare, name: 'Revenue', description: 'What customers pay.' },
  ]);
  expect(await load(CSV)).toEqual({ code: 0, stdout: '0 entities changed\n', stderr: '' });
  expect((await load('terms:\n  net-revenue:\n  Revnue:', '--dry-run')).stdout).toMatch(
    /^would create the term "Revnue"\n2 entities/,
  );

  const swapped = await load(
    'terms:\n  Revenue: { definition: All income., parent: Net Revenue }\n  Net Revenue: { parent: }',
  );
  expect(swapped).toMatchObject({ code: 0, stdout: '2 entities changed\n' });
  expect(swapped.stderr).toContain(
    'line 2: this replaces the definition by anonymous: "What customers pay."',
  );
});

test('a glossary warns of all that it undoes, and of nothing that it only adds to', async () => {
  const load = (text) => server.run(['glossary', '-'], `terms:\n${text}\ndomains:\n  Here:\n  There:`);
  await load(
    '  Fee: { synonyms: [charge, toll], owners: [ops], parent: Old, domain: Here }\n  Old:\n  Gone:',
  );
  await server.gql('mutation { removeEntity(urn: "urn:metagraph:catalog:term:gone") { urn } }');
  const added = await load(
    '  Fee: { synonyms: [toll, charge, levy], owners: [hr, ops], parent: old, domain: here }',
  );
  expect(added).toMatchObject({ code: 0, stderr: '' });
  const { stderr } = await load(
    '  Fee: { synonyms: [levy], owners: [hr], parent: , domain: There }\n  Gone:',
  );
  expect(stderr.match(/line .*/g)).toEqual([
    'line 2: this replaces the owners by anonymous: "ops"',
    'line 2: this replaces the domain by anonymous: "urn:metagraph:catalog:domain:here"',
    'line 2: this replaces the synonyms by anonymous: "toll, charge"',
    'line 2: this replaces the parent by anonymous: "urn:metagraph:catalog:term:old"',
    'line 3: this brings back the term, which was removed',
  ]);
});

test.each([
  ['a.yaml', 'terms:\n  A: x\n  a: y', 'line 3', 'the term "a" is in line 2 already'],
  ['a.yaml', 'terms:\n  A: { parent: B }\n  B: { parent: A }', 'line 2', 'cannot be below itself'],
  ['a.yaml', 'terms:\n  A: { parent: B }\ndomains:\n  B:', 'line 2', 'the term "B" is not defined'],
  ['a.yaml', 'terms:\n  - definition: x', 'line 2', 'needs a "name"'],
  ['a.yaml', 'terms:\n  A:\n    synonyms: { a: b }', 'line 3', 'must be text or a list'],
  ['a.yaml', 'trems:\n  A: x', 'line 1', 'the key "trems" is unknown'],
  ['a.yaml', 'terms:\n  A:\n    defintion: x', 'line 3', 'the key "defintion" is unknown'],
  ['a.yaml', 'terms:', 'line 1', 'no terms and no domains'],
  ['a.csv', 'term,definition\n,Nameless.', 'row 2', "a term's name is empty"],
  ['a.csv', '```\nterm,definition\nA,x\n```', 'row 4', 'needs a letter or a digit'],
  ['a.csv', 'term,type\nA,table', 'row 2', 'must be term or domain'],
  ['a.csv', 'word,meaning\nA,x', 'row 1', 'no header was found'],
])('%s with %j is refused at %s', (name, text, at, reason) => {
  const { entries, rejected } = readGlossary(name, Buffer.from(text));
  expect([...rejected, ...problemsAmong(entries)][0]).toEqual({
    at,
    reason: expect.stringContaining(reason),
  });
});

test('the JSON Schema accepts a glossary, and not a misspelt key', () => {
  const schema = JSON.parse(readFileSync('schemas/glossary.schema.json', 'utf8'));
  const isValid = new Ajv({ allowUnionTypes: true }).compile(schema);
  expect([YAML, YAML.replace('parent', 'parnet')].map((text) => isValid(parse(text)))).toEqual([true, false]);
});

test('check finds the terms of a tree that a glossary lacks, with no server', async () => {
  const root = await scratchTree({ 'glossary.yaml': YAML, [inFolder('a/b/c')]: 'terms: [revenue, Profit]' });
  const glossary = join(root, 'glossary.yaml');
  expect(await metagraph(['check', glossary])).toMatchObject({ code: 0, stdout: '3 entries, 0 problems\n' });
  expect(await metagraph(['check', root, '--glossary', glossary])).toMatchObject({
    code: 1,
    stdout: `${join(root, inFolder('a/b/c'))}: terms: the term "profit" is not in the glossary\n1 pipeline, 1 problem\n`,
  });
});
