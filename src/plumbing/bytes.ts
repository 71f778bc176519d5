import { PassThrough, Readable } from 'node:stream';
import gunzipMaybe from 'gunzip-maybe';
import { encodingOf } from './encoding.js';
import { badInput, codeOf } from './errors.js';

export type Bytes = AsyncIterable<Buffer>;

export const NEWLINE = 0x0a;
const RETURN = 0x0d;
const UTF8_BOM = Buffer.from('\uFEFF');

/** Reads ahead in a stream. `head` is its first bytes, and `all` is the whole stream, those bytes included. */
export async function peek(source: Bytes, length: number): Promise<{ head: Buffer; all: Bytes }> {
  const rest = source[Symbol.asyncIterator]();
  const taken: Buffer[] = [];
  let failure: { error: unknown } | undefined;
  try {
    for (let size = 0; size < length; ) {
      const next = await rest.next();
      if (next.done) break;
      taken.push(next.value);
      size += next.value.length;
    }
  } catch (error) {
    // If the stream breaks off, the error waits until the bytes before the break have been read.
    failure = { error };
  }
  const head = Buffer.concat(taken);
  async function* all(): Bytes {
    try {
      yield head;
      if (failure) throw failure.error;
      // `yield*` would pass a reader's error on to the source, and so destroy a request that still needs its reply.
      for (let next = await rest.next(); !next.done; next = await rest.next()) yield next.value;
    } finally {
      await rest.return?.();
    }
  }
  return { head: head.subarray(0, length), all: all() };
}

/** Turns a file as people save it (gzipped, in UTF-16, with a byte-order mark, with CRLF) into UTF-8 with "\n". */
export function plainUtf8(source: Bytes): Bytes {
  return withNewlines(asUtf8(gunzipped(source)));
}

/** The one place where gzip is undone. The library recognises it by content, and lets other bytes through. */
export async function* gunzipped(source: Bytes): Bytes {
  let failure: { error: unknown } | undefined;
  // A stream drops what it holds when it fails, so that error waits until the rest has been read.
  async function* untilFailure(): Bytes {
    try {
      yield* source;
    } catch (error) {
      failure = { error };
    }
  }
  // Only one layer is undone, since each further one would let an upload grow another thousand times.
  const [input, gunzip, output] = [Readable.from(untilFailure()), gunzipMaybe(1), new PassThrough()];
  gunzip.on('error', (error) => output.destroy(error));
  try {
    // Setting up a `pipeline` would take longer than parsing the one record that a sink sends.
    yield* input.pipe(gunzip).pipe(output);
  } catch (error) {
    // Every error of zlib has a code. The library's own, about a second layer, has none.
    failure ??= { error: codeOf(error) ? error : badInput('it is gzipped more than once') };
  } finally {
    input.destroy();
    gunzip.destroy();
  }
  if (failure) throw failure.error;
}

/** UTF-8 is passed on as bytes and checked a record at a time, so that a bad byte spoils only its own record. */
async function* asUtf8(source: Bytes): Bytes {
  const { head, all } = await peek(source, UTF8_BOM.length);
  const decoder = new TextDecoder(encodingOf(head));
  let skip = head.equals(UTF8_BOM) ? UTF8_BOM.length : 0;
  for await (const chunk of all) {
    yield decoder.encoding === 'utf-8'
      ? chunk.subarray(skip)
      : Buffer.from(decoder.decode(chunk, { stream: true }));
    skip = 0;
  }
  yield Buffer.from(decoder.decode());
}

async function* withNewlines(source: Bytes): Bytes {
  let afterReturn = false;
  for await (const whole of source) {
    if (whole.length === 0) continue;
    // A CRLF may be split between two chunks.
    const chunk = afterReturn && whole[0] === NEWLINE ? whole.subarray(1) : whole;
    afterReturn = whole.at(-1) === RETURN;
    // Latin-1 maps each byte to one character and back, so no other byte changes.
    yield chunk.includes(RETURN)
      ? Buffer.from(chunk.toString('latin1').replace(/\r\n?/g, '\n'), 'latin1')
      : chunk;
  }
}
