import type { Route } from '../route.js';

export const impactRoutes: readonly Route[] = [];
