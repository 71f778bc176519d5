import type { Command } from 'commander';
import { type ClientFlags, call, clientCommand } from '../../cli/client.js';
import { counted, describe, notRemovedLines, print } from '../../cli/output.js';
import type { ReindexResult } from '../reindex.js';
import type { ScanResult } from '../scan/scan.js';

export const scanCommand: Command = clientCommand('scan')
  .description('have a running server read its pipeline tree now')
  .option('--force', 'remove missing tables even if the tree is empty or lacks most of them')
  .action(async (flags: ClientFlags & { readonly force?: boolean }) => {
    const result = await call<ScanResult>(flags, { path: '/api/v1/scan', query: { force: flags.force } });
    print(result, flags.json, {
      lines: [`${counted(result.tables, 'table')}, ${result.changed} changed, ${result.removed} removed`],
      faults: [
        ...describe(result.skipped, 'skipped '),
        ...result.problems,
        ...notRemovedLines(result.notRemoved),
      ],
    });
  });

export const reindexCommand: Command = clientCommand('reindex')
  .description('have a running server take in rows restored into table_metadata, and rebuild its lists')
  .action(async (flags: ClientFlags) => {
    const result = await call<ReindexResult>(flags, { path: '/api/v1/reindex' });
    print(result, flags.json, {
      lines: [`${counted(result.entities, 'entity', 'entities')} reindexed`],
      faults: describe(result.skipped, 'skipped '),
    });
  });
