// Reads pipelines' runs, and their tests' results, from RAT's API.

import { unescape as decoded } from 'node:querystring';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { ResultStatus } from '../../core/model/health/checks.js';
import { tableNameProblem, tableUrn } from '../../core/model/table-name.js';
import { chunks } from '../../plumbing/collections.js';
import { badInput, messageOf } from '../../plumbing/errors.js';
import { LIMITS } from '../../plumbing/limits.js';
import { Client } from '../api-client.js';
import type { Reading, Remote } from '../source.js';

/** The most that RAT gives in one page. */
const PAGE_SIZE = 200;
const PIPELINES_AT_ONCE = 8;
/** Results are only in a run's log, which takes a request of its own. Stated in docs/health.md. */
const LOGS_READ = 5;

// Go writes an empty list as null.
const PIPELINES = z.object({
  pipelines: z
    .array(z.object({ id: z.string(), namespace: z.string(), layer: z.string(), name: z.string() }))
    .nullable(),
});
// A run's `error` is not read, since it holds rows of the table.
const RUN = z.object({
  id: z.string(),
  status: z.string(),
  created_at: z.string(),
  started_at: z.string().nullish(),
  finished_at: z.string().nullish(),
});
const RUNS = z.object({ runs: z.array(RUN).nullable() });
const LOGS = z.object({ logs: z.array(z.object({ message: z.string() })).nullable() });

type Pipeline = NonNullable<z.infer<typeof PIPELINES>['pipelines']>[number];
type Run = z.infer<typeof RUN>;

const STATUSES: ReadonlyMap<string, string> = new Map([
  ['running', 'RUNNING'],
  ['success', 'SUCCEEDED'],
  ['failed', 'FAILED'],
  ['cancelled', 'FAILED'],
]);

/** No error shows the URL, which may hold the token. */
export function openRat(text: string, env: NodeJS.ProcessEnv = process.env): Remote {
  const url = URL.parse(text.replace(/^rat\+/i, ''));
  if (!url) throw badInput("RAT's URL is not valid");
  const [, written, rest = url.search] = /^\?token=([^&]+)(.*)$/.exec(url.search) ?? [];
  if (url.username || url.password || url.hash || rest)
    throw badInput(
      "RAT's URL may have only a host, a path and ?token=; the token is better in METAGRAPH_RAT_TOKEN",
    );
  const token = written ? decoded(written) : env.METAGRAPH_RAT_TOKEN || undefined;
  const path = url.pathname.replace(/(\/api\/v1)?\/*$/, '');
  const label = url.host + path;
  return {
    label,
    read: (reading) =>
      readRuns(
        new Client({ origin: url.origin, token, headers: [] }, { contract: "RAT's API" }, reading.signal),
        `${path}/api/v1`,
        reading,
      ),
  };
}

async function* readRuns(client: Client, api: string, reading: Reading): AsyncGenerator<object> {
  const { filter, warn, progress, missed } = reading;
  const listed = await listPipelines(client, api).catch((error) => {
    throw new Error(`cannot list RAT's pipelines: ${messageOf(error)}`);
  });
  const pipelines = listed.filter((pipeline) => {
    const problem = tableNameProblem(pipeline);
    if (problem) warn(`a pipeline is left out: ${problem}`);
    return !problem && filter.takes([pipeline.namespace, pipeline.layer, pipeline.name]);
  });
  let done = 0;
  for (const some of chunks(pipelines, PAGE_SIZE)) {
    const records = await pLimit(PIPELINES_AT_ONCE).map(some, (pipeline) =>
      recordsOf(client, api, pipeline)
        .catch((error) => {
          missed(`cannot read the runs of ${tableUrn(pipeline)}: ${messageOf(error)}`);
          return [];
        })
        .finally(() => progress(++done, pipelines.length)),
    );
    yield* records.flat();
  }
}

/** RAT takes out of each page what the caller may not see, and then miscounts. So only an empty page is the last. */
async function listPipelines(client: Client, api: string): Promise<Pipeline[]> {
  const byId = new Map<string, Pipeline>();
  for (let offset = 0, known = -1; byId.size > known; offset += PAGE_SIZE) {
    known = byId.size;
    const { pipelines } = await client.get(`${api}/pipelines?limit=${PAGE_SIZE}&offset=${offset}`, PIPELINES);
    for (const pipeline of pipelines ?? []) byId.set(pipeline.id, pipeline);
  }
  return [...byId.values()];
}

/** The records that `check-records` reads. */
async function recordsOf(client: Client, api: string, pipeline: Pipeline): Promise<object[]> {
  const { namespace, layer, name } = pipeline;
  const urn = tableUrn(pipeline);
  const query = new URLSearchParams({ namespace, layer, pipeline: name, limit: String(LIMITS.keptRuns) });
  const runs = ((await client.get(`${api}/runs?${query}`, RUNS)).runs ?? []).filter(({ status }) =>
    STATUSES.has(status),
  );
  const records: object[] = runs.map((run) => ({
    urn,
    run: run.id,
    status: STATUSES.get(run.status),
    at: timeOf(run),
  }));

  // The newest run that got as far as its tests tells which tests there are.
  let present: ReadonlyMap<string, unknown> | undefined;
  for (const run of runs.filter(({ status }) => status !== 'running').slice(0, LOGS_READ)) {
    const { logs } = await client.get(`${api}/runs/${encodeURIComponent(run.id)}/logs`, LOGS);
    const { results, areAll } = resultsIn(logs?.map(({ message }) => message) ?? []);
    for (const [check, result] of results)
      records.push({
        urn,
        check,
        ...(present?.has(check) === false ? { status: 'REMOVED' } : { ...result, at: timeOf(run) }),
      });
    if (areAll) present ??= results;
  }
  return records;
}

function timeOf({ finished_at, started_at, created_at }: Run): string {
  return finished_at ?? started_at ?? created_at;
}

const FOUND = /^(?:Found (\d+) quality test|No quality tests found)/;
const PASSED = /^Quality test '(.+)': pass \(\d+ rows, \d+ms\)$/;
const NOT_PASSED = /^ {2}\[(warn|error)\] (.+?): (fail|error) — (.*)/;
/** Any other message is the database's, and may quote rows, as the lines of the log that are not read here do. */
const OWN_MESSAGE = /^(\d+ violation\(s\) found|quality test exceeded [\d.]+s timeout)$/;

interface Result {
  readonly status: ResultStatus;
  readonly message?: string;
}

function resultsIn(log: readonly string[]): { results: Map<string, Result>; areAll: boolean } {
  const results = new Map<string, Result>();
  let count: number | undefined;
  for (const line of log) {
    const [isCount, found = 0] = FOUND.exec(line) ?? [];
    if (isCount) count = Number(found);
    const [, passed] = PASSED.exec(line) ?? [];
    if (passed) results.set(passed, { status: 'PASSED' });
    const [, severity, name, outcome, message = ''] = NOT_PASSED.exec(line) ?? [];
    if (!name) continue;
    const failure = severity === 'warn' ? 'WARNED' : 'FAILED';
    results.set(name, {
      status: outcome === 'error' ? 'ERRORED' : failure,
      message: OWN_MESSAGE.exec(message)?.[0],
    });
  }
  return { results, areAll: count === results.size };
}
