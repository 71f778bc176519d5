import { badInput, type Problem, quote, Refusal } from '../../plumbing/errors.js';
import { type Json, type JsonObject, storableJson } from '../../plumbing/json.js';
import { parseJson } from '../../plumbing/json-text.js';
import { LIMITS } from '../../plumbing/limits.js';
import { textOrUndefined } from '../../plumbing/text.js';
import { isoTime, microsecondsIn } from '../parsing/times.js';
import { objectIn, withoutEmpty } from '../parsing/values.js';
import { Macros } from './macros.js';
import type { Member } from './members.js';
import { isEntityId, isTestId, kindOfId, packageOfId } from './names.js';
import { type Outline, outlineOf, testOutlineOf } from './outline.js';

/** The schema versions that are known for each kind of file. */
const VERSIONS = [
  { kind: 'manifest', first: 4, last: 12 },
  { kind: 'catalog', first: 1, last: 1 },
  { kind: 'run-results', first: 4, last: 6 },
  { kind: 'sources', first: 3, last: 3 },
] as const;

const NODE_SECTIONS =
  /^(nodes|sources|exposures|metrics|semantic_models|saved_queries|functions|unit_tests)$/;

/**
 * The first line of a result's message, which is dbt's own. Later lines are the database's, and may quote the table's
 * rows. All of a unit test's message is a table of rows.
 */
function summaryOf(id: string, { message, error }: JsonObject): string | undefined {
  if (kindOfId(id) !== 'test' && kindOfId(id) !== 'source') return undefined;
  return textOrUndefined(message ?? error)
    ?.trim()
    .split('\n', 1)[0];
}

/**
 * The parts of one dbt file that are needed to make entities. A node cannot be reported until the whole file is read,
 * since its group and its parents may follow it. Until then it is held as bytes, which cost the garbage collector
 * nothing.
 */
export class Artifact {
  readonly metadata = new Map<string, Json>();
  readonly args = new Map<string, Json>();
  readonly groups = new Map<string, JsonObject>();
  readonly packages = new Set<string>();
  readonly problems: Problem[] = [];
  /** The JSON of each node, by its unique id. */
  readonly nodes = new Map<string, Buffer>();
  /** A few keys of each node, so that a node need not be parsed again for each of its readers. */
  readonly outlines = new Map<string, Outline>();
  readonly macros = new Macros();
  /** A few keys of each test in a manifest, or of each test's result in run results. */
  readonly tests = new Map<string, JsonObject>();
  heldBytes = 0;
  /** The size of everything held apart from the nodes. */
  otherBytes = 0;

  /** `place` names the file, and starts the `at` of each of its results. */
  constructor(readonly place: string) {}

  node(id: string): JsonObject | undefined {
    const bytes = this.nodes.get(id);
    return bytes && objectIn(storableJson(JSON.parse(bytes.toString())));
  }

  /** When dbt wrote the file, as `toISOString` writes it. */
  get writtenAt(): string | undefined {
    const at = microsecondsIn(this.metadata.get('generated_at'));
    return at === undefined ? undefined : isoTime(at);
  }

  /** `dbt compile` and `dbt docs generate` write run results too, in which every node is a success. */
  get ranNothing(): boolean {
    return /^(compile|generate|show)$/.test(textOrUndefined(this.args.get('which')) ?? '');
  }

  /** Tells which kind of file this is, and throws if it is of a kind or version that cannot be read. */
  version(): { kind: (typeof VERSIONS)[number]['kind']; warning?: string } {
    const written = textOrUndefined(this.metadata.get('dbt_schema_version'));
    if (!written) throw badInput('it looks like a file of dbt, but metadata.dbt_schema_version is missing');
    const [, name, number] = /(?<![\w-])([\w-]+)\/v(\d{1,9})/.exec(written) ?? [];
    const known = VERSIONS.find(({ kind }) => kind === name);
    if (!known)
      throw badInput(`${quote(written)} is not a manifest, a catalog, run results or source freshness`);
    const { kind, first, last } = known;
    if (Number(number) < first)
      throw badInput(`${kind} v${number} is too old; v${first}, of dbt 1.0, is the first that can be read`);
    return Number(number) > last
      ? {
          kind,
          warning: `${kind} v${number} is newer than v${last}, the last one known, and is read as that`,
        }
      : { kind };
  }

  add({ section, record }: Member): void {
    const [, key = ''] = /^"([^"]*)/.exec(record.start()) ?? [];
    if (/^(nodes|sources|macros|docs)$/.test(section) && !this.packages.has(packageOfId(key))) {
      this.packages.add(packageOfId(key));
      this.otherBytes += key.length;
    }
    if (section === 'macros') this.heldBytes += this.macros.add(key, record);
    const isNode = NODE_SECTIONS.test(section) && (isEntityId(key) || isTestId(key));
    if (!isNode && !/^(metadata|args|groups|results)$/.test(section)) return;
    if (!isNode && section !== 'results') this.otherBytes += record.size;
    try {
      const parsed = storableJson(parseJson(section === 'results' ? record.text() : `{${record.text()}}`));
      if (section === 'results') this.#keepResult(objectIn(parsed));
      else for (const [name, value] of Object.entries(objectIn(parsed))) this.#keep(section, name, value);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const at = `${this.place}${key || section} (line ${record.line})`;
      if (this.problems.length < LIMITS.problemsListed) this.problems.push({ at, reason: error.message });
    }
  }

  #keep(section: string, key: string, value: Json): void {
    const object = objectIn(value);
    if (section === 'metadata') this.metadata.set(key, value);
    else if (section === 'args') this.args.set(key, value);
    else if (section === 'groups') this.groups.set(textOrUndefined(object.name) ?? key, object);
    else if (objectIn(object.config).enabled === false) return;
    else if (isTestId(key)) this.#holdTest(key, testOutlineOf(object));
    else {
      this.#hold(key, value);
      this.outlines.set(key, outlineOf(object));
    }
  }

  #keepResult(result: JsonObject): void {
    const { unique_id: id, status, timing, max_loaded_at, snapshotted_at } = result;
    if (typeof id !== 'string') throw badInput('unique_id is missing');
    const kept = withoutEmpty({
      status,
      timing,
      max_loaded_at,
      snapshotted_at,
      message: summaryOf(id, result),
    });
    if (isEntityId(id)) this.#hold(id, kept);
    else if (isTestId(id)) this.#holdTest(id, kept);
  }

  #holdTest(id: string, test: JsonObject): void {
    this.tests.set(id, test);
    this.heldBytes += id.length + JSON.stringify(test).length;
  }

  #hold(id: string, value: Json): void {
    const bytes = Buffer.from(JSON.stringify(value));
    this.nodes.set(id, bytes);
    this.heldBytes += id.length + bytes.length;
  }
}
