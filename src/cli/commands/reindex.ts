import type { Command } from 'commander';
import type { ReindexResult } from '../../catalog/reindex.js';
import { type ClientFlags, call, clientCommand } from '../client.js';
import { counted, describe, print } from '../output.js';

export const reindexCommand: Command = clientCommand('reindex')
  .description('have a running server take in rows restored into table_metadata, and rebuild its lists')
  .action(async (flags: ClientFlags) => {
    const result = await call<ReindexResult>(flags, { path: '/api/v1/reindex' });
    print(result, flags.json, {
      lines: [`${counted(result.entities, 'entity', 'entities')} reindexed`],
      faults: describe(result.skipped, 'skipped '),
    });
  });
