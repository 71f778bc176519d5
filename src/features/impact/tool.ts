import { z } from 'zod';
import { joined, limitOf, listed, type Tool, tool, URN } from '../../server/mcp/tool.js';
import { listDownstream } from './downstream.js';
import type { Affected } from './result.js';

export const impactTool: Tool = tool({
  name: 'impact',
  description:
    'Tells what may break if an entity, or one of its columns, is changed or dropped, and which owners to tell. The counts cover all of it, however far.',
  input: {
    urn: URN,
    column: z.string().optional().describe('Only what depends on this column.'),
    limit: limitOf(30),
  },
  async run({ urn, column, limit }, { catalog }) {
    const { affected, unknown, owners } = await listDownstream(catalog, urn, column);
    const list = <Item>(title: string, items: readonly Item[], lineOf: (item: Item) => string): string[] =>
      listed(title, items.slice(0, limit).map(lineOf), items.length, 'raise limit');
    return [
      ...list('Owners to tell', owners, ({ name, urn, count }) => `${name} (${urn}) owns ${count}`),
      ...list('Affected', affected, lineOf),
      ...(unknown.length > 0 ? list('Perhaps affected', unknown, lineOf) : []),
    ];
  },
});

function lineOf({ distance, urn, type, column, owners, breaks, reason }: Affected): string {
  const whose = joined(owners.map(({ name }) => name)) || 'no owner';
  const facts = [type, whose, reason ?? [], breaks === false ? 'would not fail' : []].flat();
  return `hop ${distance}: ${urn}${column ? ` column ${column}` : ''} (${facts.join('; ')})`;
}
