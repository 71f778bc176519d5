import { on } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { messageOf, Refusal } from '../../plumbing/errors.js';
import { nextSlice } from '../../plumbing/give-way.js';
import type { ParseResult } from '../../sources/report.js';
import { withoutSecrets } from './secrets.js';
import type { Job, Message } from './worker.js';

/** These limits are stated in docs/schedules.md. */
const SILENCE_MS = 10 * 60_000;
const HEAP_MB = 2048;

interface ThreadOptions {
  readonly signal: AbortSignal;
  warn(message: string): void;
  readonly silenceMs?: number;
}

/**
 * Reads a source in a thread of its own. Parsing then holds up no request, and a driver that hangs or crashes can be
 * ended without harm. It throws unless the thread reaches the end, so that half a report is never taken for the whole.
 */
export async function* readInThread(
  job: Job,
  { signal, warn, silenceMs = SILENCE_MS }: ThreadOptions,
): AsyncGenerator<ParseResult> {
  const hide = (text: string): string => withoutSecrets(text, job.source.secrets);
  // Resolve through package.json's imports, to get the built worker even when this file runs as TypeScript.
  const worker = new Worker(createRequire(import.meta.url).resolve('#source-worker'), {
    workerData: job,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
    // What a driver prints could hold a secret, and would come between the log's lines of JSON.
    stdout: true,
    stderr: true,
  });
  for (const output of [worker.stdout, worker.stderr]) output.resume();
  // The loop below gets the thread's errors. This listener is for one that comes after the loop has ended.
  worker.on('error', () => {});
  let cause = 'its reader stopped before the end';
  const giveUp = (): void => {
    cause = `it has sent nothing for ${silenceMs / 1000} s`;
    void worker.terminate();
  };
  let silence = setTimeout(giveUp, silenceMs);

  try {
    for await (const [received] of on(worker, 'message', { signal, close: ['exit'] })) {
      const message: Message = received;
      clearTimeout(silence);
      if (message.kind === 'end') return;
      if (message.kind === 'failure') throw new Error(message.text);
      if (message.kind === 'warning') warn(hide(message.text));
      if (message.kind === 'results') {
        worker.postMessage('more');
        for (const result of message.results)
          yield 'reason' in result ? { ...result, reason: hide(result.reason) } : result;
        await nextSlice();
      }
      silence = setTimeout(giveUp, silenceMs);
    }
    throw new Error(cause);
  } catch (error) {
    throw new Refusal('UNAVAILABLE', signal.aborted ? 'the server is stopping' : hide(messageOf(error)));
  } finally {
    clearTimeout(silence);
    await worker.terminate();
  }
}
