import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { manifest } from './dbt.js';
import { scratchTree } from './storage.js';

/** A dbt manifest with a model of each name. */
export const modelsNamed = (project, names) =>
  JSON.stringify(
    manifest(Object.fromEntries(names.map((name) => [`model.${project}.${name}`, { schema: project }])), {
      metadata: { project_name: project },
    }),
  );

/** Writes a sources.yaml, with `files` beside it. A source runs every hour unless it says otherwise. */
export function sourcesFile(sources, files = {}) {
  const listed = sources.map((source) => ({ every: '1h', ...source }));
  const folder = scratchTree({ ...files, 'sources.yaml': stringify({ sources: listed }) });
  return { path: join(folder, 'sources.yaml'), put: (more) => scratchTree(more, folder) };
}

export function stubEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

export async function scheduled(server, name) {
  const { feeds } = await server.gql('{ feeds { name entityCount lastError lastSucceededAt nextRunAt } }');
  return feeds.find((feed) => feed.name === name);
}

/** Waits until a source's run has ended, well or not, and gives its feed. */
export async function afterRun(server, name) {
  const isDue = async () => !(Date.parse((await scheduled(server, name))?.nextRunAt) > Date.now());
  await expect.poll(isDue, { timeout: 60_000 }).toBe(false);
  return scheduled(server, name);
}

export const runFeed = (name) =>
  `mutation { runFeed(name: "${name}") { created removed notRemoved rejected { at } warnings { reason } } }`;
