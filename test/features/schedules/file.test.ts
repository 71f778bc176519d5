// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a file of sources writes its variables like that.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readSourcesFile, SOURCE_KEYS } from '../../../src/features/schedules/file.js';
import { pauseMs } from '../../../src/features/schedules/scheduler.js';
import { expand, secretsOf, withoutSecrets } from '../../../src/features/schedules/secrets.js';
import { metagraph } from '../../support/command.js';
import { testServer } from '../../support/server.js';
import { scratchFile } from '../../support/storage.js';

const read = (text, env = {}) => readSourcesFile(scratchFile('sources.yaml', text), env);
const one = (...lines) => `sources:\n  - ${lines.join('\n    ')}\n`;
const [NAME, URL, EVERY] = ['name: a', 'url: postgres://db/shop', 'every: 1h'];

const SCHEMA = JSON.parse(readFileSync('schemas/sources.schema.json', 'utf8'));
const fitsSchema = new Ajv({ allowUnionTypes: true }).compile(SCHEMA);

test("the manual's file is read as it says, and fits the JSON Schema", async () => {
  const [, text] = /```yaml\n([\s\S]*?)```/.exec(readFileSync('docs/schedules.md', 'utf8'));
  const path = scratchFile('sources.yaml', text);
  const file = await readSourcesFile(path, { WAREHOUSE_URL: 'postgres://reader:pw@db/shop\n' });
  expect(file).toMatchObject({ problems: [], unset: [], warnings: [] });
  expect(file.sources).toMatchObject([
    {
      name: 'warehouse',
      location: 'postgres://reader:pw@db/shop',
      everyMs: 3_600_000,
      exclude: ['scratch.*'],
    },
    { name: 'dbt', location: 's3://artifacts/shop/target', everyMs: 900_000, host: 'db.example.com' },
    { location: join(dirname(path), 'finance/target'), everyMs: 86_400_000 },
  ]);
  expect(fitsSchema(parse(text))).toBe(true);
  expect(Object.keys(SCHEMA.definitions.source.properties)).toEqual(SOURCE_KEYS);
});

test.each([
  ['', 1, 'must have the key "sources"'],
  ['source: []', 1, 'cannot have "source"'],
  ['sources:\n  a: {}', 2, 'with a list'],
  ['sources:\n  - postgres://db/shop', 2, 'a source must be a map'],
  [one(NAME, URL), 2, 'has no "every"'],
  [one(NAME, EVERY), 2, 'has no "url"'],
  [one(NAME, URL, 'every: 60'), 4, 'a number and a unit'],
  [one(NAME, URL, EVERY, 'exlude: [a]'), 5, 'cannot have "exlude"'],
  [one(NAME, URL, EVERY, 'exclude: [{a: b}]'), 5, 'must be text'],
  [one(NAME, URL, EVERY, 'exclude: [""]'), 5, 'is empty'],
])('the server and the JSON Schema both refuse %j', async (text, line, cause) => {
  expect((await read(text)).problems).toEqual([
    { at: expect.stringMatching(`sources.yaml:${line}$`), reason: expect.stringContaining(cause) },
  ]);
  expect(fitsSchema(parse(text))).toBe(false);
});

test.each([
  [one(NAME, URL, 'every: 5ms'), 'at least 1s'],
  [one('name: pipeline-tree', URL, EVERY), "the pipeline tree's own"],
  [one(NAME, URL, EVERY) + one(NAME, URL, EVERY).slice(9), 'already named "a"'],
  [one(NAME, URL, EVERY, 'exclude: [*.tmp]'), 'put quotes around'],
  [one(NAME, URL, EVERY, 'exclude: tmp, scratch'), 'write a list'],
  [one(NAME, 'url: target', EVERY, 'exclude: a'), 'need the URL of a database'],
  [one(NAME, 'url: $SECRET', EVERY), 'written as ${NAME}'],
  [one(NAME, 'url: ${SECRET:-x}', EVERY), 'written as ${NAME}'],
  [one(NAME, URL, EVERY, 'scope: ${SECRET}'), 'only "url" can'],
  [one(NAME, 'url: oracle://u:${SECRET}@db', EVERY), 'postgres://'],
  [one(NAME, 'url: postgres:/u:${SECRET}@db', EVERY), 'must be a folder, or a URL'],
  [one(NAME, 'url: host=db password=${SECRET}', EVERY), 'must be a folder, or a URL'],
  [one(NAME, 'url: s3://u:${SECRET}@bucket', EVERY), 'with no login'],
])('%j is refused with its cause, and without the secret', async (text, cause) => {
  const { problems } = await read(text, { SECRET: 'hunter2' });
  expect(problems).toEqual([{ at: expect.any(String), reason: expect.stringContaining(cause) }]);
  expect(problems[0].reason).not.toContain('hunter2');
});

test('a password with any characters reaches the driver whole, and no message', () => {
  const written = 'postgres://reader:${PW}@db/shop';
  const passwords = fc.string({ unit: 'grapheme', minLength: 4 }).map((text) => `<${text}>`);
  fc.assert(
    fc.property(passwords, (PW) => {
      const { password, host } = new globalThis.URL(expand(written, { PW }).text);
      expect([decodeURIComponent(password), host]).toEqual([PW, 'db']);
      for (const form of [PW, password, JSON.stringify(PW).slice(1, -1)])
        expect(withoutSecrets(`no: ${form}.`, secretsOf(written, { PW }))).toBeOneOf([
          'no: ${PW}.',
          'no: ***.',
        ]);
    }),
    { seed: 16 },
  );
});

test.each([
  [
    'postgres://reader:Tr0ub/4dor@db/shop',
    'cannot find the host 4dor or tr0ub',
    'cannot find the host *** or ***',
  ],
  ['postgres://reader:ab@db/shop', 'about "ab" of reader at db', 'about "***" of reader at db'],
  ['x+https://t0ken@host/', 'bad token t0ken', 'bad token ***'],
  ['x+https://host/?warehouse=lake&credential=id:s3cret', 'lake refuses s3cret', 'lake refuses ***'],
  ['x+https://host/?header.Authorization=Bearer%20abcdefghijklmnopq', 'no "abcdefghijklmn…"', 'no "***"'],
  ['x+https://id:pw@host/', `got Basic ${btoa('id:pw')}`, 'got Basic ***'],
  ['postgres://db/shop', 'from-the-driver is wrong in /srv', '*** is wrong in /srv'],
])('with the URL %s in a variable, %j is shown as %j', (url, message, shown) => {
  const env = { SOURCE: url, PGPASSWORD: 'from-the-driver', PWD: '/srv' };
  expect(withoutSecrets(message, secretsOf('${SOURCE}', env))).toBe(shown);
});

test('the pause doubles after each failure, up to an hour or the interval', () => {
  const minutes = (every) => [0, 1, 2, 3, 7, 5000].map((failed) => pauseMs(every * 60_000, failed) / 60_000);
  expect(minutes(0.25)).toEqual([0.25, 0.5, 1, 2, 32, 60]);
  expect(minutes(1440)).toEqual([1440, 1, 2, 4, 64, 1440]);
});

test('check lists each faulty source and only warns of a missing variable, with which no server starts', async () => {
  const good = one(NAME, 'url: ${WAREHOUSE_URL}', EVERY);
  const path = scratchFile('sources.yaml', good);
  const unset = `${path}:3: the variable WAREHOUSE_URL is not set, or is empty\n`;
  expect(await metagraph(['check', path])).toEqual({
    code: 0,
    stdout: '1 source, 0 problems\n',
    stderr: `warning: ${unset}`,
  });
  await expect(testServer({ sources: path })).rejects.toThrow(unset.trim());

  const faulty = scratchFile(
    'list',
    `${good}  - {name: b}\n  - {name: c, url: "postgres://u:pw@db/x", every: 1d}\n  - d`,
  );
  const { code, stdout } = await metagraph(['check', faulty, '--json']);
  expect([code, JSON.parse(stdout)]).toMatchObject([
    1,
    {
      sources: 4,
      problems: [{ at: `${faulty}:5` }, { at: `${faulty}:7` }],
      warnings: [
        { at: `${faulty}:3` },
        { at: `${faulty}:6`, reason: expect.stringContaining('holds a password') },
      ],
    },
  ]);
});
