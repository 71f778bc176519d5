import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { badInput, codeOf, messageOf } from '../model/errors.js';

export interface InputFile {
  readonly name: string;
  /** Undefined for a pipe. */
  readonly size?: number;
  open(): AsyncIterable<Buffer>;
}

/** Checks a file before anything is sent or started. `-` is standard input. */
export async function inputFile(path: string): Promise<InputFile> {
  if (path === '-') return { name: 'standard input', open: () => process.stdin };
  try {
    await access(path, constants.R_OK);
    const stats = await stat(path);
    if (stats.isDirectory()) throw new Error('it is a folder; name the files in it');
    return { name: path, size: stats.isFile() ? stats.size : undefined, open: () => createReadStream(path) };
  } catch (error) {
    throw badInput(
      `cannot read ${path}: ${codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error)}`,
    );
  }
}
