import { createHash, randomUUID } from 'node:crypto';
import type { BigIntStats } from 'node:fs';
import { mkdir, open, readdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { badInput, codeOf } from '../model/errors.js';
import { callStore, type Listing, staleFile, type Tree, type TreeFile } from './tree.js';

/** Two writes closer together than this may get the same time stamp, and so the same ETag. */
const CLOCK_GRAIN_MS = 12;

export class FolderTree implements Tree {
  readonly #oneWriter = pLimit(1);

  constructor(readonly location: string) {}

  async list(names: ReadonlySet<string>, folders?: readonly string[]): Promise<Listing> {
    const listing: Listing = new Map();
    await pLimit(16).map(folders ?? (await this.#allFolders()), async (folder) => {
      const etags = await callStore(this.location, () => this.#etagsIn(folder, names));
      if (etags) listing.set(folder, etags);
    });
    await callStore(this.location, () => readdir(this.location));
    return listing;
  }

  async #allFolders(): Promise<string[]> {
    const below = async (parents: readonly string[]): Promise<string[]> =>
      (
        await pLimit(16).map(parents, (parent) => callStore(this.location, () => this.#subfolders(parent)))
      ).flat();
    const namespaces = await below(['']);
    return below(await below(namespaces.map((namespace) => `${namespace}pipelines/`)));
  }

  async #subfolders(parent: string): Promise<string[]> {
    const entries = await orAbsent(readdir(join(this.location, parent), { withFileTypes: true }));
    return (entries ?? [])
      .filter((entry) => (entry.isDirectory() || entry.isSymbolicLink()) && !entry.name.startsWith('.'))
      .map((entry) => `${parent}${entry.name}/`);
  }

  async #etagsIn(folder: string, names: ReadonlySet<string>): Promise<Map<string, string> | null> {
    const present = await orAbsent(readdir(join(this.location, folder)));
    if (!present) return null;
    const etags = new Map<string, string>();
    for (const name of present.filter((candidate) => names.has(candidate))) {
      const stats = await orAbsent(stat(join(this.location, folder, name), { bigint: true }));
      if (stats?.isFile()) etags.set(name, etagOf(stats));
    }
    return etags;
  }

  read(path: string, maxBytes: number): Promise<TreeFile | null> {
    return callStore(this.location, async () => {
      const real = await this.#inside(path);
      const first = await orAbsent(stat(real, { bigint: true }));
      if (!first?.isFile()) return null;
      if (Math.abs(Date.now() - Number(first.ctimeMs)) < CLOCK_GRAIN_MS) await sleep(CLOCK_GRAIN_MS);
      const file = await open(real);
      try {
        // Stamped before it is read: a change in between then shows as a new ETag next time.
        const stats = await file.stat({ bigint: true });
        return { etag: etagOf(stats), bytes: stats.size > maxBytes ? undefined : await file.readFile() };
      } finally {
        await file.close();
      }
    });
  }

  write(path: string, bytes: Uint8Array, ifEtag?: string | null): Promise<string> {
    return this.#oneWriter(callStore<string>, this.location, async () => {
      const real = await this.#inside(path);
      const check = async (): Promise<BigIntStats | null> => {
        const current = await orAbsent(stat(real, { bigint: true }));
        if (ifEtag !== undefined && ifEtag !== (current && etagOf(current))) throw staleFile(path);
        return current;
      };
      await replaceFile(real, bytes, (await check())?.mode, check);
      return etagOf(await stat(real, { bigint: true }));
    });
  }

  /** Where a path really leads. A symbolic link may not lead out of the tree. */
  async #inside(path: string): Promise<string> {
    const root = await realpath(this.location);
    const real = await resolveLinks(join(root, path));
    if (!real.startsWith(root.endsWith(sep) ? root : root + sep)) {
      throw badInput(`${path} is a link to a place outside the pipeline tree`);
    }
    return real;
  }

  close(): void {}
}

/** Written aside and renamed, so that no reader and no crash meets half a file. */
async function replaceFile(
  path: string,
  bytes: Uint8Array,
  mode: bigint | undefined,
  lastCheck: () => Promise<unknown>,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const aside = `${path}.${randomUUID()}.tmp`;
  try {
    const file = await open(aside, 'wx', mode === undefined ? undefined : Number(mode));
    await file
      .writeFile(bytes)
      .then(() => file.sync())
      .finally(() => file.close());
    await lastCheck();
    await rename(aside, path);
  } finally {
    await rm(aside, { force: true });
  }
  if (process.platform === 'win32') return;
  const folder = await open(dirname(path));
  await folder.sync().finally(() => folder.close());
}

async function resolveLinks(path: string): Promise<string> {
  return (
    (await orAbsent(realpath(path))) ??
    join(await resolveLinks(dirname(path)), path.slice(dirname(path).length))
  );
}

/** From the file's status alone, so that a scan reads no bodies. */
function etagOf({ ino, size, mtimeNs, ctimeNs }: BigIntStats): string {
  return `"${createHash('md5').update(`${ino} ${size} ${mtimeNs} ${ctimeNs}`).digest('hex')}"`;
}

async function orAbsent<Value>(attempt: Promise<Value>): Promise<Value | null> {
  try {
    return await attempt;
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return null;
    throw error;
  }
}
