import { createReadStream } from 'node:fs';
import { access, constants, lstat, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { FolderTree } from '../files/folder-tree.js';
import type { Tree } from '../files/tree.js';
import { badInput, codeOf, messageOf } from '../model/errors.js';

export interface InputFile {
  readonly name: string;
  /** Undefined for a pipe. */
  readonly size?: number;
  open(): AsyncIterable<Buffer>;
}

/** A mistyped URL, or libpq's `key=value` form. Either may hold a password in any place, so none of it is shown. */
const CONNECTION = /^\s*postgres(ql)?:|(^|[\s?&;])(host|user|dbname|password)\s*=|:.*@/is;
const NOT_A_URL =
  'cannot read an input that is no file, and is not shown as it may hold a password; a database URL must look like postgres://user:password@host:5432/database';

/** Checks a file before anything is sent or started. `-` is standard input. */
export async function inputFile(path: string): Promise<InputFile> {
  if (path === '-') return { name: 'standard input', open: () => process.stdin };
  try {
    await access(path, constants.R_OK);
    const stats = await stat(path);
    if (stats.isDirectory()) throw new Error('it is a folder; name the files in it');
    return { name: path, size: stats.isFile() ? stats.size : undefined, open: () => createReadStream(path) };
  } catch (error) {
    if (CONNECTION.test(path)) throw badInput(NOT_A_URL);
    throw badInput(
      `cannot read ${path}: ${codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error)}`,
    );
  }
}

/** The root of a pipeline tree, in a checkout. */
export async function inputTree(path: string): Promise<Tree> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isDirectory())
    throw badInput(`${path} is not a folder; give the one that holds {namespace}/pipelines`);
  return new FolderTree(path);
}

/** Before any work is done for it. A device such as /dev/stdout must not be replaced with a file. */
export async function checkOutputFile(path: string): Promise<void> {
  const present = await lstat(path).catch(() => undefined);
  if (path === '-' || (present && !present.isFile()))
    throw badInput(`cannot write ${path}: give the name of a plain file`);
  await access(dirname(path), constants.W_OK).catch((error) => {
    throw badInput(
      `cannot write ${path}: ${codeOf(error) === 'ENOENT' ? 'its folder does not exist' : messageOf(error)}`,
    );
  });
}
