import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { badInput, codeOf, messageOf } from '../plumbing/errors.js';

export interface InputFile {
  readonly name: string;
  /** Undefined for a pipe. */
  readonly size?: number;
  open(): AsyncIterable<Buffer>;
}

/**
 * Matches a mistyped database URL, or libpq's `key=value` form. Errors never quote those, as they may hold a password.
 */
const CONNECTION = /^\s*(postgres(ql)?|mysql|mariadb):|(^|[\s?&;])(host|user|dbname|password)\s*=|:.*@/is;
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

export async function isFolder(path: string): Promise<boolean> {
  return path !== '-' && !!(await stat(path).catch(() => undefined))?.isDirectory();
}
