// The form of a table's declaration. The declarations themselves are in tables.ts.

import type { ColumnType, Generated, RawBuilder } from 'kysely';

export interface Column<Value> {
  /** As PostgreSQL's `format_type` spells it. */
  readonly type: string;
  readonly isNullable: boolean;
  /** Never set. It only carries the type that the column has in TypeScript. */
  readonly value?: Value;
}

export function column<Value>(type: string): Column<Value> {
  return { type, isNullable: false };
}

/** A jsonb column is read as a value, and written as its JSON text. */
export function jsonb<Value>(): Column<ColumnType<Value, string, string>> {
  return column('jsonb');
}

export function nullable<Value>({ type }: Column<Value>): Column<Value | null> {
  return { type, isNullable: true };
}

/** A column that an insert may leave out. */
export function generated<Value>({ type }: Column<Value>): Column<Generated<Value>> {
  return column(type);
}

export interface Backup {
  /** How many rows a backup fetches at a time. Give fewer for a table whose rows can be large. */
  readonly rowsAtOnce: number;
  /**
   * What a restore does with the rows that the database already has. `replace` deletes them. `add` keeps them, and
   * skips the backup's rows that conflict. `update` overwrites the table's only row in place.
   */
  readonly restore: 'replace' | 'add' | 'update';
  /** A restore is refused if any row meets this condition, because replacing that row would lose someone's data. */
  readonly refuseRestoreIf?: RawBuilder<unknown>;
  /** Columns that a migration has dropped. An older backup still has them, and a restore skips them. */
  readonly droppedColumns?: readonly string[];
}

/** Gives the statement that erases the target from one table, or undefined if the table has nothing of it. */
type Eraser<Target> = (target: Target) => RawBuilder<unknown> | undefined;

/** How a purge erases from a table of what people and feeds have said. Past versions must go too. */
export interface PurgeOfStatements {
  readonly ofUrn: Eraser<{ readonly id: number; readonly urn: string }>;
  readonly ofFeed: Eraser<string>;
  /** The columns with the ids of the entities to rebuild afterwards. The first is the entity that the row is about. */
  readonly entityIdsIn?: readonly string[];
}

type Purge =
  | PurgeOfStatements
  /** For a table that refers to entities by id. The ids of entities that nothing names any more are given out again. */
  | { readonly ofFreedIds: Eraser<RawBuilder<number[]>> }
  /** For a table that is derived from the rows of `entities`. This runs last, when those have been rebuilt. */
  | { readonly afterRebuild: RawBuilder<unknown> }
  | { readonly keptBecause: string };

export interface Table {
  readonly columns: Readonly<Record<string, Column<unknown>>>;
  readonly backup: Backup | { readonly leftOutBecause: string };
  readonly purge: Purge;
}

/** The type that Kysely needs for a table. */
export type RowOf<Declared extends Table> = {
  -readonly [Name in keyof Declared['columns']]: Declared['columns'][Name] extends Column<infer Value>
    ? Value
    : never;
};
