import { z } from 'zod';
import { mergeColumns } from '../../core/model/merge-columns.js';
import { readEntities } from '../../core/read/entities.js';
import { excerpt, joined, limitOf, listed, type Tool, tool } from '../../server/mcp/tool.js';
import { certificationsOf } from '../meaning/certification.js';
import { matchedColumns } from './matched-columns.js';
import { type SearchResult, search } from './search.js';

const FILTERS: readonly ('types' | 'owners' | 'tags')[] = ['types', 'owners', 'tags'];

export const searchTool: Tool = tool({
  name: 'search',
  description:
    'Finds tables, dashboards, jobs, teams and other entities by words in their names, descriptions, columns, tags, glossary terms or owners, the best first. Start here: the other tools need the URN that this gives.',
  input: {
    text: z
      .string()
      .describe(
        'A question, a few words such as "daily revenue", or the name of a table or a column. There are no operators.',
      ),
    types: z
      .array(z.string())
      .optional()
      .describe('Only these types, such as table, model, dashboard or job.'),
    owners: z.array(z.string()).optional().describe("Only what these own, each an address or a team's URN."),
    tags: z.array(z.string()).optional().describe('Only what has one of these tags, itself or on a column.'),
    domains: z.array(z.string()).optional().describe('Only what is in these domains or below them, by name.'),
    certified: z.boolean().optional().describe('Only what somebody has certified as trustworthy.'),
    limit: limitOf(10),
  },
  async run({ text, limit, ...filter }, { catalog }, meter) {
    const { tags, ...others } = filter;
    const hits = await search(catalog, text, { ...others, tagsAnywhere: tags }, { size: limit }, meter);
    const entities = await readEntities(
      catalog,
      hits.items.map(({ item }) => item.urn),
    );
    const found = [...entities.values()];
    const certifications = await certificationsOf(catalog, found);
    const toReview = new Set(found.filter((_, position) => certifications[position]?.needsReview));
    const lines = hits.items.flatMap(({ item: { urn, query, isPartial } }) => {
      const entity = entities.get(urn);
      if (!entity) return [];
      const columns = matchedColumns(query, mergeColumns(entity.claims), meter);
      const marks = [
        `${entity.type} ${entity.name}`,
        entity.deprecation && 'deprecated',
        entity.certification && (toReview.has(entity) ? 'certified but needs review' : 'certified'),
      ];
      return [
        `${urn} (${marks.filter(Boolean).join(', ')})`,
        isPartial && 'matches only some of the words',
        entity.descriptions[0] && excerpt(entity.descriptions[0].text, 'call describe'),
        columns.length > 0 && `matching columns: ${joined(columns, 5)}`,
      ]
        .filter(Boolean)
        .join(' | ');
    });
    const filters = FILTERS.filter((name) => filter[name]);
    const isFilteredOut = lines.length === 0 && filters.length > 0;
    return [
      ...listed('Matches', lines, await hits.total(), 'add words or a filter, or raise limit'),
      ...(isFilteredOut ? await choices(await search(catalog, text, {}, { size: 0 }, meter), filters) : []),
    ];
  },
});

/**
 * Lists the values to filter by. A filter needs exact values, which an assistant could otherwise only guess.
 */
async function choices(unfiltered: SearchResult, filters: typeof FILTERS): Promise<string[]> {
  const total = await unfiltered.total();
  if (total === 0) return [];
  const lines = filters.map(async (name) => {
    const values = (await unfiltered.facet(name === 'tags' ? 'tagsAnywhere' : name)).map(
      ({ value }) => value,
    );
    return `- ${name}: ${joined(values) || 'none'}`;
  });
  return [
    `With no filter there are ${total}. A filter takes their values exactly:`,
    ...(await Promise.all(lines)),
  ];
}
