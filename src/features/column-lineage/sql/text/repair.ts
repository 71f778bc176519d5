// The parser refuses some common SQL, and gives a wrong tree for some more. Each repair rewords one such form into one
// that it reads rightly. The new SQL has the same lineage, though not always the same result.
import type { Rules } from '../dialect.js';
import { lex } from './lexer.js';
import { withoutPipes } from './pipes.js';
import { isReserved } from './syntax.js';
import {
  bracketed,
  commaSeparated,
  contentOf,
  dottedAt,
  is,
  isName,
  isQuery,
  positionOf,
  spliced,
  split,
  type Token,
  type Tokens,
  tokenOf,
} from './tokens.js';

/** Rewords the tokens of one bracket, or of a statement's top level. */
type Repair = (tokens: Tokens, rules: Rules) => Tokens;

const SET_OPERATORS = ['union', 'intersect', 'except', 'minus'];

/** Words that follow a table's name without being its alias. */
const AFTER_TABLE = /^(final|semi|anti|asof|array|positional|global|paste|straight_join|option|at|nulls)$/;

const REPAIRS: readonly Repair[] = [
  plainStrings,
  withoutPipes,
  insertInto,
  tableQueries,
  subqueriesBeforeSetOperators,
  quotedIdentifiers,
  driverParameters,
  substitutions,
  modifiers,
  longTableNames,
  bareAliases,
  targetAliases,
  mergedColumns,
  qualifiedOperators,
  columnDefinitions,
  assignments,
  insertedValues,
  deleteUsing,
];

export function repaired(tokens: Tokens, rules: Rules, bracket?: string): Tokens {
  const inner = tokens.map((token) =>
    token.kind === 'group' ? { ...token, inside: repaired(token.inside, rules, token.text) } : token,
  );
  const start = rules.hasColonPaths ? colonPaths(inner, bracket === '{') : inner;
  return REPAIRS.reduce<Tokens>((sofar, repair) => repair(sofar, rules), start);
}

/** `doc:prices[currency]` becomes `doc['key'][currency]`. The parser would take the whole path for a constant. */
function colonPaths(tokens: Tokens, isObject: boolean): Tokens {
  const result: Token[] = [];
  const subscript = tokenOf('group', '[', false, [tokenOf('string', "'key'")]);
  for (const [at, token] of tokens.entries()) {
    const document = result.at(-2);
    const isQualified = is(tokens[at - 3], '.');
    const followsValue =
      document?.kind === 'group' ||
      (isName(document) && (isQualified || is(document, 'end') || !isReserved(document)));
    // In `{key: value}`, the first colon of each pair is no path.
    const followsKey = isObject && (at === 2 || is(tokens[at - 3], ','));
    const isPath = is(tokens[at - 1], ':') && followsValue && !followsKey;
    if (isPath && (isName(token) || is(token, '['))) result.splice(-1, 1, isName(token) ? subscript : token);
    else result.push(is(token, '[') && is(token.inside[0], '*') ? subscript : token);
  }
  return result;
}

/** A string loses its escapes and unusual quotes, not all of which the parser knows. */
function plainStrings(tokens: Tokens): Tokens {
  return tokens.map((token) => {
    if (token.kind !== 'string' || !/\\|^\$|^r|'''|"""/i.test(token.text)) return token;
    return tokenOf('string', `'${contentOf(token).replace(/['\\]/g, ' ')}'`);
  });
}

/** `TABLE t` becomes `SELECT * FROM t`. */
function tableQueries(tokens: Tokens): Tokens {
  const into = positionOf(tokens, 'insert') + 1;
  return tokens.flatMap((token, at) => {
    if (!is(token, 'table') || !isName(tokens[at + 1])) return token;
    const startsQuery =
      (at === 0 && !tokens.some((each) => is(each, ','))) ||
      at > into + 1 ||
      is(tokens[at - 1], ...SET_OPERATORS, 'all');
    return startsQuery && !is(tokens[at - 1], '.') ? spliced('select * from') : token;
  });
}

/** `INSERT t` becomes `INSERT INTO t`. */
function insertInto(tokens: Tokens): Tokens {
  const lacksInto = !is(tokens[1], 'into', 'overwrite', 'ignore', 'or', 'all', 'first', 'when', 'top');
  return is(tokens[0], 'insert') && lacksInto && isName(tokens[1])
    ? spliced('insert into', tokens.slice(1))
    : tokens;
}

/**
 * In `SELECT … WHERE a > (SELECT …) UNION SELECT …`, the parser joins the second query to the one in brackets. A
 * `LIMIT` between them tells it where the first query ends.
 */
function subqueriesBeforeSetOperators(tokens: Tokens): Tokens {
  let isInSelect = false;
  return tokens.flatMap((token, at) => {
    if (is(token, 'select')) isInSelect = true;
    const next = tokens[at + 1];
    const isOperator =
      is(token, ...SET_OPERATORS) && (is(next, 'all', 'distinct', 'by') || isQuery(next ? [next] : []));
    if (!isOperator) return token;
    const needsEnd = isInSelect && is(tokens[at - 1], '(') && isQuery(tokens.slice(at - 1, at));
    isInSelect = false;
    return needsEnd ? spliced('limit 1', token) : token;
  });
}

/** `IDENTIFIER('t.a')` becomes `t.a`. */
function quotedIdentifiers(tokens: Tokens, { spelling }: Rules): Tokens {
  const literalAt = (at: number): Token | undefined => {
    const [literal, ...more] = is(tokens[at], 'identifier') ? (tokens[at + 1]?.inside ?? []) : [];
    return literal?.kind === 'string' && more.length === 0 ? literal : undefined;
  };
  return tokens.flatMap((token, at) => {
    const literal = literalAt(at);
    if (literal) return spliced(lex(contentOf(literal), spelling));
    return literalAt(at - 1) ? [] : token;
  });
}

/** Python's placeholders for values, `%s` and `%(name)s`, become `NULL`. */
function driverParameters(tokens: Tokens): Tokens {
  const result: Token[] = [];
  for (const token of tokens) {
    const length = is(result.at(-1), '(') ? 2 : 1;
    const before = result.at(-length - 1);
    // After an operand, `%` is the remainder of a division.
    const expectsValue = !before || before.kind === 'symbol' || isReserved(before);
    if (is(token, 's') && !token.isSpaced && is(result.at(-length), '%') && expectsValue)
      result.splice(-length, length, ...spliced('null'));
    else result.push(token);
  }
  return result;
}

/** Hive's `day = ${day}` becomes `day = NULL`. Anywhere but in a comparison, such a variable might hold any SQL. */
function substitutions(tokens: Tokens): Tokens {
  const startsValue = (at: number): boolean =>
    is(tokens[at - 1], '=', '<', '>', 'between') && is(tokens[at], '$') && is(tokens[at + 1], '{');
  return tokens.flatMap((token, at) => {
    if (startsValue(at)) return spliced('null');
    return startsValue(at - 1) ? [] : token;
  });
}

/** `ONLY`, `IGNORE` and `OVERRIDING SYSTEM VALUE` make no difference to lineage, and are left out. */
function modifiers(tokens: Tokens): Tokens {
  const isModifier = (token: Token, at: number): boolean => {
    const [previous, next] = [tokens[at - 1], tokens[at + 1]];
    if (!isName(next) || isReserved(next)) return false;
    if (is(token, 'only')) return is(previous, 'from', 'join', 'update', 'into');
    return is(token, 'ignore', 'low_priority') && is(previous, 'update');
  };
  const kept = tokens.filter((token, at) => !isModifier(token, at));
  const overriding = kept.findIndex((token, at) => is(token, 'overriding') && is(kept[at + 2], 'value'));
  return overriding < 0 ? kept : kept.toSpliced(overriding, 3);
}

/**
 * `FROM lake.shop.silver.orders` becomes `FROM shop.silver.orders`. Iceberg's namespaces nest, but the parser takes only
 * three parts. In some dialects such a name is rather an array in a column, or a table on another server.
 */
function longTableNames(tokens: Tokens, { unnestsImplicitly, parser }: Rules): Tokens {
  if (unnestsImplicitly || parser === 'tsql') return tokens;
  // Without a SELECT before it, FROM may be part of a call such as `EXTRACT(year FROM t.a.b.c)`.
  const select = positionOf(tokens, 'select');
  const surplus = new Set<Token | undefined>();
  for (const [at, token] of tokens.entries()) {
    if (at < select || !is(token, 'from', 'join') || is(tokens[at - 1], 'distinct', '.')) continue;
    const name = dottedAt(tokens, at + 1);
    const dots = name.filter((part) => is(part, '.'));
    const end = dots.at(-3);
    if (end) for (const part of name.slice(0, name.indexOf(end) + 1)) surplus.add(part);
  }
  return tokens.flatMap((token, at) => {
    if (surplus.has(token)) return [];
    // What now starts the name needs a space before it.
    return surplus.has(tokens[at - 1]) ? spliced([token]) : token;
  });
}

/** `FROM orders old` becomes `FROM orders AS old`. Without `AS`, the parser takes many such words for keywords. */
function bareAliases(tokens: Tokens): Tokens {
  const aliases = new Set<Token>();
  for (const [at, token] of tokens.entries()) {
    const [previous, table] = [tokens[at - 1], tokens[at + 1]];
    const precedesTable =
      is(token, 'from', 'join', 'using', 'update') || (is(token, 'into') && is(previous, 'merge'));
    if (!precedesTable || is(previous, 'distinct', 'for') || isReserved(table)) continue;
    const length = is(table, '(') ? 1 : dottedAt(tokens, at + 1).length;
    const [alias, next] = tokens.slice(at + 1 + length, at + 3 + length);
    const isWord = alias?.kind === 'word' && !isReserved(alias) && !AFTER_TABLE.test(alias.key);
    const isLast = !next || is(next, ',') || (isReserved(next) && !is(next, 'by', 'with'));
    if (length > 0 && isWord && isLast) aliases.add(alias);
  }
  return tokens.flatMap((token) => (aliases.has(token) ? spliced('as', token) : token));
}

/** `UPDATE orders AS old` becomes `UPDATE orders AS "old"`. In that place even `AS` does not stop a keyword being one. */
function targetAliases(tokens: Tokens, rules: Rules): Tokens {
  const start = positionOf(tokens, 'update', 'merge', 'delete', 'insert');
  const table = start + (is(tokens[start + 1], 'into', 'from') ? 2 : 1);
  const at = table + dottedAt(tokens, table).length + 1;
  const alias = tokens[at];
  return alias && at > table + 1 && is(tokens[at - 1], 'as') ? tokens.with(at, quoted(alias, rules)) : tokens;
}

/**
 * In a merge or an upsert, the column in `INSERT (date)`, `ON CONFLICT (date)` or `SET date = 1` gets quotes. Without
 * them, the parser would take such a name for a keyword.
 */
function mergedColumns(tokens: Tokens, rules: Rules): Tokens {
  const start = tokens.findIndex(
    (token, at) => is(token, 'matched') || (is(token, 'conflict') && is(tokens[at - 1], 'on')),
  );
  if (start < 0) return tokens;
  const quoteLone = (item: Tokens): Tokens =>
    item.length === 1 ? item.map((name) => quoted(name, rules)) : item;
  return tokens.map((token, at) => {
    if (at <= start) return token;
    if (is(tokens[at - 1], 'set', ',') && is(tokens[at + 1], '=')) return quoted(token, rules);
    const isList = is(tokens[at - 1], 'insert', 'conflict') && is(token, '(');
    return isList ? bracketed(commaSeparated(split(token.inside, ',').map(quoteLone))) : token;
  });
}

/** Quotes a word so that it still names the same thing. Any other token stays as it is. */
function quoted(token: Token, { fold, spelling }: Rules): Token {
  if (token.kind !== 'word') return token;
  const quote = spelling?.doubleQuotedStrings ? '`' : '"';
  return tokenOf('quoted', quote + (fold?.(token.text) ?? token.text) + quote, token.isSpaced);
}

/** `a OPERATOR(public.=) b`, as PostgreSQL prints an extension's operator in a view, becomes `a + b`. */
function qualifiedOperators(tokens: Tokens): Tokens {
  const isOperator = (at: number): boolean =>
    is(tokens[at], 'operator') && tokens[at + 1]?.inside.at(-1)?.kind === 'symbol';
  return tokens.flatMap((token, at) => {
    if (isOperator(at)) return spliced('+');
    return isOperator(at - 1) ? [] : token;
  });
}

/** `jsonb_to_record(doc) AS r (a int, b text)` loses its types. */
function columnDefinitions(tokens: Tokens): Tokens {
  return tokens.map((token, at) => {
    const call = at - (is(tokens[at - 2], 'as') ? 4 : 3);
    const followsCall = /(record|recordset|dblink|crosstab)$/.test(tokens[call]?.key ?? '');
    if (!followsCall || !is(tokens[call + 1], '(') || !isName(tokens[at - 1]) || isReserved(tokens[at - 1]))
      return token;
    return is(token, '(')
      ? bracketed(commaSeparated(split(token.inside, ',').map((part) => part.slice(0, 1))))
      : token;
  });
}

/** After `SET`, `(a, b) = (x, y)` becomes `a = x, b = y`, and `a += x` becomes `a = a + x`. */
function assignments(tokens: Tokens, rules: Rules): Tokens {
  const start = positionOf(tokens, 'set') + 1;
  if (start > tokens.length || positionOf(tokens, 'update') > start) return tokens;
  let [end, cases] = [start, 0];
  for (; end < tokens.length; end += 1) {
    cases += Number(is(tokens[end], 'case')) - Number(is(tokens[end], 'end'));
    const endsList = is(tokens[end], 'where', 'returning', 'output', 'when', 'from');
    if (endsList && cases === 0 && !is(tokens[end - 1], 'distinct', '.')) break;
  }
  const list = split(tokens.slice(start, end), ',').flatMap(simpleAssignments);
  return spliced(tokens.slice(0, start), commaSeparated(list), assignments(tokens.slice(end), rules));
}

function simpleAssignments(assignment: Tokens): Tokens[] {
  const equals = positionOf(assignment, '=');
  const [target, value] = [assignment.slice(0, equals), assignment.slice(equals + 1)];
  const operator = target.at(-1);
  if (operator?.kind === 'symbol' && value.length > 0) {
    return [spliced(target.slice(0, -1), '=', target.slice(0, -1), operator, value)];
  }
  if (!is(target[0], '(')) return [assignment];
  const row = value.at(-1)?.inside ?? [];
  const columns = split(target[0]?.inside ?? [], ',');
  const start = is(row[0], 'select') ? 1 : 0;
  const end = start && positionOf(row, 'from');
  const values = split(start ? row.slice(start, end) : row, ',');
  return columns.map((column, at) => {
    const own = values.length === columns.length ? values[at] : undefined;
    if (!own) return spliced(column, '=', value);
    return spliced(column, '=', start ? bracketed(spliced('select', own, row.slice(end))) : own);
  });
}

/** After MySQL's `ON DUPLICATE KEY UPDATE`, `VALUES(a)` becomes PostgreSQL's `excluded.a`. */
function insertedValues(tokens: Tokens): Tokens {
  const start = tokens.findIndex((token, at) => is(token, 'duplicate') && is(tokens[at + 1], 'key'));
  if (start < 0) return tokens;
  return tokens.flatMap((token, at) => {
    if (at < start) return token;
    if (is(token, 'values')) return spliced('excluded .');
    if (!is(token, '(')) return token;
    const inner = insertedValues(spliced('duplicate key', token.inside)).slice(2);
    return is(tokens[at - 1], 'values') ? inner : bracketed(inner);
  });
}

/** `DELETE FROM t USING a, (SELECT …) b` becomes `DELETE FROM t CROSS JOIN a CROSS JOIN (SELECT …) b`. */
function deleteUsing(tokens: Tokens, { parser }: Rules): Tokens {
  const [verb, using] = [positionOf(tokens, 'delete'), positionOf(tokens, 'using')];
  // MySQL lists the target again after USING.
  if (verb > using || positionOf(tokens, 'join') < using || parser === 'mysql') return tokens;
  const end = positionOf(tokens, 'where', 'returning');
  return tokens.flatMap((token, at) =>
    at === using || (at > using && at < end && is(token, ',')) ? spliced('cross join') : token,
  );
}
