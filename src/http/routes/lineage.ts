import type { Route } from '../route.js';

export const lineageRoutes: readonly Route[] = [];
