import { expect, test } from 'vitest';
import { createWebhook, endpoint } from '../../support/endpoint.js';
import { check, healthOf } from '../../support/health.js';
import { serverProcess } from '../../support/process.js';
import { table, urn } from '../../support/records.js';
import { testServer, testStorage } from '../../support/server.js';

test('a message outlives the server that was sending it, and of the others only one sends each', async () => {
  const [storage, receiver] = [await testStorage(true), await endpoint()];
  const first = await serverProcess(storage);
  await first.ingest([table('a'), table('b')]);
  await createWebhook(first, { url: receiver.url });
  receiver.status = null;
  await first.ingest([check('a', 'FAILED', 1)]);
  await receiver.message();
  // This failure is stored, but no message has been made of it when the server dies.
  await first.ingest([check('b', 'FAILED', 1)]);
  await first.kill('SIGKILL');
  receiver.status = 200;

  const [second, third] = [await testServer({}, storage), await testServer({}, storage)];
  // The lease would lapse in 15 s.
  await storage.sql('update leases set until = now()');
  await receiver.message(3);
  await second.ingest([check('a', 'PASSED', 2)]);
  await receiver.message(4);

  const sent = receiver.requests.map(({ headers, body }) => {
    const { failing, recovered } = JSON.parse(body).data;
    return {
      id: headers['webhook-id'],
      names: [failing, recovered].map(({ items }) => items[0]?.entity.name),
    };
  });
  expect(sent.map(({ names }) => names)).toEqual([
    ['a', undefined],
    ['a', undefined],
    ['b', undefined],
    [undefined, 'a'],
  ]);
  expect([sent[0].id === sent[1].id, new Set(sent.map(({ id }) => id)).size]).toEqual([true, 3]);
  expect((await healthOf(third, urn('a'))).own).toBe('HEALTHY');
});
