// Reads what a manifest says of a node's SQL, and of the statements that dbt runs around it.

import { unlessEmpty } from '../../plumbing/collections.js';
import { isList, isObject, type Json, type JsonObject } from '../../plumbing/json.js';
import { textOrUndefined } from '../../plumbing/text.js';
import { sqlTokens } from '../parsing/sql-tokens.js';
import { objectIn, textsIn } from '../parsing/values.js';
import { columnWords } from './column-words.js';
import type { Code, Compiled } from './compiled.js';
import { hiddenReadsOf } from './hidden-reads.js';
import { fragmentsOf, piecesOf } from './jinja.js';
import { digestOf } from './macros.js';
import { type Project, parentsOf } from './project.js';
import { compileTimeQueriesOf, otherBranchesOf } from './uncompiled.js';

export function rawCodeOf(node: JsonObject): string | undefined {
  return textOrUndefined(node.raw_code ?? node.raw_sql);
}

function compiledCodeOf(node: JsonObject): string | undefined {
  return textOrUndefined(node.compiled_code ?? node.compiled_sql);
}

export function codeOf(project: Project, node: JsonObject): Code {
  const config = objectIn(node.config);
  const checksum = textOrUndefined(objectIn(node.checksum).checksum) ?? '';
  // dbt Fusion may leave the raw code out. Then the checksum shows a change, or failing that the compiled SQL.
  const written = rawCodeOf(node) ?? (checksum ? undefined : compiledCodeOf(node));
  const words = (fragments: readonly string[]): string[] | undefined =>
    unlessEmpty(columnWords(fragments, project.platform));
  const isIncremental = config.materialized === 'incremental';
  // dbt reads one batch of a microbatch model by filtering each parent on that parent's event time.
  const batchedBy =
    isIncremental && config.incremental_strategy === 'microbatch'
      ? parentsOf(node).flatMap((id) => textsIn(project.outline(id).event_time))
      : [];
  return {
    version: {
      digest: digestOf(written ?? '', checksum, parentsOf(node).sort().join()),
      macros: project.manifest.macros.digests(macrosOf(node)),
    },
    needsOwn: words([...settingsOf(config), ...contractOf(node)]),
    needsAllBuilt: (isIncremental && FAILS_ON_LOST_COLUMN.has(config.on_schema_change)) || undefined,
    needsAny: words([...hooksOf(config), ...batchedBy]),
  };
}

export function compiledOf(project: Project, id: string, node: JsonObject, code: Code): Compiled | undefined {
  const text = compiledCodeOf(node);
  if (!text) return undefined;
  const uncompiled = [
    ...otherBranches(project, node, text),
    ...compileTimeQueriesOf(rawCodeOf(node) ?? '', text),
  ];
  return {
    text,
    dialect: project.platform,
    at: project.manifest.writtenAt,
    from: code.version,
    inUncompiled: unlessEmpty(columnWords(uncompiled, project.platform)),
    hiddenReads: unlessEmpty(hiddenReadsOf(project, id, parentsOf(node), text, uncompiled)),
    consults: unlessEmpty(consultedParents(project, node, text)),
  };
}

/**
 * The parents that the compiled SQL never names, such as one given only to fix the order of the build. None is listed if
 * a macro may query one, since the columns that it reads there cannot be seen.
 */
function consultedParents(project: Project, node: JsonObject, compiled: string): string[] {
  if (macrosOf(node).some((id) => project.manifest.macros.queriesTables(id))) return [];
  // A quoted part of a name may hold the whole of it, as `project.dataset.table` does in BigQuery.
  const tokens = sqlTokens(compiled, project.platform).map(({ text }) => text.toLowerCase());
  const isNamed = (table: string): boolean =>
    tokens.some((text) => text === table || (/\W/.test(text) && text.includes(table)));
  return parentsOf(node)
    .filter((parent) => {
      const table = project.pathOf(parent)?.at(-1);
      return table !== undefined && !isNamed(table.toLowerCase());
    })
    .map((parent) => project.urnOf(parent));
}

function macrosOf(node: JsonObject): string[] {
  return textsIn(objectIn(node.depends_on).macros);
}

/** With these, an incremental run still inserts every column of the table, or refuses the change. */
const FAILS_ON_LOST_COLUMN: ReadonlySet<unknown> = new Set(['ignore', 'fail']);

/** The settings of the adapters that name columns of any table that dbt builds. */
const OF_TABLES =
  `partition_by partitioned_by cluster_by clustered_by liquid_clustered_by bucketed_by zorder sort dist
  order_by primary_key indexes`.split(/\s+/);
/** Those that only count when dbt adds to an existing table. */
const OF_UPDATES =
  `unique_key incremental_predicates predicates merge_update_columns updated_at check_cols`.split(' ');
/** Values that stand where a column's name may, as in `dist: even` and `check_cols: all`. */
const NO_COLUMN = /^(all|even|auto)$/i;

function settingsOf(config: JsonObject): string[] {
  const { materialized, incremental_strategy: strategy } = config;
  if (materialized === 'view' || materialized === 'ephemeral') return [];
  const keys = [
    ...OF_TABLES,
    ...(materialized === 'table' ? [] : OF_UPDATES),
    ...(strategy === 'microbatch' ? ['event_time'] : []),
  ];
  return keys.flatMap((key) => expressionsIn(config[key])).filter((text) => !NO_COLUMN.test(text));
}

/** A setting is a text, a list, or a map such as BigQuery's `{field: day}` and PostgreSQL's `{columns: [id]}`. */
function expressionsIn(setting: Json | undefined): string[] {
  if (isList(setting)) return setting.flatMap(expressionsIn);
  return isObject(setting)
    ? expressionsIn([setting.field ?? null, setting.columns ?? null])
    : textsIn(setting);
}

function contractOf(node: JsonObject): string[] {
  const { enforced } = objectIn(objectIn(node.config).contract ?? node.contract);
  return enforced === true ? Object.keys(objectIn(node.columns)) : [];
}

function hooksOf(config: JsonObject): string[] {
  const hooks = ['pre-hook', 'post-hook', 'pre_hook', 'post_hook'].flatMap((key) => config[key] ?? []);
  return hooks
    .flatMap((hook) => textsIn(isObject(hook) ? hook.sql : hook))
    .filter((hook) => !/^(grant|revoke|analyze|vacuum)\b[^(;]*;?$/i.test(hook))
    .flatMap((hook) => fragmentsOf(piecesOf(hook)));
}

function otherBranches(project: Project, node: JsonObject, compiled: string): string[] {
  if (/^(table|view|ephemeral)$/.test(textOrUndefined(objectIn(node.config).materialized) ?? '')) return [];
  const { macros } = project.manifest;
  const asking = macrosOf(node).filter((id) => macros.incrementalCode(id).length > 0);
  const names = asking.map((id) => id.slice(id.lastIndexOf('.') + 1));
  const templates = [rawCodeOf(node) ?? '', ...asking.flatMap((id) => macros.incrementalCode(id))];
  return templates.flatMap((template) => otherBranchesOf(template, compiled, names));
}
