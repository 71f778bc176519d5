import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished } from 'vitest';
import { dbtUrn, together } from './dbt.js';
import { serve, sharedServer } from './server.js';
import { hasShared, SHARED } from './shared.js';
import { createStorage, services } from './storage.js';

export const LAPTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 } };

/** The URN of a node of the HubSpot project, from its dbt id, such as `model.hubspot.hubspot__deals`. */
export const hubspotUrn = (id: string) => dbtUrn(id, 'hubspot_integration_tests');

let hubspot: ReturnType<typeof loadHubspot> | undefined;

async function loadHubspot() {
  const read = (file) => readFileSync(join(SHARED, 'corpus/dbt/v12-hubspot', file), 'utf8');
  const server = await serve(await createStorage(true));
  const { status } = await server.post(together(read('manifest.json'), read('catalog.json')));
  await server.stop();
  expect(status).toBe(200);
  return server.storage;
}

/**
 * Declares tests on a real dbt project, which are skipped where its files are absent. A worker loads the project
 * once. Each call gets a server on its own copy of that database, so its tests may edit what they like.
 */
export function onHubspot(declareTests: (server: ReturnType<typeof sharedServer>) => void, flags = {}) {
  describe.runIf(hasShared)(`on the HubSpot project${hasShared ? '' : ` (there is no ${SHARED})`}`, () => {
    const copy = async () => {
      hubspot ??= loadHubspot();
      return (await hubspot).copy();
    };
    declareTests(sharedServer(flags, copy));
  });
}

const UNWANTED_FEATURES = [
  // For each window Chromium would render its address bar's popups, which costs about as much as the Explorer.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // This list replaces Playwright's, so it repeats the features that call other hosts or disturb a test.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
];

/** A worker's tests share one Chromium, which ends with the worker. Each page has its own storage and cache. */
let browser: ReturnType<typeof chromium.launch> | undefined;

/** Opens a page that can reach only these servers. `blocked` collects the other addresses that it asks for. */
export async function pageOn(url: string, options = {}, others = []) {
  browser ??= chromium.launch({
    executablePath: services.chromium,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      `--disable-features=${UNWANTED_FEATURES}`,
    ],
  });
  const viewport = { width: 1400, height: 900 };
  const context = await (await browser).newContext({ baseURL: url, viewport, ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const [blocked, errors] = [[], []];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on(
    'console',
    (message) => /Content.Security.Policy/.test(message.text()) && errors.push(message.text()),
  );
  await page.route(
    (address) => ![url, ...others].includes(address.origin),
    (route) => {
      blocked.push(route.request().url());
      return route.abort();
    },
  );
  return { page, blocked, errors };
}

/** Opens the Explorer. The test fails if the page throws, violates its Content Security Policy or calls another host. */
export async function explorerAt(server, path, options = {}) {
  const { page, blocked, errors } = await pageOn(server.url, { reducedMotion: 'reduce', ...options });
  onTestFinished(() => expect({ blocked, errors }).toEqual({ blocked: [], errors: [] }));
  await page.goto(path);
  return Object.assign(page, {
    button: (name) => page.getByRole('button', { name, exact: true }),
    card: (name) => page.getByRole('region', { name, exact: true }),
  });
}

/** Waits for the text of an element, or of all that match, with its spaces folded. */
export function textOf(locator) {
  return expect.poll(async () => (await locator.allInnerTexts()).join(' | ').replace(/\s+/g, ' '), {
    timeout: 30_000,
  });
}

const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');

/** What axe-core finds by all of its rules, or only by those that are named. */
export async function seriousFindings(page, runOnly?: string[]) {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(AXE);
  const options = JSON.stringify({ resultTypes: ['violations'], runOnly });
  const { violations } = await page.evaluate(`axe.run(${options})`);
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
    );
}

/** Expects no serious finding and no sideways scrolling, on a phone and then on a laptop. */
export async function expectSound(page) {
  for (const { viewport } of [PHONE, LAPTOP]) {
    await page.setViewportSize(viewport);
    await expect.poll(() => page.evaluate('document.documentElement.scrollWidth')).toBe(viewport.width);
    expect(await seriousFindings(page)).toEqual([]);
  }
}
