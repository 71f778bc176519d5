import { badInput, Refusal } from '../../plumbing/errors.js';
import { isObject, storableJson } from '../../plumbing/json.js';
import type { Found } from '../parsing/found.js';
import { parseOccurrence } from '../parsing/times.js';
import { kindOf } from '../parsing/values.js';
import type { ParseResult, Report } from '../report.js';
import { lineageReport } from './claim.js';
import { parseDataset, statesOfDataset } from './dataset.js';
import { statesOfJob } from './job.js';
import { OPENLINEAGE } from './names.js';
import { assertionsIn, runIn } from './results.js';

/** Recognises an event by its keys, since real events often lack their `schemaURL`. */
export function looksLikeEvent(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || 'entity' in value || 'urn' in value) return false;
  return ['eventTime', 'eventType', 'run', 'job', 'dataset'].some((key) => key in value);
}

/** A report for each entity that a run, job or dataset event names. */
export function parseEvent(value: unknown, warn: (warning: string) => void): Report[] {
  const event = storableJson(value);
  if (!isObject(event)) throw badInput(`an event must be an object, but is ${kindOf(event)}`);
  const at = parseOccurrence(event.eventTime, 'eventTime');
  if (!event.job && !event.run && !event.dataset) throw badInput('an event needs a job or a dataset');
  const occasion = { at, warn };
  const states =
    event.job || event.run
      ? statesOfJob(event, occasion)
      : statesOfDataset(parseDataset(event.dataset, 'dataset', 'dataset', occasion), occasion);
  const checks = assertionsIn(event, occasion);
  return states.map((partialState) => {
    const report = lineageReport(partialState);
    const results = partialState.kind === 'job' ? runIn(event, partialState) : checks.get(report.urn);
    return { ...report, partialState, results };
  });
}

/** Gives a result for each entity that an event names, or else one failure that refuses the whole event. */
export function readEvent({ at, size, parse }: Found): ParseResult[] {
  try {
    const warnings: string[] = [];
    const reports = parseEvent(parse(), (warning) => warnings.push(warning));
    return reports.map((report) => ({ at, size: size / reports.length, warnings, fingerprint: '', report }));
  } catch (error) {
    if (error instanceof Refusal) return [{ at, reason: error.message, source: OPENLINEAGE }];
    throw error;
  }
}
