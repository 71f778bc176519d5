import type { Rules } from '../dialect.js';
import { lex } from './lexer.js';
import { is, isName, positionOf, spliced, split, type Token, type Tokens } from './tokens.js';

const VERBS = ['select', 'insert', 'update', 'delete', 'merge', 'create', 'drop', 'truncate', 'declare'];
/** SQL Server has these too. None can be the name of a column there. */
const TSQL_VERBS = [...VERBS, 'set', 'exec', 'execute', 'begin', 'commit', 'print', 'alter', 'if'];
/** After one of these, a verb is in the middle of a statement, as in `THEN UPDATE` or `INNER MERGE JOIN`. */
const LINKS = 'as then union all except intersect for on or . inner outer left'.split(' ');
const TRANSACTION_WORDS =
  'transaction tran work isolation read name deferred immediate exclusive try catch'.split(' ');
const AFTER_FROM = 'where group order sort distribute cluster lateral limit'.split(' ');

/** Splits a script into its statements. */
export function statementsOf(text: string, rules: Rules): Tokens[] {
  const statements = split(lex(text, rules.spelling), ';')
    .flatMap((tokens) => (rules.parser === 'tsql' ? unseparated(tokens) : [tokens]))
    .map(withoutBegin);
  // `IF OBJECT_ID('t') IS NOT NULL DROP TABLE t` is how SQL Server used to say `DROP TABLE IF EXISTS t`.
  const guardsDrop = ([first, second]: Tokens, at: number): boolean =>
    is(first, 'if') && is(second, 'object_id') && is(statements[at + 1]?.[0], 'drop');
  return statements.filter((tokens, at) => !guardsDrop(tokens, at)).flatMap(eachInsert);
}

/** The `BEGIN` of a block has no semicolon after it. That of a transaction is a statement of its own. */
function withoutBegin(tokens: Tokens): Tokens {
  const isAlone = tokens.length === 1 || is(tokens[1], ...TRANSACTION_WORDS);
  return is(tokens[0], 'begin') && !isAlone ? withoutBegin(tokens.slice(1)) : tokens;
}

/** SQL Server needs no semicolons: a statement ends where a word can only be the start of another. */
function unseparated(tokens: Tokens): Tokens[] {
  const statements: Token[][] = [];
  let current: Token[] = [];
  let verbs: string[] = [];
  let cases = 0;
  for (const [at, token] of tokens.entries()) {
    const next = tokens[at + 1];
    const isGo = is(token, 'go') && (!next || is(next, ...TSQL_VERBS, 'with', 'use'));
    const isBlockEnd = is(token, 'end') && cases === 0;
    const isVerb = is(token, ...TSQL_VERBS);
    if (isGo || isBlockEnd || (isVerb && !continues(token, current, verbs))) {
      statements.push(current);
      [current, verbs] = [[], []];
    }
    if (!isGo) current.push(token);
    if (isVerb || is(token, 'values')) verbs.push(token.key);
    if (!isBlockEnd) cases += Number(is(token, 'case')) - Number(is(token, 'end'));
  }
  return [...statements, current].filter((statement) => statement.length > 0);
}

/** Whether a verb belongs to the statement before it, which has had these verbs so far. */
function continues(verb: Token, statement: Tokens, verbs: readonly string[]): boolean {
  const [first, previous] = [statement[0], statement.at(-1)];
  const isPrivilege = is(first, 'grant', 'revoke', 'deny') && (is(previous, ',') || previous === first);
  if (is(previous, ...LINKS) || isPrivilege) return true;
  if (is(verb, 'if')) return is(previous, 'table', 'view', 'index', 'column', 'constraint', 'schema');
  if (is(first, 'alter') && is(verb, 'drop', 'alter')) return true;
  // `UPDATE STATISTICS t` has no `SET` clause, so a `SET` after it starts a new statement.
  if (is(first, 'update') && is(statement[1], 'statistics') && isName(statement[2])) return false;
  const followsCte = is(previous, '(') && is(statement.at(-2), 'as');
  if (followsCte) return true;
  return is(verb, 'select') ? verbs.at(-1) === 'insert' : is(verb, 'set') && verbs.at(-1) === 'update';
}

/** Hive's `FROM t INSERT … SELECT a INSERT … SELECT b` becomes an ordinary `INSERT` for each target. */
function eachInsert(tokens: Tokens): Tokens[] {
  const [from, insert] = [positionOf(tokens, 'from'), positionOf(tokens, 'insert')];
  const isFromFirst = from < insert && insert < tokens.length && from <= positionOf(tokens, ...VERBS);
  if (!isFromFirst || !is(tokens[0], 'from', 'with')) return [tokens];
  return split(tokens.slice(insert), 'insert').map((part) => {
    const end = positionOf(part, ...AFTER_FROM);
    return spliced(
      tokens.slice(0, from),
      'insert',
      part.slice(0, end),
      tokens.slice(from, insert),
      part.slice(end),
    );
  });
}
