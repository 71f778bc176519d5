import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
} from 'node:http';
import { Server as Listener } from 'node:net';
import { finished } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, messageOf, Refusal } from '../plumbing/errors.js';
import { refusalReply, send } from './reply.js';
import { giveRequestId } from './request-scope.js';
import { responseToUpgrade, UpgradableRequest } from './upgrade.js';

export interface HttpServer {
  readonly url: string;
  /** Until this is called, only the liveness check is answered. */
  serve(handler: RequestListener): void;
  /** Returns how many requests had to be cut off. */
  close(): Promise<number>;
}

const SILENCE_MS = 300_000;
const HEADERS_MS = 60_000;
/**
 * Load balancers keep a connection for a minute. Ours must last longer, or they would reuse one just as we close it.
 */
const KEEP_ALIVE_MS = 65_000;

/** Takes the port before anything slow starts, so that a busy one is found at once. */
export async function listen(host: string, port: number): Promise<HttpServer> {
  let handler = whileStarting;
  // An upload may take any time, as long as it does not fall silent.
  const server = createServer({
    IncomingMessage: UpgradableRequest,
    requestTimeout: 0,
    headersTimeout: HEADERS_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
  });
  const drain = new Drain(server);
  // Yoga lifts this limit for a stream of answers, since a subscription may rightly be quiet for longer.
  server.setTimeout(SILENCE_MS);
  server.on('request', (request, response) => {
    closeOnlyAfterBody(request, response);
    drain.track(request, response);
    // After a request has arrived whole, a silence is our own work, such as a long backup, and must not end it.
    response.on('timeout', () => {
      if (!request.complete || response.headersSent) response.destroy();
    });
    handler(request, response);
  });
  server.on('upgrade', (request, socket, head) => {
    try {
      const response = responseToUpgrade(request, head);
      drain.track(request, response);
      handler(request, response);
    } catch {
      // The upgrade was pipelined behind a request whose reply still has the connection.
      socket.destroy();
    }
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

/**
 * If a caller asks for its connection to be closed, Node closes it as soon as the reply is sent. A caller whose upload is
 * refused early would then get EPIPE in place of the refusal. So the connection is kept until the body has arrived.
 */
function closeOnlyAfterBody(request: IncomingMessage, response: ServerResponse): void {
  const { headers, socket } = request;
  if (response.shouldKeepAlive || !(headers['transfer-encoding'] || Number(headers['content-length'])))
    return;
  response.setHeader('Connection', 'keep-alive');
  request.once('end', () => {
    if (response.headersSent) finished(response, () => socket.destroySoon());
    else closeAfter(response);
  });
}

const whileStarting: RequestListener = (request, response) => {
  giveRequestId(request, response);
  const isAlive = request.url === '/healthz';
  send(
    response,
    isAlive ? { json: { status: 'ok' } } : refusalReply(new Refusal('UNAVAILABLE', 'the server is starting')),
  );
};

/** How long requests get to finish when the server stops. Docker kills a container after ten seconds. */
const DRAIN_MS = 8000;
/** A request that is already on its way over a kept-alive connection gets this long to arrive. */
const LINGER_MS = 100;

/** Tracks the unanswered requests, so that the server can stop without dropping one. */
class Drain {
  readonly #owed = new Set<ServerResponse>();
  #hasBegun = false;

  constructor(private readonly server: Pick<Server, 'close'>) {}

  track({ socket }: IncomingMessage, response: ServerResponse): void {
    if (this.#hasBegun) closeAfter(response);
    this.#owed.add(response);
    response.on('close', () => this.#owed.delete(response));
    if (response.socket) return;
    // If a connection is lost, Node never emits 'close' for a pipelined reply that waits behind another one.
    const close = (): unknown => response.destroy().emit('close');
    socket.setMaxListeners(0).once('close', close);
    response.once('socket', () => socket.off('close', close));
  }

  /** Returns how many requests had to be cut off. */
  async run(): Promise<number> {
    const deadline = performance.now() + DRAIN_MS;
    const waitWhile = async (isBusy: () => boolean): Promise<void> => {
      while (isBusy() && performance.now() < deadline) await sleep(10);
    };
    this.#hasBegun = true;
    const first = [...this.#owed];
    for (const response of first) closeAfter(response);
    // New requests are still accepted meanwhile, because a load balancer needs time to see that we are not ready.
    await waitWhile(() => first.some((response) => this.#owed.has(response)));

    // This calls `net.Server`'s `close`, because the HTTP server's would also drop every idle kept-alive connection.
    Listener.prototype.close.call(this.server);
    await sleep(LINGER_MS);
    await waitWhile(() => this.#owed.size > 0);
    const cut = this.#owed.size;
    this.server.close().closeAllConnections();
    // Node no longer counts a WebSocket among the server's connections.
    for (const response of this.#owed) response.destroy();
    return cut;
  }
}

function closeAfter(response: ServerResponse): void {
  if (!response.headersSent) response.setHeader('Connection', 'close');
}
