import type { EdgeKey } from '../model/edge.js';
import { storableText } from '../model/json.js';
import type { Key } from '../model/page.js';

/** Ids and cursors hold keys, not row numbers, so they last across writes, restarts and servers. */
export function encodeKey(key: Key): string {
  return Buffer.from(JSON.stringify(key)).toString('base64url');
}

export function decodeKey(text: string): Key | undefined {
  try {
    const key: unknown = JSON.parse(Buffer.from(text, 'base64url').toString());
    const isPart = (part: unknown): boolean =>
      Number.isSafeInteger(part) || (typeof part === 'string' && part === storableText(part));
    return Array.isArray(key) && key.every(isPart) ? key : undefined;
  } catch {
    return undefined;
  }
}

export function entityNodeId(urn: string): string {
  return encodeKey(['Entity', urn]);
}

export function edgeNodeId({ sourceUrn, type, targetUrn }: EdgeKey): string {
  return encodeKey(['Edge', sourceUrn, type, targetUrn]);
}
