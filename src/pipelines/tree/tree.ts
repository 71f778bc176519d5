import { codeOf, messageOf, type Problem, Refusal, StaleWrite } from '../../plumbing/errors.js';

/**
 * Each file's stamp, by name. A stamp changes whenever the file does, and is known without reading the file.
 */
export type Stamps = ReadonlyMap<string, string>;

export interface Listing {
  /** Each pipeline folder's path, with the stamps of the wanted files in it. */
  readonly folders: Map<string, Stamps>;
  /** Folders at any level that could not be listed. Nothing is known about what they hold. */
  readonly unreadable: Problem[];
}

export interface TreeFile {
  /** Undefined when the file is larger than `maxBytes`. */
  readonly bytes?: Uint8Array;
  readonly stamp: string;
  /** Depends only on the content where possible, so that it survives copying the tree. */
  readonly etag: string;
}

/** The pipeline tree, `{namespace}/pipelines/{layer}/{name}/`, in a folder or a bucket. */
export interface Tree {
  /** The path or the s3:// URL, as a user would write it. */
  readonly location: string;
  /**
   * Lists the given folders, or all, with the stamps of the files in `names`. Missing folders are left out. A
   * tree that cannot be reached throws, and never looks empty.
   */
  list(names: ReadonlySet<string>, folders?: readonly string[]): Promise<Listing>;
  /** Null when there is no such file. */
  read(path: string, maxBytes: number): Promise<TreeFile | null>;
  /**
   * Writes a file and returns its new ETag. A string `ifEtag` requires that version; null requires no file.
   */
  write(path: string, bytes: Uint8Array, ifEtag?: string | null): Promise<string>;
  makeFolder(path: string): Promise<void>;
  close(): void;
}

/** Among the names to list, this stands for every SQL file below that folder. RAT keeps a pipeline's tests there. */
export const TESTS = 'tests/quality/';

export function isTestFile(name: string): boolean {
  return name.startsWith(TESTS) && name.endsWith('.sql');
}

/** Takes a path inside a pipeline's folder. */
export function isAmong(names: ReadonlySet<string>, name: string): boolean {
  return isTestFile(name) ? names.has(TESTS) : name !== TESTS && names.has(name);
}

export const TIME_LIMIT_MS = 3000;

export const DENIES = 'does not give this server permission';

export class TreeUnavailable extends Refusal {
  readonly timedOut: boolean;
  /** The message without its first words, for a folder that is not the pipeline tree. */
  readonly trouble: string;

  constructor(location: string, cause: unknown, trouble: string = troubleOf(cause)) {
    const timedOut = cause instanceof Error && (cause.name === 'TimeoutError' || cause.name === 'AbortError');
    const why = timedOut ? `no answer within ${TIME_LIMIT_MS / 1000} s` : messageOf(cause);
    super('UNAVAILABLE', `the pipeline store ${location} ${trouble}: ${why}`);
    this.timedOut = timedOut;
    this.trouble = `${location} ${trouble}: ${why}`;
  }
}

function troubleOf(cause: unknown): string {
  return /^(EACCES|EPERM)$/.test(codeOf(cause) ?? '') ? DENIES : 'is not reachable';
}

/** Runs one call to a store under the time limit, and turns an unexpected failure into `TreeUnavailable`. */
export async function callStore<Result>(
  location: string,
  call: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const limit = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new DOMException('timed out', 'TimeoutError'));
      controller.abort();
    }, TIME_LIMIT_MS);
  });
  try {
    return await Promise.race([call(controller.signal), limit]);
  } catch (error) {
    throw error instanceof Refusal ? error : new TreeUnavailable(location, error);
  } finally {
    clearTimeout(timer);
  }
}

export function staleFile(path: string, ifEtag: string | null): StaleWrite {
  const cause = ifEtag === null ? 'exists already' : 'is not the version that you named';
  return new StaleWrite(`${path} ${cause}; read it again, and redo your change`);
}
