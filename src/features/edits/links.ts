import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { Actor } from '../../core/model/actor.js';
import type { ClaimBody } from '../../core/model/claim.js';
import { LINK_PART } from '../../core/model/identity/pool.js';
import { withWarrant } from '../../core/model/rights/warrant.js';
import { tableLabel } from '../../core/model/table-name.js';
import { parseUrn, unknownUrn } from '../../core/model/urn.js';
import { type Entity, readEntities } from '../../core/read/entities.js';
import { type Draft, setEdits } from '../../core/write/draft.js';
import { found } from '../../plumbing/collections.js';
import { badInput, Refusal } from '../../plumbing/errors.js';
import { permitLink, refreshOwners } from '../access/ownership.js';
import { type Group, openGroups, payForClaims } from './group.js';
import { checkLinkMakesNoCycle } from './references.js';

interface Pair {
  readonly draft: Draft;
  readonly one: Group;
  readonly other: Group;
  setLink(from: string, to: string, body: ClaimBody | null): void;
}

/** Makes two entities one, or confirms that they are. It takes back every unlink that would keep them apart. */
export function linkEntities(
  catalog: Catalog,
  actor: Actor,
  urn: string,
  sameAs: string,
  meter: Meter,
): Promise<Entity> {
  return changeLink(catalog, actor, [urn, sameAs], meter, async ({ draft, one, other, setLink }) => {
    if (one.table && other.table && !one.urns.includes(sameAs)) {
      const tables = `${tableLabel(one.table)} and ${tableLabel(other.table)}`;
      throw new Refusal('CONFLICT', `${tables} are two pipeline tables, which are never one entity`);
    }
    await checkLinkMakesNoCycle(draft.trx, one.urns[0] ?? urn, other.urns[0] ?? sameAs);
    const all = new Set([...one.urns, ...other.urns]);
    for (const member of all) {
      const unlinked = draft.entity(member).claims.flatMap(({ body }) => body.notSameAs ?? []);
      for (const each of unlinked) if (all.has(each)) setLink(member, each, null);
    }
    setLink(urn, sameAs, { sameAs: [sameAs] });
  });
}

/**
 * Separates two URNs, whatever linked them, until a person links them again. Each other URN of the entity stays with
 * the side that it is linked to, and with `urn` if it is linked to both.
 */
export function unlinkEntities(
  catalog: Catalog,
  actor: Actor,
  urn: string,
  sameAs: string,
  meter: Meter,
): Promise<Entity> {
  return changeLink(catalog, actor, [urn, sameAs], meter, ({ setLink }) => {
    setLink(sameAs, urn, null);
    setLink(urn, sameAs, { notSameAs: [sameAs] });
  });
}

async function changeLink(
  catalog: Catalog,
  actor: Actor,
  urns: readonly [string, string],
  meter: Meter,
  change: (pair: Pair) => void | Promise<void>,
): Promise<Entity> {
  const [urn, sameAs] = [parseUrn(urns[0], '"urn"'), parseUrn(urns[1], '"sameAs"')];
  if (urn === sameAs) throw badInput('"urn" and "sameAs" are the same');
  await refreshOwners(catalog, actor, urns);
  await catalog.writer.write(async (draft) => {
    const warrant = await permitLink(catalog, draft.trx, actor, urns);
    const groupOf = await openGroups(catalog, draft, urns);
    const unknown = urns.find((each) => groupOf(each).editRevision === undefined);
    if (unknown) throw unknownUrn(unknown);
    payForClaims(draft, meter);
    await change({
      draft,
      one: groupOf(urn),
      other: groupOf(sameAs),
      setLink: (from, to, body) =>
        setEdits(draft, from, new Map([[LINK_PART + to, body && withWarrant(body, warrant)]]), actor.name),
    });
  });
  return found((await readEntities(catalog, [urn])).get(urn), 'the linked entity');
}
