// Some extractors name a table `shop.orders`, with no schema, and so do the edges of dashboards. If the catalog knows just
// one table of that name in that database, such as `shop.marts.orders`, that one is meant.

import { groupBy } from '../../../plumbing/collections.js';
import type { HeldMatchKey, MatchKey } from './match-keys.js';
import { isMachineName, isShortFor, withoutPort } from './spelling.js';
import { HINT, isWhole, KEY_KINDS, pathInKey, platformInKey } from './table-keys.js';
import { liveOrAll } from './tables.js';

/**
 * The keys whose holders bear on the links of this key's holder. Many tables share the last part of their name, so they
 * lead to each other only by way of a name that lacks its schema.
 */
export function keysToFollow({ key, role }: Pick<MatchKey, 'key' | 'role'>): string[] {
  if (role !== HINT) return [key];
  const { whole, partial, schemaless } = KEY_KINDS;
  const name = key.slice(key.indexOf(' ') + 1);
  if (key.startsWith(schemaless)) return [whole + name, partial + name];
  return key.startsWith(whole) || key.startsWith(partial) ? [schemaless + name] : [];
}

export function isSchemaless({ key }: Pick<MatchKey, 'key'>): boolean {
  return key.startsWith(KEY_KINDS.schemaless);
}

/** Gives each URN that lacks its schema the table key of the one name that fits it. Its host still decides the link. */
export function withFullerNames(matchKeys: readonly HeldMatchKey[]): readonly HeldMatchKey[] {
  const schemaless = new Set(matchKeys.filter(isSchemaless).map(({ urn }) => urn));
  if (schemaless.size === 0) return matchKeys;
  const lacksSchema = ({ urn, key }: HeldMatchKey): boolean =>
    schemaless.has(urn) && !isWhole(pathInKey(key));
  const hasDatabase = ({ key }: HeldMatchKey): boolean => databaseIn(key) !== '';

  const withSchemas = completed(matchKeys, {
    isShort: (held) => lacksSchema(held) && hasDatabase(held),
    isFuller: ({ key }) => isWhole(pathInKey(key)),
    sharedPart: (key) => `${databaseIn(key)} ${lastPartIn(key)}`,
  });
  // A name that lacks its database too may also mean one that lacks only its schema.
  return completed(withSchemas, {
    isShort: (held) => lacksSchema(held) && !hasDatabase(held),
    isFuller: hasDatabase,
    sharedPart: lastPartIn,
  });
}

interface Completion {
  isShort(tableKey: HeldMatchKey): boolean;
  isFuller(tableKey: HeldMatchKey): boolean;
  /** What a short name and a fuller one must have in common. */
  sharedPart(key: string): string;
}

function completed(
  matchKeys: readonly HeldMatchKey[],
  { isShort, isFuller, sharedPart }: Completion,
): HeldMatchKey[] {
  const tableKeys = matchKeys.filter(({ key }) => key.startsWith(KEY_KINDS.table));
  const fuller = groupBy(tableKeys.filter(isFuller), ({ key }) => sharedPart(key));
  const fullerKeys = new Map<HeldMatchKey, string>();
  // A URN holds its name once for each of its hosts.
  for (const own of groupBy(tableKeys.filter(isShort), ({ urn, key }) => `${urn}\0${key}`).values()) {
    const namesakes = fuller.get(sharedPart(own[0]?.key ?? '')) ?? [];
    const fitting = namesakes.filter((other) => own.some(({ host }) => !areApart(host, other.host)));
    const [only, another] = new Set(liveOrAll(fitting).map(({ key }) => key));
    if (only && !another) for (const held of own) fullerKeys.set(held, only);
  }
  return matchKeys.map((held) => ({ ...held, key: fullerKeys.get(held) ?? held.key }));
}

/** Whether two hosts are surely different machines. */
function areApart(one: string | null, other: string | null): boolean {
  const [a, b] = [withoutPort(one ?? ''), withoutPort(other ?? '')];
  return isMachineName(a) && isMachineName(b) && a !== b && !isShortFor(a, b) && !isShortFor(b, a);
}

function databaseIn(key: string): string {
  return pathInKey(key)[0] ?? '';
}

function lastPartIn(key: string): string {
  return `${platformInKey(key)} ${pathInKey(key).at(-1)}`;
}
