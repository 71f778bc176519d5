// These call the rule's own functions, and make no connection and no lookup.
import { expect, test } from 'vitest';
import { guardedLookup, parseWebhookUrl } from '../../../src/features/webhooks/address.js';

test.each([
  '169.254.0.1',
  '0xa9fe0001',
  '2851995649',
  '[fe80::1]',
  '[::ffff:169.254.0.1]',
  '[64:ff9b::a9fe:1]',
])('the link-local host %s is refused', (host) =>
  expect(() => parseWebhookUrl(`http://${host}/x`)).toThrow(/link-local/),
);

test.each(['hooks.example.com', '10.0.0.1', '127.0.0.1:9000', '[::1]'])('%s is allowed', (host) =>
  expect(parseWebhookUrl(`https://${host}/x`).host).toBe(host),
);

test.each([
  [[{ address: '192.0.2.1' }], null],
  [[{ address: '192.0.2.1' }, { address: '169.254.0.1' }], expect.stringContaining('link-local')],
  ['fe80::1', expect.stringContaining('link-local')],
])('a name that stands for %j is judged by all its addresses', async (found, refusal) => {
  const lookup = guardedLookup((_, __, done) => done(null, found));
  const error = await new Promise((resolve) => lookup('hooks.example.com', {}, resolve));

  expect(error?.message ?? null).toEqual(refusal);
});
