import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { codeOf, messageOf, Refusal } from '../model/errors.js';
import { errorReply, send } from './reply.js';

export interface HttpServer {
  readonly url: string;
  /** Until this is called, only the liveness check is answered. */
  serve(handler: RequestListener): void;
  close(): Promise<void>;
}

const SILENCE_MS = 300_000;
const DRAIN_MS = 5000;

/** Takes the port before anything slow starts, so that a busy one is found at once. */
export async function listen(host: string, port: number): Promise<HttpServer> {
  let handler: RequestListener = (request, response) =>
    send(
      response,
      request.url === '/healthz'
        ? { json: { status: 'ok' } }
        : errorReply(503, 'UNAVAILABLE', 'the server is starting'),
    );
  // An upload may take any time, as long as it does not fall silent.
  const server = createServer({ requestTimeout: 0 }, (request, response) => handler(request, response));
  server.setTimeout(SILENCE_MS);
  // Once a request is whole the silence is ours, as during a long backup or restore.
  server.on('request', (request, response) =>
    response.on('timeout', () => {
      if (!request.complete || response.headersSent) response.destroy();
    }),
  );
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new Refusal(
      'UNAVAILABLE',
      codeOf(error) === 'EADDRINUSE'
        ? `port ${port} on ${host} is already in use; stop what is using it, or choose another with --port`
        : `cannot listen on ${host} port ${port}: ${messageOf(error)}`,
    );
  }

  const address = server.address();
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${typeof address === 'object' ? address?.port : port}`,
    serve(ready) {
      handler = ready;
    },
    async close() {
      const closeIdle = setInterval(() => server.closeIdleConnections(), 20);
      const giveUp = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await once(server.close(), 'close');
      clearInterval(closeIdle);
      clearTimeout(giveUp);
    },
  };
}
