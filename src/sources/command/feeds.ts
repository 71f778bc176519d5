import type { Command } from 'commander';
import { type ClientFlags, clientCommand, graphql } from '../../cli/client.js';
import { counted, print } from '../../cli/output.js';
import type { IngestResult } from '../write/tally.js';
import { printIngested } from './ingest.js';

interface Feed {
  readonly name: string;
  readonly entityCount: number;
  readonly lastReportedAt: string;
  readonly lastError: string | null;
  readonly lastSucceededAt: string | null;
  readonly nextRunAt: string | null;
}

const FEEDS = '{ feeds { name entityCount lastReportedAt lastError lastSucceededAt nextRunAt } }';
const RUN_FEED = `mutation ($name: String!) {
  runFeed(name: $name) { created updated unchanged removed notRemoved rejected { at reason } warnings { at reason } }
}`;

export const feedsCommand: Command = clientCommand('feeds')
  .description('list the feeds, with when each last reported, its last error and its next run')
  .option('--run <name>', 'have the server read this scheduled source now')
  .action(async (flags: ClientFlags & { readonly run?: string }) => {
    if (flags.run !== undefined) {
      const { runFeed } = await graphql<{ runFeed: IngestResult }>(flags, RUN_FEED, { name: flags.run });
      return printIngested(runFeed, flags);
    }
    const result = await graphql<{ feeds: Feed[] }>(flags, FEEDS);
    const lines = result.feeds.flatMap((feed) => [
      `${feed.name}: ${counted(feed.entityCount, 'entity', 'entities')}, ${timesOf(feed)}`,
      ...(feed.lastError ? [`  last error: ${feed.lastError}`] : []),
    ]);
    const feeds = result.feeds.map(({ lastSucceededAt, nextRunAt, ...feed }) =>
      nextRunAt ? { ...feed, lastSucceededAt, nextRunAt } : feed,
    );
    print({ feeds }, flags.json, { lines: lines.length > 0 ? lines : ['no feed has reported yet'] });
  });

function timesOf({ lastReportedAt, lastSucceededAt, nextRunAt }: Feed): string {
  if (!nextRunAt) return `last reported at ${lastReportedAt}`;
  return `${lastSucceededAt ? `last success at ${lastSucceededAt}` : 'no success yet'}, next run at ${nextRunAt}`;
}
