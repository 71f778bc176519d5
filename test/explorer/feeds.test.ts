import { expect, test } from 'vitest';
import { explorerAt, seriousFindings, textOf } from '../support/browser.js';
import { afterRun, modelsNamed, sourcesFile } from '../support/schedules.js';
import { testServer, WITH_TOKENS } from '../support/server.js';

test("the home page shows a source's schedule and error, and lets only an admin run it", async () => {
  const file = sourcesFile([{ name: 'dbt', url: 'target', every: '3h' }]);
  const server = await testServer({ ...WITH_TOKENS, sources: file.path });
  await afterRun(server, 'dbt');
  async function homeOf({ token }) {
    const page = await explorerAt(server, '/');
    await page.getByLabel('Token').fill(token);
    await page.keyboard.press('Enter');
    return page;
  }

  const page = await homeOf(server);
  const row = page.card('Feeds').locator('tbody tr');
  await textOf(row).toMatch(/no such folder No success yet, next run in \d+ \w+ Run now – never Has errors$/);
  await page.button('Run now: dbt').click();
  await textOf(row.getByRole('status')).toBe('The run failed');

  file.put({ 'target/manifest.json': modelsNamed('shop', ['orders', 'items']) });
  await page.button('Run now: dbt').click();
  const schedule = 'dbt Last success just now, next run in 3 hours';
  await textOf(row).toBe(`${schedule} Run now 2 created, 0 updated, 0 removed 2 just now Fresh`);
  await textOf(page.locator('.page-head p')).toContain('2 entities in all');
  expect(await seriousFindings(page)).toEqual([]);

  const editors = await homeOf(await server.as('editor@example.com'));
  await textOf(editors.card('Feeds').locator('tbody tr')).toBe(`${schedule} 2 just now Fresh`);
});
