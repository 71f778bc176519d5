// Turns one node of a manifest into a report, and into its part of the partial state.
import type { ColumnSource, ReportedLineage } from '../../core/model/claim.js';
import type { Edge } from '../../core/model/edge.js';
import { type Keys, keyProperties, REFERENCES, referencedUrns } from '../../core/model/keys.js';
import { OWNED_BY } from '../../core/model/owner.js';
import { parseUrn } from '../../core/model/urn.js';
import { isObject, type Json, type JsonObject } from '../../plumbing/json.js';
import { parseWord, textOrUndefined } from '../../plumbing/text.js';
import { objectIn, requiredText, textsIn, withoutEmpty } from '../parsing/values.js';
import type { Report } from '../report.js';
import { codeOf, compiledOf, rawCodeOf } from './code.js';
import { manifestDocs, metaOf, tagsOf } from './docs.js';
import { KeyFinder } from './keys.js';
import { DBT, dbtUrn, kindOfId, packageOfId } from './names.js';
import { type Project, parentsOf } from './project.js';
import { type Definition, definitionOf } from './semantic/definition.js';
import { SemanticLayer } from './semantic/layer.js';
import { snapshotLineage } from './snapshot.js';
import type { DbtState } from './state.js';

export interface ReadNode {
  /** It lacks what `dbtReport` adds from the state. */
  readonly report: Report;
  readonly state: DbtState;
}

export function nodeReader(project: Project): (id: string, node: JsonObject) => ReadNode {
  const layer = new SemanticLayer(project);
  const keys = new KeyFinder(project);
  return (id, node) =>
    project.isExternal(id)
      ? readExternal(project, id, node)
      : readOwn(project, id, node, keys.keysOf(id, node), definitionOf(layer, id, node));
}

function readOwn(
  project: Project,
  id: string,
  node: JsonObject,
  keys: Keys,
  definition?: Definition,
): ReadNode {
  const { manifest, scope, platform } = project;
  const [urn, kind] = [project.urnOf(id), kindOfId(id)];
  const isSql = /^(model|snapshot|function)$/.test(kind) && (node.language ?? 'sql') === 'sql';
  const raw = isSql ? rawCodeOf(node) : undefined;
  const code = isSql ? codeOf(project, node) : undefined;
  const relation = relationOf(project, id);
  const table = kind === 'source' ? undefined : relation;
  const checksum = code ? undefined : textOrUndefined(objectIn(node.checksum).checksum);
  const edge = (type: string, targetUrn: string): Edge => ({ sourceUrn: urn, type, targetUrn, source: DBT });
  const edgeTo = (parent: string): Edge => edge('derived_from', project.urnOf(parent));
  const parents = [...new Set([...parentsOf(node), ...(definition?.reads ?? [])])].filter(
    (parent) => parent !== id,
  );
  const at = manifest.writtenAt;
  const owner = ownerOf(project, node);

  return {
    report: {
      urn,
      body: {
        type: typeOf(kind, node),
        name: requiredText(node.name, 'name'),
        source: DBT,
        properties: withoutEmpty({
          ...propertiesOf(kind, node),
          ...definition?.properties,
          ...keyProperties(keys),
          owner_names: ownerNamesIn(owner),
        }),
        relation,
        sql: raw ? { text: raw, dialect: platform, template: DBT } : definition?.sql,
        lineage: definition?.lineage ?? lineageOf(project, id, node),
      },
      edges: [
        ...parents.filter((parent) => manifest.nodes.has(parent)).map(edgeTo),
        ...(definition?.writes ?? []).map((table) => edge('generates', table)),
        ...referencedUrns(keys).map((target) => edge(REFERENCES, target)),
        ...ownersIn(owner).map((written) =>
          edge(OWNED_BY, parseUrn(`urn:dbt:${scope}:user:${written}`, "its owner's URN")),
        ),
      ],
      dangling: parents.filter((parent) => !manifest.nodes.has(parent)).map(edgeTo),
    },
    state: {
      format: DBT,
      id,
      scope,
      manifest: { ...manifestDocs(node), at, code, checksum, table },
      compiled: code && compiledOf(project, id, node, code),
      catalog: definition && { at, columns: definition.columns },
    },
  };
}

/** dbt fills the stub of another project's model with defaults, so only its name and its table are taken. */
function readExternal(project: Project, id: string, node: JsonObject): ReadNode {
  const { name, scope, manifest } = project;
  return {
    report: {
      urn: project.urnOf(id),
      body: {
        type: 'model',
        name: requiredText(node.name, 'name'),
        source: DBT,
        properties: { package: packageOfId(id), referenced_by: name },
        relation: relationOf(project, id),
        // A scope of the user's own is an environment, and may refer to another. There only the table tells which.
        sameAs: scope === name ? [dbtUrn(packageOfId(id), id), dbtUrn(scope, id)] : undefined,
      },
      edges: [],
    },
    state: { format: DBT, id, scope, manifest: { at: manifest.writtenAt, columns: [], isExternal: true } },
  };
}

function lineageOf(project: Project, id: string, node: JsonObject): ReportedLineage | undefined {
  const kind = kindOfId(id);
  if (kind === 'snapshot') return snapshotLineage(project.urnOf(id), objectIn(node.config), project.platform);
  if (kind !== 'exposure') return undefined;
  // Nothing tells which of a model's columns an exposure uses, but a metric is only one value.
  const rows = parentsOf(node).flatMap((parent): ColumnSource | [] => {
    const column = textOrUndefined(project.outline(parent).name);
    return kindOfId(parent) === 'metric' && column
      ? { urn: project.urnOf(parent), column, kind: 'INDIRECT' }
      : [];
  });
  return rows.length > 0 ? { columns: [], rows } : undefined;
}

function relationOf(project: Project, id: string): Report['body']['relation'] {
  const { platform } = project;
  const path = platform && project.pathOf(id);
  return platform && path ? { platform, path } : undefined;
}

function typeOf(kind: string, node: JsonObject): string {
  if (kind !== 'exposure')
    return /^(source|seed|snapshot)$/.test(kind) ? 'table' : parseWord(kind, 'its kind');
  const type = textOrUndefined(node.type) ?? kind;
  return type === 'ml' ? 'ml_model' : parseWord(type, 'type');
}

function propertiesOf(kind: string, node: JsonObject): Record<string, Json | undefined> {
  return {
    resource_type: kind,
    package: node.package_name,
    database: node.database,
    schema: node.schema,
    materialization: objectIn(node.config).materialized,
    sql_path: kind === 'model' || kind === 'snapshot' ? node.original_file_path : undefined,
    language: node.language,
    source_name: node.source_name,
    loader: node.loader,
    version: node.version,
    latest_version: node.latest_version,
    deprecation_date: node.deprecation_date,
    access: node.access,
    group: groupOf(node),
    label: node.label,
    maturity: node.maturity,
    url: node.url,
    tags: tagsOf(node),
    meta: metaOf(node),
  };
}

function groupOf(node: JsonObject): string | undefined {
  return textOrUndefined(node.group ?? objectIn(node.config).group);
}

function ownerOf({ manifest }: Project, node: JsonObject): Json | undefined {
  const stated = [metaOf(node).owner, node.owner, manifest.groups.get(groupOf(node) ?? '')?.owner];
  return stated.find((owner) => ownersIn(owner).length > 0);
}

/** An address is preferred, since other tools and sign-ins know a person by it. */
function ownersIn(owner: Json | undefined): string[] {
  if (!isObject(owner)) return textsIn(owner);
  const addresses = textsIn(owner.email);
  return addresses.length > 0 ? addresses : textsIn(owner.name);
}

/** The name that goes with each address, so that search can find by it what the owner has. */
function ownerNamesIn(owner: Json | undefined): JsonObject | undefined {
  const { email, name } = objectIn(owner);
  const [addresses, known] = [textsIn(email), textOrUndefined(name)];
  return known && addresses.length > 0
    ? Object.fromEntries(addresses.map((address) => [address, known]))
    : undefined;
}
