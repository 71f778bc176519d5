// Reads the URL of a catalog. No error shows any of it, since a secret may have slipped into any part.
import { badInput } from '../../plumbing/errors.js';
import type { Endpoint, OAuthClient } from '../api-client.js';

export interface Address extends Endpoint {
  /** Names the catalog, with its warehouse and branch. It holds nothing secret. */
  readonly label: string;
  /** What comes before `/v1`, with no slash at its end. */
  readonly path: string;
  readonly warehouse?: string;
  /** As it goes into a path. */
  readonly prefix?: string;
}

/** Apart from `branch`, these are the names that Iceberg's own clients use. */
const PARAMETERS = ['warehouse', 'prefix', 'branch', 'token', 'credential', 'oauth2-server-uri', 'scope'];
const HEADER = /^header\.([\w-]+)$/;

export function parseAddress(text: string, env: NodeJS.ProcessEnv = process.env): Address {
  const plain = text.replace(/^iceberg\+/i, '');
  if (!URL.canParse(plain)) throw badUrl('is not valid');
  const url = new URL(plain);
  if (url.username || url.password) throw badUrl('has a login; give it as ?credential=ID:SECRET');
  if (url.hash) throw badUrl('has a "#"; write it as %23');
  const given = parametersIn(url.search);
  const [warehouse, prefix, branch] = ['warehouse', 'prefix', 'branch'].map((name) => given.get(name));
  if (prefix && branch) throw badUrl('has both a prefix and a branch');

  const hasLogin = given.has('token') || given.has('credential');
  const token = hasLogin ? given.get('token') : env.METAGRAPH_ICEBERG_TOKEN || undefined;
  const credential = hasLogin ? given.get('credential') : env.METAGRAPH_ICEBERG_CREDENTIAL || undefined;
  if (token && credential) throw badInput('give an Iceberg catalog a token or a credential, and not both');

  const path = url.pathname.replace(/(\/v1)?\/*$/, '');
  const warehouseName = warehouse?.replace(/^\w+:\/\/|\/+$/g, '');
  // Nessie's prefix is `branch|warehouse`.
  const ofBranch = branch && encodeURIComponent(warehouse ? `${branch}|${warehouse}` : branch);
  return {
    label: [...new Set([url.host + path, warehouseName, prefix, branch])].filter(Boolean).join('/'),
    origin: url.origin,
    path,
    warehouse,
    prefix: ofBranch ?? prefix?.split('/').map(encodeURIComponent).join('/'),
    token,
    oauth: credential ? oauthClientOf(credential, given, url.origin + path) : undefined,
    headers: [...given].flatMap(([name, value]): Address['headers'] => {
      const header = HEADER.exec(name)?.[1];
      return header ? [[header, value]] : [];
    }),
  };
}

/** `URLSearchParams` is not used, because it would turn each `+` of a pasted secret into a space. */
function parametersIn(query: string): Map<string, string> {
  const given = new Map<string, string>();
  for (const pair of query.slice(1).split('&').filter(Boolean)) {
    const [name = '', ...rest] = pair.split('=');
    if (!PARAMETERS.includes(name) && !HEADER.test(name))
      throw badUrl(`has an unknown parameter; it may have ${PARAMETERS.join(', ')} and header.NAME`);
    let value: string;
    try {
      value = decodeURIComponent(rest.join('='));
    } catch {
      throw badUrl(`has a stray "%" in its ${name}; write it as %25`);
    }
    if (!value) throw badUrl(`has an empty ${name}`);
    given.set(name, value);
  }
  return given;
}

function oauthClientOf(credential: string, given: ReadonlyMap<string, string>, base: string): OAuthClient {
  const url = given.get('oauth2-server-uri') ?? `${base}/v1/oauth/tokens`;
  if (!/^https?:\/\/[^/@]+(\/|$)/i.test(url) || !URL.canParse(url))
    throw badUrl('has an oauth2-server-uri that is not a plain http or https address');
  const colon = credential.indexOf(':');
  return {
    url,
    id: colon < 0 ? undefined : credential.slice(0, colon),
    secret: credential.slice(colon + 1),
    scope: given.get('scope') ?? 'catalog',
  };
}

function badUrl(fault: string): Error {
  return badInput(`the URL of the Iceberg catalog ${fault}`);
}
