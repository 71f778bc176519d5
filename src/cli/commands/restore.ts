import type { Command } from 'commander';
import type { RestoreResult } from '../../catalog/backup/restore.js';
import { type ClientFlags, call, clientCommand, ServerRefusal } from '../client.js';
import { counted, describe, print } from '../output.js';
import { inputFile } from '../paths.js';
import { upload } from '../upload.js';

export const restoreCommand: Command = clientCommand('restore')
  .description('load a backup into a running server that is empty')
  .argument('<file>', 'from "metagraph backup"; - is standard input')
  .action(async (path: string, flags: ClientFlags) => {
    const file = await inputFile(path);
    const { type, body, done } = upload([file]);
    try {
      const result = await call<RestoreResult>(flags, { path: '/api/v1/restore', type, body }).finally(done);
      const { entities, files, createdAt, warnings } = result;
      print(result, flags.json, {
        lines: [
          `restored ${counted(entities, 'entity', 'entities')} and ${counted(files, 'pipeline file')}, as of ${createdAt}`,
        ],
        warnings: describe(warnings),
      });
    } catch (error) {
      if (!(error instanceof ServerRefusal && /^(BAD_USER_INPUT|CONFLICT)$/.test(error.code))) throw error;
      const rejected = [{ at: file.name, reason: error.message }];
      print({ rejected }, flags.json, { lines: ['nothing was restored'], faults: describe(rejected) });
    }
  });
