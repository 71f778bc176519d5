import type { Relation } from '../../core/model/claim.js';
import { type LastRun, latestRun } from '../../core/model/last-run.js';
import { columnFinder } from '../../core/model/merge-columns.js';
import { groupBy, uniqueBy } from '../../plumbing/collections.js';
import { isObject, type Json, type JsonObject } from '../../plumbing/json.js';
import { withoutEmpty, withStrays } from '../parsing/values.js';
import type { Report } from '../report.js';
import { type Code, type Compiled, withCompiled } from './compiled.js';

export interface DbtColumn {
  readonly name: string;
  readonly type?: string;
  readonly description?: string;
  readonly tags?: readonly string[];
  readonly meta?: JsonObject;
}

export interface DbtDocs {
  /** When dbt wrote the file, as `toISOString` writes it. */
  readonly at?: string;
  readonly description?: string;
  readonly columns: readonly DbtColumn[];
}

export interface ManifestPart extends DbtDocs {
  /** Set for a node that is written in SQL. */
  readonly code?: Code;
  /** Set for a node that is not: dbt's checksum of the seed's file or the Python model's code. */
  readonly checksum?: string;
  /** Set for a node whose table dbt builds. */
  readonly table?: Relation;
  /** The node only stands for a model of another project. */
  readonly isExternal?: true;
}

/** What each of dbt's files says about a node. Only the manifest makes the node an entity. */
export interface DbtState {
  readonly format: 'dbt';
  readonly id: string;
  /** The scope in the node's URN. It is empty while the node's project is not known. */
  readonly scope: string;
  readonly manifest?: ManifestPart;
  /** From the last manifest that had compiled SQL for the node. A dbt command only compiles the nodes that it runs. */
  readonly compiled?: Compiled;
  /** All of its columns. Those of a metric or a semantic model come from the manifest, which defines them. */
  readonly catalog?: DbtDocs;
  readonly run?: LastRun;
  /** The other schemas and databases that manifests have given its table, the oldest first. */
  readonly movedFrom?: readonly Relation[];
}

/** The deepest nesting of columns that is kept. BigQuery allows 15 levels. */
const DEEPEST = 20;
/** How many of a table's former places are kept besides the oldest. */
const LATEST_MOVES = 3;

/** Each file replaces its own part, and only for the nodes that it has. */
export function foldDbt(before: DbtState | undefined, part: DbtState): DbtState {
  const manifest = part.manifest ?? before?.manifest;
  // The other project's own files describe its model.
  if (manifest?.isExternal) return { format: part.format, id: part.id, scope: part.scope, manifest };
  const isNoLongerSql = part.manifest && !part.manifest.code;
  return {
    ...part,
    manifest,
    compiled: isNoLongerSql ? undefined : (part.compiled ?? before?.compiled),
    catalog: part.catalog ?? before?.catalog,
    run: latestRun([before?.run, part.run]),
    movedFrom: formerTables(before, manifest?.table),
  };
}

/** The oldest is always kept. It is most likely production's, however many builds of pull requests follow. */
function formerTables(before: DbtState | undefined, table: Relation | undefined): Relation[] | undefined {
  const nameOf = (relation?: Relation, from = 0): string =>
    relation?.path.slice(from).join('.').toLowerCase() ?? '';
  const all = [before?.movedFrom ?? [], before?.manifest?.table ?? []]
    .flat()
    .filter((former) => nameOf(former, -1) === nameOf(table, -1) && nameOf(former) !== nameOf(table));
  const [oldest, ...others] = uniqueBy(all, (former) => nameOf(former));
  return oldest && [oldest, ...others.slice(-LATEST_MOVES)];
}

/** Changes each column's `meta` as it will stand among the properties, under `columns`. */
export function mapColumnMeta(state: DbtState, change: (properties: JsonObject) => JsonObject): DbtState {
  const changed = (column: DbtColumn): DbtColumn => {
    const { columns } = column.meta ? change({ columns: { meta: column.meta } }) : {};
    return { ...column, meta: isObject(columns) && isObject(columns.meta) ? columns.meta : undefined };
  };
  const { manifest } = state;
  return manifest ? { ...state, manifest: { ...manifest, columns: manifest.columns.map(changed) } } : state;
}

/** Adds what all the files have said of a node to the report of its last manifest. */
export function dbtReport(state: DbtState, base: Report): Report {
  const { manifest, compiled, catalog } = state;
  const report = { ...base, body: { ...dbtBody(base.body, state), movedFrom: state.movedFrom } };
  const columns = catalog?.columns.map(({ name }) => name) ?? [];
  return compiled && manifest?.code ? withCompiled(report, compiled, manifest.code, columns) : report;
}

/** A node's body with the docs, columns and last run of all three files. */
function dbtBody(body: Report['body'], { manifest, catalog, run }: DbtState): Report['body'] {
  // Ignore the catalog for an ephemeral model. It has no table, so no later catalog would replace its old columns.
  const built = body.properties?.materialization === 'ephemeral' ? undefined : catalog;
  const { columns, strays } = documented(built?.columns ?? [], manifest?.columns ?? []);
  const properties = withoutEmpty({
    ...body.properties,
    columns: nested(columns),
    last_run: run && { ...run },
  });
  return {
    ...body,
    description: manifest?.description ?? built?.description,
    properties,
    columns: withStrays(properties, strays),
    isCatalogued: built?.columns.length ? true : undefined,
  };
}

function documented(
  built: readonly DbtColumn[],
  docs: readonly DbtColumn[],
): { columns: readonly DbtColumn[]; strays: readonly DbtColumn[] } {
  if (built.length === 0) return { columns: docs, strays: [] };
  const find = columnFinder(built.map(({ name }) => ({ name, path: [name] })));
  // A name that needs quotes in SQL is often written with them.
  const nameOf = ({ name }: DbtColumn): string | undefined =>
    (find(name) ?? find(name.replace(/^["`]|["`]$/g, '')))?.name;
  const byName = new Map(docs.map((doc) => [nameOf(doc), doc]));
  return {
    columns: built.map(({ name, type, description }) => {
      const doc = byName.get(name);
      return { ...doc, name, type: type ?? doc?.type, description: doc?.description ?? description };
    }),
    strays: docs.filter(
      (doc) => (doc.description || doc.tags || doc.meta?.terms) && nameOf(doc) === undefined,
    ),
  };
}

/** Nests the fields of each struct under it. dbt lists them beside it, with names such as `address.city`. */
function nested(columns: readonly DbtColumn[]): Json[] {
  const names = new Set(columns.map(({ name }) => name));
  const byParent = groupBy(columns, ({ name }) => {
    const [, parent] = /^(.+)\./.exec(name) ?? [];
    return parent !== undefined && names.has(parent) && name.split('.').length < DEEPEST ? parent : undefined;
  });
  const under = (parent?: string): Json[] =>
    (byParent.get(parent) ?? []).map(({ name, type, description, tags, meta }) =>
      withoutEmpty({
        name: parent === undefined ? name : name.slice(parent.length + 1),
        data_type: type,
        description,
        tags,
        meta,
        columns: under(name),
      }),
    );
  return under();
}
