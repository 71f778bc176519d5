import type { Catalog } from '../catalog/catalog.js';
import type { Actor } from '../model/access.js';
import { Budget } from './budget.js';
import { Loaders } from './loaders.js';

export interface Context {
  readonly catalog: Catalog;
  readonly actor: Actor;
  readonly loaders: Loaders;
  readonly budget: Budget;
}

export function createContext(catalog: Catalog, actor: Actor): Context {
  return { catalog, actor, loaders: new Loaders(catalog), budget: new Budget() };
}
