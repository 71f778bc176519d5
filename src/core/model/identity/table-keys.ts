// The match keys of a URN that names a table.

import type { Claim, Relation } from '../claim.js';
import { relationInUrn, relationOf, topicInUrn } from '../relation.js';
import { rulesOfUrn } from '../source-rules.js';
import { urnHints } from '../urn.js';
import { isMachineName, spellingOf } from './spelling.js';

/** The role of a table that is reported by the system that holds it. */
export const WAREHOUSE = 'warehouse';
/** The role of a URN that a feed reports, but that only points at a table. */
export const POINTER = 'source';
/** The role of a URN that no feed has reported. */
export const PLACEHOLDER = 'placeholder';
/** The role of a key that links nothing, and only tells more about its holder's table. */
export const HINT = 'hint';

/** The first word of each kind of key. */
export const KEY_KINDS = {
  /** The table's whole name in lower case. */
  table: 'table ',
  /** A hint with the name as it is spelt, if that has capitals and the platform tells them apart. */
  spelt: 'spelt ',
  /** Hints with the last part of a name that has all its parts, or that lacks its database or schema. */
  whole: 'whole ',
  partial: 'partial ',
  /** One more such hint, for a partial name that has its database or nothing before the table. See schemaless.ts. */
  schemaless: 'schemaless ',
  /** A hint with the whole name that the table had before it moved. */
  moved: 'moved ',
} as const;

export interface TableKey {
  readonly role: string;
  readonly key: string;
  readonly host?: string;
}

/** `reports` are the feeds' claims about the URN, or their last claims if it is removed. */
export function tableKeysOf(urn: string, reports: readonly Claim[]): TableKey[] {
  if (reports.length === 0) return placeholderKeys(urn);
  const role = roleOf(urn);
  const relations = reports.flatMap((claim) => relationIn(urn, claim) ?? []);
  const former = reports.flatMap(({ body }) => body.movedFrom ?? []);
  return [...relations.flatMap((relation) => keysOf(urn, role, relation)), ...former.map(movedKey)];
}

function movedKey(relation: Relation): TableKey {
  const { platform, path } = spellingOf(relation);
  return { role: HINT, key: `${KEY_KINDS.moved}${platform} ${path.join('.')}`.toLowerCase() };
}

function roleOf(urn: string): string {
  const rules = rulesOfUrn(urn);
  if (!rules?.identity) return WAREHOUSE;
  return rules.identity.isPointer?.(urn) ? POINTER : rules.name;
}

function relationIn(urn: string, claim: Claim): Relation | undefined {
  const identity = rulesOfUrn(urn)?.identity;
  const { type } = claim.body;
  const inUrn = type === 'table' || type === 'topic' ? identity?.relationInUrn?.(urn) : undefined;
  return inUrn ?? relationOf(urn, claim) ?? topicInUrn(urn);
}

/** The keys depend on the URN alone, so they need no upkeep as edges come and go. */
function placeholderKeys(urn: string): TableKey[] {
  const identity = rulesOfUrn(urn)?.identity;
  const relation = identity ? identity.relationInUrn?.(urn) : (relationInUrn(urn) ?? topicInUrn(urn));
  if (!relation) return [];
  if (identity) return keysOf(urn, PLACEHOLDER, relation);
  // Whoever made up the URN may have used any word as its scope, such as the name of their own project.
  const host = relation.host && isMachineName(relation.host) ? relation.host : undefined;
  // Its schema may be only the platform's default, which was assumed because the URN has none.
  const isSchemaAssumed = relation.platform === 'postgres' && urnHints(urn).name.split('.').length < 3;
  return keysOf(urn, PLACEHOLDER, { ...relation, host }, isSchemaAssumed);
}

function keysOf(urn: string, role: string, relation: Relation, isSchemaAssumed = false): TableKey[] {
  const { platform, host, path, isCaseSensitive, hasThreeParts, hasOnePart } = spellingOf(relation);
  // A table's name without its schema or database is too little to link by.
  if (path.length < 2 && !hasOnePart) return [];
  const spelt = `${platform} ${path.join('.')}`;
  const name = spelt.toLowerCase();
  const keys: TableKey[] = [{ role, key: KEY_KINDS.table + name, host }];
  if (isCaseSensitive && spelt !== name) keys.push({ role: HINT, key: KEY_KINDS.spelt + spelt });
  if (hasThreeParts) {
    const addHint = (kind: string): void =>
      void keys.push({ role: HINT, key: `${kind}${platform} ${path.at(-1)?.toLowerCase()}` });
    addHint(isWhole(path) && !isSchemaAssumed ? KEY_KINDS.whole : KEY_KINDS.partial);
    // In a warehouse's URNs the part before the table is a database. In other sources' names it is as often a schema.
    if (!isWhole(path) && !rulesOfUrn(urn)?.identity) addHint(KEY_KINDS.schemaless);
  }
  return keys;
}

/** A dashboard's edge may leave empty the parts that it does not know, as in `.orders`. */
export function isWhole(path: readonly string[]): boolean {
  return path.filter((part) => part !== '').length >= 3;
}

export function platformInKey(key: string): string | undefined {
  return key.split(' ', 2)[1];
}

/** The parts of the name in a table's key. */
export function pathInKey(key: string): string[] {
  return key.split(' ').slice(2).join(' ').split('.');
}
