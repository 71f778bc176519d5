import { z } from 'zod';
import { readEntities } from '../../catalog/read.js';
import { search } from '../../catalog/search.js';
import { mergeColumns } from '../../model/merge-columns.js';
import { matchedColumns } from '../../model/search/query.js';
import { excerpt, joined, limitOf, listed } from '../lines.js';
import { type Tool, tool } from '../tool.js';

export const searchTool: Tool = tool({
  name: 'search',
  description:
    'Finds tables, dashboards, jobs, teams and other entities by words in their names, descriptions, columns, tags or owners, the best first. Start here: the other tools need the URN that this gives.',
  input: {
    text: z
      .string()
      .describe(
        'A few words, such as "daily revenue" or a column\'s name. All must match; there are no operators.',
      ),
    types: z
      .array(z.string())
      .optional()
      .describe('Only these types, such as table, model, dashboard or job.'),
    owners: z.array(z.string()).optional().describe('Only what these teams or addresses own.'),
    tags: z.array(z.string()).optional().describe('Only what has one of these tags.'),
    limit: limitOf(10),
  },
  async run({ text, limit, ...filter }, { catalog }) {
    const hits = await search(catalog, text, filter, { first: limit });
    const entities = await readEntities(
      catalog,
      hits.items.map(({ item }) => item.urn),
    );
    const lines = hits.items.flatMap(({ item: { urn, query } }) => {
      const entity = entities.get(urn);
      if (!entity) return [];
      const columns = matchedColumns(query, mergeColumns(entity.claims));
      return [
        `${urn} (${entity.type} ${entity.name}${entity.deprecation ? ', deprecated' : ''})`,
        entity.descriptions[0] && excerpt(entity.descriptions[0].text),
        columns.length > 0 && `matching columns: ${joined(columns, 5)}`,
      ]
        .filter(Boolean)
        .join(' | ');
    });
    return listed('Matches', lines, await hits.total(), 'add words or a filter, or raise limit');
  },
});
