// Works out what a view reads. MariaDB keeps no list of that, so it is taken from the SQL as the server prints it.
import { groupBy } from '../../plumbing/collections.js';
import { searched, type UntrackedCode } from '../database/code.js';
import { distinctUrns, type TableName } from '../database/names.js';
import type { Inputs, Read } from '../database/record.js';
import { tablesReadBy } from '../parsing/sql-tables.js';
import { sqlTokens } from '../parsing/sql-tokens.js';
import { MYSQL, SYSTEM_SCHEMA, tableUrn } from './names.js';
import type { Details, Routine, Table } from './queries.js';

export interface ViewInputs extends Inputs {
  /** It calls a function whose body the user may not see. */
  readonly isPartial: boolean;
}

export class InputFinder {
  readonly #urns: ReadonlyMap<Table, string>;
  readonly #tables: ReadonlyMap<string, readonly Table[]>;
  readonly #routines: ReadonlyMap<string, readonly Routine[]>;

  constructor(
    private readonly scope: string,
    tables: readonly Table[],
    private readonly details: ReadonlyMap<Table, Details>,
    routines: readonly Routine[],
  ) {
    this.#urns = distinctUrns(tables, (schema, name) => tableUrn(scope, schema, name));
    this.#tables = groupBy(tables, foldedName);
    this.#routines = groupBy(routines, foldedName);
  }

  urnOf(name: TableName): string {
    const table = this.#tableNamed(name);
    return (table && this.#urns.get(table)) ?? tableUrn(this.scope, name.schema, name.name);
  }

  inputsOf(schema: string, definition: string): ViewInputs {
    const calls = namesIn(schema, storedCallsIn(definition));
    const reached = new Set(calls.flatMap((call) => this.#routinesNamed(call)));
    const untracked: UntrackedCode[] = [];
    // A set's loop also visits what is added to it on the way.
    for (const { schema, name, body, language } of reached) {
      const code = searched(body ?? '', { dialect: MYSQL, isSql: language === 'SQL' });
      untracked.push({ name: `${schema}.${name}`, schema, ...code });
      // A procedure can be called without brackets, so any word may be one, and any word before it its database.
      const words = sqlTokens(body ?? '', MYSQL).map(({ text }) => text);
      for (const [at, word] of words.entries()) {
        const within = words[at - 1] === '.' ? (words[at - 2] ?? schema) : schema;
        for (const next of this.#routinesNamed({ schema: within, name: word })) reached.add(next);
      }
    }
    const inSql = namesIn(schema, tablesReadBy(definition, MYSQL));
    return {
      reads: [
        ...inSql.map((table) => ({ urn: this.urnOf(table), isInSql: true })),
        ...untracked.flatMap((code) => this.#readsOf(code)),
      ],
      untracked,
      isPartial:
        calls.some((call) => !this.#routines.has(foldedName(call))) || [...reached].some(({ body }) => !body),
    };
  }

  #readsOf({ schema, tables, words }: UntrackedCode): Read[] {
    return namesIn(schema, tables).map((name) => {
      const table = this.#tableNamed(name);
      const columns = (table && this.details.get(table)?.columns.map(({ name }) => name)) ?? [];
      return { urn: this.urnOf(name), needs: columns.filter((column) => words.has(column.toLowerCase())) };
    });
  }

  /** Whether case matters depends on the server, so the exact spelling comes first, and then any other. */
  #tableNamed(wanted: TableName): Table | undefined {
    const namesakes = this.#tables.get(foldedName(wanted));
    return (
      namesakes?.find(({ schema, name }) => schema === wanted.schema && name === wanted.name) ??
      namesakes?.[0]
    );
  }

  #routinesNamed(name: TableName): readonly Routine[] {
    return SYSTEM_SCHEMA.test(name.schema) ? [] : (this.#routines.get(foldedName(name)) ?? []);
  }
}

function foldedName({ schema, name }: TableName): string {
  return `${schema}\0${name}`.toLowerCase();
}

/** Gives each path its database, and leaves out what is the server's own. */
function namesIn(own: string, paths: readonly (readonly string[])[]): TableName[] {
  return paths
    .map((path) => ({ schema: path.at(-2) ?? own, name: path.at(-1) ?? '' }))
    .filter(({ schema, name }) => !SYSTEM_SCHEMA.test(schema) && name.toLowerCase() !== 'dual');
}

/** The server prints a stored function's name in backticks with its bracket right behind, and a built-in one's bare. */
function storedCallsIn(definition: string): string[][] {
  const tokens = sqlTokens(definition, MYSQL);
  return tokens.flatMap(({ kind, text, end }, at) => {
    if (kind !== 'quoted' || definition[end] !== '(') return [];
    // The columns of a CTE may be printed in the same way, but "as (" follows them.
    const after = definition.indexOf(')', end) + 1;
    if (/^\s*as\s*\(/i.test(definition.slice(after, after + 10))) return [];
    return [tokens[at - 1]?.text === '.' ? [tokens[at - 2]?.text ?? '', text] : [text]];
  });
}
