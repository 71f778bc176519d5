import { sql } from 'kysely';
import type { ListFilter } from '../../../core/read/lists.js';
import type { Db, Transaction } from '../../../db/tables.js';
import type { Failure, Message } from '../send.js';

export type WebhookFormat = 'STANDARD' | 'SLACK';
export type WebhookEvent = 'BREAKING_CHANGE' | 'HEALTH' | 'ANY_CHANGE';

/** It is stored as JSON, so reshaping a key needs a migration. */
export interface Settings {
  readonly format: WebhookFormat;
  readonly filter?: ListFilter;
  readonly upstream: boolean;
  readonly events: readonly WebhookEvent[];
}

export interface Webhook {
  readonly id: string;
  readonly url: string;
  readonly secret: string;
  readonly settings: Settings;
  readonly createdAt: Date;
  readonly heardThrough: number;
  readonly lastDeliveredAt: Date | null;
  readonly lastError: string | null;
  /** Null once its endpoint has said that it is gone. */
  readonly nextAttemptAt: Date | null;
  /** How many messages are waiting, and whether it is time to send the first. */
  readonly waiting: number;
  readonly isDue: boolean;
  /** A purge has erased one of its waiting messages. */
  readonly hasErased: boolean;
}

/** Which news a message was made of. It has no URN, so that it can outlast a purge. */
export interface Covered {
  readonly fromRevision: number;
  /** The ids of the entities that had begun to fail, and of those that had ceased to. */
  readonly began: readonly number[];
  readonly ceased: readonly number[];
}

/** Reads one webhook, or all of them with the oldest first. */
export async function readWebhooks(db: Db, id?: string): Promise<Webhook[]> {
  const { rows } = await sql<Webhook>`
    select id, url, secret, settings, created_at as "createdAt", heard_through as "heardThrough",
      last_delivered_at as "lastDeliveredAt", last_error as "lastError", next_attempt_at as "nextAttemptAt", waiting,
      waiting > 0 and coalesce(next_attempt_at <= now(), false) as "isDue", erased > 0 as "hasErased"
    from webhooks, lateral (
      select count(body) as waiting, count(*) - count(body) as erased from webhook_messages where webhook_id = webhooks.id
    ) counted
    where ${id === undefined ? sql`true` : sql`id::text = ${id}`} order by created_at, id
  `.execute(db);
  return rows;
}

export async function insertWebhook(
  trx: Transaction,
  {
    id,
    url,
    secret,
    settings,
    heardThrough,
  }: Pick<Webhook, 'id' | 'url' | 'secret' | 'settings' | 'heardThrough'>,
): Promise<void> {
  const row = { id, url, secret, settings: JSON.stringify(settings), heard_through: heardThrough };
  await trx.insertInto('webhooks').values(row).execute();
}

/** Returns whether there was such a webhook. */
export async function deleteWebhookRows(trx: Transaction, id: string): Promise<boolean> {
  // The webhook goes first. That waits for a server that is adding a message, whose rows are then deleted too.
  const { rows } = await sql`delete from webhooks where id::text = ${id} returning id`.execute(trx);
  if (rows.length === 0) return false;
  await trx.deleteFrom('webhook_messages').where('webhook_id', '=', id).execute();
  await trx.deleteFrom('webhook_failures').where('webhook_id', '=', id).execute();
  return true;
}

export async function readFailures(db: Db, id: string): Promise<string[]> {
  const rows = await db.selectFrom('webhook_failures').select('urn').where('webhook_id', '=', id).execute();
  return rows.map(({ urn }) => urn);
}

export async function saveFailures(trx: Transaction, id: string, urns: readonly string[]): Promise<void> {
  await sql`
    with recovered as (delete from webhook_failures where webhook_id = ${id} and urn <> all(${urns}))
    insert into webhook_failures select ${id}, unnest(${urns}::text[]) on conflict do nothing
  `.execute(trx);
}

/** Returns false if the webhook has been deleted. */
export async function saveHeardThrough(trx: Transaction, id: string, revision: number): Promise<boolean> {
  const update = trx.updateTable('webhooks').set({ heard_through: revision }).where('id', '=', id);
  return (await update.executeTakeFirst()).numUpdatedRows > 0;
}

export async function addMessage(
  trx: Transaction,
  id: string,
  message: Message,
  mentions: string[],
  covered: Covered,
): Promise<void> {
  const row = { webhook_id: id, ...message, mentions, covers: JSON.stringify(covered) };
  await trx.insertInto('webhook_messages').values(row).execute();
}

export async function firstMessage(db: Db, id: string): Promise<Message | undefined> {
  const { rows } = await sql<Message>`
    select id, body from webhook_messages where webhook_id = ${id} and body is not null order by position limit 1
  `.execute(db);
  return rows[0];
}

/** What the messages that a purge has erased were made of, the newest first. */
export async function readErased(db: Db, id: string): Promise<Covered[]> {
  const { rows } = await sql<{ covers: Covered }>`
    select covers from webhook_messages where webhook_id = ${id} and body is null order by position desc
  `.execute(db);
  return rows.map(({ covers }) => covers);
}

export async function deleteErased(trx: Transaction, id: string): Promise<void> {
  await trx.deleteFrom('webhook_messages').where('webhook_id', '=', id).where('body', 'is', null).execute();
}

export async function noteDelivery(db: Db, id: string, message: Message): Promise<void> {
  await sql`
    with delivered as (delete from webhook_messages where webhook_id = ${id} and id = ${message.id})
    update webhooks set last_delivered_at = now(), last_error = null, failed_attempts = 0, next_attempt_at = now()
    where id = ${id}
  `.execute(db);
}

/** The wait doubles with each failure, from five seconds to a day. Stated in docs/webhooks.md. */
export async function noteFailure(db: Db, id: string, { reason, isGone }: Failure): Promise<void> {
  const wait = sql`least(interval '5 s' * 2 ^ least(failed_attempts, 20), interval '1 day')`;
  await sql`
    update webhooks set last_error = ${reason}, failed_attempts = failed_attempts + 1,
      next_attempt_at = ${isGone ? sql`null` : sql`now() + ${wait}`}
    where id = ${id}
  `.execute(db);
}

/** A test that fails only shows its error. It must not put off the messages that are waiting. */
export async function noteTestFailure(db: Db, id: string, { reason }: Failure): Promise<void> {
  await db.updateTable('webhooks').set({ last_error: reason }).where('id', '=', id).execute();
}
