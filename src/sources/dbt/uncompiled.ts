// Finds the SQL that dbt may run for a model although its compiled text lacks it.

import type { Piece } from '../parsing/jinja.js';
import { fragmentsOf, IS_INCREMENTAL, piecesOf } from './jinja.js';

const RUNS_QUERY = /\b(run_query|get_column_values|get_single_value|get_query_results_as_dict)\s*\(/;

/**
 * The fragments of SQL that depend on `is_incremental()`, and that `compiled` lacks. `macros` names the macros that
 * call it, whose arguments count too.
 */
export function otherBranchesOf(template: string, compiled: string, macros: readonly string[]): string[] {
  const pieces = piecesOf(template);
  const variables = variablesIn(pieces);
  const flags = new Set(
    [...variables].filter(([, value]) => IS_INCREMENTAL.test(value)).map(([name]) => name),
  );
  const asks = (tag: string): boolean =>
    IS_INCREMENTAL.test(tag) || namesIn(tag).some((name) => flags.has(name));
  const calls = pieces.filter(
    ({ kind, text }) =>
      kind === 'expression' &&
      !/^config\b/.test(text) &&
      (asks(text) || namesIn(text).some((name) => macros.includes(name))),
  );
  const missing = branchesOf(pieces, asks).filter(lackedBy(compiled));
  return withValues([...missing, calls], variables);
}

/** The fragments of the queries that a template runs while it is compiled, such as to list the values to pivot by. */
export function compileTimeQueriesOf(template: string, compiled: string): string[] {
  const pieces = piecesOf(template);
  const readsNode = (block: readonly Piece[]): boolean =>
    block.some(({ kind, text }) => kind === 'expression' && /^(ref|source)\s*\(/.test(text));
  const queries = capturedBlocksOf(pieces).filter(readsNode).filter(lackedBy(compiled));
  const calls = pieces.filter(({ kind, text }) => kind !== 'sql' && RUNS_QUERY.test(text));
  return withValues([...queries, calls], variablesIn(pieces));
}

/** A block that only calls a macro has no text to tell whether it was compiled, and so counts as lacking. */
function lackedBy(compiled: string): (block: readonly Piece[]) => boolean {
  const squeezed = (text: string): string => text.replace(/\s+/g, '');
  const whole = squeezed(compiled);
  return (block) => {
    const texts = block.filter(({ kind }) => kind === 'sql').map(({ text }) => squeezed(text));
    return texts.every((text) => /^(where|and)?$/i.test(text)) || texts.some((text) => !whole.includes(text));
  };
}

function namesIn(tag: string): string[] {
  return tag.match(/\w+/g) ?? [];
}

/** The expression that each `{% set name = ... %}` gives its variable. */
function variablesIn(pieces: readonly Piece[]): Map<string, string> {
  const variables = new Map<string, string>();
  for (const { kind, text } of pieces) {
    const [, name, value = ''] = /^set\s+(\w+)\s*=([\s\S]*)/.exec(text) ?? [];
    if (kind === 'statement' && name) variables.set(name, value);
  }
  return variables;
}

/** The fragments of some blocks, and of the variables that their tags use. */
function withValues(blocks: readonly (readonly Piece[])[], variables: ReadonlyMap<string, string>): string[] {
  const used = new Set(blocks.flat().flatMap(({ kind, text }) => (kind === 'sql' ? [] : namesIn(text))));
  const values = [...variables]
    .filter(([name]) => used.has(name))
    .map(([, text]): Piece => ({ kind: 'expression', text }));
  return [...blocks, values].flatMap(fragmentsOf);
}

function keywordOf({ kind, text }: Piece): string | undefined {
  return kind === 'statement' ? /^\w*/.exec(text)?.[0] : undefined;
}

/** The pieces of each branch of every `if` whose condition `asks`. A nested `if` is part of its branch. */
function branchesOf(pieces: readonly Piece[], asks: (condition: string) => boolean): Piece[][] {
  const branches: Piece[][] = [];
  let depth = 0;
  let opened: number | undefined;
  for (const piece of pieces) {
    const word = keywordOf(piece);
    if (word === 'if') depth += 1;
    if (opened === undefined && (word === 'if' || word === 'elif') && asks(piece.text)) {
      opened = depth;
      branches.push([]);
    } else if (opened === depth && (word === 'elif' || word === 'else')) branches.push([]);
    else if (opened === depth && word === 'endif') opened = undefined;
    else if (opened !== undefined) branches.at(-1)?.push(piece);
    if (word === 'endif') depth -= 1;
  }
  return branches;
}

/** The pieces of each `{% set query %}` and `{% call statement() %}`, whose text does not go into the compiled SQL. */
function capturedBlocksOf(pieces: readonly Piece[]): Piece[][] {
  const blocks: Piece[][] = [];
  let isOpen = false;
  for (const piece of pieces) {
    const word = keywordOf(piece);
    if (word === 'endset' || word === 'endcall') isOpen = false;
    else if (isOpen) blocks.at(-1)?.push(piece);
    else if (word === 'call' || (word === 'set' && !piece.text.includes('='))) {
      isOpen = true;
      blocks.push([]);
    }
  }
  return blocks;
}
