import type { Db } from '../../db/tables.js';
import { groupBy } from '../../plumbing/collections.js';
import { quote } from '../../plumbing/errors.js';
import type { ParseResult } from '../report.js';
import type { FeedOptions, Supplement } from '../source.js';
import { dbtUrn, isTestId, packageOfId } from './names.js';
import type { DbtState } from './state.js';
import type { DbtProject } from './store.js';

type Unplaced = Supplement<DbtState>;

const WAITS = 'no manifest of this project is stored; what the file says is kept, and shows once one is';
const TEST_WAITS =
  'the stored manifest lacks this test; its result is kept, and shows once a manifest has it';

/** Finds the project of a catalog or run results that came without a manifest, and gives their nodes its URNs. */
export async function placeNodes(
  db: Db,
  unplaced: readonly Unplaced[],
  { feed, full }: FeedOptions,
): Promise<ParseResult[]> {
  // Loaded on demand, since the command line loads this source too, and has no use for the query builder.
  const { readDbtProjects, readTestedUrns } = await import('./store.js');
  const projects = (await readDbtProjects(db)).filter((project) => (feed ?? project.feed) === project.feed);
  // A node's place is the name of its file followed by its id.
  const byFile = groupBy(unplaced, ({ result, partialState }) => result.at.slice(0, -partialState.id.length));
  const placeFile = async ([file, nodes]: [string, Unplaced[]]): Promise<ParseResult[]> => {
    const at = `${file}the dbt file`;
    if (full) return [{ at, reason: 'a full report of a dbt project needs its manifest' }];
    const [project, rival] = bestFits(projects, nodes);
    if (project && rival) {
      const both = `${nameOf(project)} and ${nameOf(rival)}`;
      return [{ at, reason: `it fits both ${both}; send it with its manifest, or name its feed or scope` }];
    }
    const tests = nodes.filter(({ partialState }) => isTestId(partialState.id));
    const others = nodes.filter(({ partialState }) => !isTestId(partialState.id));
    const tables =
      project &&
      (await readTestedUrns(
        db,
        project,
        tests.map(({ partialState }) => partialState.id),
      ));
    return [
      ...others.map((node) => placed(node, project)),
      ...tests.flatMap((test) => placedTest(test, project, tables?.get(test.partialState.id))),
    ];
  };
  return (await Promise.all([...byFile].map(placeFile))).flat();
}

/**
 * The projects that share most nodes with a file. Projects may have packages in common, so a project only counts if it
 * has every package that the file names.
 */
function bestFits(projects: readonly DbtProject[], nodes: readonly Unplaced[]): DbtProject[] {
  const ids = nodes.map(({ partialState }) => partialState.id);
  const wanted = new Set(ids.filter((id) => !isTestId(id)));
  // A package may have tests and no models, so a test only tells of the project if there is nothing else.
  const tested = new Set(wanted.size > 0 ? [] : ids.map(packageOfId));
  const scope = nodes[0]?.partialState.scope;
  const fitting = projects.filter((project) => {
    const packages = new Set([...project.ids, ...project.externalIds].map(packageOfId));
    const hasTests = tested.size === 0 || [...tested].some((name) => packages.has(name));
    const hasNodes = [...wanted].every((id) => packages.has(packageOfId(id)));
    return (scope || project.scope) === project.scope && hasNodes && hasTests;
  });
  const shared = fitting.map(({ ids }) => ids.filter((id) => wanted.has(id)).length);
  return fitting.filter((_, at) => shared[at] === Math.max(...shared));
}

function placed({ result, partialState }: Unplaced, project: DbtProject | undefined): ParseResult {
  if (!project) return { ...result, warnings: [...result.warnings, WAITS] };
  const { feed, scope } = project;
  const scoped: DbtState = { ...partialState, scope };
  return {
    ...result,
    report: {
      ...result.report,
      urn: dbtUrn(scope, partialState.id),
      feed,
      partialState: scoped,
    },
  };
}

/** A test is no entity, so its result goes to each table that the stored manifest has it on. */
function placedTest(
  { result }: Unplaced,
  project: DbtProject | undefined,
  tables?: readonly string[],
): ParseResult[] {
  const warnings = tables ? result.warnings : [...result.warnings, project ? TEST_WAITS : WAITS];
  const report = {
    ...result.report,
    feed: project?.feed,
    partialState: undefined,
    isAddition: true as const,
  };
  return (tables ?? [report.urn]).map((urn) => ({ ...result, warnings, report: { ...report, urn } }));
}

function nameOf({ feed, scope }: DbtProject): string {
  return `the feed ${quote(feed)} (scope ${quote(scope)})`;
}
