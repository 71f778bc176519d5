import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

/** A part may import only itself and those after it. */
const PARTS = [
  'cli',
  'app',
  'config',
  'http',
  'mcp',
  'graphql',
  'catalog',
  'graph',
  'ingest',
  'sql',
  'sheet',
  'files',
  'store',
  'model',
  'explorer',
];

/** Packages that only one part may use: all SQL is in the store, and the model does no I/O. */
const RESERVED: readonly { pattern: RegExp; allowed: (part: string) => boolean }[] = [
  { pattern: /^(kysely|pg|@electric-sql\/.*)$/, allowed: (part) => part === 'store' },
  { pattern: /^node:(fs|http|net|child_process|worker_threads)/, allowed: (part) => part !== 'model' },
];

const root = process.argv[2] ?? 'src';

function partOf(path: string): string {
  return (relative(root, path).split(sep)[0] ?? '').replace(/\.[jt]s$/, '');
}

function faultsIn(file: string): string[] {
  const part = partOf(file);
  if (!PARTS.includes(part)) return [`${file}: "${part}" has no place in the order of the parts`];
  const imports = readFileSync(file, 'utf8').matchAll(/\b(?:from|import)\s*\(?'([^']+)'/g);
  return [...imports].flatMap(([, target = '']) => {
    const other = PARTS.indexOf(partOf(join(dirname(file), target)));
    const isUpward = target.startsWith('.') && other >= 0 && other < PARTS.indexOf(part);
    // The Explorer knows only GraphQL, and the server only its built files.
    const isExplorer = target.startsWith('.') && part !== 'explorer' && PARTS[other] === 'explorer';
    const isReserved = RESERVED.some(({ pattern, allowed }) => pattern.test(target) && !allowed(part));
    return isUpward || isExplorer || isReserved ? `${file}: ${part} may not import ${target}` : [];
  });
}

const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) => /\.tsx?$/.test(file));
const faults = files.flatMap((file) => faultsIn(join(root, file)));
console.log(faults.length > 0 ? faults.join('\n') : `The imports of ${files.length} files go one way.`);
process.exitCode = faults.length > 0 ? 1 : 0;
