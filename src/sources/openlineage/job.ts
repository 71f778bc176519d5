// What a run event or a job event says about its job, and about the job's datasets.

import type { RunStatus } from '../../core/model/last-run.js';
import { platformOf } from '../../core/model/relation.js';
import { badInput, quote } from '../../plumbing/errors.js';
import type { JsonObject } from '../../plumbing/json.js';
import { textOrUndefined } from '../../plumbing/text.js';
import { objectIn, objectsIn, requiredText } from '../parsing/values.js';
import { changeOf, type EventDataset, parseDataset, type Sender, statesOfDataset } from './dataset.js';
import { facetOf, type Occasion, parseFacets } from './facets.js';
import { lineageUrn, parseIdentifier } from './names.js';
import { ASSERTION_FACETS } from './results.js';
import { SQL, scriptOf } from './script.js';
import { blank, type Facet, type OpenLineageState, type Use } from './state.js';
import { EventTables, unlistedReads } from './table-names.js';

const STATUSES: ReadonlyMap<string, RunStatus | undefined> = new Map([
  ['START', 'RUNNING'],
  ['RUNNING', 'RUNNING'],
  ['COMPLETE', 'SUCCEEDED'],
  ['ABORT', 'FAILED'],
  ['FAIL', 'FAILED'],
  ['OTHER', undefined],
]);

/** The job's state comes first. */
export function statesOfJob(event: JsonObject, occasion: Occasion): OpenLineageState[] {
  const { at } = occasion;
  const job = parseIdentifier(event.job, 'job');
  const status = event.run ? statusOf(event) : undefined;
  const inputs = datasetsIn(event, 'input', occasion);
  const outputs = datasetsIn(event, 'output', occasion);
  const id = event.run ? requiredText(objectIn(event.run).runId, 'run.runId') : `@${at}`;
  const facets = parseFacets(objectIn(event.job), 'job', 'job', occasion);
  const integration = integrationOf(event);

  const tables = new EventTables([...inputs, ...outputs]);
  const query = facets.find(({ name }) => name === SQL);
  const sql = query?.facts.sql;
  const unlisted = sql ? unlistedReads(sql, tables) : [];
  const sender: Sender = {
    job: lineageUrn('job', job),
    run: id,
    status,
    isDbt: integration === 'dbt',
    sources: new EventTables([...inputs, ...unlisted.map((identifier) => ({ identifier, symlinks: [] }))]),
  };
  const read = inputs.flatMap((input) => statesOfDataset(input, occasion, sender));
  const readBySql = unlisted.map((identifier) => ({ ...blank('dataset', identifier), namedAt: at }));
  const written = outputs.map((output) => ({ output, states: statesOfDataset(output, occasion, sender) }));

  const inputUrns = new Set([...read, ...readBySql].map(urnOf));
  const uses: Use[] = [
    ...read.map((state): Use => ({ type: 'derived_from', urn: urnOf(state), at })),
    ...readBySql.map((state): Use => ({ type: 'derived_from', urn: urnOf(state), at, isFromSql: true })),
    ...written
      .filter(({ output }) => changeOf(output) !== 'DROP')
      .map(({ states: [state] }) => outputUse(state, at, inputUrns)),
  ];
  const datasets = [...read, ...readBySql, ...written.flatMap(({ states }) => states)];
  // Spark runs its own SQL, wherever the tables are.
  const dialect = integration === 'spark' ? platformOf(integration) : tables.platform;
  return [
    {
      ...blank('job', job),
      namedAt: at,
      facets: [...facets, ...impliedFacets(inputs, dialect, at)],
      runs: [
        {
          id,
          at,
          completedAt: status === 'SUCCEEDED' || !event.run ? at : undefined,
          state: status && { status, at },
          uses,
          script: query && scriptOf(query),
        },
      ],
      // A job event states the job's datasets outright.
      statedAt: !event.run && datasets.length > 0 ? at : undefined,
      drops: datasets
        .filter(({ goneAt }) => goneAt !== undefined)
        .map((state) => ({ urn: urnOf(state), at })),
      queries: query && sql ? [{ digest: query.digest, sql }] : [],
    },
    ...datasets,
  ];
}

function statusOf({ eventType }: JsonObject): RunStatus | undefined {
  const type = requiredText(eventType ?? 'OTHER', 'eventType');
  if (!STATUSES.has(type.toUpperCase()))
    throw badInput(`eventType must be one of ${[...STATUSES.keys()].join(', ')}, but is ${quote(type)}`);
  return STATUSES.get(type.toUpperCase());
}

function datasetsIn(event: JsonObject, role: 'input' | 'output', occasion: Occasion): EventDataset[] {
  return objectsIn(event[`${role}s`], `${role}s`).map((value, position) =>
    parseDataset(value, `${role}s[${position}]`, role, occasion),
  );
}

/** The tool that sent an event, in lower case. Older versions name it only in the address of their source code. */
function integrationOf({ job, producer }: JsonObject): string | undefined {
  const declared = textOrUndefined(objectIn(objectIn(objectIn(job).facets).jobType).integration);
  return (declared ?? /\/integration\/(\w+)/.exec(textOrUndefined(producer) ?? '')?.[1])?.toLowerCase();
}

function urnOf(state: OpenLineageState): string {
  return lineageUrn('dataset', state);
}

function outputUse(state: OpenLineageState, at: number, inputUrns: ReadonlySet<string>): Use {
  const { columns = [], rows = [] } = state.writers?.[0]?.lineage ?? {};
  const named = new Set([...columns.flatMap(({ sources }) => sources), ...rows].map(({ urn }) => urn));
  const value = [...named].filter((urn) => inputUrns.has(urn)).sort();
  return { type: 'generates', urn: urnOf(state), at, madeFrom: value.length > 0 ? { at, value } : undefined };
}

/** What an event's datasets tell about its job. It is kept as facets are, so an event without datasets leaves it. */
function impliedFacets(inputs: readonly EventDataset[], dialect: string | undefined, at: number): Facet[] {
  const asserts = inputs.length > 0 && inputs.every(hasAssertions);
  return [
    ...(dialect ? [facetOf('dialect', at, { dialect })] : []),
    ...(asserts ? [facetOf('assertions', at, { asserts })] : []),
  ];
}

function hasAssertions({ value }: EventDataset): boolean {
  const facets = { ...objectIn(value.facets), ...objectIn(value.inputFacets) };
  return ASSERTION_FACETS.some((name) => facets[name]);
}
