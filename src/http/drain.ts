import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { Server as Listener } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Stated in docs/deploying.md. It is within the ten seconds that Docker allows. */
const DRAIN_MS = 8000;
/** Time for a request that is on its way over a kept connection to arrive. */
const LINGER_MS = 100;

/** Knows the replies that are still owed, so that a server can stop without dropping one. */
export class Drain {
  readonly #owed = new Set<ServerResponse>();
  #hasBegun = false;

  constructor(private readonly server: Server) {}

  track({ socket }: IncomingMessage, response: ServerResponse): void {
    if (this.#hasBegun) response.shouldKeepAlive = false;
    this.#owed.add(response);
    response.on('close', () => this.#owed.delete(response));
    if (response.socket) return;
    // Node never closes a reply that waits behind another one when their connection is lost.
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
    for (const response of first) response.shouldKeepAlive = false;
    // Meanwhile it takes new requests, as a load balancer needs time to see that it is not ready.
    await waitWhile(() => first.some((response) => this.#owed.has(response)));

    // HTTP's own `close` would also drop each kept connection that is between two requests.
    Listener.prototype.close.call(this.server);
    await sleep(LINGER_MS);
    await waitWhile(() => this.#owed.size > 0);
    const cut = this.#owed.size;
    this.server.close().closeAllConnections();
    return cut;
  }
}
