// What an admin can do with webhooks.

import { randomUUID } from 'node:crypto';
import type { Catalog } from '../../core/catalog.js';
import { type Actor, permit } from '../../core/model/actor.js';
import { ownerUrn } from '../../core/model/owner.js';
import { parseFilter } from '../../core/read/lists.js';
import { found } from '../../plumbing/collections.js';
import { badInput, quote, Refusal } from '../../plumbing/errors.js';
import { LIMITS } from '../../plumbing/limits.js';
import { checkBytes } from '../../plumbing/text.js';
import { parseWebhookUrl } from './address.js';
import { courierOf, failingUrns, messageFor } from './courier.js';
import { testPayload } from './payload.js';
import { newSecret, send } from './send.js';
import { idsMatching } from './store/changed.js';
import {
  deleteWebhookRows,
  insertWebhook,
  noteDelivery,
  noteTestFailure,
  readWebhooks,
  type Settings,
  saveFailures,
  type Webhook,
} from './store/webhooks.js';

export function listWebhooks({ db }: Catalog, actor: Actor): Promise<Webhook[]> {
  permit(actor, 'manage webhooks');
  return readWebhooks(db);
}

/** It hears of what happens from now on, and not of what is failing already. */
export async function createWebhook(
  catalog: Catalog,
  actor: Actor,
  url: string,
  settings: Settings,
): Promise<Webhook> {
  permit(actor, 'manage webhooks');
  const webhook = { id: randomUUID(), url: parseWebhookUrl(url).href, secret: newSecret(), settings };
  await checkSettings(catalog, settings);
  const failing = await failingUrns(catalog);
  // The writer's lock keeps two admins from passing the limit together, and gives the revision to start from.
  await catalog.writer.commit(async ({ trx, moment }) => {
    if ((await readWebhooks(trx)).length >= LIMITS.webhooks)
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `there may be ${LIMITS.webhooks} webhooks at most; delete one first`,
      );
    await insertWebhook(trx, { ...webhook, heardThrough: moment.revision - 1 });
    await saveFailures(trx, webhook.id, failing);
  });
  return found((await readWebhooks(catalog.db, webhook.id))[0], 'the new webhook');
}

async function checkSettings(catalog: Catalog, { events, filter }: Settings): Promise<void> {
  if (events.length === 0) throw badInput('"events" is empty, so the webhook would hear nothing');
  if (!filter) return;
  checkBytes(JSON.stringify(filter), LIMITS.argumentBytes, '"filter"');
  if (filter.health)
    throw badInput('"filter.health" would hide what begins or ceases to fail; use the event HEALTH');
  // A misspelt owner would leave the webhook silent for ever.
  const stranger = filter.owners?.find((owner) => catalog.graph.idOf(ownerUrn(owner.trim())) === undefined);
  if (stranger !== undefined)
    throw badInput(
      `"filter.owners" has ${quote(stranger)}, but the catalog knows no such owner; give the URN from the owner's page`,
    );
  // A filter that the database refuses must fail now, and not at each look for news.
  await idsMatching(catalog.db, await parseFilter(catalog, filter), [0]);
}

/** Messages that are still waiting go with it. Returns whether there was such a webhook. */
export function deleteWebhook({ db }: Catalog, actor: Actor, id: string): Promise<boolean> {
  permit(actor, 'manage webhooks');
  return db.transaction().execute((trx) => deleteWebhookRows(trx, id));
}

/** Sends a test message at once. If that gets through, the messages that are waiting follow without further delay. */
export async function testWebhook(catalog: Catalog, actor: Actor, id: string): Promise<Webhook> {
  permit(actor, 'manage webhooks');
  const { db, stopping } = catalog;
  const read = async (): Promise<Webhook> => {
    const [webhook] = await readWebhooks(db, id);
    if (!webhook) throw new Refusal('NOT_FOUND', `no webhook has the id ${quote(id)}`);
    return webhook;
  };
  const webhook = await read();
  const message = messageFor(webhook, testPayload(courierOf(catalog).origin));
  const failure = await send(webhook, message, stopping.signal);
  await (failure ? noteTestFailure(db, id, failure) : noteDelivery(db, id, message));
  return read();
}
