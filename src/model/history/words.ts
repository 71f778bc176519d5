// How a change reads, in a terminal and to an assistant.
import { quote } from '../errors.js';
import { isList, isObject, type Json } from '../json.js';

export function wordsForChange({ before, after }: { readonly before: Json; readonly after: Json }): string {
  if (isList(before) || isList(after)) {
    const [had, has] = [itemsOf(before), itemsOf(after)];
    const signed = [
      ...lacking(has, had).map((item) => `+${item}`),
      ...lacking(had, has).map((item) => `-${item}`),
    ];
    return signed.length > 0 ? signed.join(' ') : `now in the order ${has.join(', ')}`;
  }
  if (isObject(after)) return `added${after.dataType ? ` (${after.dataType})` : ''}`;
  if (isObject(before)) return 'dropped';
  const [old, now] = [String(before ?? ''), String(after ?? '')];
  // Two long texts may start alike for more than is shown.
  let same = 0;
  while (same < old.length && old[same] === now[same]) same += 1;
  const shown = (text: string): string =>
    text ? quote(same > 60 ? `…${text.slice(same - 30)}` : text) : 'none';
  return `${shown(old)} -> ${shown(now)}`;
}

function itemsOf(value: Json): string[] {
  return isList(value) ? value.map(String) : [];
}

function lacking(all: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others);
  return all.filter((item) => !known.has(item));
}
