// Fills variables into a source's `url`, and takes their values out of every message about that source again.

import { unescape as percentDecoded } from 'node:querystring';
import { badInput, withoutPassword } from '../../plumbing/errors.js';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Secret {
  readonly text: string;
  /** What a message shows in its place. */
  readonly shown: string;
}

const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;
/** Matches the part of a URL that comes before a password, or before a parameter's value. */
const BEFORE_VALUE = /:\/\/[^/@:]*:$|[?&][\w.-]+=$/;
const LOGIN = /:\/\/(?<user>[^/:]*?)(?::(?<password>.*))?@(?!.*@)/s;
/** Drivers read such variables by themselves, as PostgreSQL's does `PGPASSWORD`. Parameters have the same names. */
const SECRET_NAME = /(pass(word|wd)?|_pwd|secret|token|credentials?|key(_id)?)$|^header\./i;
const HIDDEN = '***';
/** A shorter secret is hidden only as a whole word, or it would be found in the middle of every other one. */
const SHORTEST_ANYWHERE = 4;
/** A message may be cut off in the middle of a long token, so a word that starts with this much of one is hidden too. */
const TELLING_START = 12;

/** A variable that is a password or a parameter's value is escaped, so it may have any character. */
export function expand(written: string, env: Environment): { text: string; unset: string[] } {
  if (/\$\{|^\$\w|^%\w+%/.test(written.replace(VARIABLE, '')))
    throw badInput(`a variable in "url" must be written as \${NAME}`);
  const unset: string[] = [];
  const text = written.replace(VARIABLE, (whole, name: string, at: number) => {
    const value = env[name]?.trim() ?? '';
    if (!value) unset.push(name);
    const isValue =
      BEFORE_VALUE.test(written.slice(0, at)) && /^($|[@&])/.test(written.slice(at + whole.length));
    return isValue ? encodeURIComponent(value) : value;
  });
  return { text, unset };
}

export function hasPassword(written: string): boolean {
  return !!LOGIN.exec(written.replace(VARIABLE, ''))?.groups?.password;
}

/** Every text that no message about a source may show, in each form in which a driver or a server may repeat it. */
export function secretsOf(written: string, env: Environment): Secret[] {
  const filledIn = [...written.matchAll(VARIABLE)].map(([shown, name = '']) => ({ text: env[name], shown }));
  const readByDrivers = Object.entries(env).filter(([name]) => SECRET_NAME.test(name));
  const credentials = [...credentialsIn(expand(written, env).text), ...readByDrivers.map(([, text]) => text)];
  return [...filledIn, ...credentials.flatMap(withParts).map((text) => ({ text, shown: HIDDEN }))].flatMap(
    ({ text = '', shown }) => formsOf(text.trim()).map((form) => ({ text: form, shown })),
  );
}

/** The URL is not parsed, since a password that lacks its escapes is just what a parser would misread. */
function credentialsIn(url: string): string[] {
  const { user = '', password } = LOGIN.exec(url)?.groups ?? {};
  const parameters = [...url.matchAll(/[?&]([\w.-]+)=([^&]*)/g)].filter(([, name = '']) =>
    SECRET_NAME.test(name),
  );
  // On the web, a token often stands in the user's place.
  const login = password === undefined ? (/^[^:]*http/i.test(url) ? [user] : []) : [password];
  const basicAuth = Buffer.from(percentDecoded(`${user}:${password ?? ''}`)).toString('base64');
  return [...login, ...(user ? [basicAuth] : []), ...parameters.map(([, , value = '']) => value)];
}

/** A driver may take a part of a secret for a host or a path, and `id:secret` is sent as two values. */
function withParts(secret: string | undefined = ''): string[] {
  const parts = percentDecoded(secret).split(/[/@#?:\s]/);
  return [secret, ...parts.filter(({ length }) => length >= SHORTEST_ANYWHERE)];
}

function formsOf(text: string): string[] {
  const plain = percentDecoded(text).toWellFormed();
  const forms = [text, plain, encodeURIComponent(plain), JSON.stringify(plain).slice(1, -1)];
  return text ? [...new Set(forms)] : [];
}

export function withoutSecrets(message: string, secrets: readonly Secret[]): string {
  const longestFirst = secrets.toSorted((a, b) => b.text.length - a.text.length);
  const wholes = longestFirst.map(({ text }) =>
    text.length < SHORTEST_ANYWHERE ? String.raw`(?<!\w)${literal(text)}(?!\w)` : literal(text),
  );
  const starts = secrets
    .filter(({ text, shown }) => shown === HIDDEN && text.length > TELLING_START)
    .map(({ text }) => String.raw`${literal(text.slice(0, TELLING_START))}[^\s"]*`);
  const patterns = [...wholes, ...starts];
  // Case is ignored, since a host's name is shown in lower case.
  const shownFor = (found: string): string =>
    longestFirst.find(({ text }) => text.toLowerCase() === found.toLowerCase())?.shown ?? HIDDEN;
  const anySecret = new RegExp(patterns.join('|'), 'gi');
  return withoutPassword(patterns.length > 0 ? message.replace(anySecret, shownFor) : message);
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
