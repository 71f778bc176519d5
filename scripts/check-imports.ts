// Checks that the folders of src/ depend on each other as docs/architecture.md says. Biome checks for cycles of files.

import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';

/** From the lowest to the highest. A file may import its own layer and those below it. */
const LAYERS = ['plumbing', 'model', 'db', 'core', 'transport', 'feature', 'root'] as const;

/** The first pattern that fits a path gives its layer. */
const PLACES: readonly (readonly [RegExp, (typeof LAYERS)[number]])[] = [
  [/^(app|config|cli\/main|cli\/serve|features\/index)\.[jt]s$/, 'root'],
  [/^plumbing\//, 'plumbing'],
  [/^core\/model\//, 'model'],
  [/^db\//, 'db'],
  [/^core\//, 'core'],
  [/^(server|cli)\//, 'transport'],
  [/^(sources|pipelines|features\/[^/]+)\//, 'feature'],
];

/** The files through which a feature meets HTTP, GraphQL, MCP or the command line. */
const ADAPTER = /\/(graphql|routes|tool|command)(\.ts$|\/)/;
const HOLDS_SQL = /^db\/|\/store(\.ts$|\/)|^sources\/postgres\//;
/** The folders of sources/ that all sources share. Every other one is a source. */
const SHARED_BY_SOURCES = ['command', 'database', 'parsing', 'routes', 'write'];

interface Import {
  readonly file: string;
  /** A path inside src/, or else the name of a package. */
  readonly target: string;
  readonly isPackage: boolean;
}

function layerOf(path: string): (typeof LAYERS)[number] | undefined {
  return PLACES.find(([pattern]) => pattern.test(path))?.[1];
}

function featureOf(path: string): string | undefined {
  return layerOf(path) === 'feature' ? /^(features\/)?[^/]+/.exec(path)?.[0] : undefined;
}

function sourceOf(path: string): string | undefined {
  const folder = /^sources\/([^/]+)\//.exec(path)?.[1];
  return folder && !SHARED_BY_SOURCES.includes(folder) ? folder : undefined;
}

function whyForbidden({ file, target, isPackage }: Import): string | undefined {
  const [from, to] = [layerOf(file), layerOf(target)];
  if (isPackage) {
    if (/^(kysely|pg|@electric-sql\/.*)$/.test(target) && !HOLDS_SQL.test(file))
      return 'SQL belongs in db/ or in a store';
    const doesIo = /^node:(fs|http|net|child_process|worker_threads)/.test(target);
    return doesIo && from === 'model' ? 'the model does no I/O' : undefined;
  }
  if (file.startsWith('explorer/') !== target.startsWith('explorer/'))
    return 'the Explorer and the server share only GraphQL';
  if (!from || !to) return undefined;
  if (LAYERS.indexOf(to) > LAYERS.indexOf(from)) return `the layer "${to}" is above "${from}"`;
  if (
    from === 'feature' &&
    (to === 'transport' || ADAPTER.test(target.replace(/\.js$/, '.ts'))) &&
    !ADAPTER.test(file)
  )
    return "only a feature's graphql, routes, tool and command files know the transports";
  const source = sourceOf(target);
  if (source && source !== sourceOf(file) && file !== 'sources/index.ts' && file !== 'features/index.ts')
    return `only the lists of sources and routes know the source "${source}"`;
  return undefined;
}

function cyclesAmongFeatures(imports: readonly Import[]): string[] {
  const uses = new Map<string, Set<string>>();
  for (const { file, target, isPackage } of imports) {
    const [from, to] = [featureOf(file), featureOf(target)];
    if (!isPackage && from && to && from !== to) uses.set(from, (uses.get(from) ?? new Set()).add(to));
  }
  const cycles: string[] = [];
  const visited = new Set<string>();
  const visit = (feature: string, path: readonly string[]): void => {
    if (path.includes(feature)) cycles.push([...path.slice(path.indexOf(feature)), feature].join(' -> '));
    if (visited.has(feature)) return;
    visited.add(feature);
    for (const used of uses.get(feature) ?? []) visit(used, [...path, feature]);
  };
  for (const feature of uses.keys()) visit(feature, []);
  return cycles.map((cycle) => `these folders import each other: ${cycle}`);
}

function importsIn(file: string, text: string): Import[] {
  return [...text.matchAll(/\b(?:from|import)\s*\(?'([^']+)'/g)].map(([, written = '']) => {
    const isPackage = !written.startsWith('.');
    return { file, isPackage, target: isPackage ? written : posix.join(posix.dirname(file), written) };
  });
}

const root = process.argv[2] ?? 'src';
const texts = new Map(
  readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => [file.replaceAll(sep, '/'), readFileSync(join(root, file), 'utf8')]),
);
const imports = [...texts].flatMap(([file, text]) => importsIn(file, text));
// The core does use PostgreSQL as its database, and RAT's table names as its own.
const KNOWN_TO_CORE = ['postgres', 'rat'];
// These say how each platform spells names, whichever tool reports them. A source may be named after its platform.
const PLATFORM_LISTS = ['core/model/relation.ts', 'core/model/identity/spelling.ts'];
const sources = new Set(
  [...texts.keys()].map(sourceOf).filter((name) => name && !KNOWN_TO_CORE.includes(name)),
);

const faults = cyclesAmongFeatures(imports);
for (const each of imports) {
  const reason = whyForbidden(each);
  if (reason) faults.push(`${each.file} may not import ${each.target}: ${reason}`);
}
for (const [file, text] of texts) {
  if (!layerOf(file) && !file.startsWith('explorer/')) faults.push(`${file} is in no known folder`);
  if (!/^(core|db)\//.test(file) || PLATFORM_LISTS.includes(file)) continue;
  for (const source of sources)
    if (source && text.toLowerCase().includes(source)) faults.push(`${file} names the source "${source}"`);
}
console.log(faults.length > 0 ? faults.join('\n') : `The imports of ${texts.size} files go one way.`);
process.exitCode = faults.length > 0 ? 1 : 0;
