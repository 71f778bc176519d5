import { z } from 'zod';
import { listChanges } from '../../catalog/history/changes.js';
import { wordsForChange } from '../../model/history/words.js';
import { parseTimeOrAge } from '../../model/time.js';
import { limitOf, shortened, URN } from '../lines.js';
import { type Tool, tool } from '../tool.js';

export const changesTool: Tool = tool({
  name: 'changes',
  description:
    'Lists what changed and who or what changed it, newest first: descriptions, owners, tags, columns and their types, SQL, edges and status. To find out why something is wrong, give its URN with upstream set.',
  input: {
    urn: URN.optional().describe('Only those of this entity; of the whole catalog when left out.'),
    upstream: z
      .boolean()
      .default(false)
      .describe('Also those of all that it reads, or read at some time in the window.'),
    since: z
      .string()
      .default('24h')
      .describe('How long ago, as in 24h or 7d, or a time, as in 2026-03-01T09:30:00Z.'),
    until: z.string().optional().describe('The same; now when left out.'),
    limit: limitOf(50),
  },
  async run({ urn, upstream, since, until, limit }, { catalog }) {
    const filter = {
      [upstream ? 'upstreamOf' : 'urn']: urn,
      since: parseTimeOrAge(since, '"since"'),
      until: until === undefined ? undefined : parseTimeOrAge(until, '"until"'),
    };
    const { items, hasNext } = await listChanges(catalog, filter, { first: limit }, () => {});
    const lines = items.map(({ item }) => {
      const { at, field, origin } = item;
      const what = `${catalog.graph.mainUrn(item.urn)} ${field}: ${shortened(wordsForChange(item), 400)}`;
      return `- ${at.toISOString()} ${what} (${origin.kind.toLowerCase()} ${origin.name})`;
    });
    return [
      lines.length > 0
        ? `Changes since ${filter.since.toISOString()}:`
        : `No change since ${filter.since.toISOString()}`,
      ...lines,
      ...(hasNext ? [`[cut: the newest ${limit} shown; set until, or raise limit]`] : []),
    ];
  },
});
