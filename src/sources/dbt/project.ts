import { hash } from 'node:crypto';
import { platformOf } from '../../core/model/relation.js';
import { groupBy } from '../../plumbing/collections.js';
import type { JsonObject } from '../../plumbing/json.js';
import { LIMITS } from '../../plumbing/limits.js';
import { textOrUndefined } from '../../plumbing/text.js';
import { objectIn, textsIn, unquotedPath } from '../parsing/values.js';
import type { Artifact } from './artifact.js';
import {
  dbtUrn,
  EPHEMERAL_PREFIX,
  externalUrn,
  isEntityId,
  KINDS_WITH_TABLES,
  kindOfId,
  packageOfId,
} from './names.js';
import type { Outline } from './outline.js';

export function parentsOf(node: JsonObject): string[] {
  return textsIn(objectIn(node.depends_on).nodes).filter(isEntityId);
}

/** A manifest, with what one of its nodes needs to know about the others. */
export class Project {
  readonly name: string;
  readonly scope: string;
  readonly platform?: string;
  #byTableName?: Map<string | undefined, string[]>;
  #inlinedNames?: Set<string>;

  constructor(
    readonly manifest: Artifact,
    scope?: string,
  ) {
    const adapter = textOrUndefined(manifest.metadata.get('adapter_type'));
    this.name = nameOf(manifest);
    this.scope = scope ?? this.name;
    this.platform = adapter && platformOf(adapter);
  }

  outline(id: string): Outline {
    return this.manifest.outlines.get(id) ?? {};
  }

  idsOfKind(kind: string): string[] {
    return [...this.manifest.nodes.keys()].filter((id) => kindOfId(id) === kind);
  }

  /** Whether a node is the stub that dbt makes for a model of another project. It has no file. */
  isExternal(id: string): boolean {
    return (
      kindOfId(id) === 'model' && this.outline(id).original_file_path === '' && packageOfId(id) !== this.name
    );
  }

  urnOf(id: string): string {
    return this.isExternal(id) ? externalUrn(this.scope, id) : dbtUrn(this.scope, id);
  }

  /** The name by which compiled SQL reads a node, if it can. */
  pathOf(id: string): string[] | undefined {
    if (!KINDS_WITH_TABLES.includes(kindOfId(id))) return undefined;
    const outline = this.outline(id);
    if (outline.materialized === 'ephemeral') return [this.#inlinedName(outline)];
    const { relation_name, database, schema, identifier, alias, name, version } = outline;
    // dbt gives each version of a model a table of its own.
    const byDefault = version === undefined || version === null ? name : `${name}_v${version}`;
    const written = textOrUndefined(relation_name);
    const parts = written ? unquotedPath(written) : [database, schema, identifier ?? alias ?? byDefault];
    return parts.flatMap((part) => textOrUndefined(part) ?? []);
  }

  /** The nodes whose tables have this name, in any schema. `name` is in lower case. */
  withTableName(name: string): readonly string[] {
    this.#byTableName ??= groupBy(
      KINDS_WITH_TABLES.flatMap((kind) => this.idsOfKind(kind)).filter((id) => this.#hasFitName(id)),
      (id) => this.pathOf(id)?.at(-1)?.toLowerCase(),
    );
    return this.#byTableName.get(name) ?? [];
  }

  /** A node whose table has too long a name is refused, and must not take the others with it. */
  #hasFitName(id: string): boolean {
    return Buffer.byteLength(textOrUndefined(this.outline(id).relation_name) ?? '') <= LIMITS.urnBytes;
  }

  /** Early versions of dbt name an ephemeral model's CTE after the model, and later ones after its alias. */
  #inlinedName({ name, alias }: Outline): string {
    const byName = EPHEMERAL_PREFIX + (textOrUndefined(name) ?? '');
    const byAlias = EPHEMERAL_PREFIX + (textOrUndefined(alias ?? name) ?? '');
    if (byName === byAlias) return byName;
    const pattern = new RegExp(`${EPHEMERAL_PREFIX}\\w+`, 'g');
    this.#inlinedNames ??= new Set(
      [...this.manifest.nodes.values()].flatMap((bytes) => bytes.toString().match(pattern) ?? []),
    );
    const names = this.#inlinedNames;
    const isEarly = /^1\.[0-7]\./.test(textOrUndefined(this.manifest.metadata.get('dbt_version')) ?? '');
    return !names.has(byAlias) && (isEarly || names.has(byName)) ? byName : byAlias;
  }
}

/**
 * The project's name. Before dbt 1.6 a manifest has only the MD5 of it. If no package matches that, the package with
 * the most nodes is taken.
 */
function nameOf({ metadata, packages, nodes }: Artifact): string {
  const bySize = [...groupBy(nodes.keys(), packageOfId)].sort(([, a], [, b]) => b.length - a.length);
  return (
    textOrUndefined(metadata.get('project_name')) ??
    [...packages].find((name) => hash('md5', name) === metadata.get('project_id')) ??
    bySize[0]?.[0] ??
    'unknown'
  );
}
