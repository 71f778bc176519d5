#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { messageOf, withoutPassword } from '../model/errors.js';
import { backupCommand } from './commands/backup.js';
import { changesCommand } from './commands/changes.js';
import { checkCommand } from './commands/check.js';
import { driftCommand } from './commands/drift.js';
import { editCommand } from './commands/edit.js';
import { exportCommand } from './commands/export.js';
import { feedsCommand } from './commands/feeds.js';
import { impactCommand } from './commands/impact.js';
import { ingestCommand } from './commands/ingest.js';
import { pruneCommand } from './commands/prune.js';
import { purgeCommand } from './commands/purge.js';
import { reindexCommand } from './commands/reindex.js';
import { restoreCommand } from './commands/restore.js';
import { scanCommand } from './commands/scan.js';
import { serveCommand } from './commands/serve.js';
import { tokenCommand } from './commands/token.js';
import { EXIT } from './output.js';

const { version, description } = createRequire(import.meta.url)('#package');

const program = new Command('metagraph')
  .description(description)
  .version(version)
  .exitOverride()
  .configureOutput({
    // What follows a misspelt flag may be a token.
    outputError: (text, write) => write(withoutPassword(text).replace(/(option '[^'=]*)=.*'/, "$1'")),
  });
for (const command of [
  serveCommand,
  ingestCommand,
  impactCommand,
  changesCommand,
  feedsCommand,
  pruneCommand,
  scanCommand,
  checkCommand,
  driftCommand,
  exportCommand,
  editCommand,
  backupCommand,
  restoreCommand,
  reindexCommand,
  tokenCommand,
  purgeCommand,
]) {
  program.addCommand(command);
  for (const each of [command, ...command.commands]) each.copyInheritedSettings(program);
}

// Whoever reads our output may have seen enough, as `head` does.
process.stdout.on('error', () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  // Commander has printed its own message.
  if (!(error instanceof CommanderError)) console.error(`metagraph: ${withoutPassword(messageOf(error))}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.fine : EXIT.couldNotRun;
}
