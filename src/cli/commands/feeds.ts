import type { Command } from 'commander';
import { type ClientFlags, clientCommand, graphql } from '../client.js';
import { counted, print } from '../output.js';

interface Feed {
  readonly name: string;
  readonly entityCount: number;
  readonly lastReportedAt: string;
  readonly lastError: string | null;
}

export const feedsCommand: Command = clientCommand('feeds')
  .description('list the feeds, with when each last reported and its last error')
  .action(async (flags: ClientFlags) => {
    const result = await graphql<{ feeds: Feed[] }>(
      flags,
      '{ feeds { name entityCount lastReportedAt lastError } }',
    );
    const lines = result.feeds.flatMap(({ name, entityCount, lastReportedAt, lastError }) => [
      `${name}: ${counted(entityCount, 'entity', 'entities')}, last reported at ${lastReportedAt}`,
      ...(lastError ? [`  last error: ${lastError}`] : []),
    ]);
    print(result, flags.json, { lines: lines.length > 0 ? lines : ['no feed has reported yet'] });
  });
