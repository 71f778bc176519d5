// Reads a `mysql://` URL. No error quotes any of it, since a mistyped password may end up in any part.
import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import type { SslOptions } from 'mysql2';
import { badInput, codeOf } from '../../plumbing/errors.js';

export interface Address {
  readonly host: string;
  readonly port: number;
  readonly user: string;
  readonly password?: string;
  /** Left out to read every database of the server. */
  readonly database?: string;
  /** `host/database`, with the port unless that is the usual one. */
  readonly label: string;
  readonly ssl?: SslOptions;
  /** A server without TLS will do. */
  readonly isSslOptional: boolean;
}

const DEFAULT_PORT = 3306;
const PARAMETERS = ['ssl-mode', 'ssl-ca', 'ssl-cert', 'ssl-key'];
const SSL_MODES = ['DISABLED', 'PREFERRED', 'REQUIRED', 'VERIFY_CA', 'VERIFY_IDENTITY'];
const MALFORMED =
  'the URL must look like mysql://user:password@host:3306/database; in a password, write "/" as %2F, "?" as %3F, "#" as %23 and "%" as %25';

export function parseAddress(text: string): Address {
  const url = URL.parse(text);
  if (!url?.hostname || !url.username || url.hash || (url.pathname + url.search).includes('@'))
    throw badInput(MALFORMED);
  const port = Number(url.port || DEFAULT_PORT);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const database = decoded(url.pathname.replace(/^\/|\/$/g, '')) || undefined;
  return {
    host,
    port,
    user: decoded(url.username),
    password: decoded(url.password) || process.env.MYSQL_PWD,
    database,
    label: `${url.hostname}${port === DEFAULT_PORT ? '' : `:${port}`}${database ? `/${database}` : ''}`,
    ...sslOf(url.searchParams, host),
  };
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw badInput(MALFORMED);
  }
}

/** The parameters mean what the flags of those names mean to the `mysql` client. */
function sslOf(parameters: URLSearchParams, host: string): Pick<Address, 'ssl' | 'isSslOptional'> {
  // To ignore another client's way of asking for TLS would be to connect with less safety than was asked for.
  if ([...parameters.keys()].some((name) => !PARAMETERS.includes(name)))
    throw badInput(`the only parameters that a MySQL URL may have are ${PARAMETERS.join(', ')}`);
  const mode =
    parameters.get('ssl-mode')?.toUpperCase() ?? (parameters.has('ssl-ca') ? 'VERIFY_CA' : 'PREFERRED');
  if (!SSL_MODES.includes(mode)) throw badInput(`ssl-mode must be one of ${SSL_MODES.join(', ')}`);
  const verifyIdentity = mode === 'VERIFY_IDENTITY';
  // The driver does not compare an address with the certificate.
  if (verifyIdentity && isIP(host))
    throw badInput("ssl-mode=VERIFY_IDENTITY needs the server's name, and not its address");

  const [ca, cert, key] = ['ssl-ca', 'ssl-cert', 'ssl-key'].map((name) => fileIn(parameters, name));
  const ssl = { ca, cert, key, rejectUnauthorized: mode.startsWith('VERIFY'), verifyIdentity };
  return { ssl: mode === 'DISABLED' ? undefined : ssl, isSslOptional: mode === 'PREFERRED' };
}

function fileIn(parameters: URLSearchParams, name: string): string | undefined {
  const path = parameters.get(name);
  try {
    return path === null ? undefined : readFileSync(path, 'utf8');
  } catch (error) {
    throw badInput(`cannot read the file that ${name} names: ${codeOf(error)}`);
  }
}
