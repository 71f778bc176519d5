// Tells from the text alone which words cannot be columns: keywords, function names, types, aliases and date parts.
import { isUnit, type Rules, unitPosition } from '../dialect.js';
import { dottedAt, is, positionOf, split, type Token, type Tokens } from './tokens.js';

const RESERVED = new Set(
  `all and any as asc between both by case collate cross default delete desc distinct else end except exists false fetch
  for from full group having ilike in inner insert intersect into is join lateral leading left like limit merge minus
  natural not null offset on or order outer over qualify returning right select set some table then trailing true union
  update using values when where with current_date current_time current_timestamp current_user localtime localtimestamp
  session_user sysdate systimestamp`.split(/\s+/),
);

/** Words that may be the names of columns, but are keywords when they stand together like this. */
const PHRASES = new RegExp(
  `(?<= )(?:${[
    'nulls (?:first|last)',
    '(?:ignore|respect|include|exclude) nulls',
    '(?:partition|distribute|cluster|sort|connect|siblings) by',
    '(?:rows|range|groups) (?=between (?:unbounded|current row|interval|\\S+ (?:preceding|following))|unbounded|current row|#)',
    'unbounded (?:preceding|following)',
    'current row',
    'exclude (?:no others|ties)',
    '(?:at|with|without) (?:local )?time zone',
    'double precision',
    '(?:character|char|bit) varying',
    'interval (?=#|(?:\\S+ ){1,7}?(?:year|quarter|month|week|day|hour|minute|\\w*second) )',
    '(?<=(?:by|=|and) )prior (?=\\w)',
    '(?:year|day|hour|minute) to (?:month|hour|minute|second)',
    'fetch (?:first|next)',
    'rows? (?:only|with ties)',
    'with (?:ordinality|recursive|rollup|cube|totals)',
    'as (?:not )?materialized',
    'lateral view',
    '(?:array|semi|anti|asof|positional) (?:left )?join',
    '(?:cross|outer) apply',
    '(?<!(?:group|order|partition|sort|cluster|distribute|connect|limit \\S+) )by name',
    'by (?:source|target)',
    'when (?:not )?matched',
    'insert (?:row|overwrite(?: local)?(?: directory)?|ignore|first|or \\S+)',
    'replace into',
    'on (?:conflict|constraint \\S+|duplicate key)',
    'do (?:nothing|update)',
    'for (?:share|(?:system.time|version|timestamp) as of)',
    'is (?:not )?(?:unknown|json)',
    'is (?:not )?json (?:value|scalar|object|array)',
    '(?<=\\( )from (?:first|last) (?=over|ignore|respect)',
    'having (?:max|min) (?=\\w)',
    'dense_rank (?:first|last)',
    'next value for',
    'using sample',
    'skip locked',
    'for (?:update|share) of \\S+',
    'for (?:xml|json) \\S+',
    'on overflow (?:error|truncate)',
    'with(?:out)? count(?= $)',
    'key (?=# value)',
    'similar to',
    'not (?:rlike|regexp)',
    'grouping sets',
    'within group',
    'start with',
    'select (?:distinct )?top (?=#)',
    '\\* (?:exclude|rename)',
    'window \\S+ as',
  ].join('|')})(?:(?<= )|(?= ))`,
  'g',
);

export function isReserved(token: Token | undefined): boolean {
  return token?.kind === 'word' && RESERVED.has(token.key);
}

/**
 * The tokens of one bracket, or of a statement's top level, that are syntax rather than columns. A bracket is among
 * them if it is part of a type. `caller` is the token before the bracket. `isOperand` tells whether a name is known to
 * be a column or a table.
 */
export function syntaxIn(
  tokens: Tokens,
  caller: Token | undefined,
  rules: Rules,
  isOperand: (token: Token) => boolean,
): Set<Token> {
  const syntax = new Set([...inPhrases(tokens), ...inTypes(tokens, caller), ...units(tokens, caller, rules)]);
  // `:name` is a parameter, except in `items[:last]`, which has no caller.
  const isSlice = is(tokens[0], ':') && !caller;
  const endsOperand = (at: number): boolean => {
    const token = tokens[at];
    // `DISTINCT ON (a) b` and `TOP 5 b` are the places where one operand follows another.
    const isPrefix =
      is(tokens[at - 1], 'top') || (is(tokens[at - 1], 'on') && is(tokens[at - 2], 'distinct'));
    if (!token || token.kind === 'symbol' || isPrefix) return false;
    if (token.kind !== 'word' && token.kind !== 'quoted') return true;
    const isType = is(tokens[at - 1], '::') && syntax.has(token);
    return isOperand(token) || isType || is(token, 'end', 'null', 'true', 'false') || /^[@$]/.test(token.key);
  };
  for (const [at, token] of tokens.entries()) {
    const [previous, next] = [tokens[at - 1], tokens[at + 1]];
    if (token.kind !== 'word' && token.kind !== 'quoted') continue;
    const isCall = is(next, '(') && !is(next?.inside[0], '+');
    const isLabel =
      is(next, '=>', ':=') || (is(previous, ':') && !token.isSpaced && !endsOperand(at - 2) && !isSlice);
    const typesLiteral =
      next?.kind === 'string' && /^(date|time|json|(big)?(numeric|decimal)|_)/.test(token.key);
    const isAliasOrOperator = is(previous, 'as', 'collate', 'over') || endsOperand(at - 1);
    const isKeyword = (isReserved(token) && !is(previous, '.')) || (is(token, 'array') && is(next, '['));
    if (isCall || isLabel || typesLiteral || isAliasOrOperator || isKeyword) syntax.add(token);
  }
  return syntax;
}

function inPhrases(tokens: Tokens): Token[] {
  const starts = new Map<number, Token>();
  let line = ' ';
  for (const token of tokens) {
    starts.set(line.length, token);
    const isLiteral = token.kind === 'number' || token.kind === 'string';
    line += `${isLiteral ? '#' : token.key.replace(/\s/g, '_')} `;
  }
  return [...line.matchAll(PHRASES)].flatMap(({ 0: phrase, index }) =>
    [...phrase.matchAll(/\S+/g)].flatMap((word) => starts.get(index + word.index) ?? []),
  );
}

function inTypes(tokens: Tokens, caller: Token | undefined): Token[] {
  const found = /cast$/.test(caller?.key ?? '') ? tokens.slice(positionOf(tokens, 'as')) : [];
  let angles = 0;
  for (const [at, token] of tokens.entries()) {
    if (is(token, '::')) found.push(...dottedAt(tokens, at + 1).slice(0, is(tokens[at + 2], '.') ? 3 : 1));
    if (is(tokens[at - 2], '::') && is(token, '(')) found.push(token);
    if (is(token, '<') && (angles > 0 || is(tokens[at - 1], 'struct', 'array'))) angles += 1;
    if (angles > 0 || (is(token, 'struct', 'array') && is(tokens[at + 1], '<'))) found.push(token);
    if (is(token, '>') && angles > 0) angles -= 1;
  }
  return found;
}

/** The arguments of a call that are a date part, a type or a table hint. */
function units(tokens: Tokens, caller: Token | undefined, rules: Rules): Token[] {
  if (caller?.kind !== 'word') return [];
  if (is(caller, 'extract') || (is(caller, 'date_part') && is(tokens[1], 'from'))) return tokens.slice(0, 1);
  if (is(caller, 'week') && rules.bareUnit === 'last') return tokens.slice(0, 1);
  const args = split(tokens, ',');
  // Table hints, or the columns and types after SQL Server's OPENJSON.
  if (is(caller, 'with') && rules.parser === 'tsql')
    return args.flatMap((arg) => (arg.length > 1 ? arg.slice(1) : arg));
  if (is(caller, 'convert', 'try_convert')) {
    if (rules.parser === 'mysql') return args[1] ?? tokens.slice(positionOf(tokens, 'using'));
    return rules.bareUnit === 'first' ? (args[0] ?? []) : [];
  }
  const unit = args[unitPosition(caller.key, args.length, rules) ?? -1] ?? [];
  return unit.length === 1 ? unit.filter(({ key }) => isUnit(key)) : [];
}
