import { checkReady } from '../../catalog/health.js';
import type { OpenRoute } from '../route.js';

export const healthRoutes: readonly OpenRoute[] = [
  { method: 'GET', path: '/healthz', handle: async () => ({ json: { status: 'ok' } }) },
  {
    method: 'GET',
    path: '/readyz',
    async handle({ catalog }) {
      await checkReady(catalog);
      return { json: { status: 'ready' } };
    },
  },
];
