import { time } from './openlineage.js';
import { urn } from './records.js';

/** The record of one result of a check on a table of `records.ts`. */
export const check = (table, status, second, more = {}) => ({
  urn: urn(table),
  check: 'rows',
  status,
  at: time(second),
  ...more,
});

const HEALTH = `query ($urn: String!) { entity(urn: $urn) {
  health { own upstream causes(first: 1000) { nodes { name } } }
  checks { id name description kind column { name } status at message results { status at } }
  failedRun { at }
  runs(first: 1000) { nodes { status at job { name } } }
} }`;

export async function healthOf(server, asked: string) {
  const { health, checks, runs, failedRun } = (await server.gql(HEALTH, { urn: asked })).entity;
  return {
    own: health.own,
    upstream: health.upstream,
    causes: health.causes.nodes.map(({ name }) => name),
    checks,
    statuses: Object.fromEntries(checks.map(({ name, status }) => [name, status])),
    runs: runs.nodes,
    failedRun,
  };
}
