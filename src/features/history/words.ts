// Puts a change into words, for the command and the MCP tool.

import { QUOTED_LENGTH, quote } from '../../plumbing/errors.js';
import { isList, isObject, type Json } from '../../plumbing/json.js';
import { columnChangeOf } from './column-change.js';
import type { Difference } from './differences.js';

export type ChangedValue = Pick<Difference, 'field' | 'before' | 'after' | 'linked' | 'unlinked'>;

/** `hint` tells the reader how to get the whole values. It is added when part of the difference is cut off. */
export function wordsForChange(change: ChangedValue, hint: string): string {
  const { before, after } = change;
  if (change.field === 'aliases') return wordsForLinks(change);
  if ((isList(before) || isList(after)) && [before, after].every(isPlainListOrNull)) {
    const [had, has] = [itemsOf(before), itemsOf(after)];
    const signed = [
      ...lacking(has, had).map((item) => `+${item}`),
      ...lacking(had, has).map((item) => `-${item}`),
    ];
    return signed.length > 0 ? signed.join(' ') : `now in the order ${has.join(', ')}`;
  }
  const kind = columnChangeOf(change)?.kind;
  if (kind === 'added') return isObject(after) && after.dataType ? `added (${after.dataType})` : 'added';
  if (kind === 'dropped') return 'dropped';
  return wordsForTexts(textOf(before), textOf(after), hint);
}

/** A property's list may hold objects or other lists, which cannot be shown as words that came and went. */
function isPlainListOrNull(value: Json): boolean {
  return value === null || (isList(value) && value.every((item) => typeof item !== 'object'));
}

function textOf(value: Json): string {
  return isList(value) || isObject(value) ? JSON.stringify(value) : String(value ?? '');
}

function wordsForTexts(old: string, now: string, hint: string): string {
  // Skip a long common start, or the two shortened texts could look the same.
  let same = 0;
  while (same < old.length && old[same] === now[same]) same += 1;
  const from = same > 60 ? same - 30 : 0;
  const shown = (text: string): string => (text ? quote(from > 0 ? `…${text.slice(from)}` : text) : 'none');
  let sameAtEnd = 0;
  while (
    same + sameAtEnd < Math.min(old.length, now.length) &&
    old.at(-1 - sameAtEnd) === now.at(-1 - sameAtEnd)
  )
    sameAtEnd += 1;
  const isCut = Math.max(old.length, now.length) - sameAtEnd >= from + QUOTED_LENGTH;
  return `${shown(old)} -> ${shown(now)}${isCut ? ` [cut: they differ further on; ${hint}]` : ''}`;
}

function wordsForLinks({ before, after, linked, unlinked }: ChangedValue): string {
  const told = [
    linked.length > 0 && `linked with ${linked.join(', ')}`,
    unlinked.length > 0 && `unlinked from ${unlinked.join(', ')}`,
  ].filter(Boolean);
  // With the same URNs as before, the one that is no longer an alias has become the main one.
  return told.join('; ') || `now goes by ${lacking(itemsOf(before), itemsOf(after))}`;
}

/** The URN that a change happened to, followed by its entity's main URN if that is another. */
export function wordsForUrn(urn: string, mainUrn: string): string {
  return urn === mainUrn ? urn : `${urn} = ${mainUrn}`;
}

function itemsOf(value: Json): string[] {
  return isList(value) ? value.map(String) : [];
}

function lacking(all: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others);
  return all.filter((item) => !known.has(item));
}
