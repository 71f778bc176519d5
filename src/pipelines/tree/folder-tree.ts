import { hash } from 'node:crypto';
import type { BigIntStats } from 'node:fs';
import { mkdir, open, readdir, realpath, stat } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { badInput, codeOf, type Problem, Refusal } from '../../plumbing/errors.js';
import { LIMITS } from '../../plumbing/limits.js';
import { replaceFile } from '../../plumbing/replace-file.js';
import {
  callStore,
  isAmong,
  type Listing,
  type Stamps,
  staleFile,
  TESTS,
  type Tree,
  type TreeFile,
} from './tree.js';

/** Two writes closer together than this may get the same file time, and so the same stamp. */
const CLOCK_GRAIN_MS = 12;

/** Error codes that concern one folder rather than the whole disk, and how to explain each. */
const FOLDER_ERRORS: Readonly<Record<string, string>> = {
  EACCES: 'permission to read it is denied',
  EPERM: 'permission to read it is denied',
  ELOOP: 'it holds a loop of symbolic links',
};

export class FolderTree implements Tree {
  readonly #oneWriter = pLimit(1);

  constructor(readonly location: string) {}

  async list(names: ReadonlySet<string>, folders?: readonly string[]): Promise<Listing> {
    const listing: Listing = { folders: new Map(), unreadable: [] };
    await pLimit(16).map(folders ?? (await this.#allFolders(listing.unreadable)), async (folder) => {
      const stamps = await this.#lookInto(folder, listing.unreadable, () => this.#stampsIn(folder, names));
      if (stamps) listing.folders.set(folder, stamps);
    });
    await callStore(this.location, () => readdir(this.location));
    return listing;
  }

  async #allFolders(unreadable: Problem[]): Promise<string[]> {
    const below = async (parents: readonly string[]): Promise<string[]> => {
      const lists = await pLimit(16).map(parents, (parent) =>
        this.#lookInto(parent, unreadable, () => this.#subfolders(parent)),
      );
      return lists.flatMap((list) => list ?? []);
    };
    const namespaces = await below(['']);
    return below(await below(namespaces.map((namespace) => `${namespace}pipelines/`)));
  }

  #lookInto<Found>(folder: string, unreadable: Problem[], look: () => Promise<Found>): Promise<Found | null> {
    return callStore(this.location, () =>
      orAbsent(look()).catch((error) => {
        const reason = FOLDER_ERRORS[codeOf(error) ?? ''];
        if (!reason) throw error;
        unreadable.push({ at: folder, reason });
        return null;
      }),
    );
  }

  async #subfolders(parent: string): Promise<string[]> {
    return (await readdir(join(this.location, parent), { withFileTypes: true }))
      .filter((entry) => (entry.isDirectory() || entry.isSymbolicLink()) && !entry.name.startsWith('.'))
      .map((entry) => `${parent}${entry.name}/`);
  }

  async #stampsIn(folder: string, names: ReadonlySet<string>): Promise<Stamps> {
    const stamps = new Map<string, string>();
    const entries = await readdir(join(this.location, folder));
    const tests =
      names.has(TESTS) && entries.includes(dirname(TESTS))
        ? await orAbsent(readdir(join(this.location, folder, TESTS), { recursive: true }))
        : null;
    for (const name of [...entries, ...(tests ?? []).map((test) => TESTS + test.replaceAll(sep, '/'))]) {
      const stats = isAmong(names, name)
        ? await orAbsent(stat(join(this.location, folder, name), { bigint: true }))
        : null;
      if (stats?.isFile()) stamps.set(name, stampOf(stats));
    }
    return stamps;
  }

  read(path: string, maxBytes: number): Promise<TreeFile | null> {
    return callStore(this.location, async () => readStamped(await this.#inside(path), maxBytes));
  }

  write(path: string, bytes: Uint8Array, ifEtag?: string | null): Promise<string> {
    return this.#oneWriter(callStore<string>, this.location, async () => {
      const real = await this.#inside(path);
      const check = async (): Promise<void> => {
        if (ifEtag === undefined) return;
        const current = await readStamped(real, LIMITS.metaFileBytes);
        if (ifEtag !== (current?.etag ?? null)) throw staleFile(path, ifEtag);
      };
      await check();
      await unlessInTheWay(path, mkdir(dirname(real), { recursive: true }));
      await unlessInTheWay(path, replaceFile(real, bytes, check));
      return etagOf(bytes);
    });
  }

  async makeFolder(path: string): Promise<void> {
    await callStore(this.location, async () =>
      unlessInTheWay(path, mkdir(await this.#inside(path), { recursive: true })),
    );
  }

  /** Resolves a path's symbolic links, and refuses one that leads out of the tree. */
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

async function readStamped(path: string, maxBytes: number): Promise<TreeFile | null> {
  const first = await orAbsent(stat(path, { bigint: true }));
  if (!first?.isFile()) return null;
  if (Math.abs(Date.now() - Number(first.ctimeMs)) < CLOCK_GRAIN_MS) await sleep(CLOCK_GRAIN_MS);
  const file = await open(path);
  try {
    // Take the stamp before reading, so that a change in between shows as a new stamp next time.
    const stats = await file.stat({ bigint: true });
    const bytes = stats.size > maxBytes ? undefined : await file.readFile();
    return { bytes, stamp: stampOf(stats), etag: etagOf(bytes ?? stampOf(stats)) };
  } finally {
    await file.close();
  }
}

async function unlessInTheWay(path: string, attempt: Promise<unknown>): Promise<void> {
  await attempt.catch((error) => {
    if (!/^(EISDIR|ENOTDIR|EEXIST)$/.test(codeOf(error) ?? '')) throw error;
    throw new Refusal(
      'CONFLICT',
      `cannot write ${path}: a folder is in its place, or a file in its folder's`,
    );
  });
}

async function resolveLinks(path: string): Promise<string> {
  return (
    (await orAbsent(realpath(path))) ??
    join(await resolveLinks(dirname(path)), path.slice(dirname(path).length))
  );
}

function stampOf({ ino, size, mtimeNs, ctimeNs }: BigIntStats): string {
  return `${ino} ${size} ${mtimeNs} ${ctimeNs}`;
}

/** A quoted MD5 hash, as S3 makes its ETags. */
function etagOf(content: Uint8Array | string): string {
  return `"${hash('md5', content)}"`;
}

async function orAbsent<Value>(attempt: Promise<Value>): Promise<Value | null> {
  try {
    return await attempt;
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return null;
    throw error;
  }
}
