import type { Command } from 'commander';
import { type ClientFlags, clientCommand, graphql } from '../../cli/client.js';
import { print } from '../../cli/output.js';
import { badInput, quote } from '../../plumbing/errors.js';
import { parseTimeOrAge } from '../../plumbing/time.js';
import { type ChangedValue, wordsForChange, wordsForUrn } from './words.js';

interface Flags extends ClientFlags {
  readonly urn?: string;
  readonly upstreamOf?: string;
  readonly since?: string;
  readonly until?: string;
  readonly limit: string;
}

interface Change extends ChangedValue {
  readonly at: string;
  readonly urn: string;
  readonly entity: { readonly urn: string };
  readonly origin: { readonly kind: string; readonly name: string };
}

interface Answer {
  readonly changes: {
    readonly nodes: Change[];
    readonly completeSince: string | null;
    readonly pageInfo: { hasNextPage: boolean; endCursor: string };
  };
}

const CHANGES = `query ($filter: ChangeFilter, $first: Int, $after: String) {
  changes(filter: $filter, first: $first, after: $after) {
    nodes { id at urn entity { urn } field before after linked unlinked origin { kind name } }
    completeSince
    pageInfo { hasNextPage endCursor }
  }
}`;

export const changesCommand: Command = clientCommand('changes')
  .description('list what changed and who changed it, newest first')
  .option('--urn <urn>', 'only of this entity')
  .option('--upstream-of <urn>', 'only of this entity and all upstream of it')
  .option('--since <time>', 'how long ago, as in 24h, or a time, as in 2026-03-01T09:30:00Z')
  .option('--until <time>', 'the same')
  .option('--limit <count>', 'the most to list', '1000')
  .action(async (flags: Flags) => {
    const { urn, upstreamOf, since, until, limit } = flags;
    if (!/^[1-9]\d{0,8}$/.test(limit))
      throw badInput(`--limit must be a whole number from 1 to 999999999, but is ${quote(limit)}`);
    const timeOf = (text: string | undefined, flag: string): Date | undefined =>
      text === undefined ? undefined : parseTimeOrAge(text, flag);
    const filter = { urn, upstreamOf, since: timeOf(since, '--since'), until: timeOf(until, '--until') };

    const changes: Change[] = [];
    let pageInfo = { hasNextPage: true, endCursor: '' };
    let completeSince: string | null = null;
    while (pageInfo.hasNextPage && changes.length < Number(limit)) {
      const first = Math.min(250, Number(limit) - changes.length);
      const page = (await graphql<Answer>(flags, CHANGES, { filter, first, after: pageInfo.endCursor }))
        .changes;
      changes.push(...page.nodes);
      ({ pageInfo, completeSince } = page);
    }
    const warnings = [
      pageInfo.hasNextPage && `these are the newest ${limit}; raise --limit for more`,
      completeSince &&
        `the feeds' history before ${completeSince} has expired; of that time only edits are listed`,
    ];
    const nothing = completeSince ? `nothing changed since ${completeSince}` : 'nothing changed';
    print({ changes, truncated: pageInfo.hasNextPage, completeSince }, flags.json, {
      lines: changes.length > 0 ? changes.flatMap(linesOf) : [nothing],
      warnings: warnings.flatMap((warning) => warning || []),
    });
  });

function linesOf(change: Change, at: number, all: readonly Change[]): string[] {
  const headOf = ({ at, urn, entity, origin }: Change): string =>
    `${at}  ${wordsForUrn(urn, entity.urn)}  (${origin.kind.toLowerCase()} ${origin.name})`;
  const previous = all[at - 1];
  const line = `  ${change.field}: ${wordsForChange(change, '--json has both whole')}`;
  return previous && headOf(previous) === headOf(change) ? [line] : [headOf(change), line];
}
