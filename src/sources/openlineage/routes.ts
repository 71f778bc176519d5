// Where OpenLineage's clients post their events. They give up after a 4xx, and try again after a 5xx.

import { peek } from '../../plumbing/bytes.js';
import { unlessEmpty } from '../../plumbing/collections.js';
import { badInput, messageOf, Refusal } from '../../plumbing/errors.js';
import { parseJson } from '../../plumbing/json-text.js';
import { LIMITS } from '../../plumbing/limits.js';
import { RecordBuffer, recordTooLarge } from '../../plumbing/lines.js';
import { plainBody } from '../../server/body.js';
import { type Call, checkQuery, feedParam, type Route } from '../../server/route.js';
import { ingest } from '../ingest.js';
import { type Found, fault } from '../parsing/found.js';
import { findInJson } from '../parsing/json.js';
import type { ParseResult, ParseResults } from '../report.js';
import type { IngestResult } from '../write/tally.js';
import { readEvent } from './event.js';

const eventRoute: Route = {
  method: 'POST',
  path: '/api/v1/lineage',
  async handle(call) {
    const { rejected, warnings } = await store(call, readOne(call));
    const [problem] = rejected;
    if (problem) throw badInput(`the event is refused: ${problem.reason}`);
    return { json: { status: 'success', warnings: unlessEmpty(warnings) } };
  },
};

const batchRoute: Route = {
  method: 'POST',
  path: '/api/v1/lineage/batch',
  async handle(call) {
    const summary = { received: 0, successful: 0, failed: 0 };
    const failures: { index: number; reason: string; retriable: false }[] = [];
    async function* counted(): AsyncGenerator<ParseResult> {
      for await (const found of eventsIn(call)) {
        const index = summary.received;
        const results = readEvent({ ...found, at: `events[${index}]` });
        const bad = results.find((result) => 'reason' in result);
        summary.received += 1;
        summary[bad ? 'failed' : 'successful'] += 1;
        if (bad && failures.length < LIMITS.problemsListed)
          failures.push({ index, reason: bad.reason, retriable: false });
        yield* results;
      }
    }
    const { warnings } = await store(call, counted());
    const status = summary.failed > 0 ? 'partial_success' : 'success';
    return {
      json: { status, summary, failed_events: unlessEmpty(failures), warnings: unlessEmpty(warnings) },
    };
  },
};

export const lineageRoutes: readonly Route[] = [eventRoute, batchRoute];

/** `results` reads the body only on demand, so nothing is read for a caller who has no right to report. */
function store(call: Call, results: ParseResults): Promise<IngestResult> {
  checkQuery(call, ['feed']);
  return ingest(call.catalog, call.actor, results, { feed: feedParam(call), fromSink: true, isQuiet: true });
}

async function* readOne({ requestScope }: Call): AsyncGenerator<ParseResult> {
  const record = new RecordBuffer(1);
  for await (const chunk of plainBody(requestScope)) {
    record.add(chunk);
    if (record.size > LIMITS.recordBytes)
      throw new Refusal('LIMIT_EXCEEDED', `the event ${recordTooLarge().message}`);
  }
  yield* readEvent({ at: 'the event', size: record.size, parse: () => parseJson(record.text()) });
}

async function* eventsIn({ requestScope }: Call): AsyncGenerator<Found> {
  const { head, all } = await peek(plainBody(requestScope), 1024);
  if (!head.toString().trimStart().startsWith('[')) throw badInput('the body must be a JSON array of events');
  try {
    yield* findInJson(all);
  } catch (error) {
    yield fault('the end', messageOf(error));
  }
}
