import { Readable } from 'node:stream';
import rawBody from 'raw-body';
import { type Bytes, peek, plainUtf8 } from '../plumbing/bytes.js';
import { decodeLines } from '../plumbing/encoding.js';
import { badInput, messageOf, Refusal } from '../plumbing/errors.js';
import { isObject, type JsonObject, storableJson } from '../plumbing/json.js';
import { parseJson } from '../plumbing/json-text.js';
import { LIMITS, megabytes } from '../plumbing/limits.js';
import { Spool } from '../plumbing/spool.js';
import type { HttpContext, RequestScope } from './request-scope.js';

/** A streamed body is held only a batch at a time, so it counts as no more than this. Stated in docs/limits.md. */
const STREAMED_BYTES = 2 * 1024 * 1024;
/** The most that gzip can expand. */
const GZIP_GROWTH = 1032;
/** The first bytes of gzip and of zlib's own format, which the same library undoes. */
const MAY_BE_COMPRESSED: ReadonlySet<number | undefined> = new Set([0x1f, 0x78]);

/** A reader that stops half-way does not destroy the connection, so the caller still gets its reply. */
function partsOf({ request }: RequestScope): Bytes {
  return request.iterator({ destroyOnReturn: false });
}

export async function* bodyOf(requestScope: RequestScope): Bytes {
  let size = 0;
  let growth = 1;
  for await (const part of partsOf(requestScope)) {
    if (size === 0 && MAY_BE_COMPRESSED.has(part[0])) growth = GZIP_GROWTH;
    size += part.length;
    requestScope.hold(Math.min(size * growth, STREAMED_BYTES));
    yield part;
  }
}

/**
 * Receives a whole body before `use` is called, so that `use` may take a turn that others wait for without depending on
 * the sender's pace. A large body waits in a temporary file.
 */
export async function withWholeBody<Result>(
  requestScope: RequestScope,
  maxSize: number,
  use: (body: Bytes) => Promise<Result>,
): Promise<Result> {
  async function* withinLimit(): Bytes {
    let size = 0;
    for await (const part of bodyOf(requestScope)) {
      size += part.length;
      if (size > maxSize) throw bodyTooLarge(maxSize);
      yield part;
    }
  }
  const { head, all } = await peek(withinLimit(), STREAMED_BYTES);
  if (head.length < STREAMED_BYTES) return use(all);
  const spool = await Spool.of(all);
  return use(spool.read()).finally(() => spool.close());
}

function bodyTooLarge(maxSize: number): Refusal {
  return new Refusal('LIMIT_EXCEEDED', `the body is larger than ${megabytes(maxSize)}`);
}

/** As UTF-8 text, whether it was gzipped or not. */
export async function* plainBody(requestScope: RequestScope): Bytes {
  try {
    yield* plainUtf8(bodyOf(requestScope));
  } catch (error) {
    throw badInput(`the body is cut short, or is not valid gzip: ${messageOf(error)}`);
  }
}

/** Reads a whole body into memory, and refuses one that is larger than `maxSize` bytes. */
export async function readBody(http: HttpContext, maxSize: number): Promise<Buffer> {
  const { requestScope } = http.env;
  const body = Readable.from(counted(requestScope));
  try {
    // Hono's own limit needs a web stream, and setting one up for each request slows a sink by about a tenth.
    return await rawBody(body, { limit: maxSize, length: requestScope.request.headers['content-length'] });
  } catch (error) {
    const isTooLarge = error instanceof Error && 'type' in error && error.type === 'entity.too.large';
    throw isTooLarge ? bodyTooLarge(maxSize) : error;
  } finally {
    body.destroy();
  }
}

/** Counts a body against the server's capacity as it arrives. */
async function* counted(requestScope: RequestScope): Bytes {
  let size = 0;
  for await (const part of partsOf(requestScope)) {
    size += part.length;
    requestScope.hold(size);
    yield part;
  }
}

export async function readJsonObject(http: HttpContext): Promise<JsonObject> {
  const bytes = await readBody(http, LIMITS.recordBytes);
  try {
    const value = storableJson(parseJson(decodeLines(bytes)));
    if (!isObject(value)) throw new Error('must be a JSON object');
    return value;
  } catch (error) {
    throw badInput(`the body ${messageOf(error)}`);
  }
}
