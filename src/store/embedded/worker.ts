// A query blocks the thread that PGlite runs on, so it has this one to itself.
import { parentPort, workerData } from 'node:worker_threads';
import pLimit from 'p-limit';
import { startPGlite } from './pglite.js';

const pglite = await startPGlite(workerData);

// The driver sends statements without waiting for replies, which must come in order.
const inOrder = pLimit(1);
parentPort?.on('message', (messages) => inOrder(answer, messages));
parentPort?.postMessage('ready');

async function answer(messages: Uint8Array | 'close'): Promise<void> {
  if (messages === 'close') {
    await pglite.close();
    process.exit(0);
  }
  const reply: Uint8Array[] = [];
  await pglite.execProtocolRawStream(messages, { onRawData: (bytes) => reply.push(bytes.slice()) });
  parentPort?.postMessage(Buffer.concat(reply));
}
