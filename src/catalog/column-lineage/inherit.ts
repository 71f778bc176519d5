import type { SourcedText } from '../../model/claim.js';
import type { EntityColumn } from '../columns.js';
import type { Derivations } from './derivations.js';
import { STEPS } from './work.js';

/** The description of the nearest column that has one, along a chain of columns that each copy one other. */
export async function inheritedText(
  derivations: Derivations,
  start: EntityColumn,
): Promise<SourcedText | undefined> {
  // A set's loop also visits what is added to it on the way, and so ends at a cycle.
  const chain = new Set([start]);
  for (const column of chain) {
    const [winner] = column.descriptions;
    if (winner) {
      const name = `${column.entity.urn}#${column.name}`;
      return { text: winner.text, origin: { kind: 'INHERITED', name, at: winner.origin.at } };
    }
    derivations.meter(STEPS.link);
    const source = (await derivations.of(column.entity.urn))?.originalOf(column);
    if (source) chain.add(source);
  }
  return undefined;
}
