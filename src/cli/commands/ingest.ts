import type { Command } from 'commander';
import type { IngestResult } from '../../catalog/reports/tally.js';
import { badInput } from '../../model/errors.js';
import { type ClientFlags, call, clientCommand } from '../client.js';
import { describe, notRemovedLines, print, removedCounts, unlessDry, wouldRemoveLines } from '../output.js';
import { inputFile } from '../paths.js';
import { upload } from '../upload.js';

interface Flags extends ClientFlags {
  readonly feed?: string;
  readonly full?: boolean;
  readonly force?: boolean;
  readonly dryRun?: boolean;
}

export const ingestCommand: Command = clientCommand('ingest')
  .description('send Meteor records to a running server')
  .argument('<file...>', 'NDJSON, JSON or YAML, gzipped or not; - is standard input')
  .option('--feed <name>', "the feed that reports them (default: each record's source)")
  .option('--full', 'the files hold all that the feed has, so remove what they lack')
  .option('--force', 'with --full, remove even if the report is empty or lacks most of the feed')
  .option('--dry-run', 'say what would happen, and store nothing')
  .action(async (paths: string[], flags: Flags) => {
    const { feed, full, force, dryRun } = flags;
    if (full && !feed) throw badInput('--full needs --feed, the name of the feed that the files are all of');
    const files = await Promise.all(paths.map(inputFile));
    const { type, body, done } = upload(files);
    const query = { feed, full, force, dry_run: dryRun };
    const result = await call<IngestResult>(flags, { path: '/api/v1/ingest', query, type, body }).finally(
      done,
    );

    // With several files, the server has named the file already.
    const prefix = files.length === 1 ? `${files[0]?.name}: ` : '';
    const { created, updated, unchanged, rejected } = result;
    const counts = `${created} created, ${updated} updated, ${unchanged} unchanged, ${removedCounts(result)}`;
    const summary = `${counts}${rejected.length > 0 ? ', and some input refused' : ''}`;
    print(result, flags.json, {
      lines: [...wouldRemoveLines(result), unlessDry(summary, dryRun)],
      warnings: describe(result.warnings, prefix),
      faults: [...describe(rejected, prefix), ...notRemovedLines(result.notRemoved)],
    });
  });
