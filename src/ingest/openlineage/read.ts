import { Refusal } from '../../model/errors.js';
import type { Reading } from '../../model/report.js';
import type { Found } from '../piece.js';
import { parseEvent } from './event.js';
import { OPENLINEAGE } from './names.js';

/** A reading for each entity that an event names, or else one that refuses the event whole. */
export function readEvent({ at, size, parse }: Found): Reading[] {
  try {
    const warnings: string[] = [];
    const reports = parseEvent(parse(), (warning) => warnings.push(warning));
    return reports.map((report) => ({ at, size: size / reports.length, warnings, fingerprint: '', report }));
  } catch (error) {
    if (error instanceof Refusal) return [{ at, reason: error.message, source: OPENLINEAGE }];
    throw error;
  }
}
