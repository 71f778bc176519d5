// The thread that reads and parses one source. reader.ts starts it, and hides the secrets in what it says.

import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import type { S3ClientConfig } from '@aws-sdk/client-s3';
import { found } from '../../plumbing/collections.js';
import { messageOf } from '../../plumbing/errors.js';
import type { ParseResult } from '../../sources/report.js';
import type { ScheduledSource } from './file.js';
import { readLocation } from './location.js';

export interface Job {
  readonly source: ScheduledSource;
  readonly s3: S3ClientConfig;
}

export type Message =
  /** The thread sends no more results until it gets a reply, so a slow database slows the reading down. */
  | { readonly kind: 'results'; readonly results: readonly ParseResult[] }
  | { readonly kind: 'warning' | 'failure'; readonly text: string }
  | { readonly kind: 'progress' | 'end' };

/** The serving thread unpacks a message in one go, so each is kept small. */
const MOST_BYTES = 128 * 1024;
const MOST_RESULTS = 100;
const PROGRESS_MS = 1000;

const port = found(parentPort ?? undefined, "the worker's port");
const send = (message: Message): void => port.postMessage(message);

let progressAt = 0;
function progress(): void {
  if (performance.now() - progressAt < PROGRESS_MS) return;
  progressAt = performance.now();
  send({ kind: 'progress' });
}

async function read({ source: { location, scope, include, exclude }, s3 }: Job): Promise<void> {
  const warn = (text: string): void => send({ kind: 'warning', text });
  let batch: { results: ParseResult[]; bytes: number } = { results: [], bytes: 0 };
  for await (const result of readLocation(location, { scope, include, exclude, warn, progress }, s3)) {
    progress();
    batch.results.push(result);
    batch.bytes += 'report' in result ? result.size : 0;
    if (batch.results.length < MOST_RESULTS && batch.bytes < MOST_BYTES) continue;
    send({ kind: 'results', results: batch.results });
    batch = { results: [], bytes: 0 };
    await once(port, 'message');
  }
  send({ kind: 'results', results: batch.results });
}

try {
  await read(workerData);
  send({ kind: 'end' });
} catch (error) {
  send({ kind: 'failure', text: messageOf(error) });
}
