// A node's keys, from its constraints and from the `relationships` tests on its columns.
import type { ForeignKey, Keys } from '../../core/model/keys.js';
import { groupBy } from '../../plumbing/collections.js';
import { isList, type Json, type JsonObject } from '../../plumbing/json.js';
import { textOrUndefined } from '../../plumbing/text.js';
import { objectIn, textsIn, unquotedPath } from '../parsing/values.js';
import { kindOfId, packageOfId } from './names.js';
import { type Project, parentsOf } from './project.js';
import { testedBy } from './tests.js';

/** A call such as `ref('shop', 'orders', v=2)`. */
const CALL = /\b(ref|source)\s*\(([^()]{0,1000})\)/;
const VERSION = /\b(?:v|version)\s*=\s*['"]?([\w.]+)['"]?/;
/** A bare name, perhaps of a nested column, or a name in quotes. A test may also be on an expression. */
const COLUMN_NAME = /^(?:[\p{L}\p{N}_$.]+|"[^"]+"|`[^`]+`|\[[^\]]+\])$/u;
/** Before dbt 1.9, a foreign key's target was written as in SQL: `main.customers (id)`. */
const COLUMN_LIST = /\(([^()]{1,1000})\)$/;
const LONGEST_NAME = 500;

export class KeyFinder {
  /** The `relationships` tests of each node. */
  readonly #tests: ReadonlyMap<string | undefined, readonly JsonObject[]>;
  #byName?: ReadonlyMap<Json | undefined, readonly string[]>;

  constructor(private readonly project: Project) {
    const tests = [...project.manifest.tests.values()].filter(
      (test) => objectIn(test.test_metadata).name === 'relationships',
    );
    this.#tests = groupBy(tests, (test) => testedBy(project, test)[0]);
  }

  keysOf(id: string, node: JsonObject): Keys {
    const constraints = constraintsOf(node);
    const primary = constraints
      .filter(({ type }) => type === 'primary_key')
      .flatMap(({ columns }) => textsIn(columns).map(unquoted));
    const declared = constraints
      .filter(({ type }) => type === 'foreign_key')
      .flatMap((constraint) => this.#ofConstraint(constraint) ?? []);
    const tested = this.#tests.get(id)?.flatMap((test) => this.#ofTest(id, test) ?? []) ?? [];
    return {
      primary: primary.length > 0 ? [...new Set(primary)] : undefined,
      foreign: [...declared, ...tested],
    };
  }

  #ofConstraint({ columns, to, to_columns, expression }: JsonObject): ForeignKey | undefined {
    const written = textOrUndefined(expression)?.trim() ?? '';
    const listed = to ? null : COLUMN_LIST.exec(written);
    const target = this.#nodeIn(textOrUndefined(to) ?? written.slice(0, listed?.index));
    return target === undefined
      ? undefined
      : this.#key(textsIn(columns), target, textsIn(listed?.[1]?.split(',') ?? to_columns));
  }

  /** A test depends on both of its tables, or on one if that refers to itself. */
  #ofTest(id: string, test: JsonObject): ForeignKey | undefined {
    const { column_name, to, field } = objectIn(objectIn(test.test_metadata).kwargs);
    const others = parentsOf(test).filter(
      (parent) => parent !== id && this.project.manifest.nodes.has(parent),
    );
    const target = others.length === 1 ? others[0] : this.#nodeIn(textOrUndefined(to) ?? '');
    return target === undefined ? undefined : this.#key(textsIn(column_name), target, textsIn(field));
  }

  #key(columns: readonly string[], target: string, targetColumns: readonly string[]): ForeignKey {
    const areNames = [...columns, ...targetColumns].every((name) => COLUMN_NAME.test(name));
    return {
      columns: areNames ? columns.map(unquoted) : [],
      targetUrn: this.project.urnOf(target),
      targetColumns: targetColumns.map(unquoted),
    };
  }

  /** The node that `ref()`, `source()` or the name of a table stands for. */
  #nodeIn(text: string): string | undefined {
    const [, call, args = ''] = CALL.exec(text) ?? [];
    const found = call ? this.#called(call, args) : this.#withTable(text);
    return found.find((id) => packageOfId(id) === this.project.name) ?? found[0];
  }

  #called(call: string, args: string): string[] {
    const { project } = this;
    const [, version] = VERSION.exec(args) ?? [];
    const names = [...args.replace(VERSION, '').matchAll(/['"]([^'"]+)['"]/g)].map(([, name]) => name);
    const [name, qualifier] = names.reverse();
    this.#byName ??= groupBy(project.manifest.nodes.keys(), (id) => project.outline(id).name);
    const namesakes = this.#byName.get(name) ?? [];
    if (call === 'source')
      return namesakes.filter((id) => id.endsWith(`.${qualifier}.${name}`) && kindOfId(id) === call);
    return namesakes.filter((id) => {
      const { version: own, latest_version: latest } = project.outline(id);
      return (
        /^(model|seed|snapshot)$/.test(kindOfId(id)) &&
        (qualifier ?? packageOfId(id)) === packageOfId(id) &&
        String(own ?? '') === String(version ?? latest ?? own ?? '')
      );
    });
  }

  /** Compiling a model puts a table's name in the place of a constraint's `ref()`. */
  #withTable(written: string): string[] {
    // Only what follows any Jinja is known, as in `{{ target.schema }}.customers`.
    const known = written.split('}}').at(-1)?.trim() ?? '';
    const path = known.length > LONGEST_NAME ? [] : unquotedPath(known.toLowerCase());
    const tableOf = (id: string): string => this.project.pathOf(id)?.join('.').toLowerCase() ?? '';
    const found = this.project
      .withTableName(path.at(-1) ?? '')
      .filter((id) => `.${tableOf(id)}`.endsWith(`.${path.join('.')}`));
    return new Set(found.map(tableOf)).size === 1 ? found : [];
  }
}

/** The node's own constraints and those of its columns, all with `columns`. */
function constraintsOf(node: JsonObject): JsonObject[] {
  const listed = ({ constraints }: JsonObject): JsonObject[] =>
    isList(constraints) ? constraints.map(objectIn) : [];
  const ofColumns = Object.entries(objectIn(node.columns)).flatMap(([key, column]) => {
    const name = unquoted(textOrUndefined(objectIn(column).name) ?? key);
    return listed(objectIn(column)).map((constraint) => ({ ...constraint, columns: [`"${name}"`] }));
  });
  return [...listed(node), ...ofColumns];
}

function unquoted(name: string): string {
  return name.replace(/^["`[]|["`\]]$/g, '');
}
