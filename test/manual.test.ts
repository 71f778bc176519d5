// The manual's links must lead somewhere, and its examples must do what it says.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { endpoint } from './support/endpoint.js';
import { testServer } from './support/server.js';

const PAGES = ['README.md', ...readdirSync('docs').map((name) => join('docs', name))].filter((path) =>
  path.endsWith('.md'),
);
const WALK_THROUGH = 'docs/getting-started.md';
const CODE_BLOCK = /^```(\w*)\n([\s\S]*?)^```$/gm;

const read = (path: string) => readFileSync(path, 'utf8');
const proseOf = (page: string) => read(page).replace(CODE_BLOCK, '');

function examplesOf(page: string, language: string) {
  return [...read(page).matchAll(CODE_BLOCK)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);
}

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(page: string) {
  return [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function isBroken(page: string, link: string) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
}

test.each(PAGES)('each link in %s leads to a file and a heading that exist', (page) => {
  const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
  expect(links.filter((link) => isBroken(page, link))).toEqual([]);
});

test('the README links to every page', () => {
  expect(PAGES.filter((page) => !read('README.md').includes(`(${page})`))).toEqual(['README.md']);
});

test('each page that the source names exists', () => {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.tsx?$/.test(name),
  );
  const named = files.flatMap((name) => read(join('src', name)).match(/docs\/[\w-]+\.md/g) ?? []);
  expect(named).not.toEqual([]);
  expect(named.filter((page) => !PAGES.includes(page))).toEqual([]);
});

test('the GraphQL examples find something in the example catalog', async () => {
  const server = await testServer({ example: true, pipelines: undefined });
  const queries = PAGES.filter((page) => page !== WALK_THROUGH).flatMap((page) =>
    examplesOf(page, 'graphql'),
  );
  expect(queries).not.toEqual([]);
  const { url } = await endpoint();
  for (const query of queries) {
    expect(JSON.stringify(await server.gql(query, { url })), query).not.toMatch(
      /"(entity|column)":null|"nodes":\[\]/,
    );
  }
});

test('the walk-through prints what it shows', async () => {
  const server = await testServer();
  const [records] = examplesOf(WALK_THROUGH, 'yaml');
  const [edit, query] = examplesOf(WALK_THROUGH, 'graphql');
  const [ingest, follow, check] = examplesOf(WALK_THROUGH, 'console');

  /** Runs a transcript's command, with its file on standard input, and gives the exit code. */
  async function replay(transcript: string, file = '') {
    const [, command, shown] = /^\$ metagraph (.*)\n([\s\S]*)/m.exec(transcript);
    const { stdout, code } = await server.run(command.replace(/\S+\.yaml/, '-').split(' '), file);
    expect(stdout).toBe(shown);
    return code;
  }

  expect(await replay(ingest, records)).toBe(0);
  await server.gql(edit);
  await server.post(records, '?feed=warehouse');
  expect(await server.gql(query)).toMatchObject({
    entity: { descriptions: [{ text: 'One row for each order.' }, { text: 'The live orders.' }] },
  });
  expect(await replay(follow)).toBe(0);
  expect(await replay(check, records.replace(/.*name: total.*\n/, ''))).toBe(1);
});
