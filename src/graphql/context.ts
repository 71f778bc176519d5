import type { Catalog } from '../catalog/catalog.js';
import type { Listener } from '../catalog/history/follow.js';
import type { Actor } from '../model/access.js';
import { Budget } from './budget.js';
import { Loaders } from './loaders.js';

export interface Caller extends Listener {
  readonly actor: Actor;
}

export interface Context {
  readonly catalog: Catalog;
  readonly actor: Actor;
  readonly listener: Listener;
  readonly loaders: Loaders;
  readonly budget: Budget;
}

export function createContext(catalog: Catalog, { actor, ...listener }: Caller): Context {
  return { catalog, actor, listener, loaders: new Loaders(catalog), budget: new Budget() };
}
