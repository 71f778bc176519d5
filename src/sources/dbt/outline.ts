// The few keys of a manifest's nodes and tests that are kept at hand, so that a node need not be parsed again.

import type { Json, JsonObject } from '../../plumbing/json.js';
import { objectIn, withoutEmpty } from '../parsing/values.js';

/** The keys of a node that its readers need, to know its table. */
const OUTLINED = [
  'name',
  'alias',
  'version',
  'latest_version',
  'identifier',
  'database',
  'schema',
  'relation_name',
  'original_file_path',
  'time_spine',
] as const;

export type Outline = Readonly<
  Partial<Record<(typeof OUTLINED)[number] | 'materialized' | 'event_time', Json>>
>;

export function outlineOf(node: JsonObject): Outline {
  const { materialized, event_time } = objectIn(node.config);
  return { ...Object.fromEntries(OUTLINED.map((key) => [key, node[key]])), materialized, event_time };
}

/** The keys of a test that tell what it checks. Its SQL, which is most of it, is left out. */
export function testOutlineOf({
  name,
  description,
  attached_node,
  column_name,
  depends_on,
  test_metadata,
}: JsonObject): JsonObject {
  const { name: kind, kwargs } = objectIn(test_metadata);
  const { model, to, field, column_name: argument } = objectIn(kwargs);
  return withoutEmpty({
    name,
    description,
    attached_node,
    column_name,
    depends_on: withoutEmpty({ nodes: objectIn(depends_on).nodes }),
    test_metadata: withoutEmpty({
      name: kind,
      kwargs: withoutEmpty({ model, to, field, column_name: argument }),
    }),
  });
}
