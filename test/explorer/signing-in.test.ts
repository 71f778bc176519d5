import { expect, test } from 'vitest';
import { explorerAt, pageOn, seriousFindings, textOf } from '../support/browser.js';
import { AUDIENCE, identityProvider } from '../support/provider.js';
import { table, urn } from '../support/records.js';
import { testServer, WITH_TOKENS } from '../support/server.js';

const PAGE = `/entity?urn=${urn('orders')}`;

test('a pasted token signs in, and what was typed outlasts its revocation', async () => {
  const server = await testServer(WITH_TOKENS);
  await server.ingest([table('orders')]);
  const page = await explorerAt(server, PAGE);
  const paste = async (token) => {
    await page.getByLabel('Token').fill(token);
    await page.keyboard.press('Enter');
  };
  await paste('mg_wrong');
  await textOf(page.getByRole('alert')).toBe('The token is not one that this server knows.');
  expect(await seriousFindings(page)).toEqual([]);

  await paste((await server.as('first@example.com')).token);
  await textOf(page.locator('.viewer')).toBe('first@example.com editor');
  await page.button('Edit description').click();
  await page.getByRole('textbox', { name: 'description' }).fill('Kept.');
  await server.run(['token', 'revoke', 'first@example.com']);
  await page.button('Save').click();
  await textOf(page.getByRole('alert')).toBe('The token has been revoked.');

  await paste((await server.as('second@example.com')).token);
  await page.button('Save').click();
  await textOf(page.card('Description')).toContain('Kept. Edited by second@example.com');
  await page.goto(`/graphql?query=${encodeURIComponent('{ viewer { name } }')}`);
  await page.getByRole('button', { name: 'Execute query' }).click();
  await textOf(page.getByRole('region', { name: 'Result Window' })).toContain('second@example.com');
  await page.goto(PAGE);
  await page.button('Sign out').click();
  await textOf(page.getByRole('heading')).toBe('Sign in to Metagraph');
  expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain('mg_');
});

test.each([
  ['an ID token', { oidcAudience: 'explorer' }],
  ['an access token', { oidcAudience: AUDIENCE, oidcClientId: 'explorer' }],
])('the provider signs in with %s, and leads back to the page that was asked for', async (_, flags) => {
  const provider = await identityProvider({
    email: 'a@example.com',
    email_verified: true,
    roles: ['editor'],
  });
  const server = await testServer({ ...WITH_TOKENS, oidcIssuer: provider.issuer, ...flags });
  provider.configure({ explorer: server.url });
  await server.ingest([table('orders')]);
  const { page, blocked, errors } = await pageOn(server.url, {}, [provider.issuer]);
  const leave = async () => {
    await page.goto(PAGE);
    await page.getByRole('button', { name: 'Continue with' }).click();
  };

  provider.refuses = true;
  await leave();
  await textOf(page.getByRole('alert')).toBe('The provider answered: Not you. Try again');
  provider.refuses = false;
  await leave();
  await textOf(page.locator('.viewer')).toBe('a@example.com editor');
  expect([page.url(), blocked, errors]).toEqual([server.url + PAGE, [], []]);
});
