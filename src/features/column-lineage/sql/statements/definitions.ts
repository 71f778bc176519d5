// CREATE, ALTER, DROP and TRUNCATE. Each function returns whether it understood its statement.
import { nameOf } from '../dialect.js';
import type { Script } from '../script.js';
import type { Path } from '../storage.js';
import { pathOf, renamed } from '../table.js';
import { everyWord } from '../text/ledger.js';
import { isReserved } from '../text/syntax.js';
import {
  contentOf,
  dottedAt,
  is,
  isName,
  isQuery,
  positionOf,
  split,
  splitKeepingEmpty,
  type Token,
  type Tokens,
} from '../text/tokens.js';
import { CONSTANT } from '../value.js';

const CONSTRAINTS = ['constraint', 'primary', 'foreign', 'unique', 'check', 'exclude'];
/** A bracket after one of these words holds settings, as in `WITH (fillfactor = 70)`. */
const BEFORE_SETTINGS = ['with', 'set', 'tag', 'properties', 'serdeproperties'];
const KINDS = 'table view index statistics function procedure proc trigger task stream'.split(' ');

/** The position of the word that says what a `CREATE` makes. Any number of adjectives may come before it. */
export function positionOfKind(tokens: Tokens): number {
  return positionOf(tokens, ...KINDS, 'as');
}

export function create(tokens: Tokens, script: Script): boolean {
  const kind = positionOfKind(tokens);
  // A function that reads no table gives values that depend on its arguments alone.
  if (is(tokens[kind], 'function')) return !everyWord(tokens).includes('from');
  if (!is(tokens[kind], 'table', 'view')) return false;
  const [path, rest] = tableAt(tokens, kind + 1, script);
  const isTemporary =
    is(tokens[0], 'cache') ||
    tokens.slice(0, kind).some((token) => is(token, 'temp', 'temporary', 'volatile'));
  const creation = { isTemporary, mayExist: is(tokens[kind + 1], 'if') };
  const list = is(rest[0], '(') && !isQuery(rest) ? split(rest[0]?.inside ?? [], ',') : [];
  const columns = columnsIn(list, script);
  const { storage } = script;

  const as = rest.findIndex((token, at) => is(token, 'as') && isQuery(rest.slice(at + 1, at + 2)));
  const start = as < 0 ? positionOf(rest, 'select') : as + 1;
  if (start < rest.length) {
    const query = rest.slice(start);
    // `WITH NO DATA` and the like may follow the query.
    const end = query.findIndex(
      (token, at) =>
        at > 0 && is(token, 'with') && is(query[at + 1], 'no', 'data', 'check', 'read', 'local', 'cascaded'),
    );
    const result = renamed(script.query(end < 0 ? query : query.slice(0, end)), columns, script.needs);
    script.mention(keysIn(rest.slice(list.length > 0 ? 1 : 0, start)), result);
    storage.derive(path, result, creation);
    // ClickHouse's materialized view writes to the table after TO.
    if (is(rest[0], 'to')) storage.write(tableAt(rest, 1, script)[0], result);
    return true;
  }
  const like = [rest, ...list].find(([first]) => is(first, 'like', 'clone', 'copy', 'shallow', 'deep', 'as'));
  if (like) {
    const [original] = tableAt(like, is(like[0], 'shallow', 'deep') ? 2 : 1, script);
    const shape = storage.rowsOf(original);
    const empty = shape.fields.map((field) => ({ ...field, ...CONSTANT }));
    storage.derive(path, is(like[0], 'like', 'as') ? { ...shape, fields: empty } : shape, creation);
  } else if (columns.length > 0) {
    const partitioned = rest[positionOf(rest, 'partitioned') + 2];
    const partitions = split(partitioned?.inside ?? [], ',').filter((part) => isName(part[1]));
    // The rows of an external table come from files.
    const hasFiles = tokens.some((token) => is(token, 'external', 'location', 'foreign'));
    storage.declare(path, [...columns, ...columnsIn(partitions, script)], {
      ...creation,
      mayExist: creation.mayExist || hasFiles,
    });
  }
  return true;
}

/** The names in a list of column definitions, which may also hold constraints. */
export function columnsIn(definitions: readonly Tokens[], { rules }: Script): string[] {
  const isIndex = (parts: Tokens): boolean =>
    is(parts[0], 'key', 'index') && is(parts.at(-1), '(') && parts.at(-1)?.inside.some(isName) === true;
  return definitions
    .filter((parts) => !is(parts[0], ...CONSTRAINTS, 'like') && !isIndex(parts))
    .flatMap(([name]) =>
      name ? nameOf({ name: contentOf(name), quoted: name.kind !== 'word' }, rules) : [],
    );
}

export function alter(tokens: Tokens, script: Script): boolean {
  const kind = positionOf(tokens, 'table', 'view');
  if (kind > 2) return is(tokens[1], 'index');
  const [path, action] = tableAt(tokens, kind + 1, script);
  const { storage } = script;
  const isRename = is(action[0], 'rename') && is(action[1], 'to');
  if (isRename || is(action[0], 'swap')) {
    const [named] = tableAt(action, 2, script);
    const other = named.length === 1 ? [...path.slice(0, -1), ...named] : named;
    storage.move(path, other);
    if (isRename) storage.drop(path);
    else storage.move(other, path);
    return true;
  }
  if (is(action[0], 'as')) return create(tokens, script);
  // These actions move data.
  if (is(action[0], 'update', 'delete', 'append', 'exchange', 'switch', 'attach', 'replace')) return false;
  script.mention(keysIn(action), storage.columnsOf(path));
  const changesColumns =
    is(action[0], 'add', 'drop', 'rename', 'change') && !is(action[1], ...CONSTRAINTS, 'partition');
  if (changesColumns) storage.alter(path);
  return true;
}

/** `DROP` and `TRUNCATE`. */
export function remove(tokens: Tokens, script: Script): boolean {
  const isDrop = is(tokens[0], 'drop');
  const kind = positionOf(tokens, 'table', 'view');
  if (isDrop && kind === tokens.length) return true;
  for (const part of split(tokens.slice(kind < tokens.length ? kind + 1 : 1), ',')) {
    const [path, rest] = tableAt(part, 0, script);
    if (isDrop) script.storage.drop(path);
    else if (!is(rest[0], 'partition')) script.storage.empty(path);
  }
  return true;
}

/**
 * The words of a table's options that may be its columns, as in `PARTITION BY day`, `DISTKEY (id)` or `DROP COLUMN a`.
 * If the tokens are the inside of a bracket, `within` says what that bracket holds.
 */
export function keysIn(tokens: Tokens, within?: 'settings' | 'expression'): Token[] {
  const where = positionOf(tokens, 'where');
  return tokens.flatMap((token, at) => {
    const [previous, next] = [tokens[at - 1], tokens[at + 1]];
    // Trino lists a table's partition columns as strings: `partitioned_by = ARRAY['day']`.
    if (is(token, '[')) return token.inside.filter(({ kind }) => kind === 'string');
    if (is(token, '(') && is(previous, 'options', 'tblproperties')) return [];
    if (is(token, '('))
      return keysIn(token.inside, is(previous, ...BEFORE_SETTINGS) ? 'settings' : 'expression');
    if (!isName(token) || isReserved(token) || is(token, 'column') || is(next, '(')) return [];
    if (within === 'expression' || at > where) return token;
    const isKeyPlace =
      within || is(previous, 'by', ',', 'column', 'columns', 'drop', 'rename', 'alter', 'modify', 'change');
    // Outside an expression, the word before `=` is the name of a setting.
    return isKeyPlace && !is(next, '=') ? token : [];
  });
}

/** The name of the table at a position, after any `IF NOT EXISTS`, and the tokens that follow it. */
export function tableAt(tokens: Tokens, position: number, { rules }: Script): [Path, Tokens] {
  let start = position;
  while (is(tokens[start], 'if', 'not', 'exists', 'only')) start += 1;
  const name = dottedAt(tokens, start);
  const names = splitKeepingEmpty(name, '.').map((part) =>
    nameOf({ name: part.map(contentOf).join(''), quoted: part[0]?.kind === 'quoted' }, rules),
  );
  return [pathOf(names, rules), tokens.slice(start + name.length)];
}
