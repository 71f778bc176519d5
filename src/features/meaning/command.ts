import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { type ClientFlags, clientCommand, graphql } from '../../cli/client.js';
import { inputFile } from '../../cli/paths.js';
import type { BulkEditResult } from '../edits/edit.js';
import { atPlaces, printEdits } from '../sheet/command.js';

const LOAD = `mutation ($inputs: [GlossaryEntryInput!]!, $dryRun: Boolean) {
  loadGlossary(inputs: $inputs, dryRun: $dryRun) { changed rejected { at reason } warnings { at reason } }
}`;

export const glossaryCommand: Command = clientCommand('glossary')
  .description('create or update the terms and domains in a file, all or none')
  .argument('<file>', 'YAML, or CSV as a spreadsheet saves it; - is standard input')
  .option('--dry-run', 'say what would happen, and change nothing')
  .action(async (path: string, flags: ClientFlags & { readonly dryRun?: boolean }) => {
    const { readGlossary } = await import('./glossary-file.js');
    const file = await inputFile(path);
    const { entries, ...problems } = readGlossary(file.name, await buffer(Readable.from(file.open())));
    if (problems.rejected.length > 0) return printEdits(file.name, flags, problems);

    const inputs = entries.map(({ entry }) => ({ ...entry, type: entry.type.toUpperCase() }));
    const { loadGlossary } = await graphql<{ loadGlossary: BulkEditResult }>(flags, LOAD, {
      inputs,
      dryRun: flags.dryRun,
    });
    printEdits(file.name, flags, problems, atPlaces(loadGlossary, entries));
  });
