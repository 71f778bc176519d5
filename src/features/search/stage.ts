// Tables on the way to a finished one share its words, and are seldom what someone is looking for. This file tells them
// by the naming conventions of dbt and of layered warehouses. A change here needs a migration that asks for a rebuild.
import type { Merged } from '../../core/model/merge.js';

export type Stage = 'temporary' | 'raw' | 'staging';

/** The words that mark each stage, at either end of a table's or a schema's name. The first stage that fits counts. */
const MARKS: readonly (readonly [Stage, RegExp])[] = [
  ['temporary', markedBy('tmp|temp|scratch|bak|backup', 'tmp|temp|scratch|bak|backup|old')],
  ['raw', markedBy('raw|src|landing|bronze', 'raw|landing|bronze')],
  ['staging', markedBy('stg|staging|int|intermediate', 'stg|staging|intermediate')],
];

function markedBy(prefixes: string, suffixes: string): RegExp {
  return new RegExp(`^(?:${prefixes})(?:_|$)|_(?:${suffixes})$`, 'i');
}

/** Gives undefined for a finished table, and for an entity that is no table. */
export function stageOf({ name, table, relations, properties }: Merged): Stage | undefined {
  const { resource_type: kind, materialization } = properties;
  if (kind === 'source' || kind === 'seed') return 'raw';
  if (materialization === 'ephemeral') return 'staging';
  if (!table && relations.length === 0) return undefined;
  const schema = table?.layer ?? relations[0]?.path.at(-2) ?? '';
  return MARKS.find(([, mark]) => mark.test(name) || mark.test(schema))?.[0];
}
