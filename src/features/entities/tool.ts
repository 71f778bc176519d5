import { z } from 'zod';
import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { SourcedText } from '../../core/model/claim.js';
import { lastRunOf } from '../../core/model/last-run.js';
import { writtenReference } from '../../core/model/made.js';
import { queriesOf } from '../../core/model/merge.js';
import {
  mergeList,
  mergeTexts,
  termsOf,
  withCoveredEdits,
  writtenProperties,
} from '../../core/model/merge-fields.js';
import { writtenOwner } from '../../core/model/owner.js';
import type { EntityColumn } from '../../core/read/columns.js';
import { readEntity } from '../../core/read/entities.js';
import { listEntities } from '../../core/read/lists.js';
import {
  excerpt,
  joined,
  limitOf,
  listed,
  shortened,
  type Tool,
  tool,
  URN,
  WHOLE,
} from '../../server/mcp/tool.js';
import { Derivations } from '../column-lineage/derivations.js';
import { inheritedText } from '../column-lineage/inherit.js';
import { LineageView } from '../column-lineage/view.js';
import { certificationsOf } from '../meaning/certification.js';
import { inheritedBy, type TagFlow, unknownIn, withHolders } from '../tag-flow/flow.js';
import { flowFinder } from '../tag-flow/flows.js';
import { removalOf } from '../tag-flow/marks.js';
import { listColumns } from './columns.js';

export const describeTool: Tool = tool({
  name: 'describe',
  description:
    'Tells what one entity is: its description, owners, tags, terms, domain, certification, deprecation, last run, columns with their types, descriptions and inherited tags such as pii, and the SQL that builds it. For a glossary term, it lists the uses.',
  input: {
    urn: URN,
    column: z.string().optional().describe('Lists only the columns whose name has this in it, and no SQL.'),
    whole: WHOLE,
    limit: limitOf(100),
  },
  async run({ urn, column = '', whole, limit }, { catalog }, meter) {
    const upTo = (most: number, text: string): string => (whole ? text : shortened(text, most));
    const entity = await readEntity(catalog, urn);
    const [description] = entity.descriptions;
    const run = lastRunOf(entity.claims);
    const flows = await flowFinder(catalog, meter)([urn]);
    const [certification] = await certificationsOf(catalog, [entity]);
    const { statements } = entity;
    const written = writtenProperties(statements);
    const facts = {
      status: entity.status !== 'ACTIVE' && entity.status,
      deprecated: entity.deprecation && upTo(1000, entity.deprecation.text),
      'other URNs': joined(entity.aliases),
      owners: joined(entity.owners.urns.map(writtenOwner)) || 'none',
      tags: joined(textsOf(entity.tags)),
      'may also hold': unknownIn(entity.urn, flows)
        .map(({ tag, reason }) => `${tag}, since ${reason}`)
        .join('; '),
      terms: joined(termsOf(entity)),
      domain: mergeTexts('domain', statements)[0]?.text,
      parent: mergeTexts('parent', statements)[0]?.text,
      synonyms: joined(mergeList('synonyms', statements).value ?? []),
      certified:
        certification &&
        `${upTo(1000, certification.text)} (by ${certification.origin.name} at ${certification.origin.at.toISOString()})`,
      'needs review':
        certification?.needsReview && 'a column has been dropped or retyped since it was certified',
      properties: written && upTo(1000, JSON.stringify(written)),
      url: entity.url,
      'last run': run && `${run.status} at ${run.at}`,
      version: entity.version,
      description: description ? upTo(4000, description.text) : 'none',
      'also described as': coveredIn(entity.descriptions, (text) => upTo(4000, text)),
    };

    const columns = withHolders(entity, flows).filter(({ name }) =>
      name.toLowerCase().includes(column.toLowerCase()),
    );
    const derivations = new Derivations(new LineageView(catalog, meter));
    const lines = await Promise.all(
      columns.slice(0, limit).map(async (each) => {
        const said = each.descriptions[0] ?? (await inheritedText(derivations, each));
        return lineOf(
          each,
          flowNotes(each, flows, meter),
          said,
          column || whole ? (text) => upTo(4000, text) : excerpt,
        );
      }),
    );
    const [query] = queriesOf(entity.claims);
    return [
      `${entity.urn} (${entity.type} ${entity.name})`,
      ...Object.entries(facts).flatMap(([name, value]) => (value ? `${name}: ${value}` : [])),
      ...(entity.type === 'term'
        ? await usesOf(catalog, entity.urn, limit, meter)
        : listed('Columns', lines, columns.length, 'give column, or raise limit')),
      ...(query && !column ? ['SQL:', upTo(3000, query.text)] : []),
    ];
  },
});

/** The entities and the columns that carry a term. */
async function usesOf(catalog: Catalog, urn: string, size: number, meter: Meter): Promise<string[]> {
  const terms = [urn];
  const entities = await listEntities(catalog, { terms }, { size });
  const columns = await listColumns(catalog, { terms, entity: {} }, { size }, meter);
  const urns = entities.items.map(({ item }) => item);
  const names = columns.items.map(({ item }) => `${item.entity.urn} column ${item.name}`);
  return [
    ...listed('Entities with this term', urns, await entities.total(), 'raise limit'),
    ...listed('Columns with this term', names, await columns.total(), 'raise limit'),
  ];
}

function lineOf(
  { name, dataType, tags, inSchema, isInferred, descriptions, statements }: EntityColumn,
  ofFlows: readonly string[],
  said: SourcedText | undefined,
  shorten: (text: string) => string,
): string {
  const notes = [
    ...textsOf(tags),
    ...termsOf({ statements }).map((urn) => `term ${writtenReference('term', urn)}`),
    ...ofFlows,
    ...(inSchema === false ? ['not in the schema'] : []),
    ...(isInferred ? ['inferred from SQL'] : []),
  ];
  const head = [name, dataType, notes.length > 0 && `[${joined(notes)}]`].filter(Boolean).join(' ');
  if (!said) return head;
  const covered = coveredIn(descriptions, shorten);
  const note = said.origin.kind === 'INHERITED' ? 'inherited' : covered && `also described as: ${covered}`;
  return `${head}: ${shorten(said.text)}${note ? ` (${note})` : ''}`;
}

function flowNotes(column: EntityColumn, flows: readonly TagFlow[], meter: Meter): string[] {
  const inherited = inheritedBy(column, flows, meter).map(
    ({ tag, from, kind }) => `${tag} inherited from ${from.urn} column ${from.name} (${kind})`,
  );
  const removals = flows.flatMap(({ tag }) => removalOf(column, tag) ?? []);
  return [...inherited, ...removals.map(({ text, origin }) => `${text} removed by ${origin.name}`)];
}

/** What people typed under a linked entity's other URNs. */
function coveredIn(descriptions: readonly SourcedText[], shorten: (text: string) => string): string {
  return textsOf(withCoveredEdits(descriptions).slice(1)).map(shorten).join(' | ');
}

function textsOf(all: readonly SourcedText[]): string[] {
  return all.map(({ text }) => text);
}
