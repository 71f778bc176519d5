import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect } from 'vitest';

const PATIENT = { timeout: 30_000 };

/** Waits for the names on the canvas, in the order in which the keyboard reaches them. */
export const namesOn = (page, within = '.node') =>
  expect.poll(async () => (await page.locator(`${within} strong`).allTextContents()).join(' | '), PATIENT);

/** Waits for what the arrows say to a screen reader, sorted. */
export const arrowsOn = (page, kind = '') =>
  expect.poll(
    () =>
      page.locator(`.react-flow__edge${kind}`).evaluateAll((all) => all.map((one) => one.ariaLabel).sort()),
    PATIENT,
  );

/** Waits for the number of nodes that are wholly in sight, with all their text inside them and of this size. */
export const nodesInSight = (page, leastPixels = 0, selector = '.node-body') =>
  expect.poll(
    () =>
      page.locator(selector).evaluateAll((nodes, least) => {
        const isWithin = (inner, outer) =>
          inner.left >= outer.left &&
          inner.right <= outer.right &&
          inner.top >= outer.top &&
          inner.bottom <= outer.bottom;
        const frame = document.querySelector('.canvas-frame').getBoundingClientRect();
        return nodes.filter((node) => {
          const [box, text] = [node, node.querySelector('.node-text')].map((one) =>
            one.getBoundingClientRect(),
          );
          const fontSize = Number.parseFloat(getComputedStyle(node.querySelector('strong')).fontSize);
          return (
            isWithin(box, frame) && isWithin(text, box) && (fontSize * box.width) / node.offsetWidth >= least
          );
        }).length;
      }, leastPixels),
    PATIENT,
  );

export async function downloadCsv(page) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.button('Download CSV').click()]);
  return parse(readFileSync(await file.path()), { columns: true, bom: true });
}

/** Holds back the requests of one GraphQL operation, or fails them, until the returned function is called. */
export async function disturb(page, operation, how: 'hold' | 'fail') {
  let isOver = false;
  const held = [];
  await page.route('**/graphql', (route) => {
    if (isOver || !route.request().postData()?.includes(`query ${operation}(`)) return route.fallback();
    return how === 'fail' ? route.abort() : held.push(route);
  });
  return () => {
    isOver = true;
    return Promise.all(held.map((route) => route.fallback()));
  };
}
