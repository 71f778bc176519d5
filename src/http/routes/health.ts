import type { OpenRoute, Route } from '../route.js';

export const healthRoutes: readonly OpenRoute[] = [
  { method: 'GET', path: '/healthz', kind: 'monitor', handle: async () => ({ json: { status: 'ok' } }) },
  {
    method: 'GET',
    path: '/readyz',
    kind: 'monitor',
    async handle({ readiness }) {
      await readiness.check();
      return { json: { status: 'ready' } };
    },
  },
];

export const metricsRoute: Route = {
  method: 'GET',
  path: '/metrics',
  kind: 'monitor',
  async handle({ metrics }) {
    const { type, text } = await metrics.scrape();
    return { bytes: Buffer.from(text), headers: { 'Content-Type': type } };
  },
};
