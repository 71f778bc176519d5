import { type Command, Option } from 'commander';
import { type ClientFlags, call, clientCommand } from '../../../cli/client.js';
import { describe, EXIT, print } from '../../../cli/output.js';
import { type InputFile, isFolder } from '../../../cli/paths.js';
import { TREE_FEED } from '../../../core/model/feed.js';
import { badInput } from '../../../plumbing/errors.js';
import {
  type Input,
  type InputFlags,
  openInput,
  patternOption,
  placePrefix,
  SCOPE_HELP,
  sendInput,
  sourceFilesIn,
} from '../../../sources/command/inputs.js';
import type { Comparison, Downstream, RefusedInput } from '../result.js';
import { FORMATS } from './formats.js';
import { comparisonOutline, downstreamOutline } from './outline.js';

const PATH = '/api/v1/impact';

interface Flags extends ClientFlags, InputFlags {
  readonly column?: string;
  readonly ignore?: readonly string[];
  readonly failOn?: 'breaks' | 'may-break';
  readonly format: keyof typeof FORMATS;
}

export const impactCommand: Command = clientCommand('impact')
  .description('list what is downstream of an entity, or what a new input would break; nothing is stored')
  .argument('<urn-or-input...>', 'a URN, the root of a pipeline tree, or what "metagraph ingest" takes')
  .option('--column <name>', 'with a URN, follow only this column')
  .option('--feed <name>', 'the feed to compare with (default: the one that ingest would use)')
  .option('--scope <name>', SCOPE_HELP)
  .addOption(patternOption('include'))
  .addOption(patternOption('exclude'))
  .option('--full', 'the files hold all that the feed has, so what they lack is dropped')
  .option(
    '--ignore <urn>',
    'a reader that is not to count; may be repeated',
    (urn: string, earlier: readonly string[] = []) => [...earlier, urn],
  )
  .addOption(
    new Option('--fail-on <level>', 'what makes the exit code 1 (default: may-break)').choices([
      'breaks',
      'may-break',
    ]),
  )
  .addOption(
    new Option('--format <format>', 'markdown suits a pull-request comment')
      .choices(Object.keys(FORMATS))
      .default('text')
      .conflicts('json'),
  )
  .action((inputs: string[], flags: Flags) => {
    const urn = inputs.find((input) => input.startsWith('urn:'));
    if (urn === undefined) return compare(inputs, flags);
    if (
      inputs.length > 1 ||
      flags.feed ||
      flags.scope ||
      flags.full ||
      flags.ignore ||
      flags.failOn ||
      flags.include ||
      flags.exclude
    )
      throw badInput(
        'a URN goes alone: with no other input, and no --feed, --scope, --full, --include, --exclude, --ignore or --fail-on',
      );
    return listDownstream(urn, flags);
  });

async function listDownstream(urn: string, flags: Flags): Promise<void> {
  const { column, format, json } = flags;
  if (column === '') throw badInput('--column is empty');
  const found = await call<Downstream>(flags, { method: 'GET', path: PATH, query: { urn, column } });
  print(found, json, { lines: FORMATS[format]((show) => downstreamOutline(found, show)) });
}

async function compare(inputs: readonly string[], flags: Flags): Promise<void> {
  const { column, format, json, ignore, failOn } = flags;
  if (column !== undefined) throw badInput('--column needs a URN');
  const input = (await openTree(inputs, flags)) ?? (await openInput(inputs, flags));
  const found = await sendInput<Comparison | RefusedInput>(flags, PATH, input, { ignore });
  if ('rejected' in found) {
    const faults = describe(found.rejected, placePrefix(input));
    print(found, json, { lines: ['The impact is not known: some input was refused or cut short'], faults });
    process.exitCode = EXIT.couldNotRun;
    return;
  }
  const lines = FORMATS[format]((show) => comparisonOutline(found, show));
  const isFinding =
    failOn === 'breaks' ? found.changes.some(({ affectedCount }) => affectedCount > 0) : found.breaking;
  print(found, json, { lines, isFinding });
}

/**
 * Returns undefined unless an input is a pipeline tree. A folder with a source's files, such as a dbt project, is not a
 * tree even if it has a folder named `pipelines`.
 */
async function openTree(
  inputs: readonly string[],
  { feed, scope, full, include, exclude }: Flags,
): Promise<Input | undefined> {
  const { pipelineFiles } = await import('./tree.js');
  const filesOf = async (input: string): Promise<InputFile[]> =>
    (await isFolder(input)) && (await sourceFilesIn(input)).length === 0 ? pipelineFiles(input) : [];
  const files = (await Promise.all(inputs.map(filesOf))).flat();
  if (files.length === 0) return undefined;
  if (inputs.length > 1 || feed || scope || include || exclude)
    throw badInput(
      'a pipeline tree goes alone: with no other input, and no --feed, --scope, --include or --exclude',
    );
  return { files, needsNames: true, feed: TREE_FEED, full };
}
