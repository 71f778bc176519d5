import { z } from 'zod';
import type { Meter } from '../../core/graph/edge-lists.js';
import { badInput } from '../../plumbing/errors.js';
import { giveWay } from '../../plumbing/give-way.js';
import { encodeKey } from '../../plumbing/page.js';
import { parseTimeOrAge } from '../../plumbing/time.js';
import { Paging } from '../../server/graphql/connection.js';
import { limitOf, shortened, type Tool, tool, URN, WHOLE } from '../../server/mcp/tool.js';
import { CHANGE_KEY, completeSince, listChanges, MOST_STEPS } from './changes.js';
import { type Change, lengthOf } from './compare.js';
import { STEPS } from './cost.js';
import { wordsForChange, wordsForUrn } from './words.js';

const DAY_MS = 86_400_000;
/** A page may be short or empty. One call reads at most this many, or fewer if they are costly, and then offers a cursor. */
const MOST_PAGES = 5;

const BY_AGE = new Paging(50, CHANGE_KEY);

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
      .optional()
      .describe(
        'How long ago, as in 24h or 7d, or a time, as in 2026-03-01T09:30:00Z. When left out, 24h before until.',
      ),
    until: z.string().optional().describe('The same; now when left out.'),
    after: z
      .string()
      .optional()
      .describe('Goes on where an answer was cut. Keep the rest of the input the same.'),
    whole: WHOLE,
    limit: limitOf(50),
  },
  async run({ urn, upstream, after, whole, limit, ...times }, { catalog }, meter) {
    if (upstream && urn === undefined) throw badInput('"upstream" needs the "urn" to start from');
    const until = times.until === undefined ? undefined : parseTimeOrAge(times.until, '"until"');
    const asked =
      times.since === undefined
        ? new Date((until?.getTime() ?? Date.now()) - DAY_MS)
        : parseTimeOrAge(times.since, '"since"');
    // If the default `since` lies in expired history, start where history is kept rather than refuse the call.
    const kept = times.since === undefined ? await completeSince(catalog) : undefined;
    const since = kept && kept > asked && !(until && until < kept) ? kept : asked;
    const filter = { [upstream ? 'upstreamOf' : 'urn']: urn, since, until };

    const changes: Change[] = [];
    let next = BY_AGE.request({ after }).after;
    let steps = 0;
    const counting: Meter = (more) => {
      steps += more;
      meter(more);
    };
    for (let pages = 0; pages < MOST_PAGES && steps < 2 * MOST_STEPS && changes.length < limit; pages += 1) {
      const page = await listChanges(
        catalog,
        filter,
        { size: limit - changes.length, after: next },
        counting,
      );
      for (const { item } of page.items) {
        counting(lengthOf(item) * STEPS.answered);
        changes.push(item);
      }
      next = page.hasNext ? (page.end ?? page.items.at(-1)?.key) : undefined;
      if (!next) break;
    }

    const lines: string[] = [];
    for (const change of changes) {
      await giveWay();
      const { at, field, origin } = change;
      const target = wordsForUrn(change.urn, catalog.graph.mainUrn(change.urn));
      const words =
        whole && field !== 'aliases'
          ? `${JSON.stringify(change.before)} -> ${JSON.stringify(change.after)}`
          : shortened(wordsForChange(change, 'set whole'), whole ? Infinity : 400);
      lines.push(
        `- ${at.toISOString()} ${target} ${field}: ${words} (${origin.kind.toLowerCase()} ${origin.name})`,
      );
    }
    const window = `since ${since.toISOString()}${until ? ` until ${until.toISOString()}` : ''}`;
    return [
      lines.length > 0 || next ? `Changes ${window}:` : `No ${after ? 'further ' : ''}change ${window}`,
      ...lines,
      ...(next ? [`[cut: ${lines.length} shown; for older ones set after to ${encodeKey(next)}]`] : []),
      ...(since === kept ? ["[cut: the feeds' history before that has expired]"] : []),
    ];
  },
});
