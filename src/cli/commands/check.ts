import { join } from 'node:path';
import { Command } from 'commander';
import type { Problem } from '../../model/errors.js';
import { counted, describe, print } from '../output.js';
import { inputTree } from '../paths.js';

const NO_PIPELINES: Problem = {
  at: '',
  reason: 'holds no {namespace}/pipelines/{layer}/{name} folder; give the root of the tree',
};

export const checkCommand: Command = new Command('check')
  .description('validate a pipeline tree, with no server')
  .argument('<dir>', 'the root of the tree')
  .option('--json', 'print the result as JSON')
  .action(async (dir: string, flags: { readonly json?: boolean }) => {
    const { checkTree } = await import('../../catalog/tree/check.js');
    const checked = await checkTree(await inputTree(dir));
    // From where the command was run, so that a terminal or a pull request can link to the line.
    const fromHere = (problems: readonly Problem[]): Problem[] =>
      problems.map(({ at, reason }) => ({ at: join(dir, at), reason }));
    const isEmpty = checked.tables === 0 && checked.problems.length === 0;
    const problems = fromHere(isEmpty ? [NO_PIPELINES] : checked.problems);
    const warnings = fromHere(checked.warnings);
    print({ tables: checked.tables, problems, warnings }, flags.json, {
      lines: [
        ...describe(problems),
        `${counted(checked.tables, 'pipeline')}, ${counted(problems.length, 'problem')}`,
      ],
      warnings: describe(warnings),
      isFinding: problems.length > 0,
    });
  });
