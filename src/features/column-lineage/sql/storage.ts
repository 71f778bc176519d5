import { inputNamed, overlap, united } from './names.js';
import { type Input, type Result, SELF } from './trace.js';
import { CONSTANT, copyOf, doubted, EMPTY, FOREIGN, fieldOf } from './value.js';

/** A table's database, schema and name, as far as the SQL gives them. */
export type Path = readonly string[];

/** What a script has done to one table so far. */
export interface Written {
  readonly path: Path;
  readonly input: number | undefined;
  readonly isTemporary?: boolean;
  /** All that the script has put in the table. */
  content: Result;
  /** The table's columns, if the script has declared them. */
  columns?: readonly string[];
  /** Whether the table holds nothing but `content`, because the script created or emptied it. */
  isFresh?: boolean;
  /** Whether a query created the table, so that it has that query's columns. */
  isDerived?: boolean;
  /** Whether `content` has all of the table's columns. */
  isWhole?: boolean;
  /** Whether the script has changed the table's rows or columns, rather than only declared or emptied it. */
  isChanged?: boolean;
  isReadAgain?: boolean;
  isDropped?: boolean;
}

export interface Creation {
  readonly isTemporary?: boolean;
  /** `IF NOT EXISTS`: the table may have other rows already. */
  readonly mayExist?: boolean;
}

const FOREIGN_TABLE: Result = { ...EMPTY, rests: [{ from: FOREIGN, without: [] }] };

/** The tables of the database as a script sees them: the inputs, and those that its earlier statements have written. */
export class Storage {
  /** The indexes of the inputs that have been read. */
  readonly read = new Set<number>();
  readonly written: Written[] = [];
  /** The tables that the script has dropped. One that it then creates is known to start empty. */
  readonly #dropped: Path[] = [];

  constructor(readonly inputs: readonly Input[]) {}

  /** Whether this name is that of an input or of a table that the script has written. */
  has(path: Path): boolean {
    const { written, input } = this.#find(path, 'read');
    return written !== undefined || input !== undefined;
  }

  /** Reads a table. The target of an `UPDATE` is read too, but its name is matched as that of a written table. */
  rowsOf(path: Path, use: 'read' | 'write' = 'read'): Result {
    const { written, input } = this.#find(path, use);
    if (input !== undefined) this.read.add(input);
    if (written && use === 'read') written.isReadAgain = true;
    return this.#resultOf(written, input);
  }

  /** The columns of a table that is about to be written. */
  columnsOf(path: Path): Result {
    const { written, input } = this.#find(path, 'write');
    return this.#resultOf(written, input);
  }

  /** `CREATE TABLE t (a int)`. */
  declare(path: Path, columns: readonly string[], creation: Creation): void {
    const written = this.#entry(path, creation);
    written.columns = columns;
    written.isFresh ||= !creation.mayExist;
  }

  /** `CREATE TABLE t AS SELECT …`. */
  derive(path: Path, content: Result, creation: Creation = {}): void {
    const written = this.#entry(path, creation);
    const hasRows = written.isChanged || (written.input !== undefined && !written.isFresh);
    if (written.input === SELF) {
      // The query's own table keeps its earlier sources: they may have come back by way of another table.
      written.content = written.isChanged ? united(content, written.content) : content;
    } else written.content = creation.mayExist && hasRows ? united(content, this.columnsOf(path)) : content;
    written.columns = undefined;
    written.isFresh ||= !creation.mayExist || written.isTemporary;
    written.isDerived = written.isWhole = written.isChanged = true;
  }

  /** Adds to what a table holds. `isWhole` says that `content` has all of its columns. */
  write(path: Path, content: Result, isWhole = false): void {
    const written = this.#entry(path);
    written.content = written.isChanged ? united(written.content, content) : content;
    written.isWhole ||= isWhole;
    written.isChanged = true;
  }

  /** Gives a table's content another name, as `RENAME TO` and `SWAP WITH` do. */
  move(from: Path, to: Path): void {
    const { written, input } = this.#find(from, 'write');
    // The old rows of the query's own table are only being set aside.
    if (input === SELF) return;
    this.derive(to, this.rowsOf(from, 'write'));
    if (written) written.isReadAgain = true;
  }

  empty(path: Path): void {
    this.#entry(path).isFresh = true;
  }

  drop(path: Path): void {
    const { written } = this.#find(path, 'write');
    if (written && written.input !== SELF) written.isDropped = true;
    this.#dropped.push(path);
  }

  /** Records that a table's columns have changed in a way that we do not follow. */
  alter(path: Path): void {
    const written = this.#entry(path);
    written.columns = undefined;
    written.isWhole = false;
    if (written.isDerived) written.content = united(written.content, FOREIGN_TABLE);
  }

  #entry(path: Path, creation?: Creation): Written {
    // SQL Server marks a temporary table by its name.
    const isTemporary = creation && (creation.isTemporary || path[0]?.startsWith('#'));
    const { written, input } = this.#find(path, 'write');
    if (written && (written.isTemporary || !isTemporary)) return written;
    const isFresh = this.#dropped.some((each) => isSame(each, path));
    const added = { path, input: isTemporary ? undefined : input, isTemporary, isFresh, content: EMPTY };
    this.written.push(added);
    return added;
  }

  #find(path: Path, use: 'read' | 'write'): { written?: Written; input?: number } {
    const alive = this.written.filter(({ isDropped }) => !isDropped);
    const bare = /^(pg_temp|temp|_session|global_temp)$/i.test(path[0] ?? '') ? path.slice(1) : path;
    const same = alive.findLast(
      (each) => isSame(each.path, path) || (each.isTemporary && isSame(each.path, bare)),
    );
    if (same) return { written: same, input: same.input };
    const input = inputNamed(this.inputs, path, use);
    const isIt = (each: Written): boolean =>
      each.input === input && !each.isTemporary && (input !== undefined || overlap(each.path, path) > 0);
    return { written: alive.findLast(isIt), input };
  }

  #resultOf(written: Written | undefined, at: number | undefined): Result {
    const input = at === undefined ? undefined : this.inputs[at];
    if (at === undefined || !input) return written ? contentOf(written) : FOREIGN_TABLE;
    if (written?.isDerived) {
      // The script has rebuilt this input, so its values come from the script's query. A statement that names one of
      // its columns still needs the input to have that column.
      const fields = written.content.fields.map((field) => ({
        ...field,
        passes: [...(field.passes ?? []), ...copyOf(at, field.name).sources],
      }));
      return { ...written.content, fields };
    }
    const columns = input.complete ? input.columns : written?.columns;
    return {
      fields: (columns ?? input.columns).map((name) => ({ name, ...copyOf(at, name) })),
      rests: columns ? [] : [{ from: at, without: [] }],
      rows: CONSTANT,
    };
  }
}

function isSame(a: Path, b: Path): boolean {
  return a.length === b.length && overlap(a, b) > 0;
}

/** What a table that is not an input holds. */
function contentOf({ columns, content, isDerived, isFresh }: Written): Result {
  const declared = { ...EMPTY, fields: columns?.map((name) => fieldOf(name, CONSTANT)) ?? [] };
  const result = columns ? united(declared, content) : content;
  const rests = columns || isDerived ? result.rests : [...result.rests, ...FOREIGN_TABLE.rests];
  return isFresh ? { ...result, rests } : doubted({ ...result, rests });
}
