import { Readable } from 'node:stream';
import { SingleBar } from 'cli-progress';
import { Option } from 'commander';
import { type ClientFlags, call, type Query } from '../../cli/client.js';
import { printError } from '../../cli/output.js';
import { type InputFile, inputFile, isFolder } from '../../cli/paths.js';
import { BAR_STYLE, upload } from '../../cli/upload.js';
import { badInput } from '../../plumbing/errors.js';
import { parseWord } from '../../plumbing/text.js';
import type { FeedOptions } from '../source.js';
import type { Patterns } from '../table-filter.js';

export interface InputFlags extends FeedOptions, Patterns {
  readonly scope?: string;
}

/** What `ingest` and `impact` send, and what the server must be told of it. */
export interface Input extends InputFlags {
  readonly files: readonly InputFile[];
  /** The files' names are part of the input. */
  readonly needsNames?: boolean;
  /** Set if the input shows its own progress, in place of the upload's. */
  readonly bar?: SingleBar;
}

export const SCOPE_HELP = "the scope in the URNs (default: the dbt project's name, or taken from the URL)";

export function patternOption(name: keyof Patterns): Option {
  const effect = name === 'include' ? 'read only' : 'leave out';
  return new Option(
    `--${name} <pattern>`,
    `with a URL, ${effect} these schemas or tables, such as sales or '*.tmp_*'; may be repeated`,
  ).argParser((pattern: string, earlier: readonly string[] = []) => [...earlier, pattern]);
}

const ANY_URL = /^[a-z][\w+.:-]+:\/\//i;

/** Takes files, `-` and folders, or else one URL. */
export async function openInput(inputs: readonly string[], flags: InputFlags): Promise<Input> {
  const { feed, full, include, exclude } = flags;
  const scope = flags.scope === undefined ? undefined : parseWord(flags.scope, '--scope');
  const url = inputs.find((input) => ANY_URL.test(input));
  if (url === undefined) {
    if (include || exclude) throw badInput('--include and --exclude need the URL of a database or a catalog');
    const paths = (await Promise.all(inputs.map(pathsOf))).flat();
    return { files: await Promise.all(paths.map(inputFile)), feed, full, scope };
  }
  if (inputs.length > 1) throw badInput('a database is a report of its own; give its URL alone');
  return readUrl(url, { feed, scope, include, exclude });
}

export function sendInput<Result>(
  flags: ClientFlags,
  path: string,
  { files, needsNames, feed, full, scope, bar }: Input,
  more: Query = {},
): Promise<Result> {
  const { type, body, done } = upload(files, needsNames, !bar);
  return call<Result>(flags, { path, query: { feed, full, scope, ...more }, type, body }).finally(() => {
    done();
    bar?.stop();
  });
}

/** The file's name, to put before a place in the input. With several files, the server has already added it. */
export function placePrefix({ files, needsNames }: Input): string {
  return files.length === 1 && !needsNames ? `${files[0]?.name}: ` : '';
}

/** The files to send from a folder. The sources are loaded only now, so that other commands start quickly. */
export async function sourceFilesIn(path: string): Promise<string[]> {
  return (await import('../folder.js')).filesIn(path);
}

async function pathsOf(input: string): Promise<string[]> {
  if (!(await isFolder(input))) return [input];
  return (await import('../folder.js')).requireFilesIn(input, { remedy: 'or name the files in it' });
}

async function readUrl(url: string, { feed, ...options }: InputFlags): Promise<Input> {
  const { openUrl } = await import('../url.js');
  const bar = new SingleBar({
    ...BAR_STYLE,
    format: '{bar} {value} of {total} tables, {duration_formatted}',
  });
  const opened = await openUrl(url, {
    ...options,
    warn: (warning) => printError(`warning: ${warning}`),
    progress(done, total) {
      if (!bar.isActive) bar.start(total, done);
      bar.setTotal(total);
      bar.update(done);
    },
  });
  const records = await opened.read().catch((error: unknown) => {
    bar.stop();
    throw error;
  });
  const files = [{ name: opened.label, open: () => Readable.from(records) }];
  return { files, feed: feed || opened.feed, full: opened.full, bar };
}
