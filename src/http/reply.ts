import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { type ErrorCode, type Refusal, StaleWrite, TooFast } from '../model/errors.js';
import type { Reply } from './route.js';

const STATUS: Readonly<Record<ErrorCode, number>> = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  LIMIT_EXCEEDED: 413,
  UNAVAILABLE: 503,
};

export function errorReply(status: number, code: string, message: string): Reply {
  return { status, json: { error: { code, message } } };
}

export function refusalReply(refusal: Refusal): Reply {
  const reply = errorReply(STATUS[refusal.code], refusal.code, refusal.message);
  if (refusal instanceof StaleWrite) return { ...reply, status: 412 };
  if (refusal instanceof TooFast) return { ...reply, status: 429, headers: { 'Retry-After': '1' } };
  return refusal.code === 'UNAUTHENTICATED' ? { ...reply, headers: { 'WWW-Authenticate': 'Bearer' } } : reply;
}

export async function send(response: ServerResponse, reply: Reply): Promise<void> {
  const { status = 200, headers, json, bytes, stream, done } = reply;
  // If it fails half-way the connection is cut, so the caller cannot take a part for the whole.
  if (stream) return pipeline(stream, response.writeHead(status, headers)).finally(done);
  const body = json === undefined ? bytes : Buffer.from(`${JSON.stringify(json)}\n`);
  if (json !== undefined) response.setHeader('Content-Type', 'application/json; charset=utf-8');
  if (body) response.setHeader('Content-Length', body.length);
  response.writeHead(status, headers).end(body);
}
