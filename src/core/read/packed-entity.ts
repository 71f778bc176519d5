// The cache keeps an entity as text, which takes less room than objects and gives the garbage collector nothing to trace.
import type { JsonObject } from '../../plumbing/json.js';
import { JsonText } from '../../plumbing/json-text.js';
import type { Claim, ClaimBody, Signed } from '../model/claim.js';
import { merge, type ReportedOwner } from '../model/merge.js';
import { membersOf, type StoredEntityClaims } from '../store/entity-claims.js';

/** Stands in a claim for a value that is stored on an earlier line. */
const ABOVE = 0;
type Above = typeof ABOVE;

/** These are arrays, because the keys of objects would add a fifth to their size. */
type Head = [description: string | null, ...urns: string[]];
type PackedSign = [kind: Signed['kind'], feed: string, part: string, author: string | null, at: number];
type PackedClaim = [
  ...PackedSign,
  description: string | Above | null,
  properties: JsonObject | Above | null,
  latest: JsonObject | Above | null,
  rest: ClaimBody,
];
type PackedOwner = [...PackedSign, targetUrn: string, source: string | undefined];
type PackedMember = [
  id: number,
  rowName: string,
  mainId: number | null,
  named: boolean,
  stamps: [editRevision: number, createdAt: number, updatedAt: number],
  claims: PackedClaim[],
  endedClaims: PackedClaim[],
  owners: PackedOwner[],
];

/** The merged values that most reads ask for. */
interface Shown {
  readonly description?: string;
  readonly properties?: JsonObject;
}

/**
 * Gives three lines of JSON: the merged description with the URNs, the merged properties, and the claims under each URN.
 * The second line is empty unless the properties are exactly those of one claim, which then refers to that line.
 */
export function packEntity(entityClaims: StoredEntityClaims): string {
  const { descriptions, shownProperties: properties, claims } = merge(entityClaims);
  const reported = claims.flatMap(({ latest, body }) => latest ?? body.properties ?? []);
  const needNoCopy = reported.includes(properties) || Object.keys(properties).length === 0;
  const shown = { description: descriptions[0]?.text, properties: needNoCopy ? properties : undefined };
  const members = membersOf(entityClaims);
  const head: Head = [shown.description ?? null, ...members.map(({ urn }) => urn)];
  const lines = [head, shown.properties, members.map((member) => packMember(member, shown))];
  return lines.map((line) => JSON.stringify(line)).join('\n');
}

/** Reads the text from `packEntity`, and parses only the lines that are needed. */
export class PackedEntity {
  readonly description?: string;
  /** The main URN comes first. */
  readonly urns: readonly string[];
  readonly #properties: string;
  readonly #members: string;

  constructor(text: string) {
    const [head = '', properties = '', members = ''] = text.split('\n');
    const [description, ...urns]: Head = JSON.parse(head);
    this.description = description ?? undefined;
    this.urns = urns;
    this.#properties = properties;
    this.#members = members;
  }

  /** Undefined if they have to be merged from the claims. */
  get properties(): JsonText | undefined {
    return this.#properties ? new JsonText(this.#properties) : undefined;
  }

  unpack(): StoredEntityClaims {
    const shown = { description: this.description, properties: JSON.parse(this.#properties || '{}') };
    const [main, ...others]: [PackedMember, ...PackedMember[]] = JSON.parse(this.#members);
    const member = (packed: PackedMember, at: number): StoredEntityClaims =>
      unpackMember(packed, this.urns[at] ?? '', shown);
    if (others.length === 0) return member(main, 0);
    return { ...member(main, 0), linked: others.map((other, at) => member(other, at + 1)) };
  }
}

function packMember(member: StoredEntityClaims, shown: Shown): PackedMember {
  const { id, rowName, mainId, named, editRevision, createdAt, updatedAt } = member;
  return [
    id,
    rowName,
    mainId,
    named,
    [editRevision, createdAt.getTime(), updatedAt.getTime()],
    member.claims.map((claim) => packClaim(claim, shown)),
    member.endedClaims.map((claim) => packClaim(claim, shown)),
    member.reportedOwners.map((owner) => [...packSign(owner), owner.targetUrn, owner.source]),
  ];
}

function unpackMember(packed: PackedMember, urn: string, shown: Shown): StoredEntityClaims {
  const [id, rowName, mainId, named, [editRevision, createdAt, updatedAt], claims, ended, owners] = packed;
  return {
    id,
    urn,
    rowName,
    mainId,
    named,
    editRevision,
    createdAt: new Date(createdAt),
    updatedAt: new Date(updatedAt),
    claims: claims.map((claim) => unpackClaim(claim, shown)),
    endedClaims: ended.map((claim) => unpackClaim(claim, shown)),
    reportedOwners: owners.map(unpackOwner),
  };
}

function packClaim(claim: Claim, shown: Shown): PackedClaim {
  const { description, properties, ...rest } = claim.body;
  return [
    ...packSign(claim),
    unlessAbove(description, shown.description),
    unlessAbove(properties, shown.properties),
    unlessAbove(claim.latest, shown.properties),
    rest,
  ];
}

function unpackClaim(packed: PackedClaim, shown: Shown): Claim {
  const [kind, feed, part, author, at, description, properties, latest, body] = packed;
  if (description !== null) Object.assign(body, { description: orAbove(description, shown.description) });
  if (properties !== null) Object.assign(body, { properties: orAbove(properties, shown.properties) });
  return { kind, feed, part, author, at: new Date(at), body, latest: orAbove(latest, shown.properties) };
}

function unlessAbove<Value>(value: Value | undefined, above: Value | undefined): Value | Above | null {
  if (value === undefined) return null;
  return value === above ? ABOVE : value;
}

function orAbove<Value>(packed: Value | Above | null, above: Value | undefined): Value | undefined {
  return packed === ABOVE ? above : (packed ?? undefined);
}

function packSign({ kind, feed, part, author, at }: Signed): PackedSign {
  return [kind, feed, part, author, at.getTime()];
}

function unpackOwner([kind, feed, part, author, at, targetUrn, source]: PackedOwner): ReportedOwner {
  return { kind, feed, part, author, at: new Date(at), targetUrn, source };
}
