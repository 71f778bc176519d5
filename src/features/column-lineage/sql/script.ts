import { type ast, parse } from '@polyglot-sql/sdk';
import { type Rules, rulesOf } from './dialect.js';
import { listed } from './names.js';
import { Needs } from './needs.js';
import { queryOf } from './query.js';
import type { Scope } from './scope.js';
import { insertAllOf, insertOf } from './statements/insert.js';
import { mergeOf } from './statements/merge.js';
import { runUnparsed } from './statements/unparsed.js';
import { deleteOf, updateOf } from './statements/update.js';
import { Storage } from './storage.js';
import { pathOfTable } from './table.js';
import { everyWord, Ledger } from './text/ledger.js';
import { repaired } from './text/repair.js';
import { statementsOf } from './text/split.js';
import { contentOf, dottedAt, flattened, is, isQuery, type Tokens } from './text/tokens.js';
import { type Query, type Result, SELF, type Source, type Trace, type Value } from './trace.js';
import { CONSTANT, computed, doubted, EMPTY, either, OPAQUE } from './value.js';

/** Gives the syntax tree of one statement, or undefined if it is not valid. */
export type Parser = (text: string, rules: Rules) => ast.Expression | undefined;

/** Throws only if the WebAssembly parser crashes, after which it cannot be used again. */
export const parseStatement: Parser = (text, { parser }) => {
  const parsed = parse(text, parser);
  if (parsed.error?.startsWith('WASM')) throw new Error(parsed.error);
  const [node, ...more] = parsed.success ? parsed.ast : [];
  return more.length === 0 ? node : undefined;
};

/** Follows a script's statements in order, and keeps what each leaves for the next. */
export class Script {
  readonly rules: Rules;
  readonly storage: Storage;
  readonly needs = new Needs();
  readonly variables = new Map<string, Value>();
  readonly #inlinedPrefixes: readonly string[];
  readonly #unexplained = new Set<string>();
  /** The results of the queries that write no table. */
  readonly #outputs: Result[] = [];
  #isUnderstood = true;

  constructor(
    { sql, inputs, inlinedPrefixes = [] }: Query,
    private readonly parser: Parser,
  ) {
    this.rules = rulesOf(sql.dialect);
    this.storage = new Storage(inputs);
    this.#inlinedPrefixes = inlinedPrefixes;
  }

  trace(text: string): Trace {
    const statements = statementsOf(text, this.rules);
    for (const tokens of statements) {
      if (isBroken(tokens) || (statements.length > 1 && isCall(tokens))) this.#giveUp(tokens);
      else if (!runUnparsed(tokens, this)) this.#run(tokens);
    }
    const { fields, rests, rows, ...flags } = this.#outcome(statements.length);
    this.#doubtKeys(statements.flat(), [...fields, rows]);
    return {
      ...(this.#isUnderstood ? { fields, rests, rows } : doubted({ fields, rests, rows })),
      ...flags,
      read: [...this.storage.read],
      named: this.needs.named,
      positional: this.needs.positional,
      unexplained: [...this.#unexplained],
    };
  }

  /** The result of a query that is part of a statement such as `CREATE TABLE … AS`. */
  query(tokens: Tokens): Result {
    return this.#evaluate(tokens, (node, scope) => scope.statement.resultOf(node, scope)) ?? OPAQUE;
  }

  /** Records the result of a query that writes no table. */
  output(result: Result): void {
    this.#outputs.push(result);
  }

  assign(variable: string, value: Value): void {
    this.variables.set(variable, either([this.variables.get(variable) ?? CONSTANT, value]));
  }

  /** Records that a statement may name columns of a table with these words. */
  mention(words: Tokens, table: Result): void {
    const isOpen = table.rests.some(({ from }) => typeof from === 'number');
    for (const word of words.map(contentOf)) {
      const column = listed(table.fields, word);
      if (column) this.needs.name(column);
      else if (isOpen) this.#unexplained.add(word.toLowerCase());
    }
  }

  #run(tokens: Tokens): void {
    const isWrite = is(tokens[0], 'insert', 'replace', 'update', 'delete', 'merge');
    if (!isWrite && !isQuery(tokens)) {
      this.#giveUp(tokens);
      return;
    }
    this.#evaluate(tokens, (node, scope) => {
      const result = scope.statement.resultOf(node, scope);
      const into = intoOf(node);
      const assigned = result.fields.filter(({ name }) => name.startsWith('@'));
      for (const field of assigned) this.assign(field.name.toLowerCase(), computed([field, result.rows]));
      if (into && 'table' in into.this) {
        const path = pathOfTable(into.this.table, scope);
        if (path[0]?.startsWith('@')) scope.statement.giveUp();
        else this.storage.derive(path, result, { isTemporary: into.temporary });
      } else if (into) scope.statement.giveUp();
      else if (assigned.length === 0 && !writesTable(node)) this.output(result);
      return result;
    });
  }

  #evaluate(tokens: Tokens, run: (node: ast.Expression, scope: Scope) => Result): Result | undefined {
    const { rules, storage, needs, variables } = this;
    const reworded = repaired(tokens, rules);
    const ledger = new Ledger(reworded, rules);
    const node = hasVariable(reworded) ? undefined : this.parser(ledger.text, rules);
    const giveUp = (): void => this.#giveUp(tokens);
    if (!node) {
      giveUp();
      return undefined;
    }
    const statement = {
      rules,
      storage,
      needs,
      variables,
      ledger,
      giveUp,
      resultOf,
      inlinedPrefixes: this.#inlinedPrefixes,
    };
    const result = run(node, { statement, ctes: new Map(), tables: [], joined: EMPTY });
    const left = new Set(ledger.unexplained);
    for (const word of left) this.#unexplained.add(word);
    // If the name of a table is left over, a whole part of the query may be lost, with a `*` that names no column.
    const isLost = storage.inputs.some(
      ({ names }, at) =>
        !storage.read.has(at) &&
        at !== SELF &&
        names.some((path) => left.has(path.at(-1)?.toLowerCase() ?? '')),
    );
    if (isLost) this.#isUnderstood = false;
    return result;
  }

  /** A column that went into a value without being named, as in `to_jsonb(t)`, may be taken out again by a string. */
  #doubtKeys(tokens: Tokens, values: readonly Value[]): void {
    const idOf = ({ input, path }: Source): string => `${input} ${path[0]}`;
    const named = new Set(this.needs.named.map(idOf));
    const unnamed = values
      .flatMap(({ sources }) => sources)
      .filter((source) => source.kind !== 'COPY' && !named.has(idOf(source)));
    if (unnamed.length === 0) return;
    const stringsIn = (some: Tokens): Tokens =>
      some.flatMap((token) => (token.kind === 'string' ? token : stringsIn(token.inside)));
    const words = new Set(everyWord(stringsIn(tokens)));
    for (const { path } of unnamed) {
      const word = path[0]?.toLowerCase() ?? '';
      if (words.has(word)) this.#unexplained.add(word);
    }
  }

  #giveUp(tokens: Tokens): void {
    this.#isUnderstood = false;
    for (const word of everyWord(tokens)) this.#unexplained.add(word);
  }

  /** What the script gives to the query's own table. */
  #outcome(statements: number): Result & Pick<Trace, 'isPartial' | 'writesOnlyOthers'> {
    const changed = this.storage.written.filter(({ isChanged }) => isChanged);
    const own = changed.find(({ input }) => input === SELF);
    if (own) return { ...own.content, isPartial: !own.isWhole };
    const [output, ...more] = this.#outputs;
    const areSteps = changed.every(({ isTemporary, isReadAgain }) => isTemporary || isReadAgain);
    if (output && areSteps) return more.length === 0 ? output : OPAQUE;
    // A script that only declares or empties the table gives it nothing.
    const isTouched = this.storage.written.some(({ input }) => input === SELF);
    if (isTouched && this.#isUnderstood) return { ...EMPTY, isPartial: true };
    const lone = statements === 1 ? changed.find(({ isDerived }) => isDerived) : undefined;
    return { ...(lone?.content ?? OPAQUE), writesOnlyOthers: changed.length > 0 && this.#isUnderstood };
  }
}

/** The result of a query, or what a statement that writes returns. PostgreSQL allows such a statement in a CTE. */
function resultOf(node: ast.Expression, scope: Scope): Result {
  if ('insert' in node) return insertOf(node.insert, scope);
  if ('multitable_inserts' in node) return insertAllOf(node.multitable_inserts, scope);
  if ('update' in node) return updateOf(node.update, scope);
  if ('delete' in node) return deleteOf(node.delete, scope);
  const result = 'merge' in node ? mergeOf(node.merge, scope) : queryOf(node, scope);
  if (!result) scope.statement.giveUp();
  return result ?? OPAQUE;
}

function writesTable(node: ast.Expression): boolean {
  if ('insert' in node) return !node.insert.directory;
  return 'multitable_inserts' in node || 'update' in node || 'delete' in node || 'merge' in node;
}

/** The `INTO` of `SELECT … INTO t`, which a union has in its first query. */
function intoOf(node: ast.Expression): ast.Select['into'] {
  if ('union' in node) return intoOf(node.union.left);
  if ('except' in node) return intoOf(node.except.left);
  if ('intersect' in node) return intoOf(node.intersect.left);
  return 'select' in node ? node.select.into : null;
}

/** Whether a statement is like `SELECT tidy()`, which is how PostgreSQL runs a function that may write tables. */
function isCall([verb, ...rest]: Tokens): boolean {
  const name = dottedAt(rest, 0);
  const isBuiltIn = /^(pg_|set(val|_config)$|count$|now$|version$|current_)/.test(name[0]?.key ?? '');
  return (
    is(verb, 'select') &&
    name.length > 0 &&
    rest.length === name.length + 1 &&
    is(rest.at(-1), '(') &&
    !isBuiltIn
  );
}

/** Whether a statement has text that is filled in before it runs, such as `${columns}`. */
function hasVariable(tokens: Tokens): boolean {
  return flattened(tokens).some((token, at, all) => is(token, '$') && is(all[at + 1], '{'));
}

/** Whether a statement has a quote or a bracket that is not closed, or a template's tag such as `{{ ds }}`. */
function isBroken(tokens: Tokens): boolean {
  return flattened(tokens).some(
    ({ kind, key, inside }) => kind === 'unclosed' || (key === '{' && is(inside[0], '{', '%')),
  );
}
