import { groupBy } from '../../plumbing/collections.js';
import type { Identifier } from './replies.js';

export const ICEBERG = 'iceberg';

export function pathOf({ namespace, name }: Identifier): string[] {
  return [...namespace, name];
}

/** What a view's SQL means by a name that leaves out the catalog or the namespace. */
export interface Defaults {
  readonly catalog?: string;
  readonly namespace: readonly string[];
}

/** The URNs of one catalog's tables and views. */
export class Names {
  #byFoldedName?: Map<string, string[][]>;
  #topNamespaces?: Set<string | undefined>;

  constructor(
    private readonly scope: string,
    private readonly listed: readonly Identifier[],
  ) {}

  urnOf(path: readonly string[]): string {
    // Without quotes, the table `b.c` in `a` would have the URN of the table `c` in `a.b`.
    const parts = path.map((part) => (/[."]/.test(part) ? `"${part.replaceAll('"', '""')}"` : part));
    return `urn:${ICEBERG}:${this.scope}:table:${parts.join('.')}`;
  }

  /** The URN of a table as SQL names it. One that the catalog does not list becomes a placeholder. */
  resolve(written: readonly string[], { catalog, namespace }: Defaults): string {
    const inDefault = [...namespace, ...written];
    // Each engine has its own name for the catalog, so unless the view tells that name, any first part may be it.
    const mayNameCatalog = !catalog || catalog.toLowerCase() === written[0]?.toLowerCase();
    const meanings =
      written.length === 1
        ? [inDefault]
        : [written, ...(mayNameCatalog ? [written.slice(1)] : []), inDefault];
    const known = meanings.map((path) => this.#find(path)).find((path) => path !== undefined);
    // A table that has been dropped must keep its URN, or its readers would seem to have moved on to another.
    const skipsToNamespace = !this.#hasTopNamespace(written[0]) && this.#hasTopNamespace(written[1]);
    const namesCatalog = mayNameCatalog && written.length > 2 && (!!catalog || skipsToNamespace);
    return this.urnOf(known ?? (written.length === 1 ? inDefault : written.slice(namesCatalog ? 1 : 0)));
  }

  #hasTopNamespace(name = ''): boolean {
    this.#topNamespaces ??= new Set(this.listed.map(({ namespace }) => namespace[0]?.toLowerCase()));
    return this.#topNamespaces.has(name.toLowerCase());
  }

  #find(path: readonly string[]): readonly string[] | undefined {
    const folded = (parts: readonly string[]): string => parts.join('\0').toLowerCase();
    this.#byFoldedName ??= groupBy(this.listed.map(pathOf), folded);
    const alike = this.#byFoldedName.get(folded(path));
    return alike?.find((parts) => parts.every((part, at) => part === path[at])) ?? alike?.[0];
  }
}
