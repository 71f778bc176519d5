import { hash, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Catalog, perCatalog } from '../../core/catalog.js';
import { HeldLease } from '../../core/lease.js';
import { readActivity } from '../../core/store/leases.js';
import { currentPosition } from '../../core/store/revisions.js';
import { messageOf } from '../../plumbing/errors.js';
import { gatherNews } from './news.js';
import { mentionsIn, type Payload, payloadOf } from './payload.js';
import { type Message, send } from './send.js';
import { slackMessage } from './slack.js';
import {
  addMessage,
  type Covered,
  deleteErased,
  firstMessage,
  noteDelivery,
  noteFailure,
  readErased,
  readFailures,
  readWebhooks,
  saveFailures,
  saveHeardThrough,
  type Webhook,
} from './store/webhooks.js';

// These times and this number are stated in docs/webhooks.md.
const POLL_MS = 500;
/** News is held back until nothing has been written for this long, so that what belongs together is one message. */
const QUIET_MS = 2000;
const LONGEST_HOLD_MS = { whileWriting: 60_000, whileLoading: 30 * 60_000 };
/** Beyond this many waiting messages no more are made. The news adds up, and becomes one message later. */
const MOST_WAITING = 100;

export const courierOf = perCatalog((catalog) => new Courier(catalog));

/**
 * Turns news into stored messages, and delivers those in order. Every server runs one, and a lease gives each webhook
 * to one of them at a time. It never takes the writer, and each webhook is served apart from the others.
 */
class Courier {
  /** The address at which people reach the Explorer. */
  origin = '';
  readonly #serving = new Map<string, Promise<void>>();
  /** By webhook: a digest of what was failing when this server last looked for it, and since when it has had news. */
  #notes = new Map<string, { failing?: string; heldSince?: number }>();
  #lastFault?: string;

  constructor(private readonly catalog: Catalog) {}

  /** Runs until the catalog stops. */
  async run(origin: string): Promise<void> {
    this.origin = origin;
    const { signal } = this.catalog.stopping;
    while (!signal.aborted) {
      await this.#poll().catch((error) => this.#warn(error));
      await sleep(POLL_MS, undefined, { signal, ref: false }).catch(() => {});
    }
    await Promise.all(this.#serving.values());
  }

  async #poll(): Promise<void> {
    const { db, follower } = this.catalog;
    const webhooks = await readWebhooks(db);
    this.#notes = new Map(webhooks.map(({ id }) => [id, this.#notes.get(id) ?? {}]));
    if (webhooks.length === 0) return;
    const failing = digestOf(await failingUrns(this.catalog));
    const { quietMs, isLoading } = await readActivity(db);
    const longestHold = isLoading ? LONGEST_HOLD_MS.whileLoading : LONGEST_HOLD_MS.whileWriting;

    for (const { id, heardThrough, waiting, isDue, hasErased, nextAttemptAt } of webhooks) {
      const notes = this.#notes.get(id);
      if (!notes || !nextAttemptAt || this.#serving.has(id)) continue;
      const mayHaveNews = hasErased || heardThrough < follower.position.revision || notes.failing !== failing;
      notes.heldSince = mayHaveNews ? (notes.heldSince ?? Date.now()) : undefined;
      const isSettled =
        (quietMs >= QUIET_MS && !isLoading) || Date.now() - (notes.heldSince ?? 0) > longestHold;
      const shouldLook = mayHaveNews && isSettled && waiting < MOST_WAITING;
      if (!shouldLook && !isDue) continue;
      const serving = this.#serve(id, shouldLook).catch((error) => this.#warn(error));
      this.#serving.set(
        id,
        serving.finally(() => this.#serving.delete(id)),
      );
    }
  }

  async #serve(id: string, shouldLook: boolean): Promise<void> {
    const lease = new HeldLease(this.catalog.db, `webhook ${id}`);
    if (!(await lease.take())) return;
    try {
      if (shouldLook) await this.#look(id, lease);
      while (await this.#deliverNext(id, lease));
    } finally {
      await lease.release();
    }
  }

  /** Stores a message if there is news, together with how far the webhook has now heard. */
  async #look(id: string, lease: HeldLease): Promise<void> {
    const { catalog } = this;
    const { db, follower } = catalog;
    const [webhook] = await readWebhooks(db, id);
    if (!webhook) return;
    // Another server may have looked last, and this one must not take an older state for news.
    const { revision, generation } = await currentPosition(db);
    await Promise.all([follower.reach(revision, generation), follower.join(revision)]);
    const areFailing = await failingUrns(catalog);
    const covered = await unheard(catalog, webhook, areFailing);
    const news = await gatherNews(catalog, webhook.settings, covered, revision);
    const message = news && messageFor(webhook, payloadOf(catalog, this.origin, news));
    const mentions = news ? mentionsIn(catalog, news) : [];

    const isSaved = await db.transaction().execute(async (trx) => {
      // After a purge the message may name what was erased, and after a restore the revision is another.
      const isSound = (await lease.take(trx)) && (await currentPosition(trx)).generation === generation;
      if (!isSound || !(await saveHeardThrough(trx, id, revision))) return false;
      await saveFailures(trx, id, areFailing);
      await deleteErased(trx, id);
      if (message) await addMessage(trx, id, message, mentions, covered);
      return true;
    });
    if (isSaved) this.#notes.set(id, { failing: digestOf(areFailing) });
  }

  /** Returns whether a message was delivered. One whose outcome cannot be stored is sent again. */
  async #deliverNext(id: string, lease: HeldLease): Promise<boolean> {
    const { db, stopping } = this.catalog;
    const [webhook] = await readWebhooks(db, id);
    if (!webhook?.isDue || !(await lease.take())) return false;
    const message = await firstMessage(db, id);
    if (!message || stopping.signal.aborted) return false;
    const failure = await send(webhook, message, stopping.signal);
    if (!failure) await noteDelivery(db, id, message);
    else if (!stopping.signal.aborted) await noteFailure(db, id, failure);
    return !failure;
  }

  /** A fault lasts for many polls, and is logged once. */
  #warn(error: unknown): void {
    const fault = messageOf(error);
    if (fault !== this.#lastFault && !this.catalog.stopping.signal.aborted)
      this.catalog.log.warn(`cannot serve the webhooks, and will keep trying: ${fault}`);
    this.#lastFault = fault;
  }
}

/** What a webhook has yet to hear of. That includes the news in messages that a purge has erased. */
async function unheard(
  { db, graph }: Catalog,
  { id, heardThrough }: Webhook,
  areFailing: readonly string[],
): Promise<Covered> {
  const idsOf = (urns: readonly string[]): Set<number> =>
    new Set(urns.flatMap((urn) => graph.idOf(urn) ?? []));
  const [before, now] = [idsOf(await readFailures(db, id)), idsOf(areFailing)];
  let fromRevision = heardThrough + 1;
  for (const erased of await readErased(db, id)) {
    fromRevision = Math.min(fromRevision, erased.fromRevision);
    for (const each of erased.began) before.delete(graph.mainOf(each));
    // The purged entity itself has no URN any more.
    for (const each of erased.ceased) if (graph.urnOf(each)) before.add(graph.mainOf(each));
  }
  return {
    fromRevision,
    began: [...now].filter((each) => !before.has(each)),
    ceased: [...before].filter((each) => !now.has(each)),
  };
}

export function messageFor({ settings }: Webhook, payload: Payload): Message {
  const body = JSON.stringify(settings.format === 'SLACK' ? slackMessage(payload) : payload);
  return { id: `msg_${randomUUID()}`, body };
}

export async function failingUrns(catalog: Catalog): Promise<string[]> {
  await catalog.health.catchUp();
  return catalog.health.verdicts.idsWith(['FAILING']).map((id) => catalog.graph.urnOf(id));
}

function digestOf(urns: readonly string[]): string {
  return hash('sha256', urns.toSorted().join('\0'));
}
