// The statements that define and look after tables. Each database has its own options for them, and the parser knows
// few, so they are read from their tokens. Only a query inside one is parsed.

import type { Script } from '../script.js';
import { lex } from '../text/lexer.js';
import {
  contentOf,
  dottedAt,
  flattened,
  is,
  isName,
  positionOf,
  spliced,
  split,
  type Tokens,
} from '../text/tokens.js';
import type { Result } from '../trace.js';
import { CONSTANT, computed, everyColumn, fieldOf, OPAQUE, UNCERTAIN } from '../value.js';
import { alter, columnsIn, create, keysIn, positionOfKind, remove, tableAt } from './definitions.js';

/** The starts of statements that neither move data nor name columns. */
const HARMLESS =
  /^(begin|start transaction|commit|rollback|end|abort|savepoint|release|reset|unset|use|show|desc|describe|lock|unlock|refresh|msck|uncache|pragma|install|print|checkpoint|discard|notify|attach|detach|add (jar|file)|load (?!data)|alter (session|warehouse|sequence|schema|database)|create (or replace )?(schema|database|sequence|extension|role|user|stage|file format|secret))\b/;
/** The starts of statements that move no data, but may name columns of a table. */
const UPKEEP =
  /^(analy[sz]e|vacuum|optimize|grant|revoke|deny|alter default|comment|cluster|reindex|update statistics)\b/;

/** Follows a statement that needs no parser. Returns false if it is not one that we know. */
export function runUnparsed(tokens: Tokens, script: Script): boolean {
  const start = tokens
    .slice(0, 5)
    .map(({ key }) => key)
    .join(' ');
  const createsIndex = is(tokens[0], 'create') && is(tokens[positionOfKind(tokens)], 'index', 'statistics');
  if (createsIndex || UPKEEP.test(start)) return !movesData(afterOwnVerbs(tokens)) && upkeep(tokens, script);
  if (HARMLESS.test(start)) return !movesData(tokens);
  switch (tokens[0]?.key) {
    case 'create':
    case 'cache':
      return create(tokens, script);
    case 'replace':
      return is(tokens[1], 'table') && create(tokens, script);
    case 'alter':
      return alter(tokens, script);
    case 'drop':
    case 'truncate':
      return !movesData(tokens) && remove(tokens, script);
    case 'set':
    case 'declare':
      return assign(tokens, script);
    case 'copy':
    case 'unload':
    case 'export':
      return copy(tokens, script);
    default:
      return false;
  }
}

/**
 * A statement that moves data may hide behind a harmless one where a semicolon is missing. It may also start like one, as
 * an update of a table named `statistics` does.
 */
function movesData(tokens: Tokens): boolean {
  const hasUpdate = positionOf(tokens, 'update') < tokens.findLastIndex((token) => is(token, 'set'));
  return hasUpdate || flattened(tokens).some((token) => is(token, 'select', 'insert', 'merge', 'delete'));
}

/** Leaves out the verbs that name a privilege or a mode, as in `GRANT SELECT` and Redshift's `VACUUM DELETE`. */
function afterOwnVerbs(tokens: Tokens): Tokens {
  if (is(tokens[0], 'vacuum')) return tokens.slice(2);
  // The only `ALTER` that counts as upkeep is `ALTER DEFAULT PRIVILEGES`, which grants or revokes.
  const isGrant = is(tokens[0], 'grant', 'revoke', 'deny', 'alter');
  return isGrant ? tokens.slice(positionOf(tokens, 'to', 'from')) : tokens;
}

/** `SET` and `DECLARE`, which may give a variable a value that comes from a table. */
function assign([verb, ...tokens]: Tokens, script: Script): boolean {
  const { variables } = script;
  const equals = positionOf(tokens, '=', ':=', 'default');
  const [head, value] = [
    tokens.slice(is(tokens[0], 'var', 'variable') ? 1 : 0, equals),
    tokens.slice(equals + 1),
  ];
  const names = split(is(head[0], '(') ? (head[0]?.inside ?? []) : head, ',').flatMap(
    ([name]) => name?.key ?? [],
  );
  if (head.some((token) => is(token, 'cursor'))) return false;
  const readsData = flattened(value).some(({ key }) => key === 'select' || variables.has(key));
  // Anything else is a setting of the session, such as `SET search_path = shop`.
  if (!readsData && !is(verb, 'declare')) return true;
  const result = readsData ? computed([everyColumn(script.query(spliced('select', value)))]) : CONSTANT;
  for (const name of names) script.assign(name, result);
  return true;
}

/** Statements that move rows between a table or a query and files. */
function copy(tokens: Tokens, script: Script): boolean {
  const exported = is(tokens[0], 'export') ? tokens.slice(positionOf(tokens, 'as') + 1) : undefined;
  const isToStage =
    is(tokens[1], 'into') && (tokens[2]?.kind === 'string' || !!tokens[2]?.key.startsWith('@'));
  const start = isToStage ? positionOf(tokens, 'from') + 1 : is(tokens[1], 'into') ? 2 : 1;
  if (exported || is(tokens[start], '(')) {
    const query = exported ?? tokens[start]?.inside ?? [];
    // Redshift's UNLOAD has its query in a string.
    script.output(
      script.query(query[0]?.kind === 'string' ? lex(contentOf(query[0]), script.rules.spelling) : query),
    );
    return true;
  }
  const [path, rest] = tableAt(tokens, start, script);
  const list = is(rest[0], '(') ? (rest[0]?.inside ?? []) : [];
  const name = dottedAt(tokens, start);
  if (isToStage || is(rest[list.length > 0 ? 1 : 0], 'to')) {
    script.output(script.query(spliced('select', list.length > 0 ? list : '*', 'from', name)));
    return true;
  }
  const target = script.storage.columnsOf(path);
  const columns = columnsIn(split(list, ','), script);
  if (columns.length > 0) script.mention(list.filter(isName), target);
  else script.needs.pin(target);
  const loaded: Result = { ...OPAQUE, fields: columns.map((column) => fieldOf(column, UNCERTAIN)) };
  script.storage.write(path, columns.length > 0 ? { ...loaded, rests: [] } : loaded);
  return true;
}

function upkeep(tokens: Tokens, script: Script): boolean {
  const column = is(tokens[2], 'column') && is(tokens[0], 'comment') ? dottedAt(tokens, 3) : [];
  const tables = tokens.flatMap((token, at) =>
    isName(token) && !is(tokens[at - 1], '.') ? [tableAt(tokens, at, script)[0]] : [],
  );
  const path =
    column.length > 0
      ? tableAt(column.slice(0, -2), 0, script)[0]
      : tables.findLast((each) => script.storage.has(each));
  if (path)
    script.mention(column.length > 0 ? column.slice(-1) : keysIn(tokens), script.storage.columnsOf(path));
  return true;
}
