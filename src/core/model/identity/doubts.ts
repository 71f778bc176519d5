// Finds the entities that may be one table, although they could not be linked.

import { groupBy } from '../../../plumbing/collections.js';
import { statedGroupsOf } from './groups.js';
import type { HeldMatchKey } from './match-keys.js';
import { bySpelling, type Context, contextOf, mayBeOne, type Site, sitesOf, vagueAmong } from './sites.js';
import { KEY_KINDS, pathInKey } from './table-keys.js';

type Pair = readonly [string, string];
type MainUrn = (urn: string) => string;

/**
 * Gives pairs of main URNs, in any order and perhaps repeated. Takes the live match keys of every URN of the entities
 * that hold the names in question.
 */
export function doubtsAmong(matchKeys: readonly HeldMatchKey[], mainUrn: MainUrn): Pair[] {
  const context = contextOf(matchKeys, statedGroupsOf(matchKeys));
  const tableKeys = matchKeys.filter(({ key }) => key.startsWith(KEY_KINDS.table));
  const ofOneName = [...groupBy(tableKeys, ({ key }) => key).values()]
    .flatMap((holders) => bySpelling(holders, context))
    .flatMap((holders) => doubtsBetween(holders, context, mainUrn));
  const ofPartialNames = partialMatches(matchKeys, tableKeys, mainUrn).flatMap((holders) =>
    doubtsBetween(holders, context, mainUrn),
  );

  const pairId = (pair: Pair): string => pair.toSorted().join('\0');
  const unlinks = matchKeys.filter(({ role }) => role === 'apart');
  const settled = new Set(unlinks.map(({ urn, key }) => pairId([mainUrn(urn), mainUrn(key)])));
  return [...ofOneName, ...ofPartialNames, ...doubtsOfMoves(matchKeys, mainUrn)].filter(
    (pair) => !settled.has(pairId(pair)),
  );
}

/** A model that has moved may still be the table that it left, if what moved it was only a build in another schema. */
function doubtsOfMoves(matchKeys: readonly HeldMatchKey[], mainUrn: MainUrn): Pair[] {
  const holders = groupBy(matchKeys, ({ key }) => key);
  return matchKeys
    .filter(({ key }) => key.startsWith(KEY_KINDS.moved))
    .flatMap(({ urn, key }) => {
      const left = holders.get(key.replace(KEY_KINDS.moved, KEY_KINDS.table)) ?? [];
      return left.map((other): Pair => [mainUrn(urn), mainUrn(other.urn)]);
    })
    .filter(([one, other]) => one !== other);
}

/**
 * Compares the sites, and not whole entities. A model with no host that was linked to the only reported table may
 * still mean a table on another host, of which only an event or an edge tells.
 */
function doubtsBetween(holders: readonly HeldMatchKey[], context: Context, mainUrn: MainUrn): Pair[] {
  const sites = sitesOf(holders, context);
  const entitiesOn = new Map(
    sites.map((site) => [site, [...new Set(site.holders.map(({ urn }) => mainUrn(urn)))]]),
  );
  const built = new Set(sites.flatMap(({ builders }) => builders.map(mainUrn)));
  const pairsOn = (site: Site, other: Site): Pair[] =>
    (entitiesOn.get(site) ?? []).flatMap((one) =>
      (entitiesOn.get(other) ?? []).map((two): Pair => [one, two]),
    );
  const acrossSites = vagueAmong(sites).flatMap((site) =>
    sites.filter((other) => other !== site && mayBeOne(site, other)).flatMap((other) => pairsOn(site, other)),
  );
  return [...sites.flatMap((site) => pairsOn(site, site)), ...acrossSites].filter(
    ([one, other]) => one !== other && !(built.has(one) && built.has(other)),
  );
}

/**
 * `shop.orders` may be `shop.sales.orders` without its schema, or `depot.shop.orders` without its database. Gives the
 * table keys of each such pair of entities. An entity that also has a whole name is in no doubt.
 */
function partialMatches(
  matchKeys: readonly HeldMatchKey[],
  tableKeys: readonly HeldMatchKey[],
  mainUrn: MainUrn,
): HeldMatchKey[][] {
  const keysOfEntity = groupBy(tableKeys, ({ urn }) => mainUrn(urn));
  const named = new Set(tableKeys.map(({ urn }) => urn));
  const entitiesByName = (kind: string): Map<string, Set<string>> => {
    const hints = matchKeys.filter(({ urn, key }) => key.startsWith(kind) && named.has(urn));
    const byName = [...groupBy(hints, ({ key }) => key.slice(kind.length))];
    return new Map(byName.map(([name, some]) => [name, new Set(some.map(({ urn }) => mainUrn(urn)))]));
  };
  const wholeNames = entitiesByName(KEY_KINDS.whole);

  return [...entitiesByName(KEY_KINDS.partial)].flatMap(([name, entities]) => {
    const wholes = wholeNames.get(name) ?? new Set<string>();
    const keysOf = (some: Iterable<string>): HeldMatchKey[] =>
      [...some].flatMap((entity) => keysOfEntity.get(entity) ?? []);
    const qualified = [
      ...keysOf(wholes).flatMap((holder) =>
        pathInKey(holder.key)
          .slice(0, 2)
          .map((qualifier) => ({ qualifier, holder })),
      ),
      // `.orders` has nothing before the table, and so fits every name that has.
      ...keysOf([...wholes, ...entities])
        .filter(({ key }) => pathInKey(key)[0])
        .map((holder) => ({ qualifier: '', holder })),
    ];
    const byQualifier = groupBy(qualified, ({ qualifier }) => qualifier);
    return [...entities]
      .filter((entity) => !wholes.has(entity))
      .flatMap((entity) => {
        const own = keysOfEntity.get(entity) ?? [];
        const fitting = own.flatMap(({ key }) => byQualifier.get(pathInKey(key)[0] ?? '') ?? []);
        const byEntity = groupBy(new Set(fitting.map(({ holder }) => holder)), ({ urn }) => mainUrn(urn));
        return [...byEntity.values()].map((theirs) => [...own, ...theirs]);
      });
  });
}
