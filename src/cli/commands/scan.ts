import type { Command } from 'commander';
import type { ScanResult } from '../../catalog/tree/scan.js';
import { type ClientFlags, call, clientCommand } from '../client.js';
import { counted, describe, notRemovedLines, print } from '../output.js';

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
