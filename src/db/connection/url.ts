// Splits a connection URL into libpq's parameters. The URL standard cannot: it allows neither several hosts nor a
// user without a host. No message here quotes the URL, because a password may be anywhere in it.
import { unescape as percentDecoded } from 'node:querystring';
import { badInput } from '../../plumbing/errors.js';

/** Connection parameters, by the names that libpq gives them. */
export type Parameters = ReadonlyMap<string, string>;

const URL_FORM = 'the database URL must look like postgres://user:password@host:5432/database';
const AMBIGUOUS =
  'the database URL is ambiguous; in it, write "/" as %2F, "?" as %3F, "#" as %23 and "@" as %40';

/** The parameters whose values often hold an "@", as Azure's user names do. */
const MAY_HOLD_AT = /^(user|password|sslpassword|dbname|application_name|options|host|passfile|ssl\w+)=/;

export function parseUrl(url: string): Parameters {
  const afterScheme = /^postgres(?:ql)?:\/\/(.*)$/is.exec(url.trim())?.[1];
  if (afterScheme === undefined) throw badInput(URL_FORM);
  const { credentials, rest } = splitCredentials(afterScheme);
  const withoutFragment = /password=[^&]*#/.test(rest) ? rest : rest.replace(/#[^@]*$/, '');
  const [place, query] = splitAt(withoutFragment, '?');
  const [hosts, database] = splitAt(place, '/');
  const pairs = query.split('&').filter(Boolean);

  // After an unescaped "/" in a password, the rest of it would be taken for a database, and be shown in messages.
  const hidesHost = credentials ? /@.*[/:.]/s.test(database) : database.includes('@');
  if (hidesHost || pairs.some((pair) => pair.includes('@') && !MAY_HOLD_AT.test(pair)))
    throw badInput(AMBIGUOUS);

  const [user, password] = splitAt(credentials, ':');
  const addresses = hosts.split(',').map(splitAddress);
  const written = [
    ['user', user],
    ['password', password],
    ['host', addresses.map(({ host }) => host).join(',')],
    ['port', addresses.some(({ port }) => port) ? addresses.map(({ port }) => port).join(',') : ''],
    ['dbname', database],
    ...pairs.map((pair) => splitAt(withSpaces(pair), '=')),
  ];
  return new Map(
    written
      .filter(([, value]) => value)
      .map(([name = '', value = '']) => [percentDecoded(name), percentDecoded(value)]),
  );
}

function splitCredentials(text: string): { credentials: string; rest: string } {
  const [beforePath] = splitAt(text, '/');
  const [beforeQuery, query] = splitAt(beforePath, '?');
  const hasQuery = query.split('&').some((pair) => MAY_HOLD_AT.test(pair));
  const at = (hasQuery ? beforeQuery : beforePath).lastIndexOf('@');
  return { credentials: text.slice(0, Math.max(at, 0)), rest: text.slice(at + 1) };
}

function splitAddress(address: string): { host: string; port: string } {
  const match = /^(?:\[([^\]]+)\]|([^:[\]]*))(?::(\d*))?$/.exec(address);
  if (!match) throw badInput(URL_FORM);
  return { host: match[1] ?? match[2] ?? '', port: match[3] ?? '' };
}

/** To libpq a "+" is a plus. But URL builders write `-c name=value` as `-c+name%3Dvalue`, which has only one meaning. */
function withSpaces(pair: string): string {
  return /^options=/.test(pair) && !/ |%20/.test(pair) ? pair.replaceAll('+', ' ') : pair;
}

export function splitAt(text: string, separator: string): [before: string, after: string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}
