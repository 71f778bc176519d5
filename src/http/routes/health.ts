import { checkReady } from '../../catalog/health.js';
import type { Route } from '../route.js';

export const healthRoutes: readonly Route[] = [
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
