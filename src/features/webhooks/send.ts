// One attempt at delivering a message, as the Standard Webhooks specification has it.

import { createHmac, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request as httpRequest, STATUS_CODES } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { codeOf, messageOf } from '../../plumbing/errors.js';
import { guardedLookup, parseWebhookUrl } from './address.js';

const SECRET_PREFIX = 'whsec_';
/** Stated in docs/webhooks.md. */
const TIMEOUT_MS = 15_000;
const GONE = 410;

export interface Message {
  /** The same in each attempt, so that a receiver can skip a repeat. */
  readonly id: string;
  readonly body: string;
}

export interface Failure {
  readonly reason: string;
  /** The endpoint asks for no more messages. */
  readonly isGone?: boolean;
}

export function newSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString('base64');
}

/** Gives undefined if the endpoint took the message. Its reply's body is not read, so none of that can be shown. */
export async function send(
  { url, secret }: { readonly url: string; readonly secret: string },
  { id, body }: Message,
  stopping: AbortSignal,
): Promise<Failure | undefined> {
  const timestamp = Math.floor(Date.now() / 1000);
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'Metagraph',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`,
  };
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const address = parseWebhookUrl(url);
    // This uses `node:http`, which follows no redirect, and lets us check the address that it connects to.
    const request = (address.protocol === 'https:' ? httpsRequest : httpRequest)(address, {
      method: 'POST',
      headers,
      agent: false,
      lookup: guardedLookup(),
      signal: AbortSignal.any([stopping, timeout]),
    });
    const [response] = await once(request.on('error', () => {}).end(body), 'response');
    request.destroy();
    return failureOf(response.statusCode);
  } catch (error) {
    if (timeout.aborted) return { reason: `no answer within ${TIMEOUT_MS / 1000} s` };
    return { reason: `no answer: ${messageOf(error) || codeOf(error)}` };
  }
}

function failureOf(status: number): Failure | undefined {
  if (status >= 200 && status < 300) return undefined;
  const answered = `it answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  if (status === GONE)
    return { reason: `${answered}, so nothing is sent until a test message gets through`, isGone: true };
  return { reason: status >= 300 && status < 400 ? `${answered}, and redirects are not followed` : answered };
}
