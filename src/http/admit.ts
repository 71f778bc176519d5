import type { Actor } from '../model/access.js';
import type { Exchange } from './exchange.js';
import type { Service } from './route.js';

export const REVISION = 'Metagraph-Revision';

/** Tells who is calling, and waits for the revision that they have seen. */
export async function admit({ gate, catalog }: Service, exchange: Exchange): Promise<Actor> {
  const { request } = exchange;
  const actor = await gate.admit(request);
  exchange.caller = actor.name;
  const revision = request.headers['metagraph-revision'];
  if (revision) await catalog.follower.join(Number(revision));
  return actor;
}
