import { type Claim, editSlot, type PartChanges } from '../../core/model/claim.js';
import { partOf, TABLE_PART, valueOfPart } from '../../core/model/fields.js';
import { columnListIn } from '../../core/model/reported-columns.js';
import type { Warrant } from '../../core/model/rights/warrant.js';
import { tableUrn } from '../../core/model/table-name.js';
import { type Draft, setEdits } from '../../core/write/draft.js';
import { changeFinder, type Edit, warningFinder } from './changes.js';
import type { Group } from './group.js';

/**
 * Edits under one URN that are worked out against the same claims, and stored together. A sheet has an edit for each
 * column of a table, and going through the table's claims for each would take the square of its width.
 */
export class EditBatch {
  readonly warningsOf: (edit: Edit) => string[];
  readonly #claims: readonly Claim[];
  readonly #changesOf: (edit: Edit) => PartChanges;
  readonly #changes: PartChanges = new Map();
  readonly #values = new Set<string>();
  #isEmpty = true;

  constructor(
    readonly group: Group,
    private readonly warrant: Warrant | undefined,
  ) {
    this.#claims = group.claims;
    this.#changesOf = changeFinder(this.#claims, group.openedColumns);
    this.warningsOf = warningFinder(group.urn, this.#claims, group.openedColumns);
  }

  /** How many claims and reported columns it has to go through. */
  get entitySize(): number {
    const columnsIn = ({ body }: Claim): number =>
      (body.columns ?? columnListIn(body.properties ?? {})?.list)?.length ?? 0;
    return this.#claims.reduce((sum, claim) => sum + Math.max(1, columnsIn(claim)), 0);
  }

  /** Each changed value is stored with a copy of the warrant. */
  get warrantBytes(): number {
    return this.warrant ? this.#values.size * JSON.stringify(this.warrant).length : 0;
  }

  /**
   * Takes an edit, unless it has to see the result of those before it: it changes the same value again, or they create
   * the entity.
   */
  add(edit: Edit): boolean {
    if (!this.#isEmpty && this.#claims.length === 0) return false;
    const changes = this.#changesOf(edit);
    const values = [...changes.keys()].map(valueOfPart);
    if (values.some((value) => this.#values.has(value))) return false;
    for (const value of values) this.#values.add(value);
    for (const [part, body] of changes) this.#changes.set(part, body);
    this.#isEmpty = false;
    return true;
  }

  /** Sets the edits in the draft, and tells whether anything changed. A pipeline table is created if it is new. */
  store(draft: Draft, author: string): boolean {
    const isSet = this.group.setEdits(this.#changes, author, this.warrant);
    const isEdited = this.#renewCertification(draft, author) || isSet;
    const urn = this.group.table && tableUrn(this.group.table);
    if (!urn || draft.entity(urn).claim(editSlot(TABLE_PART))) return isEdited;
    return setEdits(draft, urn, new Map([[TABLE_PART, {}]]), author);
  }

  /** Whoever repeats a certification vouches for the entity as it is now, so that is a change though the note is not. */
  #renewCertification(draft: Draft, author: string): boolean {
    const slot = editSlot(partOf('certification'));
    if (!this.#changes.get(slot.part)) return false;
    draft.entity(this.group.urn).renew(draft.sign(slot, author));
    return true;
  }
}
