import { distinctUrns } from '../database/names.js';
import type { TableId } from './queries.js';

export const POSTGRES = 'postgres';

/** The database that is being read, as its URNs name it. */
export interface Place {
  readonly scope: string;
  readonly database: string;
}

/** The URN that Meteor would give a table, with the schema added unless that is `public`. */
export function tableUrn({ scope, database }: Place, schema: string, name: string): string {
  return `urn:${POSTGRES}:${scope}:table:${database}.${schema === 'public' ? name : `${schema}.${name}`}`;
}

/** Each table's URN, by oid. */
export function tableUrns(place: Place, tables: readonly TableId[]): Map<number, string> {
  const urns = distinctUrns(tables, (schema, name) => tableUrn(place, schema, name));
  return new Map([...urns].map(([{ oid }, urn]) => [oid, urn]));
}
