import { isObject } from '../../plumbing/json.js';
import type { Difference } from './differences.js';

interface ColumnChange {
  readonly kind: 'added' | 'dropped' | 'retyped';
  readonly column: string;
}

/**
 * Tells whether a difference adds, drops or retypes a column. The value of `columns.<name>` is an object, but so may that
 * of `properties.<key>` be, so the values alone do not tell.
 */
export function columnChangeOf({
  field,
  before,
  after,
}: Pick<Difference, 'field' | 'before' | 'after'>): ColumnChange | undefined {
  if (!field.startsWith('columns.')) return undefined;
  const name = field.slice('columns.'.length);
  if (isObject(after)) return { kind: 'added', column: name };
  if (isObject(before)) return { kind: 'dropped', column: name };
  const hasBothTypes = name.endsWith('.dataType') && typeof before === 'string' && typeof after === 'string';
  return hasBothTypes ? { kind: 'retyped', column: name.slice(0, -'.dataType'.length) } : undefined;
}
