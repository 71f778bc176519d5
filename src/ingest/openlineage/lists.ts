import { groupBy } from '../../model/collections.js';
import { compareText } from '../../model/text.js';

/** One item for each key, in the order of the keys, so that the order of the items makes no difference. */
export function mergedBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  merge: (a: Item, b: Item) => Item = (first) => first,
): Item[] {
  return [...groupBy(items, keyOf)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, same]) => same.reduce((a, b) => merge(a, b)));
}

export function newer(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || b === undefined ? (a ?? b) : Math.max(a, b);
}
