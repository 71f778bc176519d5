// The JSON that a webhook is sent. Programs read it, so keys are only ever added. docs/webhooks.md describes it.

import type { Catalog } from '../../core/catalog.js';
import type { Graph } from '../../core/graph/graph.js';
import { OWNED_BY } from '../../core/model/owner.js';
import { columnChangeOf } from '../history/column-change.js';
import type { Change } from '../history/compare.js';
import { wordsForChange } from '../history/words.js';
import type { Failing, News, Some } from './news.js';

export interface Mentioned {
  readonly urn: string;
  readonly name: string;
  /** Its page in the Explorer. */
  readonly url: string;
}

export interface Happening {
  readonly entity: Mentioned;
  /** The names of its first few owners. */
  readonly owners: readonly string[];
  /** In words, such as `the column "id" was dropped`. */
  readonly what: string;
  /** The person, file or feed that did it, where that is known. */
  readonly by?: string;
}

export interface Payload {
  readonly type: 'health' | 'breaking_change' | 'change' | 'test';
  readonly timestamp: string;
  readonly data: {
    /** One sentence, with none of users' text in it. */
    readonly summary: string;
    /** The page to start from. */
    readonly url: string;
    readonly failing: Some<Happening>;
    readonly breaking: Some<Happening>;
    readonly recovered: Some<Happening>;
    readonly changed: Some<Happening>;
    readonly reaches: Some<Mentioned>;
  };
}

const MOST_OWNERS = 5;
const MOST_CHECKS = 3;
const LONGEST_TEXT = 200;
const NONE = { items: [], count: 0 };

export function testPayload(origin: string): Payload {
  const lists = { failing: NONE, breaking: NONE, recovered: NONE, changed: NONE, reaches: NONE };
  const data = { summary: 'This is a test message from Metagraph.', url: origin, ...lists };
  return { type: 'test', timestamp: new Date().toISOString(), data };
}

/** `origin` is the address at which people reach the Explorer. */
export function payloadOf({ graph }: Catalog, origin: string, news: News): Payload {
  const mentioned = (urn: string): Mentioned => ({
    urn: graph.mainUrn(urn),
    name: cut(graph.nameOf(graph.idOf(urn) ?? 0)),
    url: `${origin}/entity?${new URLSearchParams({ urn: graph.mainUrn(urn) })}`,
  });
  const happening = (urn: string, what: string, by?: string): Happening => {
    const owners = new Set(ownersOf(graph, urn).map((id) => cut(graph.nameOf(id))));
    return {
      entity: mentioned(urn),
      owners: [...owners].sort().slice(0, MOST_OWNERS),
      what,
      by: by && cut(by),
    };
  };
  const ofChange = (change: Change): Happening =>
    happening(change.urn, cut(wordsFor(change)), change.origin.name);
  const jobOf = (urn: string): string => mentioned(urn).name;

  const lists = {
    failing: map(news.failing, (each) =>
      happening(each.urn, failureOf(each, jobOf), each.checks[0]?.feed || each.run?.feed),
    ),
    breaking: map(news.breaking, ofChange),
    recovered: map(news.recovered, ({ urn, health }) => happening(urn, RECOVERIES[health])),
    changed: map(news.changed, ofChange),
  };
  const [first] = Object.values(lists).flatMap(({ items }) => items);
  return {
    type: typeOf(news),
    timestamp: new Date().toISOString(),
    data: {
      summary: summaryOf(news),
      url: first?.entity.url ?? origin,
      ...lists,
      reaches: map(news.reaches, mentioned),
    },
  };
}

/** The URNs, feeds and people that a message tells of, so that a purge can find it. */
export function mentionsIn(
  { graph }: Catalog,
  { failing, breaking, recovered, changed, reaches }: News,
): string[] {
  const changes = [...breaking.items, ...changed.items];
  const subjects = [...failing.items, ...recovered.items, ...changes].map(({ urn }) => urn);
  const owners = subjects.flatMap((urn) => ownersOf(graph, urn)).map((id) => graph.urnOf(id));
  const origins = [
    ...changes.map(({ origin }) => origin.name),
    ...failing.items.flatMap(({ checks, run }) => [
      run?.jobUrn,
      run?.feed,
      ...checks.map(({ feed }) => feed),
    ]),
  ];
  return [...new Set([...subjects, ...owners, ...reaches.items, ...origins.flatMap((name) => name || [])])];
}

function ownersOf(graph: Graph, urn: string): number[] {
  const owners: number[] = [];
  const id = graph.idOf(urn);
  if (id !== undefined)
    graph.outgoing.forEach(id, (owner, label) => graph.label(label).type === OWNED_BY && owners.push(owner));
  return owners;
}

/** A message may have several kinds of news, and its type is that of the gravest. */
function typeOf({ failing, breaking, recovered }: News): Payload['type'] {
  if (failing.count > 0) return 'health';
  if (breaking.count > 0) return 'breaking_change';
  return recovered.count > 0 ? 'health' : 'change';
}

function summaryOf({ failing, breaking, recovered, changed, reaches, hasGap }: News): string {
  const count = ({ count }: Some<unknown>, one: string, many: string): string[] =>
    count > 0 ? [`${count.toLocaleString('en')} ${count === 1 ? one : many}`] : [];
  const told = [
    ...count(failing, 'entity began to fail', 'entities began to fail'),
    ...count(breaking, 'breaking change', 'breaking changes'),
    ...count(recovered, 'entity stopped failing', 'entities stopped failing'),
    ...count(changed, 'entity changed', 'entities changed'),
    ...count(reaches, 'watched entity is reached', 'watched entities are reached'),
    ...(hasGap ? ['older changes had expired before they could be told'] : []),
  ];
  return `Metagraph: ${told.join('; ')}.`;
}

const RECOVERIES = {
  HEALTHY: 'it is healthy again',
  WARNING: 'it has only warnings now',
  UNKNOWN: 'what failed is no longer reported',
  FAILING: 'it stopped failing for a moment',
} as const;

function failureOf({ checks, run }: Failing, nameOf: (urn: string) => string): string {
  const failed = checks.slice(0, MOST_CHECKS).map(({ name, column, status, message }) => {
    const check = `the check "${name}"${column ? ` on ${column}` : ''}`;
    return cut(
      `${check} ${status === 'ERRORED' ? 'could not run' : 'failed'}${message ? ` (${message})` : ''}`,
    );
  });
  return [
    ...(run ? [run.jobUrn ? `its job ${nameOf(run.jobUrn)} failed` : 'its run failed'] : []),
    ...failed,
    ...(checks.length > MOST_CHECKS ? [`${checks.length - MOST_CHECKS} more checks failed`] : []),
  ].join('; ');
}

function wordsFor(change: Change): string {
  const { field, before, after } = change;
  const { kind, column } = columnChangeOf(change) ?? {};
  if (field === 'status' && after === 'REMOVED') return 'it was removed';
  if (field === 'status' && before === null) return 'it is new';
  if (field === 'deprecation' && before === null) return `it was deprecated: ${after}`;
  if (kind === 'dropped') return `the column "${column}" was dropped`;
  if (kind === 'retyped') return `the column "${column}" changed from ${before} to ${after}`;
  return `${field}: ${wordsForChange(change, 'see its history')}`;
}

function cut(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT).toWellFormed()}…` : text;
}

function map<From, To>({ items, count }: Some<From>, convert: (item: From) => To): Some<To> {
  return { count, items: items.map(convert) };
}
