// A scheduled source is at a URL that some source reads, or is a folder of files on disk or in S3.

import { createReadStream, existsSync } from 'node:fs';
import { basename, isAbsolute, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { S3ClientConfig } from '@aws-sdk/client-s3';
import { TreeUnavailable } from '../../pipelines/tree/tree.js';
import { badInput, Refusal } from '../../plumbing/errors.js';
import { requireFilesIn } from '../../sources/folder.js';
import { type InputFile, readFiles, readInput } from '../../sources/read.js';
import type { ParseResult } from '../../sources/report.js';
import { openUrl, sourceOfUrl, type UrlOptions } from '../../sources/url.js';

const S3 = 's3://';
/** A mistyped URL, or libpq's `key=value` form. As a folder, it would show in messages with its password. */
const CONNECTION = /:.*@|(^|[\s;])\w+ ?=/s;

/** A relative path starts at `base`, the folder of the file that names it. */
export function locationOf(url: string, base: string): string {
  if (url.startsWith('file://')) return fileURLToPath(url);
  if (url.includes('://')) return url;
  if (url === '' || CONNECTION.test(url))
    throw badInput('"url" must be a folder, or a URL such as postgres://user@host/database');
  return resolve(base, url);
}

export function isFolder(location: string): boolean {
  return isAbsolute(location) || location.startsWith(S3);
}

/** Whether what is read there is all that the feed has. */
export function isFullReport(location: string): boolean {
  return !sourceOfUrl(location)?.url.isNeverFull;
}

/** Checks a URL without connecting. A folder need not exist yet. */
export async function checkLocation(location: string, warn: UrlOptions['warn']): Promise<void> {
  if (!isFolder(location)) await openUrl(location, { warn });
  else if (/^s3:\/*$|^s3:\/\/[^/]*@/.test(location))
    throw badInput('a folder in S3 must be written as s3://bucket/prefix, with no login');
}

export async function* readLocation(
  location: string,
  options: UrlOptions,
  s3: S3ClientConfig,
): AsyncGenerator<ParseResult> {
  if (isFolder(location)) {
    const files = location.startsWith(S3) ? filesInS3(location, s3, options.warn) : filesOnDisk(location);
    yield* readFiles(files, options);
  } else {
    const opened = await openUrl(location, options);
    yield* readInput(await opened.read(), options);
  }
}

async function* filesOnDisk(folder: string): AsyncGenerator<InputFile> {
  if (!existsSync(folder)) throw badInput(`cannot read ${folder}: there is no such folder`);
  for (const path of await requireFilesIn(folder))
    yield { name: basename(path), bytes: createReadStream(path) };
}

async function* filesInS3(
  url: string,
  s3: S3ClientConfig,
  warn: UrlOptions['warn'],
): AsyncGenerator<InputFile> {
  const { S3Tree } = await import('../../pipelines/tree/s3-tree.js');
  const folder = await S3Tree.open(url, s3, warn);
  const exists = async (path: string): Promise<boolean> => (await folder.read(path, 0)) !== null;
  try {
    for (const path of await requireFilesIn('', { exists, label: url }))
      yield { name: basename(path), bytes: await folder.stream(path) };
  } catch (error) {
    throw error instanceof TreeUnavailable ? new Refusal('UNAVAILABLE', error.trouble) : error;
  } finally {
    folder.close();
  }
}
