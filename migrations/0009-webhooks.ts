import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    create table webhooks (
      id uuid primary key,
      url text not null,
      secret text not null,
      settings jsonb not null,
      created_at timestamptz not null default now(),
      heard_through bigint not null,
      last_delivered_at timestamptz,
      last_error text,
      failed_attempts integer not null default 0,
      next_attempt_at timestamptz default now()
    );

    create table webhook_messages (
      position bigint generated always as identity primary key,
      webhook_id uuid not null,
      id text not null,
      body text,
      mentions text[] not null,
      covers jsonb not null
    );
    create index webhook_messages_in_order on webhook_messages (webhook_id, position);

    create table webhook_failures (
      webhook_id uuid not null,
      urn text collate "C" not null,
      primary key (webhook_id, urn)
    );

    create table leases (
      name text primary key,
      holder uuid not null,
      until timestamptz not null
    );
    -- The lease of a full report is now a row of that table too.
    alter table feeds drop full_report_id, drop full_report_until;
  `.execute(db);
}
