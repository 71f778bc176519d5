import type { Command } from 'commander';
import type { IngestResult } from '../../catalog/reports/tally.js';
import { type ClientFlags, clientCommand } from '../client.js';
import { describe, notRemovedLines, print, removedCounts, unlessDry, wouldRemoveLines } from '../output.js';
import { openSource, placePrefix, SCOPE_HELP, type SourceFlags, sendSource } from '../source.js';

interface Flags extends ClientFlags, SourceFlags {
  readonly force?: boolean;
  readonly dryRun?: boolean;
}

export const ingestCommand: Command = clientCommand('ingest')
  .description('send records, a dbt project, OpenLineage events or a database to a running server')
  .argument(
    '<input...>',
    "files, gzipped or not; - for standard input; dbt's target folder; or postgres://...",
  )
  .option('--feed <name>', 'the feed that reports them (default: named for the source, project or database)')
  .option('--scope <name>', SCOPE_HELP)
  .option('--full', 'the files hold all that the feed has, so remove what they lack')
  .option('--force', 'remove even if a full report is empty or lacks most of the feed')
  .option('--dry-run', 'say what would happen, and store nothing')
  .action(async (inputs: string[], flags: Flags) => {
    const { force, dryRun } = flags;
    const source = await openSource(inputs, flags);
    const result = await sendSource<IngestResult>(flags, '/api/v1/ingest', source, {
      force,
      dry_run: dryRun,
    });

    const prefix = placePrefix(source);
    const { created, updated, unchanged, rejected } = result;
    const counts = `${created} created, ${updated} updated, ${unchanged} unchanged, ${removedCounts(result)}`;
    const summary = `${counts}${rejected.length > 0 ? ', and some input refused' : ''}`;
    print(result, flags.json, {
      lines: [...wouldRemoveLines(result), unlessDry(summary, dryRun)],
      warnings: describe(result.warnings, prefix),
      faults: [...describe(rejected, prefix), ...notRemovedLines(result.notRemoved)],
    });
  });
