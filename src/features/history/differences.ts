import type { Meter } from '../../core/graph/edge-lists.js';
import { type Claim, type Origin, originOf, type Signed } from '../../core/model/claim.js';
import { editedColumn } from '../../core/model/column-slices.js';
import { OWNED_BY } from '../../core/model/owner.js';
import { hasFieldIds } from '../../core/model/reported-columns.js';
import { found } from '../../plumbing/collections.js';
import { giveWay } from '../../plumbing/give-way.js';
import { isList, type Json, sameJson } from '../../plumbing/json.js';
import { compareText } from '../../plumbing/text.js';
import { slicesOfColumns } from './column-groups.js';
import {
  type Fields,
  type FieldValue,
  type Held,
  PastEntity,
  type PastEntityClaims,
  type Revision,
} from './fields.js';
import { apartFromLinks, linkChangeOf, type Sides } from './links.js';

export interface Difference {
  readonly field: string;
  /** `before` and `after` are null where the field had no value. */
  readonly before: Json;
  readonly after: Json;
  /** Undefined if none of the entity's own claims changed, so that the cause lies with another entity. */
  readonly origin?: Origin;
  /** Whether `after` is a text or a list of owners that a person wrote in this revision. */
  readonly isWritten: boolean;
  /** The URNs that joined and left the entity. Only a difference in `aliases` has any. */
  readonly linked: readonly string[];
  readonly unlinked: readonly string[];
}

/** A claim or an edge that began or ended in a revision. */
interface OwnCause {
  readonly origin: Origin;
  /** Set for an edge. */
  readonly field?: string;
  readonly hasBegun: boolean;
}

/** The difference in the URNs that are one entity with `self`, if a revision made one. */
export async function linkDifferenceAt(
  revision: Revision,
  self: PastEntityClaims,
  sides: Sides,
): Promise<Difference[]> {
  const change = await linkChangeOf(self, sides);
  if (!change) return [];
  const origin = causesAt(revision, sides.before, sides.after)[0]?.origin;
  return [{ field: 'aliases', ...change, origin, isWritten: false }];
}

/**
 * What one revision changed in the entity of `self`, apart from its links. The order never varies, because a change's
 * position is part of its id.
 */
export async function differencesAt(
  revision: Revision,
  self: PastEntityClaims,
  sides: Sides,
  meter: Meter,
): Promise<Difference[]> {
  await giveWay();
  const { before, after } = apartFromLinks(self, sides);
  const causes = causesAt(revision, before, after);
  const changedClaims = claimsOnOneSide(before, after);
  if (causes.length + changedClaims.length === 0 && looksTheSame(before, after)) return [];

  const view = (members: readonly PastEntityClaims[]): PastEntity => new PastEntity(members, meter);
  const [old, now] = [view(before), view(after)];
  // A rename ends the old URN's claim as it links the new one. Clients never saw the table removed.
  const isRegrouped = before.length < sides.before.length || after.length < sides.after.length;
  const [seenBefore, seenAfter] = [view(sides.before), view(sides.after)];
  // Several feeds may share a revision. A feed caused a change if undoing that feed's part gives another value.
  const feeds = new Set(causes.flatMap(({ origin }) => (origin.kind === 'FEED' ? origin.name : [])));

  const differences: (readonly [string, Difference])[] = [];
  const columnSlices = await slicesOfColumns(changedClaims, [...before, ...after]);
  for (const slice of ['entity', ...columnSlices] as const) {
    const [from, to] = [await old.fields(slice), await now.fields(slice)];
    old.addReported(from, to);
    now.addReported(to, from);
    let keys = differingKeys(from, to).filter((key) => !repeatsColumnType(from.get(key), to.get(key)));
    if (isRegrouped && keys.length > 0) {
      const seen = new Set(differingKeys(await seenBefore.fields(slice), await seenAfter.fields(slice)));
      keys = keys.filter((key) => seen.has(key));
    }
    const decidingFeeds = new Map<string, string>();
    for (const feed of feeds.size > 1 && keys.length > 0 ? feeds : []) {
      const without = await view(undone(feed, revision, before, after)).fields(slice);
      for (const key of differingKeys(without, to)) if (!decidingFeeds.has(key)) decidingFeeds.set(key, feed);
    }
    for (const key of keys)
      differences.push([key, differenceOf(from.get(key), to.get(key), causes, decidingFeeds.get(key))]);
  }
  await giveWay();
  return differences.sort(([a], [b]) => compareText(a, b)).map(([, difference]) => difference);
}

function differenceOf(
  from: FieldValue | undefined,
  to: FieldValue | undefined,
  causes: readonly OwnCause[],
  decidingFeed: string | undefined,
): Difference {
  const { field } = found(from ?? to, 'a field that differs');
  const cause =
    causes.find(({ origin }) => origin.kind === 'FEED' && origin.name === decidingFeed) ??
    causes.find(({ origin }) =>
      [to?.origin, from?.origin].some((said) => said?.kind === origin.kind && said.name === origin.name),
    ) ??
    causes.find((each) => each.field === field) ??
    causes[0];
  return {
    field,
    before: from?.value ?? null,
    after: to?.value ?? null,
    origin: cause?.origin,
    isWritten: causes.some(
      ({ origin, hasBegun }) =>
        hasBegun && origin.kind === 'EDIT' && to?.origin?.kind === 'EDIT' && +to.origin.at === +origin.at,
    ),
    linked: NO_URNS,
    unlinked: NO_URNS,
  };
}

const NO_URNS: readonly string[] = [];

function differingKeys(from: Fields, to: Fields): string[] {
  const changed = [...from].filter(([key, { value, certifiedAt = 0 }]) => {
    const later = to.get(key);
    return !isSameValue(value, later?.value) || (later?.certifiedAt ?? 0) > certifiedAt;
  });
  return [...changed.map(([key]) => key), ...[...to.keys()].filter((key) => !from.has(key))];
}

/** A list may hold all the edges of a hub. `sameJson` would first copy it. */
function isSameValue(a: Json, b: Json | undefined): boolean {
  return isList(a) && isList(b)
    ? a.length === b.length && a.every((item, at) => sameJson(item, b[at]))
    : sameJson(a, b);
}

/** The claims that came, went or ended. Both sides come from one timeline, so a version is the same object in each. */
function claimsOnOneSide(before: readonly PastEntityClaims[], after: readonly PastEntityClaims[]): Claim[] {
  return (['claims', 'endedClaims'] as const).flatMap((list) => {
    const unmatched = new Set<Claim>(before.flatMap((member) => member[list]));
    for (const member of after)
      for (const claim of member[list]) if (!unmatched.delete(claim)) unmatched.add(claim);
    return [...unmatched];
  });
}

/** Whether an entity whose own claims and edges stayed was also left alone by what happened to other entities. */
function looksTheSame(before: readonly PastEntityClaims[], after: readonly PastEntityClaims[]): boolean {
  return (
    before.length === after.length &&
    before.every(({ named, edges }, at) => {
      const later = after[at];
      return (
        named === later?.named &&
        edges.every(({ mainTargetUrn }, position) => mainTargetUrn === later.edges[position]?.mainTargetUrn)
      );
    })
  );
}

/**
 * Keeps a column's type from being reported twice. A new type is reported as `columns.<name>.dataType` only, and an
 * added or dropped column as `columns.<name>` only.
 */
function repeatsColumnType(from: FieldValue | undefined, to: FieldValue | undefined): boolean {
  return from && to ? !!from.isColumn : !!(from ?? to)?.isType;
}

/** The claims as they would be after a revision if one feed had taken no part in it. */
function undone(
  feed: string,
  { revision }: Revision,
  before: readonly PastEntityClaims[],
  after: readonly PastEntityClaims[],
): PastEntityClaims[] {
  const versions = <Said extends Signed & Held>(old: readonly Said[], now: readonly Said[]): Said[] => [
    ...now.filter((said) => said.feed !== feed || said.validFrom !== revision),
    ...old.filter((said) => said.feed === feed && said.validTo === revision),
  ];
  const earlier = new Map(before.map((member) => [member.id, member]));
  return after.map((member) => {
    const old = earlier.get(member.id);
    const claims = versions(old?.claims ?? [], member.claims);
    const edges = versions(old?.edges ?? [], member.edges);
    const isReported = claims.some(({ kind }) => kind === 'FEED');
    return {
      ...member,
      claims,
      edges,
      endedClaims: isReported ? [] : [...member.endedClaims, ...(old?.endedClaims ?? [])],
      reportedOwners: edges.filter(({ kind, type }) => kind === 'FEED' && type === OWNED_BY),
    };
  });
}

/** The URNs that were linked to or unlinked from this entity, or from an entity that its edges point to. */
export function regroupedUrns(
  before: readonly PastEntityClaims[],
  after: readonly PastEntityClaims[],
): string[] {
  const ties = (members: readonly PastEntityClaims[]): Map<string, string[]> =>
    new Map(
      members
        .flatMap(({ urn, edges }) => [[urn], ...edges.map((edge) => [edge.targetUrn, edge.mainTargetUrn])])
        .map((urns) => [urns.join('\0'), urns]),
    );
  const [old, now] = [ties(before), ties(after)];
  return [...old, ...now].flatMap(([key, urns]) => (old.has(key) && now.has(key) ? [] : urns));
}

/** The origins of the claims and edges that began or ended in a revision. Those that are alike are given once. */
function causesAt(
  revision: Revision,
  before: readonly PastEntityClaims[],
  after: readonly PastEntityClaims[],
): OwnCause[] {
  const causes = new Map<string, OwnCause>();
  const add = (version: Signed & { readonly type?: string }, hasBegun: boolean): void => {
    const key = `${hasBegun} ${version.kind} ${version.feed}\0${version.author}\0${version.type}`;
    if (causes.has(key)) return;
    const origin = hasBegun ? originOf(version) : originAt(revision, version);
    causes.set(key, { origin, hasBegun, field: version.type && `edges.${version.type}` });
  };
  // A table with field ids takes its columns' edits along as it renames them. They keep their authors, who did nothing.
  const mayMoveEdits = after.some(({ claims }) =>
    claims.some(({ validFrom, body }) => validFrom === revision.revision && hasFieldIds(body)),
  );
  const isMoved = (claim: Claim): boolean =>
    mayMoveEdits && editedColumn(claim) !== undefined && claim.author !== revision.author;
  for (const { claims, edges } of after)
    for (const version of [...claims.filter((claim) => !isMoved(claim)), ...edges])
      if (version.validFrom === revision.revision) add(version, true);
  for (const { claims, edges } of before)
    for (const version of [...claims.filter((claim) => !isMoved(claim)), ...edges])
      if (version.validTo === revision.revision) add(version, false);
  return [...causes.values()];
}

/** The origin of a claim's end. An edit is ended by whoever made the revision, who need not be its author. */
export function originAt({ at, author }: Revision, said: Omit<Signed, 'at'>): Origin {
  return originOf({ ...said, at, author: said.kind === 'EDIT' ? (author ?? said.author) : said.author });
}
