import { expect, onTestFinished, test, vi } from 'vitest';
import { explorerAt, pageOn, seriousFindings, textOf } from '../support/browser.js';
import { AUDIENCE, ENTRA_APP, identityProvider, TOKEN_SECONDS } from '../support/provider.js';
import { table, urn } from '../support/records.js';
import { testServer, WITH_TOKENS } from '../support/server.js';

const PAGE = `/entity?urn=${urn('orders')}`;

test('a pasted token signs in, and what was typed outlasts its revocation, for its author alone', async () => {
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
  await textOf(page.card('Description')).toContain('No description yet');
  await server.run(['token', 'revoke', 'second@example.com']);
  await page.reload();
  await paste((await server.as('first@example.com')).token);
  await page.button('Save').click();
  await textOf(page.card('Description')).toContain('Kept. Edited by first@example.com');
  await page.goto(`/graphql?query=${encodeURIComponent('{ viewer { name } }')}`);
  await page.getByRole('button', { name: 'Execute query' }).click();
  await textOf(page.getByRole('region', { name: 'Result Window' })).toContain('first@example.com');
  await page.goto(PAGE);
  await page.button('Sign out').click();
  await textOf(page.getByRole('heading')).toBe('Sign in to Metagraph');
  expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain('mg_');
});

test('a sign-in page whose script does not arrive says so, and can be reloaded', async () => {
  const server = await testServer(WITH_TOKENS);
  const { page } = await pageOn(server.url);
  await page.route('**/assets/sign-in-*.js', (route) => route.abort());
  await page.goto(PAGE);
  await textOf(page.getByRole('heading')).toBe('This page could not be shown');
  await page.unroute('**/assets/sign-in-*.js');
  await page.getByRole('link', { name: 'Reload it' }).click();
  await textOf(page.getByRole('heading')).toBe('Sign in to Metagraph');
});

test('a tab follows a sign-out and a sign-in in another, and signing out asks before it discards a draft', async () => {
  const server = await testServer(WITH_TOKENS);
  await server.ingest([table('orders')]);
  const page = await explorerAt(server, PAGE);
  const [other] = await Promise.all([page.waitForEvent('popup'), page.evaluate(`void open('/')`)]);
  const signIn = async (name) => {
    await other.getByLabel('Token').fill((await server.as(name)).token);
    await other.keyboard.press('Enter');
    await textOf(page.locator('.viewer')).toBe(`${name} editor`);
  };
  await signIn('first@example.com');
  await page.button('Edit description').click();
  await page.getByRole('textbox', { name: 'description' }).fill('Private.');
  page.once('dialog', (dialog) => dialog.dismiss());
  await page.button('Sign out').click();
  expect(await page.getByRole('textbox', { name: 'description' }).inputValue()).toBe('Private.');

  await other.getByRole('button', { name: 'Sign out' }).click();
  await textOf(page.getByRole('heading')).toBe('Sign in to Metagraph');
  await signIn('second@example.com');
  await textOf(page.card('Description')).toContain('No description yet');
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

const EDITOR = { email: 'a@example.com', email_verified: true, roles: ['editor'] };

/** Opens a table's page, and follows the button to a provider of this kind. */
async function signedInAt(kind, claims, flags) {
  const provider = await identityProvider(claims, kind);
  const server = await testServer({
    ...WITH_TOKENS,
    oidcIssuer: provider.issuer,
    oidcAudience: 'explorer',
    ...flags,
  });
  provider.configure({ explorer: server.url });
  await server.ingest([table('orders', { owners: ['data-team'] })]);
  const { page } = await pageOn(server.url, {}, [provider.issuer]);
  const press = (name) => page.getByRole('button', { name }).click();
  await page.goto(PAGE);
  await press('Continue with');
  return { provider, page, press };
}

/** Moves the clock of the server and the provider, which both run in this process. */
function expireTokens() {
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + 2 * TOKEN_SECONDS * 1000);
}

test.each([
  [
    'entra',
    {
      oidcAudience: ENTRA_APP,
      oidcClientId: 'explorer',
      oidcScope: ['api://metagraph/access offline_access'],
    },
  ],
  ['okta', { oidcEmailClaim: 'email', oidcScope: ['roles', 'offline_access'] }],
])('a user of %s gets their address, and stays signed in', async (kind, flags) => {
  const { provider, page } = await signedInAt(kind, { ...EDITOR, xms_edov: kind === 'entra' }, flags);
  await textOf(page.locator('.viewer')).toBe('a@example.com editor');
  expireTokens();
  await page.reload();
  await textOf(page.locator('.viewer')).toBe('a@example.com editor');
  // The page's first requests are all refused at once, and share one refresh.
  expect(provider.refreshes).toBe(1);
});

test('an audience that a scope names is not also asked for as a resource', async () => {
  const flags = { oidcAudience: AUDIENCE, oidcClientId: 'explorer', oidcScope: ['api://metagraph/access'] };
  const { page } = await signedInAt('entra', EDITOR, flags);
  // Entra has issued a token. Its audience is the application's id, so this server's is set wrongly.
  await textOf(page.getByRole('alert')).toContain('"aud" claim');
});

test("Keycloak's token is refreshed during an edit, and the text outlasts a refresh that fails", async () => {
  const { provider, page, press } = await signedInAt('keycloak', { ...EDITOR, groups: ['/data-team'] });
  const description = page.getByRole('region', { name: 'Description', exact: true });
  const type = async (text) => {
    await press('Edit description');
    await page.getByRole('textbox', { name: 'description' }).fill(text);
  };
  await type('First.');
  expireTokens();
  await press('Save');
  await textOf(description).toContain('First. Edited by a@example.com');

  await type('Second.');
  provider.cannotIssue = true;
  expireTokens();
  await press('Save');
  await textOf(page.getByRole('alert')).toBe('The token is refused: it has expired.');
  provider.cannotIssue = false;
  await page.reload();
  await press('Save');
  await textOf(description).toContain('Second. Edited by a@example.com');

  await type('Third.');
  provider.hasEndedSession = true;
  expireTokens();
  await press('Save');
  await textOf(page.getByRole('heading')).toBe('Sign in to Metagraph');
  provider.hasEndedSession = false;
  await press('Continue with');
  await press('Save');
  await textOf(description).toContain('Third. Edited by a@example.com');

  await press('Sign out');
  await textOf(page.getByRole('heading')).toBe('Sign in to Metagraph');
  expect(await page.evaluate('Object.keys(localStorage)')).toEqual([]);
});

test('someone with no role is told so, and gets in once they have one', async () => {
  const claims = { ...EDITOR, roles: [], _claim_names: { groups: 'src1' } };
  const flags = { oidcAudience: AUDIENCE, oidcClientId: 'explorer', oidcDefaultRole: 'none' };
  const { page, press } = await signedInAt('standard', claims, flags);
  await textOf(page.getByRole('alert')).toMatch(
    /^The account a@example.com has no role here: .* ask an admin/,
  );
  claims.roles = ['editor'];
  await press('Continue with');
  await textOf(page.locator('.viewer')).toBe('a@example.com editor');
  expect(await page.getByRole('img', { name: 'too many groups' }).count()).toBe(1);
});

test('the Explorer says that it cannot sign in with Google', async () => {
  const { page } = await signedInAt('google', EDITOR);
  await textOf(page.getByRole('alert')).toMatch(
    /cannot sign in .* as Google does.* client_secret is missing/,
  );

  // The server's answer is made up here, because a server with this issuer would call Google.
  const oidc = { issuer: 'https://accounts.google.com', audience: 'a', clientId: 'a', scopes: [] };
  const errors = [{ message: 'this server needs a token', extensions: { oidc } }];
  await page.route('**/graphql', (route) => route.fulfill({ status: 401, json: { errors } }));
  await page.goto('/');
  await textOf(page.getByRole('main')).toMatch(/as Google does.* Ask an admin for a token/);
  expect(await page.getByRole('button').allInnerTexts()).toEqual(['Sign in']);
});
