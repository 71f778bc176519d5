// Concurrent reads are made with wrk, since a client in Node would take a core from the servers being
// measured.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from '../scripts/services.js';
import { ask, type Data } from './http.js';
import type { Bench, Server } from './setup.js';

export const FIELDS =
  'urn type name description properties edges { nodes { type targetEntity { urn type name } } }';
export const ENTITY = `query ($urn: String!) { entity(urn: $urn) { ${FIELDS} } }`;
export const PAGE_SIZE = 100;

/** Sends the query for five seconds on 32 connections, with each value in turn as its variable, and returns the rate. */
export async function readsPerSecond(
  { folder }: Bench,
  server: Server,
  query: string,
  values: readonly string[],
): Promise<number> {
  const file = join(folder, 'values');
  writeFileSync(file, `${values.join('\n')}\n`);
  const flags = [
    '--threads=1',
    '--connections=32',
    '--duration=5s',
    '--timeout=30s',
    '--script=bench/wrk.lua',
  ];
  const script = [file, JSON.stringify(query), server.token ?? 'none'];
  const { stdout } = await promisify(execFile)(findProgram('wrk'), [
    ...flags,
    `${server.url}/graphql`,
    '--',
    ...script,
  ]);
  const { requests, seconds, failed } = JSON.parse(stdout.slice(stdout.lastIndexOf('{')));
  assert.equal(failed, 0);
  return requests / seconds;
}

/** Reads these fields of every entity, and returns the URNs. */
export async function readAll(server: Server, fields = ''): Promise<string[]> {
  const query = `query ($after: String) {
    entities(first: 1000, after: $after) { nodes { urn ${fields} } pageInfo { endCursor } }
  }`;
  const urns: string[] = [];
  for (let after: string | null = ''; after !== null; ) {
    const { nodes, pageInfo }: Data = (await ask(server, query, { after })).entities;
    for (const { urn } of nodes) urns.push(urn);
    after = pageInfo.endCursor;
  }
  return urns;
}

/** The cursor that each page of a list comes after. The first one is empty. */
export async function pageCursors(server: Server, list: string, cursorType: string): Promise<string[]> {
  const query = `query ($after: ${cursorType}) {
    list: ${list}(first: ${PAGE_SIZE}, after: $after) { pageInfo { endCursor hasNextPage } }
  }`;
  const cursors = [''];
  for (;;) {
    const { pageInfo }: Data = (await ask(server, query, { after: cursors.at(-1) || null })).list;
    if (!pageInfo.hasNextPage) return cursors;
    cursors.push(pageInfo.endCursor);
  }
}

export function shuffled<Item extends string | number>(items: readonly Item[], seed: number): Item[] {
  return items
    .map((item) => ({ item, place: Number.parseInt(hash('sha1', `${seed}${item}`).slice(0, 12), 16) }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}
