import type { z } from 'zod';
import { Client, RequestFailure } from '../api-client.js';
import type { Address } from './address.js';
import {
  CONFIG,
  ICEBERG_API,
  IDENTIFIERS,
  type Identifier,
  NAMESPACES,
  type Page,
  TABLE,
  type TableMetadata,
  VIEW,
  type ViewMetadata,
} from './replies.js';

const PAGE_SIZE = 1000;
const LIST_VIEWS = 'GET /v1/{prefix}/namespaces/{namespace}/views';
/** How catalogs answer a request for something that they do not have at all, such as views or nested namespaces. */
const UNSUPPORTED = [400, 404, 405, 406, 501];

/** The operations of Iceberg's REST specification that we use. */
export class RestCatalog {
  private constructor(
    private readonly client: Client,
    /** The path of its list of namespaces. */
    private readonly root: string,
    private readonly separator: string,
    /** Undefined if the catalog does not say. */
    private readonly hasViews: boolean | undefined,
  ) {}

  static async connect(address: Address, signal: AbortSignal): Promise<RestCatalog> {
    const client = new Client(address, ICEBERG_API, signal);
    const query = address.warehouse ? `?warehouse=${encodeURIComponent(address.warehouse)}` : '';
    const { defaults, overrides, endpoints } = await client.get(`${address.path}/v1/config${query}`, CONFIG);
    // An override beats the client's own setting, but to obey it would be to read another branch than was asked for.
    if (address.prefix && overrides?.prefix && overrides.prefix !== address.prefix)
      throw new Error('it sets another prefix than the URL gives; leave that out');
    const prefix = overrides?.prefix ?? address.prefix ?? defaults?.prefix;
    const root = [basePath(address.path, overrides?.uri), 'v1', ...(prefix ? [prefix] : []), 'namespaces'];
    const separator = overrides?.['namespace-separator'] ?? '%1F';
    const hasViews = endpoints?.length ? endpoints.includes(LIST_VIEWS) : undefined;
    return new RestCatalog(client, root.join('/'), separator, hasViews);
  }

  /** Some catalogs ignore the parent, and give all their namespaces every time. */
  namespaces(parent?: readonly string[]): Promise<string[][]> {
    if (!parent) return this.#list(`${this.root}?`, NAMESPACES);
    return this.#list(`${this.root}?parent=${this.#encode(parent)}&`, NAMESPACES, true);
  }

  tables(namespace: readonly string[]): Promise<Identifier[]> {
    return this.#list(`${this.root}/${this.#encode(namespace)}/tables?`, IDENTIFIERS);
  }

  async views(namespace: readonly string[]): Promise<Identifier[]> {
    if (this.hasViews === false) return [];
    return this.#list(`${this.root}/${this.#encode(namespace)}/views?`, IDENTIFIERS, !this.hasViews);
  }

  /** `refs` asks for only the snapshots that a branch or a tag points at. A table may have thousands of others. */
  async table(table: Identifier, snapshots: 'refs' | 'all'): Promise<TableMetadata> {
    return (await this.client.get(`${this.#pathOf('tables', table)}?snapshots=${snapshots}`, TABLE)).metadata;
  }

  async view(view: Identifier): Promise<ViewMetadata> {
    return (await this.client.get(this.#pathOf('views', view), VIEW)).metadata;
  }

  #pathOf(kind: 'tables' | 'views', { namespace, name }: Identifier): string {
    return `${this.root}/${this.#encode(namespace)}/${kind}/${encodeURIComponent(name)}`;
  }

  #encode(namespace: readonly string[]): string {
    return namespace.map(encodeURIComponent).join(this.separator);
  }

  /** The first page is asked for with an empty token, since a catalog pages only if it is sent one. */
  async #list<Item>(path: string, shape: z.ZodType<Page<Item>>, isOptional = false): Promise<Item[]> {
    const pages: (readonly Item[])[] = [];
    const tokens = new Set(['']);
    try {
      for (const token of tokens) {
        const query = `pageToken=${encodeURIComponent(token)}&pageSize=${PAGE_SIZE}`;
        const { items, next } = await this.client.get(path + query, shape);
        pages.push(items);
        if (next && tokens.has(next)) throw new Error('its pages go round in a circle');
        if (next) tokens.add(next);
      }
    } catch (error) {
      const isUnsupported = error instanceof RequestFailure && UNSUPPORTED.includes(error.status ?? 0);
      if (!isOptional || !isUnsupported || pages.length > 0) throw error;
    }
    return pages.flat();
  }
}

/**
 * Nessie takes a branch at the end of the path, as in `/iceberg/dev`, and then tells its clients to go on at `/iceberg`.
 * Any other change of address is ignored, since a catalog behind a proxy often gives its internal one.
 */
function basePath(given: string, override: string | null | undefined): string {
  const told = override && URL.canParse(override) ? new URL(override).pathname.replace(/\/+$/, '') : '';
  const at = told ? given.lastIndexOf(`${told}/`) : -1;
  return at < 0 ? given : given.slice(0, at + told.length);
}
