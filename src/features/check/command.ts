import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { counted, describe, print } from '../../cli/output.js';
import { inputFile, isFolder } from '../../cli/paths.js';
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
  .description('validate a pipeline tree or a file of sources, with no server')
  .argument('<path>', 'the root of the tree, or the file for "serve --sources"')
  .option('--json', 'print the result as JSON')
  .action(async (path: string, flags: { readonly json?: boolean }) => {
    const check = (await isSourcesFile(path)) ? checkSources : checkPipelines;
    const { count, summary, problems, warnings } = await check(path);
    print({ ...count, problems, warnings }, flags.json, {
      lines: [...describe(problems), `${summary}, ${counted(problems.length, 'problem')}`],
      warnings: describe(warnings),
      isFinding: problems.length > 0,
    });
  });

/** A path that does not exist goes by its name, so that the error says what is missing. */
async function isSourcesFile(path: string): Promise<boolean> {
  return existsSync(path) ? !(await isFolder(path)) : /\.ya?ml$/i.test(path);
}

const NO_PIPELINES: Problem = {
  at: '',
  reason: 'holds no {namespace}/pipelines/{layer}/{name} folder; give the root of the tree',
};

async function checkPipelines(dir: string): Promise<Checked> {
  const { checkTree } = await import('../../pipelines/scan/check.js');
  const { tables, problems, warnings } = await checkTree(await inputTree(dir));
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

/** A variable that is not set is only a warning, since CI seldom has the server's secrets. */
async function checkSources(path: string): Promise<Checked> {
  await inputFile(path);
  const { readSourcesFile } = await import('../schedules/file.js');
  const { listed, problems, unset, warnings } = await readSourcesFile(path, process.env);
  return {
    count: { sources: listed },
    summary: counted(listed, 'source'),
    problems,
    warnings: [...unset, ...warnings],
  };
}
