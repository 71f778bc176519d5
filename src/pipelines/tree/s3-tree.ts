import { Readable } from 'node:stream';
import {
  GetObjectCommand,
  ListObjectsV2Command,
  type ListObjectsV2CommandInput,
  type ListObjectsV2CommandOutput,
  NoSuchKey,
  PutObjectCommand,
  S3Client,
  type S3ClientConfig,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { found } from '../../plumbing/collections.js';
import { badInput, messageOf } from '../../plumbing/errors.js';
import { DEFAULT_REGION, withProfile } from './s3-settings.js';
import {
  callStore,
  DENIES,
  isAmong,
  type Listing,
  staleFile,
  type Tree,
  type TreeFile,
  TreeUnavailable,
} from './tree.js';

const IN_PIPELINE_FOLDER = /^([^/]+\/pipelines\/[^/]+\/[^/]+\/)(.*)$/s;
const SORTS_BEFORE_SLASH = /[ -.]/;

interface Listed {
  /** The prefix that it was found under. */
  readonly under: string;
  readonly path: string;
  readonly etag: string;
}

export class S3Tree implements Tree {
  readonly location: string;
  #client: S3Client;
  /** Where the region is the profile's, a client for the default one. The two swap when the store refuses a region. */
  #spare?: S3Client;
  readonly #bucket: string;
  /** The tree's key prefix, which is empty or ends in a slash. */
  readonly #root: string;

  static async open(
    url: string,
    given: S3ClientConfig,
    warn: (text: string) => void = () => {},
  ): Promise<S3Tree> {
    const [bucket, ...prefix] = url.slice('s3://'.length).split('/').filter(Boolean);
    if (!bucket) throw badInput(`${url} names no bucket; write s3://bucket or s3://bucket/prefix`);
    // Without a logger, the SDK writes its warnings to the console, between the log's lines of JSON.
    const ignore = (): void => {};
    const logger = { debug: ignore, info: ignore, error: ignore, warn: (text: unknown) => warn(`${text}`) };
    const config = await withProfile({ ...given, logger }, bucket);
    const hasSpare = !given.region && config.region !== DEFAULT_REGION;
    const spare = hasSpare ? clientFor({ ...config, region: DEFAULT_REGION }) : undefined;
    return new S3Tree(bucket, prefix, clientFor(config), spare);
  }

  private constructor(bucket: string, prefix: readonly string[], client: S3Client, spare?: S3Client) {
    this.location = `s3://${[bucket, ...prefix].join('/')}`;
    this.#bucket = bucket;
    this.#root = prefix.map((part) => `${part}/`).join('');
    this.#client = client;
    this.#spare = spare;
  }

  /** Runs one request. `needs` names the permission that it takes, for the message if that is denied. */
  #call<Result>(
    needs: string,
    request: (client: S3Client, signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    return callStore(this.location, async (signal) => {
      const client = this.#client;
      try {
        return await request(client, signal).catch((error) => {
          // A profile's region may be meant for Amazon, while this store is another one that has the default region.
          if (!this.#spare || !isWrongRegion(error)) throw error;
          if (this.#client === client) [this.#client, this.#spare] = [this.#spare, client];
          return request(this.#client, signal);
        });
      } catch (error) {
        throw explained(this.location, error, needs);
      }
    });
  }

  async list(names: ReadonlySet<string>, folders?: readonly string[]): Promise<Listing> {
    const prefixes = folders ?? (await this.#namespaces()).map((namespace) => `${namespace}pipelines/`);
    const present = new Map<string, Map<string, string>>();
    for await (const { path, etag } of this.#filesUnder(prefixes)) {
      const [, folder, name] = IN_PIPELINE_FOLDER.exec(path) ?? [];
      if (folder === undefined || name === undefined) continue;
      const stamps = present.get(folder) ?? new Map<string, string>();
      present.set(folder, isAmong(names, name) ? stamps.set(name, etag) : stamps);
    }
    return { folders: present, unreadable: [] };
  }

  async #namespaces(): Promise<string[]> {
    const namespaces: string[] = [];
    let token: string | undefined;
    do {
      const page = await this.#listPage({ Prefix: this.#root, Delimiter: '/', ContinuationToken: token });
      namespaces.push(
        ...(page.CommonPrefixes ?? []).flatMap(({ Prefix }) => Prefix?.slice(this.#root.length) ?? []),
      );
      token = page.NextContinuationToken;
    } while (token);
    return namespaces;
  }

  async *#filesUnder(prefixes: readonly string[]): AsyncGenerator<Listed> {
    const unseen = new Set(prefixes);
    for await (const file of this.#inOnePass(prefixes)) {
      unseen.delete(file.under);
      yield file;
    }
    // Amazon lists `a-b/` before `a/`, but SeaweedFS goes folder by folder and lists it after. So with such a name
    // among them, the pass may have missed a whole folder.
    if (prefixes.length > 1 && prefixes.some((prefix) => SORTS_BEFORE_SLASH.test(prefix)))
      for (const prefix of unseen) yield* this.#inOnePass([prefix]);
  }

  /**
   * Lists the files under these prefixes in one pass that skips whatever lies between them. A thousand
   * neighbouring folders cost a few requests, and the table data that shares RAT's bucket is not paged
   * through.
   */
  async *#inOnePass(prefixes: readonly string[]): AsyncGenerator<Listed> {
    const wanted = prefixes.map((prefix) => this.#root + prefix).sort(byBytes);
    const shared = sharedFolder(wanted[0] ?? '', wanted.at(-1) ?? '');
    let next = 0;
    let last = '';
    let token: string | undefined;
    let leaptTo: string | undefined;
    for (let prefix = wanted[next]; prefix !== undefined; prefix = wanted[next]) {
      const start = prefix === shared ? undefined : justBefore(prefix);
      // Each folder gets one leap at most, since in a store with another order a leap may go backwards.
      const leaps = start !== undefined && prefix !== leaptTo && (!token || byBytes(start, last) > 0);
      if (leaps) leaptTo = prefix;
      const from = leaps ? { StartAfter: start } : { ContinuationToken: token };
      const page = await this.#listPage({ Prefix: shared, ...from });
      last = page.Contents?.at(-1)?.Key ?? last;
      for (const { Key: key = '', ETag: etag = '' } of page.Contents ?? []) {
        while (isPast(key, wanted[next])) next += 1;
        const current = wanted[next];
        if (current && key.startsWith(current))
          yield { under: current.slice(this.#root.length), path: key.slice(this.#root.length), etag };
      }
      token = page.NextContinuationToken;
      if (!token) return;
    }
  }

  #listPage(input: Omit<ListObjectsV2CommandInput, 'Bucket'>): Promise<ListObjectsV2CommandOutput> {
    return this.#call('s3:ListBucket', (client, abortSignal) =>
      client.send(new ListObjectsV2Command({ Bucket: this.#bucket, ...input }), { abortSignal }),
    );
  }

  read(path: string, maxBytes: number): Promise<TreeFile | null> {
    return this.#call(`s3:GetObject on ${this.#root}${path}`, async (client, abortSignal) => {
      try {
        // Use GET even when only the ETag is wanted: HEAD cannot tell a missing file from a missing bucket.
        const command = new GetObjectCommand({ Bucket: this.#bucket, Key: this.#root + path });
        const { Body, ETag: etag = '', ContentLength = 0 } = await client.send(command, { abortSignal });
        const body = found(Body, 'the body of the reply');
        if (ContentLength <= maxBytes) return { etag, stamp: etag, bytes: await body.transformToByteArray() };
        if (body instanceof Readable) body.destroy();
        return { etag, stamp: etag };
      } catch (error) {
        if (error instanceof NoSuchKey) return null;
        throw error;
      }
    });
  }

  /** For a file of any size. The time limit is only on the start of the reply. */
  stream(path: string): Promise<Readable> {
    return this.#call(`s3:GetObject on ${this.#root}${path}`, async (client, abortSignal) => {
      const command = new GetObjectCommand({ Bucket: this.#bucket, Key: this.#root + path });
      const { Body } = await client.send(command, { abortSignal });
      return found(Body instanceof Readable ? Body : undefined, 'the body of the reply');
    });
  }

  async write(path: string, bytes: Uint8Array, ifEtag?: string | null): Promise<string> {
    // Check first, since some stores ignore the conditions, and others accept If-Match for a file that does not exist.
    if (ifEtag !== undefined && ((await this.read(path, 0))?.etag ?? null) !== ifEtag)
      throw staleFile(path, ifEtag);
    return this.#call(`s3:PutObject on ${this.#root}${path}`, async (client, abortSignal) => {
      const command = new PutObjectCommand({
        Bucket: this.#bucket,
        Key: this.#root + path,
        Body: bytes,
        ContentType: path.endsWith('.yaml') ? 'application/yaml' : undefined,
        IfMatch: ifEtag ?? undefined,
        IfNoneMatch: ifEtag === null ? '*' : undefined,
      });
      try {
        return (await client.send(command, { abortSignal })).ETag ?? '';
      } catch (error) {
        const status = statusOf(error);
        const isStale = status === 412 || status === 409 || error instanceof NoSuchKey;
        throw isStale && ifEtag !== undefined ? staleFile(path, ifEtag) : error;
      }
    });
  }

  /** A bucket has no folders, but an empty object whose key ends in a slash stands for one. */
  async makeFolder(path: string): Promise<void> {
    await this.write(path, new Uint8Array());
  }

  close(): void {
    this.#client.destroy();
    this.#spare?.destroy();
  }
}

function clientFor(config: S3ClientConfig): S3Client {
  // The SDK is held at a version that supports Node 20, so its notice about later ones does not apply.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  // Many S3-compatible stores refuse the checksum headers that the SDK sends by default.
  return new S3Client({
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    maxAttempts: 2,
    ...config,
  });
}

/** Names a fault that lies in the settings, so that nobody looks for it in the network. */
function explained(location: string, error: unknown, needs: string): unknown {
  const fault = (trouble: string, remedy: string): TreeUnavailable =>
    new TreeUnavailable(location, `${messageOf(error)}${remedy}`, trouble);
  if (statusOf(error) === 403)
    return fault(DENIES, ` (HTTP 403); check the credentials, and that they allow ${needs}`);
  if (isWrongRegion(error)) return fault('is in another region', '; set AWS_REGION');
  if (error instanceof Error && error.name === 'CredentialsProviderError')
    return fault('needs credentials', '; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE');
  return error;
}

function statusOf(error: unknown): number | undefined {
  return error instanceof S3ServiceException ? error.$metadata.httpStatusCode : undefined;
}

function isWrongRegion(error: unknown): boolean {
  return (
    error instanceof S3ServiceException && /^(AuthorizationHeaderMalformed|InvalidRegion)/.test(error.name)
  );
}

/** Compares keys by their UTF-8 bytes, which is the order in which S3 lists them. */
function byBytes(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

/**
 * Where to start so that all of a folder is listed: `a/order` for `a/orders/`. Starting after `a/orders/` would leave out
 * the folder's marker object, and after `a/orders` SeaweedFS skips the whole folder.
 */
function justBefore(folder: string): string | undefined {
  return folder.replace(/[^/]\/$/u, '') || undefined;
}

function isPast(key: string, prefix: string | undefined): boolean {
  return prefix !== undefined && !key.startsWith(prefix) && byBytes(key, prefix) > 0;
}

function sharedFolder(first: string, last: string): string {
  let length = 0;
  while (length < first.length && first[length] === last[length]) length += 1;
  return first.slice(0, length).replace(/[^/]*$/, '');
}
