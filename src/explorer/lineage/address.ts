// The state of the lineage page, as its URL holds it.
import type { Flow } from '../generated/graphql.js';

/** The upstream or the downstream side of one entity. */
export interface Side {
  readonly urn: string;
  readonly flow: Flow;
}

/** One column of one entity. */
export interface ColumnAddress {
  readonly urn: string;
  readonly column: string;
}

export type Depth = number | 'all';

export const FLOWS: readonly Flow[] = ['UPSTREAM', 'DOWNSTREAM'];
export const WAY = { UPSTREAM: 'upstream', DOWNSTREAM: 'downstream' } as const;
export const TITLES = { UPSTREAM: 'Upstream', DOWNSTREAM: 'Downstream' } as const;
/** The values of `side`. Older addresses also have them as parameters, which list expanded sides by whole URNs. */
const SHORT_WAY = { UPSTREAM: 'up', DOWNSTREAM: 'down' } as const;

/** The part of the state that decides what is drawn. */
export interface Scope {
  readonly root: string;
  /** How many steps from the root are drawn. Without a depth, that side of the root is just expanded. */
  readonly depths: Readonly<Partial<Record<Flow, Depth>>>;
  /** The ids of the sides that were expanded one by one. */
  readonly opened: readonly string[];
  /** The ids of the crowded sides that are to be drawn whole. */
  readonly whole: readonly string[];
  readonly foldsJobs: boolean;
  /** The last moment of the chosen day in the browser's time zone. Undefined if that is not a date. */
  readonly asOf?: string;
}

export interface State extends Scope {
  /** The entity whose details are shown. */
  readonly chosen?: string;
  /** The side whose neighbours are listed. */
  readonly listed?: Side;
  /** The column whose path is highlighted. */
  readonly traced?: ColumnAddress;
  /** Whether the path goes upstream through joins and filters too. Downstream it always does. */
  readonly followsRows: boolean;
  readonly hidesList: boolean;
  /** The past day that is asked for, as in `2026-03-01`. */
  readonly day?: string;
}

export function stateIn(params: URLSearchParams): State {
  const root = params.get('urn') ?? '';
  const node = params.get('node') ?? undefined;
  const column = params.get('column');
  const listedFlow = FLOWS.find((flow) => params.has('side', SHORT_WAY[flow]));
  const day = params.get('on') || undefined;
  // Date also reads "2026" and 30 February, so a day counts only if Date writes it back the same.
  const isDate = day && new Date(day).toJSON()?.slice(0, 10) === day;
  const ids = (name: string): string[] => params.get(name)?.split('.') ?? [];
  const byUrn = FLOWS.flatMap((flow) => params.getAll(SHORT_WAY[flow]).map((urn) => sideId({ urn, flow })));
  return {
    root,
    depths: { UPSTREAM: depthIn(params.get(WAY.UPSTREAM)), DOWNSTREAM: depthIn(params.get(WAY.DOWNSTREAM)) },
    opened: [...new Set([...ids('open'), ...byUrn])],
    whole: ids('whole'),
    foldsJobs: params.has('jobs', 'folded'),
    chosen: listedFlow ? undefined : node,
    listed: node && listedFlow ? { urn: node, flow: listedFlow } : undefined,
    traced: column ? { urn: params.get('of') ?? root, column } : undefined,
    followsRows: params.has('links', 'all'),
    hidesList: params.has('panel', 'hidden'),
    day,
    asOf: isDate ? new Date(`${day}T23:59:59.999`).toISOString() : undefined,
  };
}

export function depthIn(text: string | null): Depth | undefined {
  if (text === 'all') return text;
  return text && /^\d{1,3}$/.test(text) ? Number(text) : undefined;
}

export function sidesParams(
  opened: readonly string[],
  whole: readonly string[],
): Record<string, string | undefined> {
  return { open: opened.join('.'), whole: whole.join('.'), up: undefined, down: undefined };
}

export function listedParams({ urn, flow }: Side): Record<string, string> {
  return { node: urn, side: SHORT_WAY[flow] };
}

/**
 * Names a side in at most eight characters: `u` or `d`, and the FNV-1a hash of its URN. Servers refuse a long
 * address, and a few hundred whole URNs would make one.
 */
export function sideId({ urn, flow }: Side): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < urn.length; at += 1) hash = Math.imul(hash ^ urn.charCodeAt(at), 0x01000193);
  return `${WAY[flow][0]}${(hash >>> 0).toString(36)}`;
}
