// Works out what each table and view takes its rows from, including what a view's own SQL does not show.
import { groupBy } from '../../plumbing/collections.js';
import type { UntrackedCode } from '../database/code.js';
import type { Inputs, Read } from '../database/record.js';
import { sqlTokens } from '../parsing/sql-tokens.js';
import { unquotedPath } from '../parsing/values.js';
import type { Attachment, Dependencies, RemoteTable, Routine, RoutineId } from './dependencies.js';
import { type Place, POSTGRES, tableUrn, tableUrns } from './names.js';
import type { TableDetails } from './queries.js';
import { codeOf, quotedCodeIn } from './untracked.js';

const SYSTEM_TABLE = /^(pg_|information_schema\.)/;
const THIS_HOST = /^(localhost|127\.0\.0\.1|::1|\/.*)$/;
const NAME = String.raw`(?:"(?:[^"]|"")+"|[^\s".();]+)`;
/** In a rule as PostgreSQL prints it, which has the schema of every table. */
const WRITE = new RegExp(String.raw`(?:INSERT INTO|UPDATE|DELETE FROM) (?:ONLY )?(${NAME}\.${NAME})`, 'g');

export class InputFinder {
  readonly urns: ReadonlyMap<number, string>;
  readonly #tables: ReadonlyMap<number, TableDetails>;
  readonly #tablesByName: ReadonlyMap<string, readonly TableDetails[]>;
  readonly #routines: ReadonlyMap<RoutineId, Routine>;
  readonly #routinesByName: ReadonlyMap<string, readonly Routine[]>;
  readonly #code = new Map<Routine, UntrackedCode | undefined>();
  readonly #attachments: ReadonlyMap<number, readonly { oid: number; attachment: Attachment }[]>;
  readonly #children: ReadonlyMap<number, Dependencies['inheritances']>;
  readonly #remotes: ReadonlyMap<number, readonly RemoteTable[]>;

  constructor(
    private readonly place: Place,
    tables: readonly TableDetails[],
    { attachments, routines, inheritances, remotes }: Dependencies,
  ) {
    this.urns = tableUrns(place, tables);
    this.#tables = new Map(tables.map((table) => [table.oid, table]));
    this.#tablesByName = groupBy(tables, ({ name }) => name.toLowerCase());
    this.#routines = new Map(routines.map((routine) => [routine.id, routine]));
    this.#routinesByName = groupBy(routines, ({ name }) => name.toLowerCase());
    this.#attachments = groupBy(
      attachments.flatMap((attachment) => this.#filledBy(attachment).map((oid) => ({ oid, attachment }))),
      ({ oid }) => oid,
    );
    this.#children = groupBy(inheritances, ({ parent }) => parent);
    this.#remotes = groupBy(remotes, ({ table }) => table);
  }

  inputsOf(table: TableDetails): Inputs {
    const { oid, schema, definition } = table;
    const attachments = this.#attachments.get(oid)?.map(({ attachment }) => attachment) ?? [];
    const quoted = definition ? quotedCodeIn(definition, schema) : undefined;
    const routines = this.#reachedFrom(attachments, quoted);
    const untracked = [quoted, ...routines.map((routine) => this.#codeOf(routine))].filter((code) => !!code);
    const words = new Set(
      definition && untracked.some(({ isOpaque }) => isOpaque) ? wordsIn(definition) : [],
    );
    const reads = [
      ...attachments.flatMap((attachment) => this.#recorded(attachment, attachment.isQuery)),
      ...routines.flatMap((routine) => this.#recorded(routine, false)),
      ...untracked.flatMap((code) => this.#named(code, words)),
      // A query on a table also reads the tables that inherit from it.
      ...(this.#children.get(oid) ?? []).flatMap(({ child }) =>
        this.#read(child, { copies: columnsOf(table).map((name) => [name, name]) }),
      ),
      ...(this.#remotes.get(oid) ?? []).flatMap((remote) => this.#remote(remote)),
    ];
    return { reads: reads.filter(({ urn }) => urn !== this.urns.get(oid)), untracked };
  }

  /** The tables whose rows something decides. A table's rule fills the tables that it writes to. */
  #filledBy({ table, rule, tables }: Attachment): number[] {
    if (rule === null) return [table];
    const written = [...rule.matchAll(WRITE)].map(([, name = '']) => unquotedPath(name).join('\0'));
    return tables.flatMap(({ oid }) => {
      const named = this.#tables.get(oid);
      return named && written.includes(`${named.schema}\0${named.name}`) ? oid : [];
    });
  }

  /** The functions and operators that are called, at any depth. */
  #reachedFrom(attachments: readonly Attachment[], quoted: UntrackedCode | undefined): Routine[] {
    const calledBy = (ids: readonly RoutineId[], code: UntrackedCode | undefined): Routine[] => [
      ...ids.flatMap((id) => this.#routines.get(id) ?? []),
      ...(code?.calls.flatMap((name) => nearest(this.#routinesByName.get(name), code)) ?? []),
    ];
    // A set's loop also visits what is added to it on the way.
    const reached = new Set(
      calledBy(
        attachments.flatMap(({ routines }) => routines),
        quoted,
      ),
    );
    for (const routine of reached)
      for (const next of calledBy(routine.routines, this.#codeOf(routine))) reached.add(next);
    return [...reached];
  }

  #codeOf(routine: Routine): UntrackedCode | undefined {
    if (!this.#code.has(routine)) this.#code.set(routine, codeOf(routine));
    return this.#code.get(routine);
  }

  #recorded({ tables }: Attachment | Routine, isQuery: boolean): Read[] {
    return tables.flatMap(({ oid, columns, isOfPartition }) =>
      this.#read(oid, { needs: columns, isInSql: isQuery && !isOfPartition }),
    );
  }

  /** `passed` are the words of the caller, which may hand a table's name to a function that builds SQL. */
  #named(code: UntrackedCode, passed: ReadonlySet<string>): Read[] {
    const needing = (table: TableDetails): Read[] =>
      this.#read(table.oid, { needs: columnsOf(table).filter((name) => code.words.has(name.toLowerCase())) });
    const guessed = code.isOpaque
      ? [...code.words, ...passed].flatMap((word) => nearest(this.#tablesByName.get(word), code))
      : [];
    const read = code.tables.flatMap((path) => {
      const [name = '', schema] = path.toReversed();
      const namesakes = this.#tablesByName.get(name.toLowerCase());
      const tables = schema
        ? (namesakes?.filter((table) => table.schema === schema) ?? [])
        : nearest(namesakes, code);
      if (tables.length > 0 || SYSTEM_TABLE.test(path.join('.'))) return tables.flatMap(needing);
      // The function still reads a table that has been dropped. Without this edge, the drop would seem to be safe.
      return (schema ? [schema] : [code.schema, 'public']).map((each) => ({
        urn: tableUrn(this.place, each, name),
      }));
    });
    return [...read, ...guessed.flatMap(needing)];
  }

  #remote({ host, database, schema, name, columns }: RemoteTable): Read[] {
    if (database === null) return [];
    const scope = host === null || THIS_HOST.test(host) ? this.place.scope : host;
    return [{ urn: tableUrn({ scope, database }, schema, name), copies: Object.entries(columns ?? {}) }];
  }

  /** Empty for a table that is left out, such as an extension's. */
  #read(oid: number, how: Omit<Read, 'urn'>): Read[] {
    const urn = this.urns.get(oid);
    return urn === undefined ? [] : [{ urn, ...how }];
  }
}

/**
 * What a name without a schema may stand for depends on the caller's search path. The function's own schema, `public`
 * and the schemas that it mentions are taken if any of them has the name, and otherwise all.
 */
function nearest<Named extends { readonly schema: string }>(
  namesakes: readonly Named[] = [],
  code: UntrackedCode,
): readonly Named[] {
  const near = namesakes.filter(
    ({ schema }) => [code.schema, 'public'].includes(schema) || code.words.has(schema),
  );
  return near.length > 0 ? near : namesakes;
}

function columnsOf({ columns }: TableDetails): string[] {
  return columns?.map(({ name }) => name) ?? [];
}

function wordsIn(definition: string): string[] {
  return sqlTokens(definition, POSTGRES).flatMap(({ kind, text }) =>
    kind === 'string' ? text.toLowerCase().split('.') : [],
  );
}
