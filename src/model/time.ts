import { parseDuration } from './duration.js';
import { badInput, quote } from './errors.js';

const TIME = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;

/** A day alone is its start in UTC. A time needs its zone, since the server's own would be a guess. */
export function parseTime(text: unknown, what: string): Date {
  const [, day = ''] = TIME.exec(String(text)) ?? [];
  const time = new Date(String(text));
  // Date takes the 30th of February for a day in March.
  if (day && !Number.isNaN(time.getTime()) && new Date(day).toISOString().startsWith(day)) return time;
  if (TIME.test(`${text}Z`))
    throw badInput(`${what} needs a time zone, such as Z or +01:00, after ${quote(String(text))}`);
  throw badInput(`${what} must be a time such as 2026-03-01T09:30:00Z, but is ${quote(String(text))}`);
}

/** A time, or how long ago, as in `24h`. */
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
