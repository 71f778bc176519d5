import { parseUrn } from '../../core/model/urn.js';

export const DBT = 'dbt';

/** Compiled SQL reads an ephemeral model as a CTE, whose name is this followed by the model's. */
export const EPHEMERAL_PREFIX = '__dbt__cte__';

/**
 * The kinds of node that have a table. If several name one table, the first kind here stands for it. A seed comes after
 * the dbt source that points at it, since models read it by the source's name.
 */
export const KINDS_WITH_TABLES: readonly string[] = ['model', 'snapshot', 'source', 'seed'];

/** The kinds of node that nothing can be built from. Every other kind is an entity, so that lineage passes through it. */
const LEFT_OUT = /^(test|unit_test|fixture|analysis|operation|sql_operation|rpc|macro|doc|group)\./;

/** A node's unique id starts with its kind. */
export function isEntityId(id: string): boolean {
  return /^[a-z_]+\./.test(id) && !LEFT_OUT.test(id);
}

export function isTestId(id: string): boolean {
  return /^(test|unit_test)\./.test(id);
}

export function kindOfId(id: string): string {
  return id.slice(0, id.indexOf('.'));
}

export function packageOfId(id: string): string {
  return id.split('.', 2)[1] ?? '';
}

export function scopePrefix(scope: string): string {
  return `urn:${DBT}:${scope}:`;
}

export function dbtUrn(scope: string, id: string, kind: string = kindOfId(id)): string {
  return parseUrn(`${scopePrefix(scope)}${kind}:${id}`, 'its URN');
}

/** Another project's model is to this project what a source is: a pointer to a table that something else builds. */
export function externalUrn(scope: string, id: string): string {
  return dbtUrn(scope, id, 'source');
}

/** Each scope of a project, such as production or staging, is its own feed, so that neither ends the other's models. */
export function dbtFeed(project: string, scope: string): string {
  return scope === project ? `${DBT}:${project}` : `${DBT}:${project}:${scope}`;
}
