import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { counted, describe, print } from '../../cli/output.js';
import { inputFile, isFolder } from '../../cli/paths.js';
import { madeUrn } from '../../core/model/made.js';
import { inputTree } from '../../pipelines/command/drift.js';
import type { Problem } from '../../plumbing/errors.js';

interface Checked {
  /** How much was checked, for the JSON and in words. */
  readonly count: Readonly<Record<string, number>>;
  readonly summary: string;
  readonly problems: readonly Problem[];
  readonly warnings: readonly Problem[];
}

export const checkCommand: Command = new Command('check')
  .description('validate a pipeline tree, a glossary or a file of sources, with no server')
  .argument('<path>', 'the root of the tree, a glossary, or the file for "serve --sources"')
  .option('--glossary <file>', "the glossary that must define the tree's terms and domains")
  .option('--json', 'print the result as JSON')
  .action(async (path: string, flags: { readonly json?: boolean; readonly glossary?: string }) => {
    const check = (await isFile(path)) ? checkFile(path) : checkPipelines(path, flags.glossary);
    const { count, summary, problems, warnings } = await check;
    print({ ...count, problems, warnings }, flags.json, {
      lines: [...describe(problems), `${summary}, ${counted(problems.length, 'problem')}`],
      warnings: describe(warnings),
      isFinding: problems.length > 0,
    });
  });

/** A path that does not exist goes by its name, so that the error says what is missing. */
async function isFile(path: string): Promise<boolean> {
  return existsSync(path) ? !(await isFolder(path)) : /\.(ya?ml|csv)$/i.test(path);
}

const NO_PIPELINES: Problem = {
  at: '',
  reason: 'holds no {namespace}/pipelines/{layer}/{name} folder; give the root of the tree',
};

async function checkPipelines(dir: string, glossaryPath?: string): Promise<Checked> {
  const { checkTree } = await import('../../pipelines/scan/check.js');
  const glossary = glossaryPath === undefined ? undefined : await checkGlossary(glossaryPath);
  if (glossary?.problems.length) return glossary;
  const { tables, problems, warnings } = await checkTree(await inputTree(dir), glossary?.urns);
  // Give paths relative to the working directory, so that a terminal or a pull request can link to the line.
  const fromHere = (some: readonly Problem[]): Problem[] =>
    some.map(({ at, reason }) => ({ at: join(dir, at), reason }));
  return {
    count: { tables },
    summary: counted(tables, 'pipeline'),
    problems: fromHere(tables === 0 && problems.length === 0 ? [NO_PIPELINES] : problems),
    warnings: fromHere(warnings),
  };
}

async function checkFile(path: string): Promise<Checked> {
  await inputFile(path);
  const { isYamlGlossary } = await import('../meaning/glossary-file.js');
  const isGlossary = /\.[ct]sv$/i.test(path) || isYamlGlossary(await readFile(path));
  return isGlossary ? checkGlossary(path) : checkSources(path);
}

/** The file must stand alone, so a parent or a domain that only the catalog has is a problem here. */
async function checkGlossary(path: string): Promise<Checked & { readonly urns: ReadonlySet<string> }> {
  await inputFile(path);
  const { readGlossary, problemsAmong } = await import('../meaning/glossary-file.js');
  const { entries, rejected, warnings } = readGlossary(path, await readFile(path));
  const inFile = (some: readonly Problem[]): Problem[] =>
    some.map(({ at, reason }) => ({ at: `${path}:${at.replace(/^\D+/, '')}`, reason }));
  return {
    count: { entries: entries.length },
    summary: counted(entries.length, 'entry', 'entries'),
    problems: inFile(rejected.length > 0 ? rejected : problemsAmong(entries)),
    warnings: inFile(warnings),
    urns: new Set(entries.map(({ entry }) => madeUrn(entry.type, entry.name.trim()))),
  };
}

/** A variable that is not set is only a warning, since CI seldom has the server's secrets. */
async function checkSources(path: string): Promise<Checked> {
  const { readSourcesFile } = await import('../schedules/file.js');
  const { listed, problems, unset, warnings } = await readSourcesFile(path, process.env);
  return {
    count: { sources: listed },
    summary: counted(listed, 'source'),
    problems,
    warnings: [...unset, ...warnings],
  };
}
