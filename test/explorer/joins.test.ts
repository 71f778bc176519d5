import { expect, test } from 'vitest';
import { explorerAt, textOf } from '../support/browser.js';
import { columns, edge, range, table, urn } from '../support/records.js';
import { sharedServer } from '../support/server.js';

const server = sharedServer();

function joining(name, own, target, more = {}) {
  const foreign_keys = [{ columns: own, target_urn: urn(target) }];
  const edges = [edge(urn(name), 'references', urn(target))];
  return table(name, { properties: { ...columns(...own), foreign_keys, ...more }, edges });
}

test('a page shows how its table joins to others, in both directions, and links to their columns', async () => {
  await server.ingest([
    table('people', { properties: { ...columns('id'), primary_key: ['id'] } }),
    joining('orders', ['buyer'], 'people', {
      ...columns('region', 'no', 'buyer'),
      primary_key: ['region', 'no'],
    }),
    joining('lines', ['region', 'order_no'], 'orders'),
    ...range(13).map((n) => joining(`visits${n}`, ['guest'], 'people')),
    table('wiki', { edges: [edge(urn('wiki'), 'references', urn('orders'))] }),
  ]);
  const page = await explorerAt(server, `/entity?urn=${urn('orders')}`);
  const card = page.card('Keys and joins');
  await textOf(card).toBe(
    'Keys and joins Primary key region, no Joins to people on orders.buyer = people.id ' +
      'Joined from lines on lines(region, order_no) = orders(region, no)',
  );
  await textOf(page.card('Related')).toBe('Related Referenced by wiki');

  await card.getByRole('link', { name: 'id', exact: true }).click();
  await page.waitForURL(`/entity?urn=${urn('people')}&column=id`);
  await card.getByRole('button').click();
  await expect.poll(() => card.getByRole('link', { name: 'guest' }).count()).toBe(13);

  await page.goto(`/entity?urn=${urn('wiki')}`);
  await textOf(page.card('Related')).toContain('orders');
  expect(await card.count()).toBe(0);
});
