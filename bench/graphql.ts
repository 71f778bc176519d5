import assert from 'node:assert/strict';
import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';

type Data = ReturnType<typeof JSON.parse>;

const agent = new Agent({ keepAlive: true });

/** Through node:http, since `fetch` would add more time than some answers take. */
export async function ask(url: string, query: string, variables?: object): Promise<Data> {
  const { data, errors }: Data = await new Promise((resolve, reject) => {
    request(`${url}/graphql`, { method: 'POST', agent, headers: { 'Content-Type': 'application/json' } })
      .on('response', (response) => resolve(json(response)))
      .on('error', reject)
      .end(JSON.stringify({ query, variables }));
  });
  assert.equal(errors, undefined);
  return data;
}
