import type { Command } from 'commander';
import { type ClientFlags, call, clientCommand } from '../../cli/client.js';
import { counted, describe, notRemovedLines, print, unlessDry } from '../../cli/output.js';
import { parsePropertyNames } from '../../plumbing/text.js';
import { parseDuration } from '../../plumbing/time.js';
import type { Removal } from '../write/end-unseen.js';
import type { IngestResult } from '../write/tally.js';
import { type InputFlags, openInput, patternOption, placePrefix, SCOPE_HELP, sendInput } from './inputs.js';

interface IngestFlags extends ClientFlags, InputFlags {
  readonly host?: string;
  readonly dropProperty?: readonly string[];
  readonly force?: boolean;
  readonly dryRun?: boolean;
}

// This is written out, because loading the sources would slow the start of every command. A test keeps it complete.
const URL_HELP = `
URLs:                               default scope   default feed
  postgres://, postgresql://        HOST            postgres:HOST/DATABASE
  mysql://, mariadb://              HOST            mysql:HOST/DATABASE
  iceberg+https://, iceberg+http:// CATALOG         iceberg:CATALOG
  rat+https://, rat+http://         (not used)      rat:HOST/PATH

CATALOG is the URL's host and path, then its warehouse, prefix or branch.
RAT's URL gives the runs and test results of its pipelines.`;

export const ingestCommand: Command = clientCommand('ingest')
  .description('send records, a dbt project, OpenLineage events or a database to a running server')
  .argument(
    '<input...>',
    "files, gzipped or not; - for standard input; dbt's target folder; or a URL, as below",
  )
  .option('--feed <name>', 'the feed that reports them (default: named for the source, project or database)')
  .option('--scope <name>', SCOPE_HELP)
  .addOption(patternOption('include'))
  .addOption(patternOption('exclude'))
  .option('--host <name>', 'the server that its tables are on; kept until you give another, or none')
  .option(
    '--drop-property <name>',
    'never store this property, such as preview_rows or columns.profile; may be repeated',
    (name: string, earlier: readonly string[] = []) => [...earlier, name],
  )
  .option('--full', 'the files hold all that the feed has, so remove what they lack')
  .option(
    '--force',
    "remove even if a full report is empty or lacks most of the feed, and take dbt's files even if older",
  )
  .option('--dry-run', 'say what would happen, and store nothing')
  .addHelpText('after', URL_HELP)
  .action(async (inputs: string[], flags: IngestFlags) => {
    const { host, force, dryRun } = flags;
    const dropped = parsePropertyNames(flags.dropProperty ?? []);
    const input = await openInput(inputs, flags);
    const result = await sendInput<IngestResult>(flags, '/api/v1/ingest', input, {
      host,
      force,
      dry_run: dryRun,
      drop_property: dropped,
    });
    printIngested(result, flags, placePrefix(input));
  });

export function printIngested(result: IngestResult, { json, dryRun }: IngestFlags, prefix = ''): void {
  const { created, updated, unchanged, rejected } = result;
  const counts = `${created} created, ${updated} updated, ${unchanged} unchanged, ${removedCounts(result)}`;
  const summary = `${counts}${rejected.length > 0 ? ', and some input refused' : ''}`;
  print(result, json, {
    lines: [...wouldRemoveLines(result), unlessDry(summary, dryRun)],
    warnings: describe(result.warnings, prefix),
    faults: [...describe(rejected, prefix), ...notRemovedLines(result.notRemoved)],
  });
}

function wouldRemoveLines({ wouldRemove = [], wouldRemoveEdges = [] }: Removal): string[] {
  return [
    ...wouldRemove.map((urn) => `would remove ${urn}`),
    ...wouldRemoveEdges.map(
      ({ sourceUrn, type, targetUrn }) => `would remove the edge ${sourceUrn} ${type} ${targetUrn}`,
    ),
  ];
}

function removedCounts({ removed, removedEdges }: Removal): string {
  return `${removed} removed${removedEdges ? `, with ${counted(removedEdges, 'other edge')}` : ''}`;
}

interface PruneFlags extends ClientFlags {
  readonly feed: string;
  readonly unseenFor: string;
  readonly force?: boolean;
  readonly dryRun?: boolean;
}

export const pruneCommand: Command = clientCommand('prune')
  .description('remove what a feed has not reported for some time')
  .requiredOption('--feed <name>', 'the feed')
  .requiredOption('--unseen-for <time>', 'such as 7d or 36h')
  .option('--force', 'remove even if the feed has been silent, or would lose most of what it has')
  .option('--dry-run', 'list what would go, and remove nothing')
  .action(async (flags: PruneFlags) => {
    const { feed, unseenFor, force, dryRun } = flags;
    parseDuration(unseenFor, '--unseen-for');
    const query = { feed, unseen_for: unseenFor, force, dry_run: dryRun };
    const result = await call<Removal>(flags, { path: '/api/v1/prune', query });
    print(result, flags.json, {
      lines: [...wouldRemoveLines(result), unlessDry(removedCounts(result), dryRun)],
      faults: notRemovedLines(result.notRemoved),
    });
  });
