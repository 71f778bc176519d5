import { badInput, quote } from './errors.js';

const TIME = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;

/** Parses an ISO 8601 time, which must have a zone: the server's may not be the user's. A date alone is midnight UTC. */
export function parseTime(text: unknown, what: string): Date {
  const [, day = ''] = TIME.exec(String(text)) ?? [];
  const time = new Date(String(text));
  if (!Number.isNaN(time.getTime()) && isRealDay(day)) return time;
  if (TIME.test(`${text}Z`))
    throw badInput(`${what} needs a time zone, such as Z or +01:00, after ${quote(String(text))}`);
  throw badInput(`${what} must be a time such as 2026-03-01T09:30:00Z, but is ${quote(String(text))}`);
}

/** Takes a date such as 2026-03-01. Parsing it is not enough, because Date reads 30 February as a day in March. */
export function isRealDay(day: string): boolean {
  return new Date(day).toJSON()?.slice(0, 10) === day;
}

/** Parses a time, or an age such as `24h`, which means that long ago. */
export function parseTimeOrAge(text: string, what: string): Date {
  if (/^\d{4}-/.test(text)) return parseTime(text, what);
  try {
    return new Date(Date.now() - parseDuration(text, what));
  } catch {
    throw badInput(
      `${what} must be an age such as 30m, 24h or 7d, or a time such as 2026-03-01T09:30:00Z, but is ${quote(text)}`,
    );
  }
}

const UNIT_MS: Readonly<Record<string, number>> = {
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 604_800_000,
};

/** Parses a duration such as `7d` into milliseconds. It needs a unit: pruning by 7 seconds, not days, would empty a feed. */
export function parseDuration(text: string, what: string): number {
  const [, count, unit = ''] = /^(\d{1,5}(?:\.\d+)?) ?(ms|[smhdw])$/.exec(text.trim()) ?? [];
  const ms = UNIT_MS[unit];
  if (!ms)
    throw badInput(
      `${what} must be a number and a unit (s, m, h, d or w), such as 7d, but is ${quote(text)}`,
    );
  return Number(count) * ms;
}

/** Writes a duration as `parseDuration` reads it, in the largest unit that divides it. */
export function durationText(ms: number): string {
  const [unit = 'ms', size = 1] = Object.entries(UNIT_MS).findLast(([, each]) => ms % each === 0) ?? [];
  return `${ms / size}${unit}`;
}
