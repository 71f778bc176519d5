import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { codeOf, messageOf, Refusal } from '../model/errors.js';
import { Drain } from './drain.js';
import { refusalReply, send } from './reply.js';
import { giveRequestId } from './request-id.js';

export interface HttpServer {
  readonly url: string;
  /** Until this is called, only the liveness check is answered. */
  serve(handler: RequestListener): void;
  /** Returns how many requests had to be cut off. */
  close(): Promise<number>;
}

const SILENCE_MS = 300_000;
const HEADERS_MS = 60_000;
/** Longer than the minute for which load balancers keep a connection, or they would use one as it closes. */
const KEEP_ALIVE_MS = 65_000;

/** Takes the port before anything slow starts, so that a busy one is found at once. */
export async function listen(host: string, port: number): Promise<HttpServer> {
  let handler = whileStarting;
  // An upload may take any time, as long as it does not fall silent.
  const server = createServer({
    requestTimeout: 0,
    headersTimeout: HEADERS_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
  });
  const drain = new Drain(server);
  server.setTimeout(SILENCE_MS);
  server.on('request', (request, response) => {
    drain.track(request, response);
    // Once a request is whole the silence is ours, as during a long backup or restore.
    response.on('timeout', () => {
      if (!request.complete || response.headersSent) response.destroy();
    });
    handler(request, response);
  });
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
    close: () => drain.run(),
  };
}

const whileStarting: RequestListener = (request, response) => {
  giveRequestId(request, response);
  const isAlive = request.url === '/healthz';
  send(
    response,
    isAlive ? { json: { status: 'ok' } } : refusalReply(new Refusal('UNAVAILABLE', 'the server is starting')),
  );
};
