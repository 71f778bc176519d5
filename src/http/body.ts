import type { IncomingMessage } from 'node:http';
import { type Bytes, plainUtf8 } from '../ingest/bytes.js';
import { decodeLines } from '../model/encoding.js';
import { badInput, messageOf, Refusal } from '../model/errors.js';
import { isObject, type JsonObject, storableJson } from '../model/json.js';
import { LIMITS, megabytes } from '../model/limits.js';

/** Stopping half-way leaves the connection open, so that the caller still gets its reply. */
export function bodyOf(request: IncomingMessage): Bytes {
  return request.iterator({ destroyOnReturn: false });
}

/** As UTF-8 text, whether it was gzipped or not. */
export async function* plainBody(request: IncomingMessage): Bytes {
  try {
    yield* plainUtf8(bodyOf(request));
  } catch (error) {
    throw badInput(`the body is cut short, or is not valid gzip: ${messageOf(error)}`);
  }
}

export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of bodyOf(request)) {
    size += part.length;
    if (size > maxBytes)
      throw new Refusal('LIMIT_EXCEEDED', `the body is larger than ${megabytes(maxBytes)}`);
    parts.push(part);
  }
  return Buffer.concat(parts);
}

export async function readJsonObject(request: IncomingMessage): Promise<JsonObject> {
  const bytes = await readBody(request, LIMITS.recordBytes);
  try {
    const value = storableJson(JSON.parse(decodeLines(bytes)));
    if (!isObject(value)) throw new Error('must be a JSON object');
    return value;
  } catch (error) {
    throw badInput(
      `the body ${error instanceof SyntaxError ? 'is not valid JSON: ' : ''}${messageOf(error)}`,
    );
  }
}
