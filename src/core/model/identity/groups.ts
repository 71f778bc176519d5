import { groupBy } from '../../../plumbing/collections.js';
import { compareText } from '../../../plumbing/text.js';
import { tableOfUrn } from '../table-name.js';
import { type HeldMatchKey, type LinkRole, ownerKey } from './match-keys.js';
import { withFullerNames } from './schemaless.js';
import { contextOf } from './sites.js';
import { KEY_KINDS } from './table-keys.js';
import { liveOrAll, tablesAmong } from './tables.js';

interface Link {
  readonly ends: readonly [string, string];
  readonly role: LinkRole | 'automatic';
}

/**
 * Links are applied in this order, and one that would join two URNs that must stay apart is skipped. An unlink
 * therefore undoes a person's link before any other.
 */
const ORDER: readonly Link['role'][] = ['feed', 'automatic', 'file', 'person'];

/**
 * Finds the sets of two or more URNs that are one entity, whatever order the match keys come in. If a URN holds one of
 * the keys, or is one of them, all of its match keys must be given. `linksLike` in partitions.ts relies on
 * the order of the links, and on what is compared of a URN.
 */
export function groupsOf(matchKeys: readonly HeldMatchKey[]): string[][] {
  const stated = statedLinks(matchKeys);
  return joinedBy([...stated, ...automaticLinks(matchKeys, stated)]);
}

/** The groups that feeds, files and people have stated, without those that names lead to. */
export function statedGroupsOf(matchKeys: readonly HeldMatchKey[]): string[][] {
  return joinedBy(statedLinks(matchKeys));
}

function statedLinks(matchKeys: readonly HeldMatchKey[]): Link[] {
  return matchKeys.flatMap(({ urn, key, role }): Link | [] =>
    role === 'feed' || role === 'file' || role === 'person' || role === 'apart'
      ? { ends: [urn, key], role }
      : [],
  );
}

function unlinksIn(links: readonly Link[]): Link['ends'][] {
  return links.filter(({ role }) => role === 'apart').map(({ ends }) => ends);
}

function joinedBy(all: readonly Link[]): string[][] {
  const apart = unlinksIn(all);
  const unlinked = new Set(apart.map(([, other]) => other));
  const leaves = ({ ends }: Link): number => Number(ends.some((urn) => unlinked.has(urn)));
  const links = all.filter(({ role }) => role !== 'apart');
  links.sort(
    (a, b) =>
      ORDER.indexOf(a.role) - ORDER.indexOf(b.role) ||
      leaves(a) - leaves(b) ||
      compareText(a.ends[0], b.ends[0]) ||
      compareText(a.ends[1], b.ends[1]),
  );

  const groups = new Map<string, Group>();
  const groupOf = (urn: string): Group =>
    groups.get(urn) ?? { urns: new Set([urn]), hasTable: !!tableOfUrn(urn) };
  for (const { ends } of links) {
    const [one, other] = [groupOf(ends[0]), groupOf(ends[1])];
    if (one.urns.has(ends[1]) || mustStayApart(one, other, apart)) continue;
    const [smaller, larger] = one.urns.size < other.urns.size ? [one, other] : [other, one];
    larger.hasTable ||= smaller.hasTable;
    for (const urn of smaller.urns) larger.urns.add(urn);
    for (const urn of [...smaller.urns, ...ends]) groups.set(urn, larger);
  }
  return [...new Set(groups.values())].map(({ urns }) => [...urns]);
}

interface Group {
  readonly urns: Set<string>;
  /** Whether one of the URNs is a pipeline table's. Two pipeline tables are never one entity. */
  hasTable: boolean;
}

function mustStayApart(one: Group, other: Group, apart: readonly Link['ends'][]): boolean {
  const isIn = ({ urns }: Group, ends: Link['ends']): boolean => ends.some((urn) => urns.has(urn));
  return (one.hasTable && other.hasTable) || apart.some((ends) => isIn(one, ends) && isIn(other, ends));
}

function automaticLinks(matchKeys: readonly HeldMatchKey[], stated: readonly Link[]): Link[] {
  const context = contextOf(matchKeys, joinedBy(stated));
  const inUnlinks = new Set(unlinksIn(stated).flat());
  return [...groupBy(withFullerNames(matchKeys), ({ key }) => key)]
    .filter(([, holders]) => holders.length > 1)
    .flatMap(([key, holders]) => {
      if (key.startsWith(ownerKey(''))) return ownerLinks(holders);
      if (!key.startsWith(KEY_KINDS.table)) return [];
      return tablesAmong(holders, context).flatMap((urns) => linksAmong(urns, inUnlinks));
    })
    .map((ends) => ({ ends, role: 'automatic' }));
}

function ownerLinks(holders: readonly HeldMatchKey[]): Link['ends'][] {
  const withRole = (wanted: string): HeldMatchKey[] => holders.filter(({ role }) => role === wanted);
  const [owner, another] = liveOrAll(withRole('owner'));
  if (!owner || another) return [];
  return withRole('name').map(({ urn }) => [urn, owner.urn]);
}

/**
 * A table may have thousands of URNs, so they are linked to the first and not each to each. An unlink may cut the
 * first off, so both ends of every unlink are linked to all the others too.
 */
function linksAmong(urns: readonly string[], inUnlinks: ReadonlySet<string>): Link['ends'][] {
  const hubs = urns.toSorted(compareText).filter((urn, at) => at === 0 || inUnlinks.has(urn));
  return hubs.flatMap((hub) => urns.filter((urn) => urn !== hub).map((urn) => [hub, urn] as const));
}
