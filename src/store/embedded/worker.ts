// A query blocks the thread that PGlite runs on, so it has this one to itself.
import { parentPort, workerData } from 'node:worker_threads';
import { startPGlite } from './pglite.js';

const pglite = await startPGlite(workerData);

parentPort?.on('message', async (messages: Uint8Array | 'close') => {
  if (messages === 'close') {
    await pglite.close();
    process.exit(0);
  }
  const reply: Uint8Array[] = [];
  await pglite.execProtocolRawStream(messages, { onRawData: (bytes) => reply.push(bytes.slice()) });
  parentPort?.postMessage(Buffer.concat(reply));
});
parentPort?.postMessage('ready');
