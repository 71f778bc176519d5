import type { Command } from 'commander';
import type { Removal } from '../../catalog/reports/end-unseen.js';
import { parseDuration } from '../../model/duration.js';
import { type ClientFlags, call, clientCommand } from '../client.js';
import { notRemovedLines, print, removedCounts, unlessDry, wouldRemoveLines } from '../output.js';

interface Flags extends ClientFlags {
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
  .action(async (flags: Flags) => {
    const { feed, unseenFor, force, dryRun } = flags;
    parseDuration(unseenFor, '--unseen-for');
    const query = { feed, unseen_for: unseenFor, force, dry_run: dryRun };
    const result = await call<Removal>(flags, { path: '/api/v1/prune', query });
    print(result, flags.json, {
      lines: [...wouldRemoveLines(result), unlessDry(removedCounts(result), dryRun)],
      faults: notRemovedLines(result.notRemoved),
    });
  });
