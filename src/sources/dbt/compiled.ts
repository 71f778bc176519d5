// A node's compiled SQL, which outlives the manifests that lack it.
import type { Sql } from '../../core/model/claim.js';
import { type Edge, HARD_CODED, isHardCoded } from '../../core/model/edge.js';
import { sqlTokens } from '../parsing/sql-tokens.js';
import type { Report } from '../report.js';
import { DBT } from './names.js';

/** What a node's SQL is compiled from, as far as a manifest shows it. */
export interface CodeVersion {
  /** Of its raw code and its list of parents. */
  readonly digest: string;
  /** The digest of each macro that it calls, by the macro's id. */
  readonly macros: Readonly<Record<string, string>>;
}

/** What every manifest says of a node's code, whether it is compiled or not. Names of columns are in lower case. */
export interface Code {
  readonly version: CodeVersion;
  /** The columns that its settings need the query to give, such as its unique key. */
  readonly needsOwn?: readonly string[];
  /** dbt fails if the query lacks any column that the table already has. */
  readonly needsAllBuilt?: true;
  /** The columns that dbt's other statements for the node, such as its hooks, may take from any table. */
  readonly needsAny?: readonly string[];
}

/** A table that the SQL reads, and that the manifest does not list as a parent. */
export interface HiddenRead {
  /** Its full name, in lower case. */
  readonly table: string;
  readonly urn: string;
}

export interface Compiled extends Pick<Sql, 'text' | 'dialect' | 'consults'> {
  /** When dbt wrote its manifest. */
  readonly at?: string;
  /** Left out if that is not known. */
  readonly from?: CodeVersion;
  /** The columns in SQL that dbt may also run for the node, such as the other branch of `is_incremental()`. */
  readonly inUncompiled?: readonly string[];
  readonly hiddenReads?: readonly HiddenRead[];
}

export function hardCodedEdge(sourceUrn: string, targetUrn: string): Edge {
  return { sourceUrn, type: 'derived_from', targetUrn, source: DBT, properties: HARD_CODED };
}

/** Gives a report its compiled SQL, and the edges to the tables that only the SQL shows. `built` names its columns. */
export function withCompiled(
  report: Report,
  compiled: Compiled,
  code: Code,
  built: readonly string[],
): Report {
  const { text, dialect, hiddenReads = [] } = compiled;
  const own = [
    ...(code.needsOwn ?? []),
    ...(code.needsAllBuilt ? built.map((name) => name.toLowerCase()) : []),
  ];
  const alsoUses = [
    ...new Set([...passedByStar(own, compiled), ...(code.needsAny ?? []), ...(compiled.inUncompiled ?? [])]),
  ].sort();
  const sql: Sql = {
    text,
    dialect,
    isStale: isCurrent(compiled.from, code.version) ? undefined : true,
    alsoUses: alsoUses.length > 0 ? alsoUses : undefined,
    consults: compiled.consults,
  };

  const declared = report.edges.filter((edge) => !isHardCoded(edge));
  const parents = declared.filter(({ type }) => type === 'derived_from').map(({ targetUrn }) => targetUrn);
  const hidden = hiddenReads.filter(({ urn }) => !parents.includes(urn));
  return {
    ...report,
    body: { ...report.body, sql },
    edges: [...declared, ...hidden.map(({ urn }) => hardCodedEdge(report.urn, urn))],
  };
}

/** Running a node adds macros to its list, so only those that both manifests list are compared. */
export function isCurrent(then: CodeVersion | undefined, now: CodeVersion): boolean {
  if (then?.digest !== now.digest) return false;
  return Object.entries(then.macros).every(([id, digest]) => (now.macros[id] ?? digest) === digest);
}

/** Those of a query's own columns that a `*` may bring from an input. The text itself shows where the others come from. */
function passedByStar(columns: readonly string[], { text, dialect }: Compiled): string[] {
  if (columns.length === 0) return [];
  const words = sqlTokens(text, dialect).map((token) =>
    token.kind === 'string' ? '' : token.text.toLowerCase(),
  );
  const hasStar = words.some(
    (word, at) => word === '*' && /^(,|from|except|exclude|replace|rename|ilike)$/.test(words[at + 1] ?? ''),
  );
  const aliases = new Set(words.filter((_, at) => words[at - 1] === 'as' && words[at + 1] !== ')'));
  return hasStar ? columns.filter((name) => !aliases.has(name)) : [];
}
