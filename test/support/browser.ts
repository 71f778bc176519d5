import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { services } from './storage.js';

/** A page that can reach one server and nothing else, and the addresses that it was kept from. */
export async function pageOn(url: string) {
  const browser = await chromium.launch({
    executablePath: services.chromium,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
    ],
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  const blocked = [];
  await page.route(
    (address) => address.origin !== url,
    (route) => {
      blocked.push(route.request().url());
      return route.abort();
    },
  );
  return { page, blocked };
}
