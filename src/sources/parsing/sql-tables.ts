// Finds the tables that SQL reads from its words alone. Ingestion cannot wait for the parser, and must also find the
// tables of a query that the parser refuses.
import { uniqueBy } from '../../plumbing/collections.js';
import { type SqlToken, sqlTokens } from './sql-tokens.js';

/**
 * The dotted names after FROM, JOIN and USING, each once, as written but without quotes. A part that is left out, as in
 * `shop..orders`, is empty. CTEs and functions are not tables. `dialect` only decides how quotes and comments are read.
 */
export function tablesReadBy(text: string, dialect?: string): string[][] {
  const tables = new TableFinder(text, sqlTokens(text, dialect), dialect).find();
  return uniqueBy(tables, (path) => path.join('.').toLowerCase());
}

const ENDS_FROM = new Set(
  `where group order having limit offset fetch qualify window union intersect except minus select with values set
   returning into prewhere settings connect cluster distribute sort option`.split(/\s+/),
);
const VERBS = new Set(['select', 'update', 'delete', 'merge']);
/** Deeper brackets than this do not see the names of the outer ones, which bounds the work for each table. */
const DEEPEST = 200;

/** The aliases of one SELECT. In BigQuery and Redshift, `from orders o, o.items` reads a column and not a table. */
interface Scope {
  readonly aliases: Set<string>;
  readonly outer?: Scope;
}

/** What is known inside one pair of brackets, or at the top of one statement. */
interface Level {
  /** The latest verb. Without one, FROM belongs to a function, as in `extract(year from day)`. */
  verb?: string;
  isInFrom: boolean;
  expectsTable: boolean;
  scope: Scope;
  readonly ctes: Set<string>;
  /** Set from WITH to the verb of the query that follows its CTEs. */
  clause?: 'with' | 'with recursive';
  /** The CTE that is being defined. Its own query still reads the table of that name, unless it recurses. */
  defining?: string;
  /** The brackets stand where a table would, so an alias may follow them. */
  readonly isTable: boolean;
}

function newLevel(outer?: Scope, isTable = false): Level {
  const scope = { aliases: new Set<string>(), outer };
  return { isInFrom: isTable, expectsTable: isTable, isTable, scope, ctes: new Set() };
}

class TableFinder {
  #at = 0;
  #level = newLevel();
  #outer: Level[] = [];
  readonly #found: { path: string[]; scope: Scope }[] = [];

  constructor(
    private readonly text: string,
    private readonly tokens: readonly SqlToken[],
    private readonly dialect?: string,
  ) {}

  find(): string[][] {
    for (; this.#at < this.tokens.length; this.#at += 1) this.#step();
    return this.#found.filter(({ path, scope }) => !startsWithAlias(path, scope)).map(({ path }) => path);
  }

  /** The keyword or sign at an offset from the present token, in lower case. A word after a dot is only a name. */
  #keyword(offset = 0): string {
    const token = this.tokens[this.#at + offset];
    if (token?.kind === 'sign') return token.text;
    const isField = this.tokens[this.#at + offset - 1]?.text === '.';
    return token?.kind === 'word' && !isField ? token.text.toLowerCase() : '';
  }

  #name(offset = 0): string | undefined {
    const token = this.tokens[this.#at + offset];
    return token?.kind === 'word' || token?.kind === 'quoted' ? token.text : undefined;
  }

  #step(): void {
    const [level, word] = [this.#level, this.#keyword()];
    const { expectsTable } = level;
    level.expectsTable = false;
    if (/^[([{]$/.test(word)) this.#open(expectsTable && word === '(');
    else if (/^[)\]}]$/.test(word)) this.#close();
    else if (word === ';') [this.#level, this.#outer] = [newLevel(), []];
    else if (word === 'lateral' && this.#keyword(1) === 'view') level.isInFrom = false;
    else if (expectsTable && (word === 'only' || word === 'lateral')) level.expectsTable = word === 'only';
    else if (this.#introducesTable(word)) [level.isInFrom, level.expectsTable] = [true, true];
    else if (VERBS.has(word) || ENDS_FROM.has(word)) this.#startClause(word);
    else if (expectsTable) this.#readTable();
    else if (level.clause && /^(with|recursive|,)$/.test(this.#keyword(-1))) this.#startCte(word);
  }

  #introducesTable(word: string): boolean {
    const [{ verb, isInFrom }, before] = [this.#level, this.#keyword(-1)];
    if (word === ',') return isInFrom;
    if (word === 'join' || word === 'straight_join') return before !== 'array' && before !== 'select';
    // After a join, USING lists columns.
    if (word === 'using') return verb === 'merge' || (verb === 'delete' && this.#keyword(1) !== '(');
    if (word !== 'from') return false;
    const isComparison = before === 'distinct' && /^(is|not)$/.test(this.#keyword(-2));
    const isOfWindow =
      /^(first|last)$/.test(this.#keyword(1)) && /^(over|ignore|respect)$/.test(this.#keyword(2));
    if (isComparison || isOfWindow || before === 'system_time') return false;
    // DuckDB and BigQuery let a query start with FROM.
    const startsQuery = this.#at === 0 || before === ';' || (before === '(' && this.#keyword(-2) !== 'trim');
    return verb !== undefined || startsQuery || this.#level.clause !== undefined;
  }

  #startClause(word: string): void {
    const level = this.#level;
    const startsCtes = word === 'with' && (!level.isInFrom || this.#keyword(-1) === '(');
    // Any other WITH belongs to a table, as in `with ordinality`, `with offset` and `with (nolock)`.
    if (startsCtes) level.clause = this.#keyword(1) === 'recursive' ? 'with recursive' : 'with';
    else if (word === 'with' || this.#keyword(-1) === 'with') return;
    level.isInFrom = false;
    // Some dialects need no RECURSIVE, and there a CTE that reads itself does so after a UNION.
    const around = this.#outer.at(-1);
    if (word === 'union' && around?.defining) around.ctes.add(around.defining);
    if (!VERBS.has(word)) return;
    level.verb = word;
    level.clause = undefined;
    level.scope = { aliases: new Set(), outer: level.scope.outer };
  }

  #startCte(word: string): void {
    const [level, name] = [this.#level, this.#name()?.toLowerCase()];
    if (name === undefined || word === 'recursive') return;
    level.defining = name;
    if (level.clause === 'with recursive') level.ctes.add(name);
  }

  #open(isTable: boolean): void {
    const { scope } = this.#level;
    this.#outer.push(this.#level);
    // A subquery in FROM does not see the aliases beside it.
    this.#level = newLevel(isTable ? scope.outer : scope, isTable);
  }

  #close(): void {
    const { isTable } = this.#level;
    const level = this.#outer.pop() ?? this.#level;
    this.#level = level;
    if (isTable) this.#noteAlias([]);
    // Brackets that AS follows hold the CTE's columns, and its query is still to come.
    if (level.defining === undefined || this.#keyword(1) === 'as') return;
    level.ctes.add(level.defining);
    level.defining = undefined;
  }

  #readTable(): void {
    const path = this.#readPath();
    const [first = '', second] = path.map((part) => part.toLowerCase());
    if (this.#keyword(1) === '(') {
      const argument = this.tokens[this.#at + 2];
      const namesTable = first === 'identifier' && argument?.kind === 'string' && this.#keyword(3) === ')';
      if (namesTable) this.#add(argument.text.replaceAll(/["`]/g, '').split('.'));
      return;
    }
    if (!first || !path.at(-1)) return;
    const levels = [...this.#outer.slice(-DEEPEST), this.#level];
    const isCte = second === undefined && levels.some(({ ctes }) => ctes.has(first));
    if (!isCte && (second !== undefined || first !== 'dual')) this.#add(path);
    this.#noteAlias(path);
  }

  #add(path: string[]): void {
    this.#found.push({ path, scope: this.#level.scope });
  }

  /** Reads `a.b.c`, and stops at its last token. The last part is empty if the name breaks off, as before a template. */
  #readPath(): string[] {
    const path = this.#readPart();
    while (path.length > 0 && this.#keyword(1) === '.') {
      this.#at += 1;
      if (this.#name(1) === undefined) path.push('');
      else {
        this.#at += 1;
        path.push(...this.#readPart());
      }
    }
    return path;
  }

  /** BigQuery lets one pair of backticks hold a whole path, and a bare project's name have hyphens. */
  #readPart(): string[] {
    const [first, name] = [this.tokens[this.#at], this.#name()];
    if (!first || name === undefined) return [];
    const mayBePath = this.text[first.start] === '`' && this.dialect !== 'mysql';
    if (first.kind === 'quoted') return mayBePath ? name.split('.') : [name];
    let { end } = first;
    while (this.#keyword(1) === '-' && this.tokens[this.#at + 2]?.start === end + 1 && this.#name(2)) {
      this.#at += 2;
      end = this.tokens[this.#at]?.end ?? end;
    }
    return [this.text.slice(first.start, end)];
  }

  /** Notes the name that the table goes by. In `from sales.orders sales`, `sales.items` is still a table. */
  #noteAlias(path: readonly string[]): void {
    const next = this.#keyword(1);
    const isClause = ENDS_FROM.has(next) || /^(join|left|right|inner|cross|full|on|using)$/.test(next);
    const written = next === 'as' ? this.#name(2) : isClause ? undefined : this.#name(1);
    const alias = (written ?? path.at(-1))?.toLowerCase();
    if (alias && !path.slice(0, -1).some((part) => part.toLowerCase() === alias))
      this.#level.scope.aliases.add(alias);
  }
}

function startsWithAlias([first = '', second]: readonly string[], innermost: Scope): boolean {
  let scope: Scope | undefined = innermost;
  for (let depth = 0; scope && second !== undefined && depth < DEEPEST; depth += 1) {
    if (scope.aliases.has(first.toLowerCase())) return true;
    scope = scope.outer;
  }
  return false;
}
