import { join } from 'node:path';
import type { PartialStateKey } from '../report.js';
import type { Exists, FileSet, Source } from '../source.js';
import type { Artifact } from './artifact.js';
import { compareNodes, deployedNode, isDeclaration } from './compare.js';
import { gatherArtifact, looksLikeDbt } from './gather.js';
import { DBT, dbtUrn, EPHEMERAL_PREFIX, KINDS_WITH_TABLES, scopePrefix } from './names.js';
import { placeNodes } from './place.js';
import { readArtifacts } from './read.js';
import { reconcileWithStored } from './reconcile.js';
import { type DbtState, dbtReport, foldDbt, mapColumnMeta } from './state.js';

const MANIFEST = 'manifest.json';
const CATALOG = 'catalog.json';
const RUN_RESULTS = 'run_results.json';
const FRESHNESS = 'sources.json';

export const dbt: Source<DbtState> = {
  name: DBT,
  precedence: { writesDocs: true, columns: 'documented' },
  identity: { ownersAreNames: true, isPointer: (urn) => isOfKind(urn, 'source'), urnRank },
  sql: { inlinedPrefix: EPHEMERAL_PREFIX },
  files: { recognises: looksLikeDbt, open: openArtifacts },
  folder: {
    filesIn: artifactsIn,
    expected: `${MANIFEST} or target/${MANIFEST}`,
    advice: 'run "dbt compile" first',
  },
  parts: {
    fold: foldDbt,
    report: dbtReport,
    mapProperties: mapColumnMeta,
    reconcile: reconcileWithStored,
    supplements: {
      isSupplement: ({ manifest }) => !manifest,
      place: placeNodes,
      waitingPlaces,
    },
  },
  impact: {
    compare: compareNodes,
    deployed: deployedNode,
    // A manifest always has the whole of its project.
    coveredPrefix: ({ manifest, scope }) => manifest && scopePrefix(scope),
    builtColumns: { file: CATALOG, namesIn: ({ catalog }) => catalog?.columns.map(({ name }) => name) },
    isDeclaration,
  },
};

function urnRank(urn: string): number | undefined {
  const rank = KINDS_WITH_TABLES.findIndex((kind) => isOfKind(urn, kind));
  return rank < 0 ? undefined : rank;
}

function isOfKind(urn: string, kind: string): boolean {
  // The pointer to another project's model has the kind of a source, and the id of a model.
  return urn.includes(`:${kind}:${kind}.`) || (kind === 'source' && urn.includes(':source:model.'));
}

function openArtifacts(scope: string | undefined): FileSet {
  const artifacts: Artifact[] = [];
  return {
    add: (bytes, place) => gatherArtifact(bytes, place, artifacts),
    results: () => readArtifacts(artifacts, scope),
  };
}

/** Takes a project's folder, or its `target` folder. */
async function artifactsIn(given: string, exists: Exists): Promise<string[]> {
  for (const folder of [join(given, 'target'), given]) {
    if (!(await exists(join(folder, MANIFEST)))) continue;
    const others = [CATALOG, RUN_RESULTS, FRESHNESS].map((name) => join(folder, name));
    const isThere = await Promise.all(others.map(exists));
    return [join(folder, MANIFEST), ...others.filter((_, at) => isThere[at])];
  }
  return [];
}

/** A catalog or run results that came before their manifest have no feed or scope, unless the user named one. */
function waitingPlaces({ id, manifest }: DbtState, { feed, urn }: PartialStateKey): PartialStateKey[] {
  if (manifest?.isExternal) return [];
  const unscoped = dbtUrn('', id);
  return [
    { feed: DBT, urn: unscoped },
    { feed, urn: unscoped },
    { feed: DBT, urn },
  ];
}
