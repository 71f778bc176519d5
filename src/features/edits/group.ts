import type { Catalog } from '../../core/catalog.js';
import type { Meter } from '../../core/graph/edge-lists.js';
import type { Claim, ClaimBody, PartChanges } from '../../core/model/claim.js';
import { valueOfPart } from '../../core/model/fields.js';
import { editsByValue, type MemberEdit, pooledClaims, saysTheSame } from '../../core/model/identity/pool.js';
import type { EntityClaims } from '../../core/model/merge.js';
import type { ColumnChoice } from '../../core/model/merge-columns.js';
import { byStanding } from '../../core/model/rights/tenure.js';
import { isOnlyWarrant, isSelfMade, type Warrant, withWarrant } from '../../core/model/rights/warrant.js';
import { type TableName, tableOfUrn } from '../../core/model/table-name.js';
import { urnsOfEntities } from '../../core/store/entities.js';
import { membersOf, readOwnClaims } from '../../core/store/entity-claims.js';
import { type Draft, setEdits } from '../../core/write/draft.js';
import { found, groupBy } from '../../plumbing/collections.js';
import { STEPS_TO_MERGE } from '../../plumbing/limits.js';

/** The drafts of all the URNs that are one entity. `urn` is the one that the caller named. */
export class Group {
  constructor(
    private readonly draft: Draft,
    readonly urn: string,
    /** The main URN comes first. */
    readonly urns: readonly string[],
    /** Undefined if the catalog does not know the entity. */
    readonly editRevision: number | undefined,
    /** What is stored under its URNs. It is read only if an editor has changed the entity, to judge their warrants. */
    private readonly stored: ReadonlyMap<string, EntityClaims>,
  ) {}

  get table(): TableName | undefined {
    return tableOfUrn(this.urns[0] ?? '');
  }

  /** Set if the entity is a wide table of which only some columns are opened. `claims` then lacks the others' edits. */
  get openedColumns(): ColumnChoice | undefined {
    return this.draft.wideTables.get(this.urn)?.chosen;
  }

  get claims(): Claim[] {
    return pooledClaims(this.#byStanding().standing).filter((claim) => !isOnlyWarrant(claim));
  }

  #byStanding(): ReturnType<typeof byStanding> {
    const unread = { endedClaims: [], reportedOwners: [], named: true };
    return byStanding(
      this.urns.map((urn) => ({
        ...(this.stored.get(urn) ?? unread),
        urn,
        claims: this.draft.entity(urn).claims,
      })),
    );
  }

  /**
   * Stores the edits, and tells whether anything changed. An edit replaces or drops only what shows. It never touches a
   * covered edit, which somebody made under another URN before the two were linked.
   */
  setEdits(changes: PartChanges, author: string, warrant?: Warrant): boolean {
    const edits = editsByValue(this.#byStanding().standing);
    const outcomes = [...groupBy(changes, ([part]) => valueOfPart(part))].map(([value, ofValue]) => {
      const rivals = edits.get(value) ?? [];
      const own = rivals[0] && this.#urnOf(rivals[0]) === this.urn ? rivals[0] : undefined;
      const wanted = new Map(ofValue.map(([part, said]) => [part, said && warranted(said, own, warrant)]));
      const body = [...wanted.values()].find((each) => each !== null);
      return body ? this.#replace(rivals, wanted, body, author) : this.#drop(rivals, wanted, author);
    });
    return outcomes.includes(true);
  }

  /** `wanted` sets one value to `body`, and may drop other spellings of its column. */
  #replace(rivals: readonly MemberEdit[], wanted: PartChanges, body: ClaimBody, author: string): boolean {
    const [shown] = rivals;
    const isCovered = (edit: MemberEdit): boolean =>
      !!shown && edit.member !== shown.member && !saysTheSame(edit.claim.body, shown.claim.body);
    const isSame = ({ claim }: MemberEdit): boolean => saysTheSame(claim.body, body);
    // The edit goes under the URN that the caller named, unless it would overwrite a covered one there.
    const own = rivals.find(({ member }) => this.urns[member] === this.urn);
    const replaced = own && isCovered(own) && !isSame(own) ? (rivals.find(isSame) ?? shown) : own;
    const urn = replaced ? this.#urnOf(replaced) : this.urn;
    if (!replaced || replaced.member === shown?.member) return setEdits(this.draft, urn, wanted, author);

    const hasChanged = setEdits(this.draft, urn, new Map([[replaced.claim.part, null], ...wanted]), author);
    if (!isCovered(replaced)) return hasChanged;
    // Repeating a covered edit changes no claim, so it is renewed to become the newest.
    this.draft.entity(urn).renew(this.draft.sign(replaced.claim, author));
    return true;
  }

  /** Drops what shows, and any copy of it under another URN, which would otherwise show in its place. */
  #drop(rivals: readonly MemberEdit[], wanted: PartChanges, author: string): boolean {
    const shown = rivals.filter(
      ({ member, claim }) => member === rivals[0]?.member && wanted.has(claim.part),
    );
    const copies = rivals.filter(
      ({ member, claim }) =>
        member !== rivals[0]?.member && shown.some((edit) => saysTheSame(edit.claim.body, claim.body)),
    );
    for (const edit of [...shown, ...copies])
      setEdits(this.draft, this.#urnOf(edit), new Map([[edit.claim.part, null]]), author);
    return shown.length > 0;
  }

  #urnOf({ member }: MemberEdit): string {
    return found(this.urns[member], "an edit's URN");
  }
}

/**
 * `shown` is the edit that shows, if it is under the URN that is being edited. Repeating it is no change, unless that
 * puts a real owner or an admin behind a self-made warrant.
 */
function warranted(body: ClaimBody, shown: MemberEdit | undefined, warrant: Warrant | undefined): ClaimBody {
  if (!shown || !saysTheSame(shown.claim.body, body)) return withWarrant(body, warrant);
  const isFirm = (each: Warrant | undefined): boolean => !each || !isSelfMade(each.basis);
  const earlier = shown.claim.body.warrant;
  return withWarrant(body, isFirm(warrant) && !isFirm(earlier) ? warrant : earlier);
}

/** Opens these entities under all their URNs, after taking in what other programs wrote to `table_metadata`. */
export async function openGroups(
  { pipelineTables }: Catalog,
  draft: Draft,
  urns: readonly string[],
): Promise<(urn: string) => Group> {
  const known = await urnsOfEntities(draft.trx, urns);
  const all = new Set([...urns, ...known.keys()]);
  await pipelineTables.adoptRows(
    draft,
    [...all].flatMap((urn) => tableOfUrn(urn) ?? []),
  );
  await draft.openForEdits(all);
  const hasWarrant = (urn: string): boolean => draft.entity(urn).claims.some(({ body }) => body.warrant);
  const entities = [...new Set([...known.values()].map(({ urns }) => urns))];
  const judged = entities
    .filter((members) => members.some(hasWarrant))
    .flat()
    .filter((urn) => !draft.wideTables.has(urn));
  const read = judged.length > 0 ? await readOwnClaims(draft.trx, judged) : [];
  const opened = [...new Set(draft.wideTables.values())].flatMap(({ stored }) => membersOf(stored));
  const stored = new Map([...read, ...opened].map((member) => [member.urn, member]));
  return (urn) => {
    const entity = known.get(urn);
    return new Group(draft, urn, entity?.urns ?? [urn], entity?.editRevision, stored);
  };
}

/** Charges for the claims that a write has opened. One request may hold thousands of writes to a huge entity. */
export function payForClaims(draft: Draft, meter: Meter): void {
  for (const { claims } of draft.entities.values()) meter(claims.length * STEPS_TO_MERGE);
}
