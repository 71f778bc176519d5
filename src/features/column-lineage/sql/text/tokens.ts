import { unquoted } from '../../../../sources/parsing/sql-scanner.js';

/** A piece of SQL text. A pair of brackets is one token, which holds those between them. */
export interface Token {
  readonly kind: 'word' | 'quoted' | 'string' | 'number' | 'symbol' | 'group' | 'unclosed';
  /** The token as it was written. For a group, this is its opening bracket. */
  readonly text: string;
  /** The text in lower case. Quotes are part of it, so a quoted name never equals a keyword. */
  readonly key: string;
  /** Whether a space or a comment comes before it. */
  readonly isSpaced: boolean;
  readonly inside: readonly Token[];
}

export type Tokens = readonly Token[];

export const CLOSERS: ReadonlyMap<string, string> = new Map([
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
]);

export function tokenOf(kind: Token['kind'], text: string, isSpaced = true, inside: Tokens = []): Token {
  return { kind, text, key: text.toLowerCase(), isSpaced, inside };
}

export function bracketed(inside: Tokens): Token {
  return tokenOf('group', '(', true, inside);
}

/** Joins tokens and new text into one list. The text must be keywords and symbols with a space between each two. */
export function spliced(...parts: readonly (string | Token | Tokens)[]): Token[] {
  return parts.flatMap((part) => {
    if (typeof part === 'string') return part.split(' ').map((text) => tokenOf(kindOf(text), text));
    return [part].flat().map((token, at) => (at === 0 ? { ...token, isSpaced: true } : token));
  });
}

function kindOf(text: string): Token['kind'] {
  if (/^\d/.test(text)) return 'number';
  return /^\w/.test(text) ? 'word' : 'symbol';
}

export function commaSeparated(items: readonly Tokens[]): Token[] {
  return items.flatMap((item, at) => (at === 0 ? item : spliced(',', item)));
}

/** Whether there is a token, and it is one of these keywords or symbols. */
export function is(token: Token | undefined, ...keys: readonly string[]): boolean {
  return token !== undefined && keys.includes(token.key);
}

/** The position of the first of these keywords or symbols, or else the length. `t.from` is no keyword. */
export function positionOf(tokens: Tokens, ...keys: readonly string[]): number {
  const at = tokens.findIndex((token, at) => is(token, ...keys) && !is(tokens[at - 1], '.'));
  return at < 0 ? tokens.length : at;
}

/** The parts between the separators. Empty parts are left out. */
export function split(tokens: Tokens, separator: string): Token[][] {
  return splitKeepingEmpty(tokens, separator).filter((part) => part.length > 0);
}

/** The parts between the separators, including empty ones such as the schema in `shop..orders`. */
export function splitKeepingEmpty(tokens: Tokens, separator: string): Token[][] {
  if (tokens.length === 0) return [];
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.key === separator) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

export function flattened(tokens: Tokens): Token[] {
  return tokens.flatMap((token) => (token.kind === 'group' ? [token, ...flattened(token.inside)] : token));
}

export function isName(token: Token | undefined): token is Token & { readonly kind: 'word' | 'quoted' } {
  return token?.kind === 'word' || token?.kind === 'quoted';
}

/** A name or a string without its quotes. */
export function contentOf({ kind, text }: Token): string {
  return kind === 'quoted' || kind === 'string' ? unquoted(text) : text;
}

/** The tokens of the dotted name that starts at a position, with its dots. A BigQuery project may have dashes. */
export function dottedAt(tokens: Tokens, start: number): Token[] {
  if (!isName(tokens[start])) return [];
  const isDash = (at: number): boolean => is(tokens[at], '-') && !tokens[at]?.isSpaced;
  const isLink = (at: number): boolean => is(tokens[at], '.') || isDash(at);
  const followsLink = (at: number): boolean => isLink(at - 1) || !!tokens[at - 1]?.text.endsWith('.');
  let end = start + 1;
  while (end < tokens.length && (isLink(end) || followsLink(end))) end += 1;
  return tokens.slice(start, end);
}

/** Whether these tokens start as a query does. */
export function isQuery([first]: Tokens): boolean {
  return is(first, '(')
    ? isQuery(first?.inside ?? [])
    : is(first, 'select', 'with', 'from', 'values', 'table');
}
