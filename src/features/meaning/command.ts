import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { type ClientFlags, clientCommand, graphql } from '../../cli/client.js';
import { inputFile } from '../../cli/paths.js';
import { madeUrn } from '../../core/model/made.js';
import { chunks } from '../../plumbing/collections.js';
import { quote } from '../../plumbing/errors.js';
import type { BulkEditResult } from '../edits/edit.js';
import { atPlaces, printEdits } from '../sheet/command.js';
import type { Glossary } from './glossary-file.js';

const LOAD = `mutation ($inputs: [GlossaryEntryInput!]!, $dryRun: Boolean) {
  loadGlossary(inputs: $inputs, dryRun: $dryRun) { changed rejected { at reason } warnings { at reason } }
}`;

const KNOWN = `query ($urns: [String!]) {
  entities(filter: { urns: $urns, statuses: [ACTIVE, REMOVED] }, first: 1000) { nodes { urn aliases } }
}`;

export const glossaryCommand: Command = clientCommand('glossary')
  .description('create or update the terms and domains in a file, all or none')
  .argument('<file>', 'YAML, or CSV as a spreadsheet saves it; - is standard input')
  .option('--dry-run', 'list what is new, count the changes, and change nothing')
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
    const details = flags.dryRun ? await newAmong(flags, entries) : [];
    printEdits(file.name, flags, problems, atPlaces(loadGlossary, entries), details);
  });

/** A line for each entry that the catalog lacks. A misspelt name would otherwise make a second term unnoticed. */
async function newAmong(flags: ClientFlags, entries: Glossary['entries']): Promise<string[]> {
  const byUrn = new Map(entries.map(({ entry }) => [madeUrn(entry.type, entry.name.trim()), entry]));
  for (const urns of chunks([...byUrn.keys()], 1000)) {
    type Node = { readonly urn: string; readonly aliases: readonly string[] };
    const { entities } = await graphql<{ entities: { nodes: Node[] } }>(flags, KNOWN, { urns });
    for (const urn of entities.nodes.flatMap(({ urn, aliases }) => [urn, ...aliases])) byUrn.delete(urn);
  }
  return [...byUrn.values()].map(({ type, name }) => `would create the ${type} ${quote(name)}`);
}
