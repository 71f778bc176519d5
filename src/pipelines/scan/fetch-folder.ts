import type { ClaimBody, Sql } from '../../core/model/claim.js';
import type { Edge } from '../../core/model/edge.js';
import { folderOf, type TableName, tableUrn } from '../../core/model/table-name.js';
import type { CheckReport } from '../../core/write/results.js';
import { decode } from '../../plumbing/encoding.js';
import { LineError, messageOf } from '../../plumbing/errors.js';
import { storableText } from '../../plumbing/json.js';
import { LIMITS, tooLarge } from '../../plumbing/limits.js';
import { META_FILE, META_FILES, parseMetaFile, SIDECAR_FILE } from '../meta-file/parse.js';
import type { FolderCopy } from '../store.js';
import { isTestFile, type Stamps, TESTS, type Tree, type TreeFile, TreeUnavailable } from '../tree/tree.js';
import { CODE_FILES, CONFIG_FILE, readCode, readConfigDescription } from './code.js';
import { readTest } from './tests.js';

/** The files that say what a table is and what it reads. */
export const DEFINING_FILES: ReadonlySet<string> = new Set([...META_FILES, ...CODE_FILES, CONFIG_FILE]);
export const WATCHED_FILES: ReadonlySet<string> = new Set([...DEFINING_FILES, TESTS]);

/**
 * Stands for a value whose file is broken or unreadable, and means that the last good value should be kept.
 */
export const UNKNOWN: unique symbol = Symbol('unknown');
type OrUnknown<Value> = Value | typeof UNKNOWN;

export interface FetchedFolder {
  readonly table: TableName;
  readonly copy: FolderCopy;
  /** Null when there is no `.meta.yaml`. */
  readonly docs: OrUnknown<ClaimBody | null>;
  /** What a `pipeline.meta.yaml` beside the `.meta.yaml` says. */
  readonly docsBeneath: OrUnknown<ClaimBody | null>;
  readonly description: OrUnknown<string | undefined>;
  readonly sql: OrUnknown<Sql | undefined>;
  readonly edges: OrUnknown<readonly Edge[]>;
  readonly tests: readonly CheckReport[];
}

/** Reads and parses the `.meta.yaml`, the code, the `config.yaml` and the tests in a pipeline's folder. */
export async function fetchFolder(tree: Tree, table: TableName, listed: Stamps): Promise<FetchedFolder> {
  const folder = new FolderReader(tree, folderOf(table), listed);
  const meta = await folder.first(META_FILES, LIMITS.metaFileBytes);
  const docs = folder.parse(meta, null, (bytes, name) => {
    const { body, problems } = parseMetaFile(folder.path + name, bytes);
    folder.problems.push(...problems);
    return body ?? UNKNOWN;
  });
  const beneath =
    meta?.name === META_FILE ? await folder.quietly(SIDECAR_FILE, LIMITS.metaFileBytes) : undefined;
  const docsBeneath = folder.parse(
    beneath,
    null,
    (bytes, name) => parseMetaFile(name, bytes).body ?? UNKNOWN,
  );
  const code = folder.parse(
    await folder.first(CODE_FILES, LIMITS.codeFileBytes),
    undefined,
    (bytes, name) => {
      const read = readCode(table, name, bytes);
      for (const fault of read.faults) folder.note(name, fault);
      return read;
    },
  );
  const configured = folder.parse(
    await folder.first([CONFIG_FILE], LIMITS.metaFileBytes),
    undefined,
    readConfigDescription,
  );
  const tests: CheckReport[] = [];
  for (const name of [...listed.keys()].filter(isTestFile).sort().slice(0, LIMITS.checks)) {
    const file = await folder.first([name], LIMITS.metaFileBytes);
    if (file) tests.push(readTest(name, file.bytes));
  }

  return {
    table,
    tests,
    docs,
    docsBeneath: docs === UNKNOWN ? UNKNOWN : docsBeneath,
    description: code === UNKNOWN ? UNKNOWN : (code?.description ?? configured),
    sql: code === UNKNOWN ? UNKNOWN : code?.sql,
    edges: code === UNKNOWN ? UNKNOWN : (code?.edges ?? []),
    copy: {
      urn: tableUrn(table),
      stamps: Object.fromEntries(folder.stamps),
      metaName: meta?.name ?? null,
      metaEtag: meta?.etag ?? null,
      metaContent: meta?.bytes ? storableText(decode(meta.bytes)) : null,
      problems: folder.problems.map(storableText),
    },
  };
}

interface NamedFile extends Partial<TreeFile> {
  readonly name: string;
}

/** Reads one folder's files, and collects their stamps and problems. */
class FolderReader {
  readonly stamps: Map<string, string>;
  readonly problems: string[] = [];

  constructor(
    private readonly tree: Tree,
    readonly path: string,
    listed: Stamps,
  ) {
    this.stamps = new Map(listed);
  }

  /** Reads the first of these files that exists. The result has no `bytes` if the file could not be read. */
  async first(names: readonly string[], maxBytes: number): Promise<NamedFile | undefined> {
    for (const name of names.filter((candidate) => this.stamps.has(candidate))) {
      this.stamps.delete(name);
      try {
        const file = await this.tree.read(this.path + name, maxBytes);
        if (!file) continue;
        this.stamps.set(name, file.stamp);
        if (!file.bytes) this.problems.push(tooLarge(this.path + name, maxBytes));
        return { name, ...file };
      } catch (error) {
        // One unreadable file must not stop the scan. A timeout does, since every other file would time out
        // too.
        if (error instanceof TreeUnavailable && error.timedOut) throw error;
        this.problems.push(`${this.path}${name}: ${messageOf(error)}`);
        return { name };
      }
    }
    return undefined;
  }

  /** Reads a file that seldom counts, so that its faults are no problem of the folder's. */
  async quietly(name: string, maxBytes: number): Promise<NamedFile | undefined> {
    const count = this.problems.length;
    const file = await this.first([name], maxBytes);
    this.problems.splice(count);
    return file;
  }

  parse<Value, Absent>(
    file: NamedFile | undefined,
    absent: Absent,
    read: (bytes: Uint8Array, name: string) => OrUnknown<Value>,
  ): OrUnknown<Value | Absent> {
    if (!file) return absent;
    try {
      return file.bytes ? read(file.bytes, file.name) : UNKNOWN;
    } catch (error) {
      if (!(error instanceof LineError)) throw error;
      this.note(file.name, error);
      return UNKNOWN;
    }
  }

  note(name: string, { line, message }: LineError): void {
    this.problems.push(`${this.path}${name}:${line}: ${message}`);
  }
}
