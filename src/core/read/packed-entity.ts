// The cache stores an entity's claims as nested arrays, because object keys would add a fifth to their size.
import type { Claim, Signed } from '../model/claim.js';
import type { ReportedOwner } from '../model/merge.js';
import type { StoredEntityClaims } from '../store/entity-claims.js';

type PackedSign = [kind: Signed['kind'], feed: string, part: string, author: string | null, at: number];
type PackedClaim = [...PackedSign, body: Claim['body'], latest: Claim['latest'] | null];
type PackedOwner = [...PackedSign, targetUrn: string, source: string | undefined];
type Packed = [
  id: number,
  urn: string,
  rowName: string,
  mainId: number | null,
  named: boolean,
  stamps: [editRevision: number, createdAt: number, updatedAt: number],
  claims: PackedClaim[],
  endedClaims: PackedClaim[],
  owners: PackedOwner[],
  linked: Packed[] | undefined,
];

export function packClaims(entityClaims: StoredEntityClaims): string {
  return JSON.stringify(pack(entityClaims));
}

export function unpackClaims(text: string): StoredEntityClaims {
  return unpack(JSON.parse(text));
}

function pack(entityClaims: StoredEntityClaims): Packed {
  const { id, urn, rowName, mainId, named, editRevision, createdAt, updatedAt } = entityClaims;
  const sign = ({ kind, feed, part, author, at }: Signed): PackedSign => [
    kind,
    feed,
    part,
    author,
    at.getTime(),
  ];
  const claim = (said: Claim): PackedClaim => [...sign(said), said.body, said.latest];
  return [
    id,
    urn,
    rowName,
    mainId,
    named,
    [editRevision, createdAt.getTime(), updatedAt.getTime()],
    entityClaims.claims.map(claim),
    entityClaims.endedClaims.map(claim),
    entityClaims.reportedOwners.map((owner) => [...sign(owner), owner.targetUrn, owner.source]),
    entityClaims.linked?.map(pack),
  ];
}

function unpack([
  id,
  urn,
  rowName,
  mainId,
  named,
  stamps,
  claims,
  endedClaims,
  owners,
  linked,
]: Packed): StoredEntityClaims {
  const [editRevision, createdAt, updatedAt] = stamps;
  return {
    id,
    urn,
    rowName,
    mainId,
    named,
    editRevision,
    createdAt: new Date(createdAt),
    updatedAt: new Date(updatedAt),
    claims: claims.map(unpackClaim),
    endedClaims: endedClaims.map(unpackClaim),
    reportedOwners: owners.map(unpackOwner),
    linked: linked?.map(unpack),
  };
}

function unpackClaim([kind, feed, part, author, at, body, latest]: PackedClaim): Claim {
  return { kind, feed, part, author, at: new Date(at), body, latest: latest ?? undefined };
}

function unpackOwner([kind, feed, part, author, at, targetUrn, source]: PackedOwner): ReportedOwner {
  return { kind, feed, part, author, at: new Date(at), targetUrn, source };
}
