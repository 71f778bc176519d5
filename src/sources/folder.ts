// Finds the files that some source reads in a folder, which may be on disk or anywhere else.

import { existsSync } from 'node:fs';
import { badInput } from '../plumbing/errors.js';
import { SOURCES } from './index.js';
import type { Exists } from './source.js';

const onDisk: Exists = async (path) => existsSync(path);

/** There are none if no source knows the folder. */
export async function filesIn(folder: string, exists: Exists = onDisk): Promise<string[]> {
  for (const source of SOURCES) {
    const paths = (await source.folder?.filesIn(folder, exists)) ?? [];
    if (paths.length > 0) return paths;
  }
  return [];
}

/** `label` names the folder in the error, and `remedy` is added to what that advises. */
export async function requireFilesIn(
  folder: string,
  { exists, label = folder, remedy }: { exists?: Exists; label?: string; remedy?: string } = {},
): Promise<string[]> {
  const paths = await filesIn(folder, exists);
  if (paths.length > 0) return paths;
  const formats = SOURCES.flatMap((source) => source.folder ?? []);
  const expected = formats.map((format) => format.expected).join(' or ');
  const advice = [...formats.map((format) => format.advice), ...(remedy ? [remedy] : [])].join(', ');
  throw badInput(`cannot read ${label}: it is a folder with no ${expected}; ${advice}`);
}
