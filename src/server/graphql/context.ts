import type { Catalog } from '../../core/catalog.js';
import type { Actor } from '../../core/model/actor.js';
import { Budget } from './budget.js';
import { Loaders } from './loaders.js';
import { Branches } from './times.js';

export interface Caller extends Listener {
  readonly actor: Actor;
}

export interface Context {
  readonly catalog: Catalog;
  readonly actor: Actor;
  readonly listener: Listener;
  readonly loaders: Loaders;
  readonly budget: Budget;
  readonly branches: Branches<Context>;
}

export function createContext(
  catalog: Catalog,
  { actor, ...listener }: Caller,
  budget = new Budget(),
): Context {
  return {
    catalog,
    actor,
    listener,
    loaders: new Loaders(catalog, budget.meter),
    budget,
    branches: new Branches(),
  };
}

/**
 * Lets a feature keep a loader for one request. The function that it returns creates the loader on its first call in a
 * request, and again after each mutation, since what it had loaded may then be out of date.
 */
export function perRequest<Loader extends object>(
  create: (context: Context) => Loader,
): (context: Context) => Loader {
  const key = Symbol();
  return (context) => {
    const { ofFeatures } = context.loaders;
    if (!ofFeatures.has(key)) ofFeatures.set(key, create(context));
    // Only this function has the key, so nothing else can have stored a value under it.
    return ofFeatures.get(key) as Loader;
  };
}

/** The caller of an operation that lasts: a subscription, or a query whose answer comes in parts. */
export interface Listener {
  hasLeft(): boolean;
  /** Throws once their token no longer holds. */
  check(): Promise<void>;
}
