import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LEASE } from '../../src/core/lease.js';
import { comparisonsOf, IMPACT_LIMITS } from '../../src/features/impact/limits.js';
import { LIMITS } from '../../src/plumbing/limits.js';
import { MOST_BODY_BYTES, MOST_IN_FLIGHT } from '../../src/server/capacity.js';
import { PACE } from '../../src/server/pace.js';
import { ndjson } from '../support/client.js';
import { inFlight, openPost, soon } from '../support/load.js';
import { range, table, urn } from '../support/records.js';
import { sharedServer, testServer } from '../support/server.js';

const MB = 2 ** 20;

function setForTest(settings, name, value) {
  const spy = vi.spyOn(settings, name, 'get').mockReturnValue(value);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

function rawSocket({ url }) {
  const socket = connect(new URL(url).port, '127.0.0.1');
  onTestFinished(() => void socket.destroy());
  return socket;
}

describe('on a server that has room', () => {
  const server = sharedServer();

  test('uploads to impact that stall keep nobody waiting, and are compared once they are whole', async () => {
    const uploads = range(IMPACT_LIMITS.waiting + 2).map(() => openPost(server, '/api/v1/impact'));
    for (const upload of uploads) upload.write(ndjson([table('slow')]));
    await soon(() => inFlight(server, 'read')).toBe(uploads.length);

    const body = ndjson([table('quick', { description: '-'.repeat(3 * MB) })]);
    expect((await server.http('/api/v1/impact', { method: 'POST', body })).status).toBe(200);
    expect((await server.http('/api/v1/doctor')).status).toBe(200);
    for (const upload of uploads) expect((await upload.end().reply).status).toBe(200);
  });

  test('an upload to impact may not fill the disk', async () => {
    setForTest(IMPACT_LIMITS, 'uploadBytes', 3 * MB);
    const reply = await server.http('/api/v1/impact', { method: 'POST', body: '\n'.repeat(4 * MB) });
    expect(reply).toMatchObject({ status: 413, text: expect.stringContaining('larger than 3 MB') });
  });

  const filler = Buffer.alloc(33 * MB, ' ');
  test.each([
    ['POST /graphql', 'close', 'length', /413.*larger than 32 MB/s],
    ['POST /graphql', 'close', 'chunked', /413.*larger than 32 MB/s],
    ['POST /graphql', 'keep-alive', 'length', /413.*larger than 32 MB/s],
    ['POST /graphql', 'keep-alive', 'chunked', /413.*larger than 32 MB/s],
    ['PUT /graphql', 'close', 'length', /405/],
    ['POST /mcp', 'close', 'chunked', /413.*larger than 10 MB/s],
    ['POST /api/v1/lineage', 'close', 'length', /413.*larger than 10 MB/s],
    ['PUT /api/v1/metadata/a/b/c', 'close', 'length', /413.*larger than 10 MB/s],
    ['POST /api/v1/ingest?dryrun', 'close', 'chunked', /400.*dryrun/s],
    ['POST /nowhere', 'close', 'length', /404.*no route/s],
  ])(
    'a caller who sends all of a refused body before reading gets the reason: %s, %s, %s',
    async (line, connection, framing, reason) => {
      const socket = rawSocket(server);
      const [header, before, after] =
        framing === 'chunked'
          ? ['Transfer-Encoding: chunked', `${filler.length.toString(16)}\r\n`, '\r\n0\r\n\r\n']
          : [`Content-Length: ${filler.length}`, '', ''];
      const head = `${line} HTTP/1.1\r\nHost: localhost\r\nConnection: ${connection}\r\nContent-Type: application/json\r\n${header}\r\n\r\n`;
      await new Promise((resolve, reject) =>
        socket
          .on('error', reject)
          .write(Buffer.concat([Buffer.from(head + before), filler, Buffer.from(after)]), (error) =>
            error ? reject(error) : resolve(undefined),
          ),
      );
      if (connection === 'keep-alive') socket.end();
      expect(await text(socket)).toMatch(reason);
    },
  );
});

test('a few comparisons may wait for their turn, and the next is refused', async () => {
  const queue = comparisonsOf({});
  const turns = range(IMPACT_LIMITS.waiting + 2).map((n) => queue.take(async () => n));
  await expect(turns.pop()).rejects.toThrow('8 are waiting');
  expect(await Promise.all(turns)).toEqual(range(IMPACT_LIMITS.waiting + 1));
});

test('callers who stall, sending or receiving, lose their shares when others need them', async () => {
  setForTest(PACE, 'checkMs', 20);
  const server = await testServer();
  await server.ingest([table('large', { properties: { text: 'x'.repeat(8 * MB) } })]);
  const statusOf = async (reply) => (await reply).status;

  const bodies = range(MOST_BODY_BYTES / LIMITS.requestBytes).map(() =>
    openPost(server, '/graphql', { 'content-length': LIMITS.requestBytes }),
  );
  await soon(() => inFlight(server, 'read')).toBe(bodies.length);
  await soon(() => statusOf(server.post(ndjson([table('a', { description: '-'.repeat(MB) })])))).toBe(200);
  expect(await inFlight(server, 'read')).toBe(bodies.length - 1);
  for (const body of bodies) body.destroy();

  // One byte now and then does not count as keeping up.
  setForTest(MOST_IN_FLIGHT, 'write', 1);
  const trickle = openPost(server, '/api/v1/ingest');
  const timer = setInterval(() => trickle.write('\n'), 5);
  onTestFinished(() => clearInterval(timer));
  await soon(() => inFlight(server, 'write')).toBe(1);
  await soon(() => statusOf(server.post(ndjson([table('b')])))).toBe(200);
  expect(await trickle.reply).toBeUndefined();

  await soon(() => inFlight(server, 'read')).toBe(0);
  setForTest(MOST_IN_FLIGHT, 'read', 1);
  const properties = `{entity(urn:"${urn('large')}"){a:properties b:properties c:properties}}`;
  for (const path of [`/graphql?query=${encodeURIComponent(properties)}`, '/api/v1/export?format=meteor']) {
    rawSocket(server)
      .on('error', () => {})
      .write(`GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`);
    await soon(() => inFlight(server, 'read')).toBe(1);
    await soon(() => statusOf(server.http('/api/v1/tables'))).toBe(200);
  }
  expect(server.logs.filter(({ reason }) => reason?.includes('stalled'))).toHaveLength(4);
});

test('a full report that stalls does not keep out the next one of its feed', async () => {
  setForTest(PACE, 'checkMs', 20);
  setForTest(LEASE, 'seconds', 2);
  const patience = setForTest(PACE, 'patience', Number.POSITIVE_INFINITY);
  const server = await testServer();
  const stalled = openPost(server, '/api/v1/ingest?feed=nightly&full=true');
  stalled.write(ndjson([table('first')]));
  await soon(() => inFlight(server, 'write')).toBe(1);
  const next = async () => (await server.post(ndjson([table('second')]), '?feed=nightly&full=true')).status;
  expect(await next()).toBe(409);
  patience.mockRestore();
  await soon(next).toBe(200);

  // If it does go on, it ends nothing that the newer report has sent.
  expect((await stalled.end().reply).status).toBe(200);
  expect((await server.entity(urn('second'))).status).toBe('ACTIVE');
});
