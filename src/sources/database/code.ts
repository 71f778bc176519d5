// A database does not know what a function reads if its body is a string, and lets anyone drop those columns. So such a
// body is searched for names.
import { tablesReadBy } from '../parsing/sql-tables.js';
import { type SqlToken, sqlTokens } from '../parsing/sql-tokens.js';

/** What the text of a function gives away. Its strings are never stored, since they may hold passwords. */
export interface UntrackedCode {
  /** The function's name, with its schema. */
  readonly name: string;
  readonly schema: string;
  /** The tables after FROM and JOIN, in lower case unless they are quoted. */
  readonly tables: readonly (readonly string[])[];
  /** Every word that may be a name, in lower case. */
  readonly words: ReadonlySet<string>;
  /** The words that a bracket follows, which may be calls. */
  readonly calls: readonly string[];
  /** It may need columns that it does not name: it builds SQL as it runs, selects `*`, or is in another language. */
  readonly isOpaque: boolean;
}

interface Language {
  readonly dialect: string;
  readonly isSql: boolean;
  /** Matches the built-in functions that run a query which they are given as a string. */
  readonly runsString?: RegExp;
}

const WORD = /[\p{L}_][\p{L}\p{N}_$]*/gu;

export function searched(
  body: string,
  { dialect, isSql, runsString }: Language,
): Omit<UntrackedCode, 'name' | 'schema'> {
  const tokens = sqlTokens(body, dialect);
  const words = tokens.map(({ kind, text }) => (kind === 'string' ? '' : text.toLowerCase()));
  const calls = callsIn(tokens);
  const isOpaque =
    !isSql ||
    calls.some((call) => runsString?.test(call)) ||
    words.some((word, at) => word === 'execute' || isStar(words, at));
  const names = tokens.flatMap(({ kind, text }) =>
    kind === 'word' || kind === 'quoted' ? text.toLowerCase() : [],
  );
  return {
    tables: isSql ? tablesIn(tokens, words) : [],
    words: new Set(isOpaque ? [...names, ...(body.toLowerCase().match(WORD) ?? [])] : names),
    calls,
    isOpaque,
  };
}

function isStar(words: readonly string[], at: number): boolean {
  const isOfExists = words[at - 3] === 'exists';
  return words[at] === '*' && /^(select|distinct|returning|,|\.)$/.test(words[at - 1] ?? '') && !isOfExists;
}

export function callsIn(tokens: readonly SqlToken[]): string[] {
  return tokens.flatMap(({ kind, text }, at) =>
    (kind === 'word' || kind === 'quoted') && tokens[at + 1]?.text === '(' ? text.toLowerCase() : [],
  );
}

function tablesIn(tokens: readonly SqlToken[], words: readonly string[]): string[][] {
  const plain = tokens.map(({ kind, text }) => {
    if (kind === 'string') return "''";
    if (kind === 'quoted') return `"${text.replaceAll('"', '""')}"`;
    // PERFORM is PL/pgSQL's word for a SELECT whose result is thrown away.
    return text.toLowerCase().replace(/^perform$/, 'select');
  });
  const temporary = new Set(
    words.flatMap((word, at) =>
      /^temp(orary)?$/.test(word) ? (words[at + (words[at + 2] === 'if' ? 5 : 2)] ?? []) : [],
    ),
  );
  // The text now has standard quotes, whatever its dialect was.
  return tablesReadBy(plain.join(' '), 'postgres').filter((path) => !temporary.has(path.join('.')));
}
