// Removing a tag that only an edit gave takes that edit back, and so would leave the column inheriting the tag. This
// finds the removals that must stop the flow as well. The others must not, or undoing a slip would hide later data.
import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { Claim } from '../../core/model/claim.js';
import { tagKey } from '../../core/model/merge-fields.js';
import { columnsOf } from '../../core/read/columns.js';
import { entityLoader } from '../../core/read/in-parts.js';
import { inheritedBy } from './flow.js';
import { flowFinder } from './flows.js';

interface Removals {
  readonly urn: string;
  readonly columns?:
    | readonly { readonly name: string; readonly removeTags?: readonly string[] | null }[]
    | null;
}

/** Gives each column of these edits `inheritedTags`: the keys of those that it inherits, where that may matter. */
export async function withInheritedTags<Edit extends Removals>(
  catalog: Catalog,
  edits: readonly Edit[],
  meter: Meter = () => {},
): Promise<readonly Edit[]> {
  const flows = (tag: string): boolean => catalog.flowingTags.includes(tagKey(tag.trim()));
  const removing = edits.filter(({ columns }) => columns?.some(({ removeTags }) => removeTags?.some(flows)));
  if (removing.length === 0) return edits;
  const loader = entityLoader(catalog, meter);
  const read = await Promise.all(
    removing.map(async (edit) => ({ edit, entity: await loader.load(edit.urn) })),
  );
  const handTagged = new Map(
    read.flatMap(({ edit, entity }) => (entity?.claims.some(mayBeTakenBack) ? [[edit, entity]] : [])),
  );
  if (handTagged.size === 0) return edits;

  const urns = [...handTagged.values()].map(({ urn }) => urn);
  const tagFlows = await flowFinder(catalog, meter)(urns);
  return edits.map((edit) => {
    const entity = handTagged.get(edit);
    if (!entity) return edit;
    const columns = edit.columns?.map((column) => {
      const inherited = inheritedBy(columnsOf(entity).named(column.name), tagFlows, meter);
      return { ...column, inheritedTags: inherited.map(({ tag }) => tagKey(tag)) };
    });
    return { ...edit, columns };
  });
}

/** Whether it is an edit that gives a column a tag, or one that has been taken back already. */
function mayBeTakenBack({ kind, body }: Claim): boolean {
  return kind === 'EDIT' && !!body.columns?.some(({ tags, hiddenTags }) => tags || hiddenTags?.length === 0);
}
