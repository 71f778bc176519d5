import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { TOKEN_PREFIX } from '../catalog/access/tokens.js';

const SANE = /^[\w.:=+/-]{1,128}$/;

/** The caller's own, if it is fit for a log. The reply carries it. */
export function giveRequestId({ headers }: IncomingMessage, response: ServerResponse): string {
  const given = headers['x-request-id'];
  const isFit = typeof given === 'string' && SANE.test(given) && !given.startsWith(TOKEN_PREFIX);
  const id = isFit ? given : randomUUID();
  response.setHeader('X-Request-Id', id);
  return id;
}
