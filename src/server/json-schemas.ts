import { readFile } from 'node:fs/promises';
import { inPackage } from '../plumbing/package.js';
import type { OpenRoute } from './route.js';

/** The JSON Schemas of the files that people write, for their editors. */
export const schemaRoutes: readonly OpenRoute[] = [
  'glossary.schema.json',
  'meta.schema.json',
  'sources.schema.json',
].map((name) => ({
  method: 'GET',
  path: `/${name}`,
  handle: async () => ({
    bytes: await readFile(inPackage(`schemas/${name}`)),
    headers: { 'Content-Type': 'application/schema+json' },
  }),
}));
