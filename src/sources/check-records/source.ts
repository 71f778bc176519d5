// The small record in which any tool can report a check or a run. docs/health.md describes it.

import {
  type CheckDefinition,
  checkIdOf,
  type Freshness,
  type ResultStatus,
} from '../../core/model/health/checks.js';
import { judgeAge } from '../../core/model/health/judge.js';
import type { RunStatus } from '../../core/model/last-run.js';
import type { Results } from '../../core/write/results.js';
import { badInput, quote, Refusal } from '../../plumbing/errors.js';
import { foldKey } from '../../plumbing/text.js';
import { parseDuration } from '../../plumbing/time.js';
import type { Found } from '../parsing/found.js';
import { isoTime, parseOccurrence } from '../parsing/times.js';
import { checkText } from '../parsing/values.js';
import { Fields, isPlain, shape, type Warn } from '../record-fields.js';
import type { ParseResult, Report } from '../report.js';
import type { Source } from '../source.js';

/** The feed of a record that names no `source`. */
const DEFAULT_FEED = 'checks';

export const checkRecords: Source = {
  name: 'check-records',
  records: { recognises, read: (found) => [read(found)] },
};

const SHARED_KEYS = ['urn', 'source', 'status', 'at'] as const;
const CHECK_KEYS = [
  ...SHARED_KEYS,
  ...(['check', 'column', 'description', 'message', 'loaded_at', 'warn_after', 'error_after'] as const),
];
const CHECK = shape('a check', CHECK_KEYS);
const RUN = shape('a run', [...SHARED_KEYS, 'run']);

const CHECK_STATUSES = statusesBySpelling<ResultStatus | 'REMOVED' | 'SKIPPED'>({
  PASSED: ['pass'],
  WARNED: ['warn', 'warning'],
  FAILED: ['fail'],
  ERRORED: ['error'],
  SKIPPED: ['skip'],
  REMOVED: [],
});
const RUN_STATUSES = statusesBySpelling<RunStatus>({ RUNNING: [], SUCCEEDED: ['success'], FAILED: ['fail'] });

/** An entity has a `type`, and an OpenLineage event an `eventTime`, so either may have these keys for its own ends. */
function recognises(value: unknown): boolean {
  if (!isPlain(value) || 'entity' in value || 'type' in value) return false;
  const keys = Object.keys(value).map(foldKey);
  return (keys.includes('check') || keys.includes('run')) && !keys.includes('eventtime');
}

function read({ at, size, parse }: Found): ParseResult {
  const warnings: string[] = [];
  const warn: Warn = (warning) => void (warnings.length < CHECK_KEYS.length && warnings.push(warning()));
  const value = parse();
  try {
    const isCheck = Object.keys(Object(value)).map(foldKey).includes('check');
    const report = isCheck
      ? reportOf(new Fields(value, 'check', CHECK, warn), checkIn)
      : reportOf(new Fields(value, 'run', RUN, warn), runIn);
    return { at, size, warnings, report, fingerprint: '' };
  } catch (error) {
    if (error instanceof Refusal) return { at, reason: error.message };
    throw error;
  }
}

type Shared = (typeof SHARED_KEYS)[number];
type CheckFields = Fields<(typeof CHECK_KEYS)[number]>;

function reportOf<Key extends string>(
  fields: Fields<Key | Shared>,
  resultsIn: (fields: Fields<Key | Shared>) => Results,
): Report {
  return {
    urn: fields.urn('urn'),
    feed: fields.word('source') ?? DEFAULT_FEED,
    body: {},
    edges: [],
    results: resultsIn(fields),
  };
}

function runIn(fields: Fields<Shared | 'run'>): Results {
  const status = RUN_STATUSES(fields.required('status'), 'run.status');
  return {
    runs: [{ id: checkText(fields.required('run')), status, at: timeIn(fields.text('at'), 'run.at') }],
  };
}

function checkIn(fields: CheckFields): Results {
  const definition: CheckDefinition = {
    name: checkText(fields.required('check')) ?? '',
    column: checkText(fields.text('column')),
    description: checkText(fields.text('description')),
    freshness: freshnessIn(fields),
  };
  const id = checkIdOf(definition.name, definition.column);
  const loaded = fields.text('loaded_at');
  if (loaded && !definition.freshness)
    throw badInput('check.loaded_at needs warn_after or error_after, such as 1d');
  if (loaded && fields.text('status'))
    throw badInput('check.status must be left out beside loaded_at, since the age of the data decides it');
  const [at, loadedAt] = [timeIn(fields.text('at'), 'check.at'), loaded && timeIn(loaded, 'check.loaded_at')];
  const status =
    definition.freshness && loadedAt
      ? judgeAge(definition.freshness, Date.parse(loadedAt), Date.parse(at)).status
      : CHECK_STATUSES(fields.required('status'), 'check.status');
  if (definition.freshness && !loadedAt && (status === 'PASSED' || status === 'WARNED'))
    throw badInput('check.loaded_at is missing, and without it the check could never go stale');
  const isLatest = !fields.text('at');
  if (status === 'REMOVED') return { checks: [{ id, isLatest, removedAt: at }] };
  const message = checkText(fields.text('message'));
  return {
    checks: [
      {
        id,
        definition,
        isLatest,
        results: status === 'SKIPPED' ? [] : [{ status, at, message, loadedAt }],
      },
    ],
  };
}

function freshnessIn(fields: CheckFields): Freshness | undefined {
  const [warnAfterMs, errorAfterMs] = (['warn_after', 'error_after'] as const).map((key) => {
    const text = fields.text(key);
    return text === undefined ? text : parseDuration(text, `check.${key}`);
  });
  return warnAfterMs === undefined && errorAfterMs === undefined ? undefined : { warnAfterMs, errorAfterMs };
}

/** A record without a time is of now. */
function timeIn(text: string | undefined, place: string): string {
  return text === undefined ? new Date().toISOString() : isoTime(parseOccurrence(text, place));
}

/** Takes the other words that tools use for each status, and gives a function that reads any of them, in any case. */
function statusesBySpelling<Status extends string>(
  spellings: Readonly<Record<Status, readonly string[]>>,
): (text: string, place: string) => Status {
  const statuses = Object.keys(spellings) as Status[];
  return (text, place) => {
    const word = text.trim().toLowerCase();
    const status = statuses.find((each) => each.toLowerCase() === word || spellings[each].includes(word));
    if (!status) throw badInput(`${place} must be one of ${statuses.join(', ')}, but is ${quote(text)}`);
    return status;
  };
}
