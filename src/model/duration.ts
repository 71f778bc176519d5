import { badInput, quote } from './errors.js';

const UNIT_MS: Readonly<Record<string, number>> = {
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 604_800_000,
};

/** In milliseconds. A bare number is refused: taking days for seconds would remove a whole feed. */
export function parseDuration(text: string, what: string): number {
  const [, count, unit = ''] = /^(\d{1,5}(?:\.\d+)?) ?(ms|[smhdw])$/.exec(text.trim()) ?? [];
  const ms = UNIT_MS[unit];
  if (!ms)
    throw badInput(
      `${what} must be a number and a unit (s, m, h, d or w), such as 7d, but is ${quote(text)}`,
    );
  return Number(count) * ms;
}
