import { expect, test } from 'vitest';
import { pageOn } from '../support/browser.js';
import { table, urn } from '../support/records.js';
import { testServer, testStorage, WITH_TOKENS } from '../support/server.js';
import { services } from '../support/storage.js';

test.runIf(services)(
  "GraphiQL opens with no internet, on tabs that use the catalog's own entities and change nothing",
  async () => {
    const server = await testServer(WITH_TOKENS, await testStorage(true));
    const odd = 'bikes "$&" \\ <all>';
    await server.ingest([table(odd, { description: 'For hire.' }), table('rides', { reads: [odd] })]);
    const before = await server.entity(urn(odd));
    const { page, blocked } = await pageOn(server.url);
    const tab = (name) => page.locator('.graphiql-tab-button', { hasText: name });

    // A stranger learns no name, and the tabs that GraphiQL keeps from that visit are filled in after signing in.
    expect(await (await page.goto('/graphql')).text()).not.toContain('urn:test');
    await tab('Entity').click();
    await page.waitForFunction('localStorage.getItem("graphiql:tabState")?.includes("URN_OF_AN_ENTITY")');
    await page.evaluate((token) => localStorage.setItem('metagraph-token', token), server.token);
    await page.goto('/graphql');

    const shown = {
      Catalog: '"totalCount": 2',
      Entity: 'For hire.',
      Impact: '"distance": 1',
      Path: 'derived_from',
      Edit: '"changed": 1',
    };
    for (const [name, text] of Object.entries(shown)) {
      await tab(name).click();
      await page.locator('.graphiql-query-editor', { hasText: `${name} {` }).waitFor();
      // For a moment GraphiQL still has the last tab's operation name, so it may take a second click.
      const run = async () => {
        const shown = (await page.locator('.result-window').innerText()).replace(/\s+/g, ' ');
        if (!shown.includes(text)) await page.locator('.graphiql-execute-button').click();
        return shown;
      };
      await expect.poll(run, { timeout: 30_000, interval: 500 }).toContain(text);
    }
    expect(await server.entity(urn(odd))).toEqual(before);
    expect((await server.gql('{ entities { totalCount } }')).entities.totalCount).toBe(2);
    expect(blocked).toEqual([]);
  },
);
