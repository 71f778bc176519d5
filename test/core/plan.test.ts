import { expect, test } from 'vitest';
import { feedSlot, LOOSE } from '../../src/core/model/claim.js';
import { EdgeDraft } from '../../src/core/write/edge-draft.js';
import { EntityDraft } from '../../src/core/write/entity-draft.js';
import { planClaims, planProjections } from '../../src/core/write/plan.js';
import '../../src/sources/index.js';

const [THEN, NOW] = [new Date('2024-01-01'), new Date('2024-02-01')];
const [ORDERS, MODEL, RAW, TEAM] = [
  'urn:postgres:db:table:shop.public.orders',
  'urn:dbt:shop:model:model.shop.orders',
  'urn:test:prod:table:raw',
  'urn:github:acme:team:sales',
];
const IDS = new Map([ORDERS, MODEL, RAW, TEAM].map((urn, at) => [urn, at + 1]));
const [FEED, EDIT] = [feedSlot('nightly'), { kind: 'EDIT', feed: '', part: 'description' }];

const signed = (slot, at = NOW) => ({ ...slot, author: slot.kind === 'EDIT' ? 'editor' : null, at });
const edge = (sourceUrn, type, targetUrn) => ({ sourceUrn, type, targetUrn });
const storedClaim = (urn, slot, body, more = {}) => {
  return { ...signed(slot, THEN), id: 1, entityId: IDS.get(urn), body, seenAt: THEN, ...more };
};
const storedEdge = (carrier, { sourceUrn, type, targetUrn }, slot = FEED) => {
  const [carrierId, sourceId, targetId] = [carrier, sourceUrn, targetUrn].map((urn) => IDS.get(urn));
  return { ...signed(slot, THEN), sourceUrn, type, targetUrn, id: carrierId, carrierId, sourceId, targetId };
};
const stored = (urn, claims, more = {}) => ({
  ...{ id: IDS.get(urn), urn, claims, endedClaims: [], reportedOwners: [], named: false, mainId: null },
  ...{ rowName: claims[0]?.body.name, editRevision: 3, createdAt: THEN, updatedAt: THEN, ...more },
});

function plan(drafts, { fresh = [], outgoing = [], ...loaded } = {}) {
  const all = {
    moment: { revision: 7, at: NOW },
    differences: drafts.map((draft) => draft.difference()),
    ids: { get: (urn) => IDS.get(urn), fresh: new Map(fresh.map((urn) => [urn, IDS.get(urn)])) },
    affected: new Set(drafts.map(({ urn }) => urn)),
    outgoing: { scope: { ends: [], wholeIds: [] }, edges: outgoing },
    ...{
      loose: [],
      rebuilt: new Set(),
      stored: [],
      touched: [],
      stillNamed: new Set(),
      owners: new Map(),
      ...loaded,
    },
  };
  const claimPlan = planClaims(all);
  return { ...claimPlan, ...planProjections(all, claimPlan) };
}

const statuses = (rows) => rows.map(({ merged }) => [merged.urn, merged.status]);

test('a new record gives its entity, a placeholder for what it names, and their place in the index', () => {
  const draft = new EntityDraft(ORDERS, [], []);
  draft.setClaim(signed(FEED), { name: 'orders' }, [edge(ORDERS, 'derived_from', RAW)]);
  const { claims, entities, links, index } = plan([draft], { fresh: [ORDERS, RAW] });

  expect(claims.added).toMatchObject([{ entityId: 1, claim: { body: { name: 'orders' } } }]);
  expect(statuses(entities.inserted)).toEqual([
    [ORDERS, 'ACTIVE'],
    [RAW, 'PLACEHOLDER'],
  ]);
  expect(links.fresh[0].matchKeys[0]).toMatchObject({ key: 'table postgres shop.public.orders' });
  expect(index).toMatchObject({ nodes: [{ id: 1 }, { id: 3 }], edges: [{ sourceId: 1, targetId: 3 }] });
});

test('a new row count changes the row, but makes no version and no revision', () => {
  const claim = storedClaim(ORDERS, FEED, { name: 'orders' }, { latest: { row_count: 1 } });
  const draft = new EntityDraft(ORDERS, [claim], []);
  draft.see(FEED, 'fingerprint', { row_count: 2 });
  const { claims, entities, reportStates, index } = plan([draft], { stored: [stored(ORDERS, [claim])] });

  expect(claims).toEqual({ added: [], ended: [], late: [] });
  expect(reportStates.saved).toMatchObject([{ entityId: 1, latest: { row_count: 2 } }]);
  expect(entities.updated).toMatchObject([{ merged: { properties: { row_count: 2 } }, updatedAt: THEN }]);
  expect(index).toBeUndefined();
});

test.each([
  ['an edit', EDIT, 7],
  ["a feed's claim", feedSlot('other'), 3],
])("%s sets the entity's time, and only an edit sets its edit revision", (_, slot, editRevision) => {
  const claim = storedClaim(ORDERS, FEED, { name: 'orders' });
  const draft = new EntityDraft(ORDERS, [claim], []);
  draft.setClaim(signed(slot), { description: 'Sales.' });
  const { entities, links } = plan([draft], { stored: [stored(ORDERS, [claim])] });

  expect(entities.updated).toMatchObject([{ editRevision, updatedAt: NOW }]);
  expect(links).toEqual({ fresh: [], rekeyed: [], movedIds: [], renamedIds: [], judgedIds: [] });
});

test('an entity whose last claim ends is removed, and shows that claim without its latest values', () => {
  const body = { name: 'orders', properties: { format: 'csv' } };
  const claim = storedClaim(ORDERS, FEED, body, { latest: { format: 'csv', row_count: 1 } });
  const draft = new EntityDraft(ORDERS, [claim], []);
  draft.setClaim(signed(FEED), null);
  const { entities, reportStates } = plan([draft], { stored: [stored(ORDERS, [claim])] });

  expect(statuses(entities.updated)).toEqual([[ORDERS, 'REMOVED']]);
  expect(entities.updated[0].merged.properties).toEqual({ format: 'csv' });
  expect(reportStates.deleted).toEqual([claim]);
});

test('a late claim replaces what a removed entity shows, and does not bring it back', () => {
  const draft = new EntityDraft(ORDERS, [], []);
  draft.addEndedClaim({ ...signed(FEED), body: { name: 'later' } });
  const before = stored(ORDERS, [], { endedClaims: [storedClaim(ORDERS, FEED, { name: 'earlier' })] });
  const { claims, entities } = plan([draft], { stored: [before] });

  expect(claims).toMatchObject({ added: [], late: [{ entityId: 1 }] });
  expect(entities.updated).toMatchObject([{ merged: { name: 'later', status: 'REMOVED' }, updatedAt: THEN }]);
});

test.each([
  ['is removed when its last edge ends', [], 'REMOVED'],
  ['stays while another edge names it', [3], 'PLACEHOLDER'],
])('a placeholder %s', (_, stillNamed, status) => {
  const slot = feedSlot('nightly', LOOSE);
  const old = storedEdge(ORDERS, edge(ORDERS, 'derived_from', RAW), slot);
  const edges = new EdgeDraft(ORDERS);
  edges.include([old]);
  edges.remove(slot, old);
  const loaded = {
    loose: [edges.difference()],
    stored: [stored(RAW, [], { named: true })],
    outgoing: [old],
    stillNamed: new Set(stillNamed),
  };
  const { entities, index } = plan([], loaded);

  expect(statuses(entities.updated)).toEqual([[RAW, status]]);
  expect(index.edges).toEqual([]);
});

test('when two records carry the same edge and one drops it, the edge and the owner stay', () => {
  const [own, other] = [ORDERS, TEAM].map((carrier) => storedEdge(carrier, edge(ORDERS, 'owned_by', TEAM)));
  const claim = storedClaim(ORDERS, FEED, { name: 'orders' });
  const draft = new EntityDraft(ORDERS, [claim], [own]);
  draft.setClaim(signed(FEED), claim.body, []);
  const before = stored(ORDERS, [claim], { reportedOwners: [own, other] });
  const { edges, entities, index } = plan([draft], { stored: [before], outgoing: [own, other] });

  expect(edges.ended).toEqual([own]);
  expect(entities.updated[0].merged.owners.urns).toEqual([TEAM]);
  expect(index.edges).toMatchObject([{ sourceId: 1, targetId: 4 }]);
});

test('when the claim under the main URN ends, the linked URN becomes the main one', () => {
  const claim = storedClaim(MODEL, FEED, { name: 'orders', source: 'dbt' });
  const draft = new EntityDraft(MODEL, [claim], []);
  draft.setClaim(signed(FEED), null);
  const table = stored(ORDERS, [storedClaim(ORDERS, FEED, { name: 'orders' })], { mainId: 2 });
  const { links, index } = plan([draft], {
    stored: [stored(MODEL, [claim], { mainId: 2, linked: [table] })],
  });

  expect(index.nodes).toMatchObject([
    { urn: ORDERS, mainId: 1 },
    { urn: MODEL, mainId: 1 },
  ]);
  expect(links.movedIds).toEqual([1, 2]);
});

test('a renamed owner gets new match keys, and the rows of the same commit get its new name', () => {
  const claim = storedClaim(TEAM, FEED, { type: 'team', name: 'Sales' });
  const [team, orders] = [new EntityDraft(TEAM, [claim], []), new EntityDraft(ORDERS, [], [])];
  team.setClaim(signed(FEED), { type: 'team', name: 'Revenue' });
  orders.setClaim(signed(FEED), { name: 'orders' }, [edge(ORDERS, 'owned_by', TEAM)]);
  const owners = new Map([[TEAM, { urn: TEAM, name: 'Sales' }]]);
  const { entities, links } = plan([team, orders], {
    fresh: [ORDERS],
    stored: [stored(TEAM, [claim])],
    owners,
  });

  expect(entities.owners.get(TEAM).name).toBe('Revenue');
  expect(links.renamedIds).toEqual([4]);
  expect(links.rekeyed[0].matchKeys.map(({ key }) => key)).toEqual(['owner sales', 'owner revenue']);
});
