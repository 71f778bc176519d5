// Reads a node's raw code, which is SQL with Jinja's tags in it, without running it.

import { type Piece, splitTemplate } from '../parsing/jinja.js';

const QUOTED = /'([^']*)'|"([^"]*)"/g;
/** The start of a call whose first strings name a table or a variable, and so no column. */
const NAMING_CALL = /\b(?:(?:ref|source)\s*\([^()]*|(?:env_)?var\s*\(\s*['"]\w*['"])/g;
export const IS_INCREMENTAL = /\bis_incremental\s*\(/;

/** A template's pieces, without its comments. */
export function piecesOf(template: string): Piece[] {
  return splitTemplate(template).filter(({ kind }) => kind !== 'comment');
}

function stringsIn(tag: string): string[] {
  return [...tag.replace(NAMING_CALL, '').matchAll(QUOTED)].map(
    ([, single, double]) => single ?? double ?? '',
  );
}

/** The fragments of SQL in a template: its own text, and the strings that it hands to macros. */
export function fragmentsOf(pieces: readonly Piece[]): string[] {
  const own = pieces.map(({ kind, text }) => (kind === 'sql' ? text : ' ')).join('');
  return [own, ...pieces.flatMap(({ kind, text }) => (kind === 'sql' ? [] : stringsIn(text)))];
}

/** Whether a template surely compiles to this SQL. That can only be told if its tags do no more than name tables. */
export function rendersTo(template: string, compiled: string): boolean {
  let rest = compiled;
  for (const { kind, text } of piecesOf(template)) {
    if (kind === 'expression' && /^config\s*\(/.test(text)) continue;
    rest = rest.trimStart();
    const table = /^(?:ref|source)\s*\([^()]*['"](\w+)['"]\s*\)$/.exec(text)?.[1];
    const written = kind === 'sql' ? text.trim() : (/^[^\s,;)]*/.exec(rest)?.[0] ?? '');
    const isTable = table !== undefined && written.replace(/["`]/g, '').endsWith(`.${table}`);
    if (!rest.startsWith(written) || (kind !== 'sql' && !isTable)) return false;
    rest = rest.slice(written.length);
  }
  return rest.trim() === '';
}
