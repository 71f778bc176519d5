// A search depends on the whole catalog: on whether it had so few hits that it widened, on how rare its words are, and
// on what is built on its best hits. The first page settles all that, and its cursors carry it. So later pages keep the
// order of the first, whatever has been written since and whichever server answers.
import { decodeKey, type Key, type KeyPart } from '../../plumbing/page.js';

/** What the first page settled about the text. */
export interface Understanding {
  /** How many steps the important words were widened by. */
  readonly steps: number;
  /** The same for all the words, with the common ones. */
  readonly literalSteps: number;
  readonly allowsPartial: boolean;
  /** Each term's `rarity`. There are none for a single term. */
  readonly rarities: readonly number[];
}

export interface Basis extends Understanding {
  /** The ids of the leading hits that earned a bonus, for each signal in `USES`. */
  readonly earners: readonly (readonly number[])[];
}

/** Lists of numbers, with `;` between the lists. */
const BASIS = /^\d,\d,[01](;(\d{1,9}(,\d{1,9}){0,99})?){1,9}$/;

const PLACE: readonly KeyPart[] = ['number', 'number', 'string'];

/** A key is a hit's place in the order, and then the basis. Version 0.1.0 made cursors without one, which still work. */
export function keyPartsOf(cursor: string | null | undefined): readonly KeyPart[] {
  const isOld = decodeKey(cursor ?? '')?.length === PLACE.length;
  return isOld ? PLACE : [...PLACE, (part) => typeof part === 'string' && BASIS.test(part)];
}

export function writtenBasis({ steps, literalSteps, allowsPartial, rarities, earners }: Basis): string {
  return [[steps, literalSteps, Number(allowsPartial)], rarities, ...earners].join(';');
}

export function basisIn(key: Key | undefined): Basis | undefined {
  const written = key?.[PLACE.length];
  if (typeof written !== 'string') return undefined;
  const lists = written.split(';').map((list) => list.match(/\d+/g)?.map(Number) ?? []);
  const [[steps = 0, literalSteps = 0, partial] = [], rarities = [], ...earners] = lists;
  // Smaller numbers keep a sum of rarities within SQL's integers, even from a cursor that we did not make.
  return {
    steps,
    literalSteps,
    allowsPartial: partial === 1,
    rarities: rarities.map((rarity) => Math.min(rarity, 1000)),
    earners,
  };
}

export function placeIn(key: Key | undefined): Key | undefined {
  return key?.slice(0, PLACE.length);
}
