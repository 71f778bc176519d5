import pLimit from 'p-limit';
import { referencesIn, writtenReference } from '../../core/model/made.js';
import { folderOf, tableOfFolder, tableOfUrn } from '../../core/model/table-name.js';
import { type Problem, quote } from '../../plumbing/errors.js';
import { compareText } from '../../plumbing/text.js';
import { META_FILE, SIDECAR_FILE } from '../meta-file/parse.js';
import type { Tree } from '../tree/tree.js';
import { type FetchedFolder, fetchFolder, UNKNOWN, WATCHED_FILES } from './fetch-folder.js';
import { listTree } from './scan.js';

export interface CheckResult {
  readonly tables: number;
  /** Each problem has a path in the tree, and a line if it concerns one. */
  readonly problems: readonly Problem[];
  /** Oddities that may be deliberate, such as a reference to a table in another tree. */
  readonly warnings: readonly Problem[];
}

/**
 * Likely misspellings of `.meta.yaml`. A server ignores these files, so their documentation would never show.
 */
const MISNAMED = [
  '.meta.yml',
  'meta.yaml',
  'meta.yml',
  'pipeline.meta.yml',
  '.meta.yaml.txt',
  '.Meta.yaml',
  '.meta.YAML',
];

/**
 * Reads a whole tree as a server would, with no database, and says what is wrong in it. With the URNs of a
 * glossary, any other term or domain is wrong too.
 */
export async function checkTree(tree: Tree, glossary?: ReadonlySet<string>): Promise<CheckResult> {
  const { folders, skipped } = await listTree(tree, new Set([...WATCHED_FILES, ...MISNAMED]));
  const inOrder = [...folders].sort(([a], [b]) => compareText(a, b));
  const fetched = await pLimit(16).map(inOrder, ([path, stamps]) =>
    fetchFolder(tree, tableOfFolder(path), stamps),
  );
  const has = ({ copy }: FetchedFolder, name: string): boolean => Object.hasOwn(copy.stamps, name);

  const problems = fetched.flatMap((folder) => [
    ...folder.copy.problems.map(split),
    ...(glossary ? undefinedIn(folder, glossary) : []),
    ...MISNAMED.filter((name) => has(folder, name)).map((name) => ({
      at: folderOf(folder.table) + name,
      reason: `is not read; name it ${META_FILE}`,
    })),
  ]);
  const warnings = fetched.flatMap((folder) => {
    const at = folderOf(folder.table);
    const read = (folder.edges === UNKNOWN ? [] : folder.edges).flatMap(
      ({ targetUrn }) => tableOfUrn(targetUrn) ?? [],
    );
    const missing = new Set(read.map(folderOf).filter((path) => !folders.has(path)));
    const isHidden = has(folder, META_FILE) && has(folder, SIDECAR_FILE);
    return [
      ...[...missing].map((path) => ({ at, reason: `a ref() names ${path}, which is not in this tree` })),
      ...(isHidden ? [{ at: at + SIDECAR_FILE, reason: `is not read, since ${META_FILE} is` }] : []),
    ];
  });
  return { tables: folders.size, problems: [...skipped, ...problems], warnings };
}

function undefinedIn({ table, copy, docs }: FetchedFolder, glossary: ReadonlySet<string>): Problem[] {
  const references = docs && docs !== UNKNOWN ? referencesIn(docs) : [];
  return references
    .filter(({ written }) => !glossary.has(written))
    .map(({ type, written, place }) => ({
      at: folderOf(table) + copy.metaName,
      reason: `${place}: the ${type} ${quote(writtenReference(type, written))} is not in the glossary`,
    }));
}

/** Splits `path:line: reason` at the first ": ", which is safe because a table's path holds no space. */
function split(problem: string): Problem {
  const end = problem.indexOf(': ');
  return { at: problem.slice(0, end), reason: problem.slice(end + 2) };
}
