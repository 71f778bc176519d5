import { buffer } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { postgres } from '../../src/sources/postgres/source.js';
import { TableFilter } from '../../src/sources/table-filter.js';
import { openUrl } from '../../src/sources/url.js';
import { table, urn } from '../support/records.js';
import { sharedServer } from '../support/server.js';

const server = sharedServer();

test.each([
  [{}, 'sales.orders sales.tmp_a/b scratch.a scratchy.a'],
  [{ include: ['sales'] }, 'sales.orders sales.tmp_a/b'],
  [{ exclude: ['scratch.*'] }, 'sales.orders sales.tmp_a/b scratchy.a'],
  [{ include: ['sales.*', 'scratch'], exclude: ['*.tmp_*'] }, 'sales.orders scratch.a'],
  [{ include: ['*.{a,orders}'], exclude: ['scratch?'] }, 'sales.orders scratch.a'],
  [{ include: ['!sales'] }, ''],
])('the patterns %j take %j', (patterns, expected) => {
  const filter = new TableFilter(patterns);
  const names = ['sales.orders', 'sales.tmp_a/b', 'scratch.a', 'scratchy.a'];
  expect(names.filter((name) => filter.takes(name.split('.'))).join(' ')).toBe(expected);
});

test('a schema is skipped only if all its tables are excluded', () => {
  const filter = new TableFilter({ exclude: ['a', 'b.*', 'c.x*'] });
  expect(['a', 'b', 'c', 'd'].filter((schema) => filter.skipsSchema([schema]))).toEqual(['a', 'b']);
});

/** Reads a stand-in for a source, and ingests what it gives as a full report. */
async function ingestFrom(read, options = {}) {
  vi.spyOn(postgres.url, 'open').mockResolvedValue({ label: 'fake', read });
  const opened = await openUrl('postgres://fake', { warn() {}, ...options });
  return (await server.post(await buffer(await opened.read()), `?feed=${opened.feed}&full=true&force=true`))
    .body;
}

test('a source that misses a part or breaks off removes nothing, even with force, and its feed says why', async () => {
  await ingestFrom(async function* () {
    yield* [table('a'), table('b')];
  });
  const result = await ingestFrom(async function* ({ missed }) {
    missed('one schema is forbidden');
    yield table('c');
    throw new Error('the line went dead');
  });
  const why = 'one schema is forbidden; the line went dead';
  expect(result).toEqual({ created: 1, updated: 0, unchanged: 0, removed: 0, rejected: [], notRemoved: why });
  expect((await server.feed('postgres:fake')).lastError).toContain(why);
  expect((await server.entity(urn('a'))).status).toBe('ACTIVE');
});

test('an aborted reading fails, and does not pass for a whole one', async () => {
  const controller = new AbortController();
  async function* read() {
    yield table('a');
    controller.abort(new Error('stopping'));
    yield table('b');
  }
  await expect(ingestFrom(read, { signal: controller.signal })).rejects.toThrow('stopping');
});
