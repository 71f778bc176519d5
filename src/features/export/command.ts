import { type Command, Option } from 'commander';
import { type ClientFlags, connectedCommand, download } from '../../cli/client.js';
import { printStream } from '../../cli/output.js';
import { badInput } from '../../plumbing/errors.js';

export const exportCommand: Command = connectedCommand('export')
  .description('write the catalog to standard output')
  .addOption(
    new Option(
      '--format <format>',
      'a sheet for "metagraph edit", the merged graph as records, or where pii and other tags go',
    )
      .choices(['csv', 'meteor', 'tags'])
      .makeOptionMandatory(),
  )
  .option('--tag <tag>', 'with --format tags, only this tag')
  .action(async (flags: ClientFlags & { readonly format: string; readonly tag?: string }) => {
    const { format, tag } = flags;
    if (tag !== undefined && format !== 'tags') throw badInput('--tag needs --format tags');
    await printStream(await download(flags, { path: '/api/v1/export', query: { format, tag } }));
  });
