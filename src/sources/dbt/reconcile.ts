// Sets the nodes of an input against the stored project, which may be newer, or have its tables elsewhere.
import type { Sql } from '../../core/model/claim.js';
import type { Db } from '../../db/tables.js';
import { feedOf, type ParsedReport } from '../report.js';
import type { FeedOptions, Reconciler } from '../source.js';
import { type Compiled, hardCodedEdge } from './compiled.js';
import { rendersTo } from './jinja.js';
import type { DbtState } from './state.js';
import type { StoredNode } from './store.js';

interface StoredProject {
  readonly nodes: ReadonlyMap<string, StoredNode>;
  /** A manifest has the whole project, so a late one must not even bring back a node that a newer one lacks. */
  readonly manifestAt?: string;
  /** Read only when first asked for, since most projects have no hard-coded names. */
  tableUrns(): Promise<ReadonlyMap<string, string>>;
}

export function reconcileWithStored(
  db: Db,
  { feed: named, force }: FeedOptions & { readonly force?: boolean },
): Reconciler<DbtState> {
  const projects = new Map<string, StoredProject>();
  const adjust = async (result: ParsedReport, part: DbtState): Promise<ParsedReport> => {
    const feed = feedOf(result, named);
    const key = `${feed}\0${part.scope}`;
    const project = projects.get(key) ?? (await readProject(db, feed, part.scope));
    projects.set(key, project);
    const claimed = project.nodes.get(part.id)?.claimedSql;
    const whole = { ...part, compiled: part.compiled ?? recovered(claimed, part, result.report.body.sql) };
    const located = await withMovedParents(result, part, project);
    return force ? withPart(located, whole, []) : withoutOlder(located, whole, project);
  };
  return { adjust };
}

async function readProject(db: Db, feed: string, scope: string): Promise<StoredProject> {
  // Loaded on demand, since the command line loads this source too, and has no use for the query builder.
  const { readStoredNodes, readTableUrns } = await import('./store.js');
  const nodes = await readStoredNodes(db, feed, scope);
  const times = nodes.flatMap(({ manifestAt }) => manifestAt ?? []);
  let tableUrns: Promise<Map<string, string>> | undefined;
  return {
    nodes: new Map(nodes.map((node) => [node.id, node])),
    manifestAt: times.sort().at(-1),
    tableUrns: () => (tableUrns ??= readTableUrns(db, feed, scope)),
  };
}

/**
 * A pull request that is built in a schema of its own moves every node, so a hard-coded name no longer matches any.
 * `impact` must still see that it reads the node which is stored under that name.
 */
async function withMovedParents(
  result: ParsedReport,
  { compiled }: DbtState,
  project: StoredProject,
): Promise<ParsedReport> {
  if (!compiled?.hiddenReads) return result;
  const { report } = result;
  const stored = await project.tableUrns();
  const moved = compiled.hiddenReads
    .flatMap(({ table }) => stored.get(table) ?? [])
    .filter((urn) => urn !== report.urn);
  const dangling = [...(report.dangling ?? []), ...moved.map((urn) => hardCodedEdge(report.urn, urn))];
  return { ...result, report: { ...report, dangling } };
}

/** Nothing records which code a claim's SQL was compiled from, so it is stale unless the present code plainly gives it. */
function recovered(claimed: Sql | null | undefined, { manifest }: DbtState, raw?: Sql): Compiled | undefined {
  if (!claimed || !manifest?.code) return undefined;
  const isCurrent = raw !== undefined && rendersTo(raw.text, claimed.text);
  return {
    text: claimed.text,
    dialect: claimed.dialect,
    from: isCurrent ? manifest.code.version : undefined,
  };
}

/** A late manifest becomes a supplement, whose compiled SQL still counts where nothing newer was compiled. */
function withoutOlder(result: ParsedReport, part: DbtState, project: StoredProject): ParsedReport {
  const stored = project.nodes.get(part.id);
  const isManifestLate = isLate(part.manifest?.at, project.manifestAt);
  const isCatalogLate = isLate(part.catalog?.at, stored?.catalogAt);
  const kept: DbtState = {
    ...part,
    manifest: isManifestLate ? undefined : part.manifest,
    compiled: isLate(part.compiled?.at, stored?.compiledAt) ? undefined : part.compiled,
    catalog: isCatalogLate ? undefined : part.catalog,
  };
  if (isManifestLate) return withPart(withoutDeclarations(result), kept, [lateManifest(project.manifestAt)]);
  return withPart(result, kept, isCatalogLate ? [LATE_CATALOG] : []);
}

/** A late manifest neither adds nor ends a test, but the results that came with it count for the tests that remain. */
function withoutDeclarations(result: ParsedReport): ParsedReport {
  const { checks = [], runs } = result.report.results ?? {};
  const withResults = checks.filter(({ results }) => results).map(({ id, results }) => ({ id, results }));
  return { ...result, report: { ...result.report, results: { checks: withResults, runs } } };
}

function lateManifest(storedAt: string | undefined): string {
  return `the manifest is older than the stored one, of ${storedAt}, so it only fills gaps and removes nothing; use force to go back to it`;
}

const LATE_CATALOG =
  'the catalog is older than the stored one, whose columns are kept; use force to go back to it';

const DAY_MS = 24 * 60 * 60 * 1000;

/** A stored time far in the future came from a wrong clock, and would otherwise outrank every file until then. */
function isLate(at: string | undefined, storedAt: string | null | undefined): boolean {
  return !!at && !!storedAt && at < storedAt && Date.parse(storedAt) < Date.now() + DAY_MS;
}

function withPart(result: ParsedReport, partialState: DbtState, warnings: readonly string[]): ParsedReport {
  return {
    ...result,
    warnings: [...result.warnings, ...warnings],
    report: { ...result.report, partialState },
  };
}
