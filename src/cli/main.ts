#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { tokenCommand } from '../features/access/command.js';
import { backupCommand, restoreCommand } from '../features/backup/command.js';
import { doctorCommand } from '../features/blind-spots/command.js';
import { checkCommand } from '../features/check/command.js';
import { exportCommand } from '../features/export/command.js';
import { healthCommand } from '../features/health/command.js';
import { changesCommand } from '../features/history/command.js';
import { impactCommand } from '../features/impact/command/impact.js';
import { glossaryCommand } from '../features/meaning/command.js';
import { purgeCommand } from '../features/purge/command.js';
import { editCommand } from '../features/sheet/command.js';
import { driftCommand } from '../pipelines/command/drift.js';
import { reindexCommand, scanCommand } from '../pipelines/command/upkeep.js';
import { messageOf, withoutPassword } from '../plumbing/errors.js';
import { printableText } from '../plumbing/printable.js';
import { feedsCommand } from '../sources/command/feeds.js';
import { ingestCommand, pruneCommand } from '../sources/command/ingest.js';
import { EXIT, printError } from './output.js';
import { serveCommand } from './serve.js';

const { version, description } = createRequire(import.meta.url)('#package');

const program = new Command('metagraph')
  .description(description)
  .version(version)
  .exitOverride()
  .configureOutput({
    // The value of a misspelt flag is not repeated in the error, because it may be a token.
    outputError: (text, write) =>
      write(printableText(withoutPassword(text).replace(/(option '[^'=]*)=.*'/, "$1'"))),
  });
for (const command of [
  serveCommand,
  ingestCommand,
  impactCommand,
  healthCommand,
  doctorCommand,
  changesCommand,
  feedsCommand,
  pruneCommand,
  scanCommand,
  checkCommand,
  driftCommand,
  exportCommand,
  editCommand,
  glossaryCommand,
  backupCommand,
  restoreCommand,
  reindexCommand,
  tokenCommand,
  purgeCommand,
]) {
  program.addCommand(command);
  for (const each of [command, ...command.commands]) each.copyInheritedSettings(program);
}

// A reader such as `head` may close the pipe early, which is no error.
process.stdout.on('error', () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  // Commander has printed its own message.
  if (!(error instanceof CommanderError)) printError(`metagraph: ${withoutPassword(messageOf(error))}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.fine : EXIT.couldNotRun;
}
