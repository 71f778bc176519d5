import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';

/** A receiver of webhooks on loopback. Set its `status` to another answer, or to null for none at all. */
export async function endpoint() {
  const self = {
    url: '',
    status: 200 as number | null,
    requests: [],
    /** Waits for that many requests in all, and gives the JSON of the last. */
    async message(count = 1, timeout = 45_000) {
      await expect.poll(() => self.requests.length, { timeout, interval: 50 }).toBeGreaterThanOrEqual(count);
      return JSON.parse(self.requests[count - 1].body);
    },
  };
  const server = createServer(async (request, response) => {
    self.requests.push({ path: request.url, headers: request.headers, body: await text(request) });
    if (self.status) response.writeHead(self.status, { location: '/elsewhere' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  self.url = `http://127.0.0.1:${server.address().port}/hooks/very-secret`;
  return self;
}

export const WEBHOOK = '{ id host lastError lastDeliveredAt waiting nextAttemptAt }';

export async function createWebhook(server, input) {
  const mutation = `mutation ($input: WebhookInput!) { createWebhook(input: $input) { secret webhook ${WEBHOOK} } }`;
  const { secret, webhook } = (await server.gql(mutation, { input })).createWebhook;
  return { ...webhook, secret };
}
