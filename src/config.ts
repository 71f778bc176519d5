import { resolve } from 'node:path';
import { type Role, roleOf } from './core/model/actor.js';
import { tagKey } from './core/model/merge-fields.js';
import type { AccessSettings } from './features/access/gate.js';
import type { PipelineSettings } from './pipelines/pipelines.js';
import { badInput, quote } from './plumbing/errors.js';
import { parsePropertyNames, parseWord } from './plumbing/text.js';
import { isLoopback } from './server/origin.js';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error'] as const;

export interface Config extends PipelineSettings {
  readonly host: string;
  readonly port: number;
  readonly databaseUrl?: string;
  /** How long a feed's version is kept after it has ended. */
  readonly historyMs: number;
  /** The path of the file that lists the scheduled sources. */
  readonly sources?: string;
  readonly load: readonly string[];
  readonly droppedProperties: readonly string[];
  /** In lower case, with `pii` first. */
  readonly flowingTags: readonly string[];
  readonly corsOrigins: readonly string[];
  readonly publicUrl?: string;
  readonly access: AccessSettings;
  readonly mcpEdits: boolean;
  readonly federation: boolean;
  readonly logLevel: (typeof LOG_LEVELS)[number];
}

export interface ServeFlags {
  readonly host?: string;
  readonly port?: string;
  readonly data?: string;
  readonly databaseUrl?: string;
  readonly pipelines?: string;
  readonly pipelinesMoved?: boolean;
  readonly s3PathStyle?: boolean;
  readonly fileTtl?: string;
  readonly historyDays?: string;
  readonly sources?: string;
  readonly load?: readonly string[];
  readonly dropProperty?: readonly string[];
  readonly flowingTag?: readonly string[];
  readonly example?: boolean;
  readonly corsOrigin?: readonly string[];
  readonly adminToken?: string;
  readonly oidcIssuer?: string;
  readonly oidcAudience?: string;
  readonly oidcClientId?: string;
  readonly oidcRoleClaim?: string;
  readonly oidcGroupsClaim?: string;
  readonly oidcEmailClaim?: string;
  readonly oidcScope?: readonly string[];
  readonly oidcDefaultRole?: string;
  readonly publicUrl?: string;
  readonly rateLimit?: string;
  readonly allowUnauthenticated?: boolean;
  readonly mcpEdits?: boolean;
  readonly federation?: boolean;
  readonly logLevel?: string;
}

type Environment = Readonly<Record<string, string | undefined>>;

/** A flag wins over its METAGRAPH_ variable, which wins over the conventional one. */
export function readConfig(flags: ServeFlags, env: Environment): Config {
  const variable = (name: string): string | undefined => env[`METAGRAPH_${name}`] || undefined;
  const list = (name: string): string[] =>
    (variable(name) ?? '').split(',').flatMap((item) => item.trim() || []);
  const example = flags.example ?? readSwitch(variable, 'EXAMPLE');
  // With --example, DATABASE_URL is ignored: it may be set for another program, whose database must not get the
  // example.
  const conventionalUrl = example ? undefined : env.DATABASE_URL || undefined;

  const host = flags.host ?? variable('HOST') ?? '127.0.0.1';
  const publicUrl = readPublicUrl(flags, variable);
  const corsOrigins = (flags.corsOrigin ?? list('CORS_ORIGIN')).map((text) =>
    parseOrigin(text, '--cors-origin'),
  );
  return {
    host,
    access: readAccess(flags, env, variable, host),
    port: parsePort(flags.port ?? variable('PORT') ?? (env.PORT || '8080')),
    data: resolve(flags.data ?? variable('DATA') ?? (example ? '.metagraph-example' : '.metagraph')),
    databaseUrl: flags.databaseUrl ?? variable('DATABASE_URL') ?? conventionalUrl,
    pipelines: parsePipelines(flags.pipelines ?? variable('PIPELINES')),
    pipelinesMoved: flags.pipelinesMoved ?? readSwitch(variable, 'PIPELINES_MOVED'),
    fileTtlMs:
      parseAmount(flags.fileTtl ?? variable('FILE_TTL') ?? '5', '--file-ttl', 'seconds', 86_400) * 1000,
    historyMs:
      parseAmount(flags.historyDays ?? variable('HISTORY_DAYS') ?? '400', '--history-days', 'days', 100_000) *
      86_400_000,
    sources: flags.sources ?? variable('SOURCES'),
    load: flags.load ?? list('LOAD'),
    droppedProperties: parsePropertyNames(flags.dropProperty ?? list('DROP_PROPERTY')),
    flowingTags: parseFlowingTags(flags.flowingTag ?? list('FLOWING_TAG')),
    example,
    mcpEdits: flags.mcpEdits ?? readSwitch(variable, 'MCP_EDITS'),
    federation: flags.federation ?? readSwitch(variable, 'FEDERATION'),
    logLevel: parseLogLevel(flags.logLevel ?? variable('LOG_LEVEL') ?? 'info'),
    publicUrl,
    corsOrigins: publicUrl ? [...corsOrigins, publicUrl] : corsOrigins,
    s3: {
      forcePathStyle: flags.s3PathStyle ?? readPathStyle(variable, env),
      region: env.AWS_REGION || env.AWS_DEFAULT_REGION || undefined,
      followRegionRedirects: true,
    },
  };
}

type Variable = (name: string) => string | undefined;

function readAccess(flags: ServeFlags, env: Environment, variable: Variable, host: string): AccessSettings {
  // An empty variable is more likely a secret that went missing than a wish for no authentication.
  const adminToken = (flags.adminToken ?? env.METAGRAPH_ADMIN_TOKEN)?.trim();
  if (adminToken !== undefined && !/^[!-~]{16,}$/.test(adminToken)) {
    throw badInput(
      '--admin-token (METAGRAPH_ADMIN_TOKEN) must be at least 16 characters, in ASCII and with no spaces; "openssl rand -hex 32" makes one',
    );
  }
  const provider = readProvider(flags, variable);
  const isMeant = flags.allowUnauthenticated ?? readSwitch(variable, 'ALLOW_UNAUTHENTICATED');
  if (!isLoopback(host) && !adminToken && !provider && !isMeant) {
    throw badInput(
      `on ${quote(host)} anyone could read and change the catalog; set --admin-token or --oidc-issuer, or --allow-unauthenticated if that is meant`,
    );
  }
  const rate = flags.rateLimit ?? variable('RATE_LIMIT') ?? '3000';
  if (!/^[1-9]\d{0,8}$/.test(rate))
    throw badInput(`--rate-limit must be a number of requests a second, but is ${quote(rate)}`);
  return { adminToken, provider, requestsPerSecond: Number(rate) };
}

function readProvider(flags: ServeFlags, variable: Variable): AccessSettings['provider'] {
  const issuer = flags.oidcIssuer ?? variable('OIDC_ISSUER');
  const audience = flags.oidcAudience ?? variable('OIDC_AUDIENCE');
  const clientId = flags.oidcClientId ?? variable('OIDC_CLIENT_ID');
  if ([issuer, audience, clientId].every((setting) => setting === undefined)) return undefined;
  if (!issuer || !audience)
    throw badInput('an identity provider needs both --oidc-issuer and --oidc-audience');
  const url = URL.parse(issuer);
  if (
    !url ||
    url.password ||
    !(url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname)))
  )
    throw badInput(
      `--oidc-issuer must be an https:// URL, or an http:// one on loopback, but is ${quote(issuer)}`,
    );
  return {
    issuer,
    audience,
    clientId: clientId ?? audience,
    roleClaim: flags.oidcRoleClaim ?? variable('OIDC_ROLE_CLAIM') ?? 'roles',
    groupsClaim: flags.oidcGroupsClaim ?? variable('OIDC_GROUPS_CLAIM') ?? 'groups',
    emailClaim: flags.oidcEmailClaim ?? variable('OIDC_EMAIL_CLAIM'),
    scopes: parseScopes(flags.oidcScope?.join(' ') ?? variable('OIDC_SCOPE')),
    defaultRole: parseDefaultRole(flags.oidcDefaultRole ?? variable('OIDC_DEFAULT_ROLE') ?? 'reader'),
    publicUrl: readPublicUrl(flags, variable),
  };
}

function readPublicUrl(flags: ServeFlags, variable: Variable): string | undefined {
  const text = flags.publicUrl ?? variable('PUBLIC_URL');
  return text === undefined ? undefined : parseOrigin(text, '--public-url');
}

function parseScopes(text: string | undefined): string[] | undefined {
  const scopes = text?.split(/[\s,]+/).filter((scope) => scope !== '');
  const wrong = scopes?.find((scope) => /[^!-~]|["\\]/.test(scope));
  if (wrong)
    throw badInput(`--oidc-scope must be ASCII with no quotes or backslashes, but has ${quote(wrong)}`);
  return scopes;
}

function parseDefaultRole(text: string): Role | undefined {
  const role = roleOf(text);
  if (role || text.trim().toLowerCase() === 'none') return role;
  throw badInput(
    `--oidc-default-role must be none, reader, editor, ingester or admin, but is ${quote(text)}`,
  );
}

/** Undefined leaves the choice to `~/.aws/config`. */
function readPathStyle(variable: Variable, env: Environment): boolean | undefined {
  if (variable('S3_PATH_STYLE')) return readSwitch(variable, 'S3_PATH_STYLE');
  // A store other than Amazon's seldom has a host name for each bucket.
  return env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL ? true : undefined;
}

function parseFlowingTags(values: readonly string[]): string[] {
  const named = values.flatMap((value) => value.split(',')).map((tag) => parseWord(tag, 'a --flowing-tag'));
  return [...new Set(['pii', ...named.map(tagKey)])];
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw badInput(`--port must be a number from 0 to 65535, but is ${quote(text)}`);
}

function parseAmount(text: string, flag: string, unit: string, most: number): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw badInput(`${flag} must be a number of ${unit} from 0 to ${most}, but is ${quote(text)}`);
}

function readSwitch(variable: Variable, name: string): boolean {
  const text = variable(name);
  if (text === undefined || /^(false|0|no)$/i.test(text)) return false;
  if (/^(true|1|yes)$/i.test(text)) return true;
  throw badInput(`METAGRAPH_${name} must be true or false, but is ${quote(text)}`);
}

function parseLogLevel(text: string): Config['logLevel'] {
  const level = LOG_LEVELS.find((known) => known === text.toLowerCase());
  if (!level) throw badInput(`--log-level must be debug, info, warn or error, but is ${quote(text)}`);
  return level;
}

function parsePipelines(text: string | undefined): string | undefined {
  if (text === undefined || text.startsWith('s3://')) return text;
  if (text === '' || text.includes('://'))
    throw badInput(`--pipelines must be a folder or s3://bucket/prefix, but is ${quote(text)}`);
  return resolve(text);
}

function parseOrigin(text: string, flag: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.pathname === '/') return url.origin;
  throw badInput(`${flag} must be an origin such as http://localhost:5173, but is ${quote(text)}`);
}
