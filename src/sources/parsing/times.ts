// Reads the times in other tools' JSON.

import { badInput } from '../../plumbing/errors.js';
import type { Json } from '../../plumbing/json.js';
import { textOrUndefined } from '../../plumbing/text.js';
import { isRealDay } from '../../plumbing/time.js';
import { kindOf, requiredText } from './values.js';

const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:\.(\d+))?(Z|[+-]\d\d(?::?\d\d)?)?$/i;

/** Parses an ISO 8601 time into microseconds, since events may be under a millisecond apart. No zone means UTC. */
export function microsecondsIn(value: Json | undefined): number | undefined {
  const [, day, time, fraction = '', zone = 'Z'] = TIME.exec(textOrUndefined(value)?.trim() ?? '') ?? [];
  const whole = Date.parse(`${day}T${time}${zone.length === 3 ? `${zone}:00` : zone}`);
  return Number.isNaN(whole) ? undefined : whole * 1000 + Number(fraction.slice(0, 6).padEnd(6, '0'));
}

export function isoTime(microseconds: number): string {
  return new Date(Math.floor(microseconds / 1000)).toISOString();
}

/** How far in the future a run or a result may be. A day allows for a wrong time zone. Stated in docs/limits.md. */
const MOST_AHEAD_MS = 24 * 3600 * 1000;

/** Reads when something happened, in microseconds. The newest report wins, so a time in the future is refused. */
export function parseOccurrence(value: Json | undefined, place: string): number {
  const text = requiredText(value, place).trim();
  const at = microsecondsIn(text);
  if (at === undefined || !isRealDay(text.slice(0, 10)))
    throw badInput(`${place} must be like 2026-01-31T12:00:00Z, but is ${kindOf(value)}`);
  if (at / 1000 > Date.now() + MOST_AHEAD_MS) {
    throw badInput(
      `${place} is ${kindOf(value)}, over a day ahead of the server's clock, and would outrank every event until then`,
    );
  }
  return at;
}
