import { createReadStream } from 'node:fs';
import type { Command } from 'commander';
import { type Contents, verifyBackup } from '../../catalog/backup/format.js';
import { replaceFile } from '../../files/replace-file.js';
import { found } from '../../model/collections.js';
import { type ClientFlags, clientCommand, download } from '../client.js';
import { counted, describe, print } from '../output.js';
import { checkOutputFile } from '../paths.js';

export const backupCommand: Command = clientCommand('backup')
  .description('save all that a running server has stored')
  .argument('<file>', 'where to save it; an earlier file is replaced only by a whole backup')
  .action(async (path: string, flags: ClientFlags) => {
    await checkOutputFile(path);
    let contents: Contents | undefined;
    const verify = async (aside: string): Promise<void> => {
      contents = await verifyBackup(createReadStream(aside));
    };
    await replaceFile(path, await download(flags, { path: '/api/v1/backup' }), verify, 0o600);

    const { createdAt, entities, files, skipped } = found(contents, 'what the backup holds');
    print({ createdAt, entities, files, skipped }, flags.json, {
      lines: [
        `saved ${counted(entities, 'entity', 'entities')} and ${counted(files, 'pipeline file')} in ${path}`,
      ],
      faults: describe(skipped, 'not in the backup: '),
    });
  });
