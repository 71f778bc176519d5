import { parseFeedName } from '../../core/model/feed.js';
import type { LastRun, RunStatus } from '../../core/model/last-run.js';
import { found, groupBy } from '../../plumbing/collections.js';
import { Refusal } from '../../plumbing/errors.js';
import { isList, type JsonObject } from '../../plumbing/json.js';
import { isoTime, microsecondsIn } from '../parsing/times.js';
import { objectIn } from '../parsing/values.js';
import type { ParseResult, Report } from '../report.js';
import type { Artifact } from './artifact.js';
import { catalogDocs } from './docs.js';
import { nodeReader } from './manifest.js';
import { DBT, dbtFeed, dbtUrn, isTestId } from './names.js';
import { Project } from './project.js';
import { type DbtState, dbtReport, foldDbt } from './state.js';
import { CheckResults, checkFinder } from './tests.js';

/** Reads the dbt files of one input, in any order. Each node gives one result, with what all the files say about it. */
export function* readArtifacts(artifacts: readonly Artifact[], scope?: string): Generator<ParseResult> {
  const byManifest = groupBy(
    artifacts.filter((artifact) => !isManifest(artifact)),
    (artifact) => manifestOf(artifact, artifacts),
  );
  for (const manifest of artifacts.filter(isManifest))
    yield* readProject(manifest, byManifest.get(manifest) ?? [], scope);
  for (const alone of byManifest.get(undefined) ?? []) yield* readAlone(alone, scope ?? '');
}

function isManifest(artifact: Artifact): boolean {
  return artifact.version().kind === 'manifest';
}

/**
 * The manifest that a catalog or run results belong to: the one with most of their nodes, or else the nearest earlier
 * one.
 */
function manifestOf(artifact: Artifact, all: readonly Artifact[]): Artifact | undefined {
  const position = all.indexOf(artifact);
  const manifests = [...all.slice(0, position).reverse(), ...all.slice(position)].filter(isManifest);
  const shared = manifests.map((manifest) => countShared(artifact, manifest));
  return manifests[shared.indexOf(Math.max(...shared))];
}

function countShared(artifact: Artifact, { nodes, tests }: Artifact): number {
  return idsIn(artifact).filter((id) => nodes.has(id) || tests.has(id)).length;
}

function idsIn({ nodes, tests }: Artifact): string[] {
  return [...nodes.keys(), ...tests.keys()];
}

function* readProject(
  manifest: Artifact,
  others: readonly Artifact[],
  named?: string,
): Generator<ParseResult> {
  const project = new Project(manifest, named);
  const { scope } = project;
  const feed = dbtFeed(project.name, scope);
  const readNode = nodeReader(project);
  const results = new CheckResults(others);
  const checksOf = checkFinder(project, results);
  yield* readNodes(manifest.nodes.keys(), [manifest, ...others], feed, (id) => {
    const node = found(manifest.node(id), 'a node');
    const { report, state } = readNode(id, node);
    const parts = others.map((other) => stateIn(other, scope, id));
    const partialState = parts.reduce(foldDbt, state);
    return {
      ...dbtReport(partialState, report),
      feed: parseFeedName(feed),
      partialState,
      results: { ...checksOf(id, node), runs: parts.flatMap(({ run }) => run ?? []) },
    };
  });
  yield* results.problems.map((problem) => ({ ...problem, source: feed }));
}

/** Reads a file other than a manifest that came alone. It does not name its project, so `placeNodes` finds that later. */
function* readAlone(artifact: Artifact, scope: string): Generator<ParseResult> {
  const results = new CheckResults([artifact]);
  const ids = idsIn(artifact).filter((id) => !isTestId(id) || results.byId.has(id));
  yield* readNodes(ids, [artifact], undefined, (id) => {
    const partialState = stateIn(artifact, scope, id);
    const checks = results.byId.has(id) ? [{ id, results: results.byId.get(id) }] : [];
    const runs = partialState.run && [partialState.run];
    return {
      urn: dbtUrn(scope, id),
      body: { source: DBT },
      edges: [],
      partialState,
      results: { checks, runs },
    };
  });
  yield* results.problems;
}

function stateIn(artifact: Artifact, scope: string, id: string): DbtState {
  const node = artifact.node(id);
  const { kind } = artifact.version();
  return {
    format: 'dbt',
    id,
    scope,
    catalog: node && kind === 'catalog' ? catalogDocs(node, artifact.writtenAt) : undefined,
    run: node && kind === 'run-results' ? runOf(artifact, node) : undefined,
  };
}

/** `all` are the files that are read together, with the one that lists `ids` first. */
function* readNodes(
  ids: Iterable<string>,
  all: readonly [Artifact, ...Artifact[]],
  feed: string | undefined,
  reportOf: (id: string) => Report,
): Generator<ParseResult> {
  const [main, ...others] = all;
  const strangers = others.filter((other) => idsIn(other).length > 0 && countShared(other, main) === 0);
  const warnings = [
    ...all.flatMap((artifact) => artifact.version().warning ?? []),
    ...strangers.map(({ place }) => `${place}it has none of the manifest's nodes, and is ignored`),
  ];
  for (const id of ids) {
    const at = main.place + id;
    const size = all.reduce((sum, { nodes }) => sum + (nodes.get(id)?.length ?? 0), 0);
    try {
      yield { at, size, warnings, fingerprint: '', report: reportOf(id) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      yield { at, reason: error.message, source: feed };
    }
  }
  for (const { problems } of all) yield* problems.map((problem) => ({ ...problem, source: feed }));
}

/** dbt's statuses of a run. `skipped` is left out, since such a node has not run. */
const STATUSES: ReadonlyMap<unknown, RunStatus> = new Map([
  ['success', 'SUCCEEDED'],
  // dbt Fusion's status for a model that it built, with a warning.
  ['warn', 'SUCCEEDED'],
  ['error', 'FAILED'],
  ['fail', 'FAILED'],
  ['runtime error', 'FAILED'],
  ['partial success', 'FAILED'],
]);

function runOf(results: Artifact, { status: written, timing }: JsonObject): LastRun | undefined {
  const status = STATUSES.get(written);
  const steps = isList(timing) ? timing : [];
  const at =
    microsecondsIn(objectIn(steps.at(-1)).completed_at) ??
    microsecondsIn(results.metadata.get('generated_at'));
  return status && at !== undefined && !results.ranNothing ? { status, at: isoTime(at) } : undefined;
}
