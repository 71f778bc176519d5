// Reads a request's body, which is one file or an upload of several.

import { on } from 'node:events';
import { pipeline, Readable } from 'node:stream';
import { Busboy } from '@fastify/busboy';
import type { Bytes } from '../../plumbing/bytes.js';
import { badInput, messageOf } from '../../plumbing/errors.js';
import { storableText } from '../../plumbing/json.js';
import { parseWord } from '../../plumbing/text.js';
import { bodyOf } from '../../server/body.js';
import type { Call } from '../../server/route.js';
import { type InputFile, readFiles, readInput } from '../read.js';
import type { ParseResult } from '../report.js';

const MULTIPART = /^multipart\/form-data/i;

/** What a request's body reports, be it one file or several, under the `scope` that its query names. */
export function parseBody(
  { requestScope, request, query }: Call,
  body: Bytes = bodyOf(requestScope),
): AsyncIterable<ParseResult> {
  const named = query.get('scope');
  const scope = named ? parseWord(storableText(named), 'the scope') : undefined;
  const type = request.headers['content-type'] ?? '';
  return MULTIPART.test(type) ? readUpload(filesIn(body, type), scope) : readInput(body, { scope });
}

/** The files of a request whose body must be an upload. */
export async function* uploadedFiles({ request }: Call, body: Bytes): AsyncGenerator<InputFile> {
  const type = request.headers['content-type'] ?? '';
  if (!MULTIPART.test(type)) throw badInput('the body must be multipart/form-data');
  try {
    yield* filesIn(body, type);
  } catch (error) {
    throw badInput(`the upload ${brokenUpload(error)}`);
  }
}

function brokenUpload(error: unknown): string {
  return `is cut short, or is not valid multipart/form-data: ${messageOf(error)}`;
}

async function* readUpload(files: AsyncIterable<InputFile>, scope?: string): AsyncGenerator<ParseResult> {
  try {
    yield* readFiles(files, { scope });
  } catch (error) {
    yield { at: 'the upload', reason: brokenUpload(error) };
  }
}

async function* filesIn(body: AsyncIterable<Buffer>, type: string): AsyncGenerator<InputFile> {
  const parts = new Busboy({
    headers: { 'content-type': type },
    preservePath: true,
    isPartAFile: () => true,
  });
  const files = on(parts, 'file', { close: ['finish'] });
  // A file's own stream would wait for ever for the rest of an upload that broke off.
  const open = new Set<Readable>();
  parts.on('file', (_, file) => open.add(file.on('error', () => {})));
  pipeline(Readable.from(body), parts, (error) => {
    if (error) for (const file of open) file.destroy(error);
  });
  for await (const [field, file, name = field] of files) {
    yield { name, bytes: file.iterator({ destroyOnReturn: false }) };
    // Whatever is left of the file is dropped. `resume()` has no effect while a reader still waits for a chunk.
    file.on('data', () => {});
  }
}
