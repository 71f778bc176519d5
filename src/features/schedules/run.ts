import type { Catalog } from '../../core/catalog.js';
import type { Actor } from '../../core/model/actor.js';
import { noteError } from '../../core/store/feeds.js';
import { refusalOf } from '../../db/database.js';
import { firstOfMany, type Problem, quote, UNEXPECTED } from '../../plumbing/errors.js';
import { storableText } from '../../plumbing/json.js';
import { LIMITS } from '../../plumbing/limits.js';
import { ingest } from '../../sources/ingest.js';
import type { IngestResult } from '../../sources/write/tally.js';
import { isFullReport } from './location.js';
import { readInThread } from './reader.js';
import { noteRun } from './store.js';
import type { Job } from './worker.js';

const SCHEDULER: Actor = { name: 'scheduler', role: 'INGESTER' };

/** Reads a source into the catalog, and records how that went. The caller must hold the feed's lease. */
export async function runSource(catalog: Catalog, job: Job): Promise<IngestResult> {
  const { name, location, host } = job.source;
  const { log, stopping, writer } = catalog;
  const logProblem = (text: string): void => log.warn(`the source ${quote(name)}: ${text}`);
  const warnings: Problem[] = [];
  const warn = (reason: string): void => {
    if (warnings.length < LIMITS.problemsListed) warnings.push({ at: name, reason });
  };

  let result: IngestResult;
  try {
    result = await ingest(catalog, SCHEDULER, readInThread(job, { signal: stopping.signal, warn }), {
      feed: name,
      host,
      full: isFullReport(location),
      holdsLease: true,
    });
  } catch (error) {
    // A stop is not the source's fault, so it stays due.
    if (stopping.signal.aborted) throw error;
    const reason = storableText(refusalOf(error)?.message ?? UNEXPECTED);
    if (reason === UNEXPECTED) log.error({ err: error }, `the source ${quote(name)} could not be stored`);
    else logProblem(reason);
    await writer.commit(async ({ trx, moment }) => {
      await noteError(trx, moment.at, name, reason);
      await noteRun(trx, moment.at, name, false);
    });
    throw error;
  }

  // `ingest` has already recorded a refused record, or a refusal to remove, as the feed's last error.
  const { created, updated, unchanged, removed, rejected, notRemoved } = result;
  const [refused] = rejected;
  const fault = refused ? firstOfMany(`${refused.at}: ${refused.reason}`, rejected.length) : notRemoved;
  await writer.commit(({ trx, moment }) => noteRun(trx, moment.at, name, fault === undefined));

  warnings.push(...result.warnings);
  log.info({ feed: name, created, updated, unchanged, removed }, 'a source was read');
  if (fault !== undefined) logProblem(`nothing was removed: ${fault}`);
  if (warnings[0]) logProblem(firstOfMany(warnings[0].reason, warnings.length) ?? '');
  return { ...result, warnings };
}
