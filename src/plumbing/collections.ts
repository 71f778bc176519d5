export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Keeps the first item of each key. */
export function uniqueBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const first = new Map<string, Item>();
  for (const item of items) {
    const key = keyOf(item);
    if (!first.has(key)) first.set(key, item);
  }
  return [...first.values()];
}

export function* chunks<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Returns a value that must exist. If it is missing that is a bug, so this throws an Error and not a Refusal. */
export function found<Value>(value: Value | undefined | null, what: string): Value {
  if (value === undefined || value === null) throw new Error(`${what} is missing`);
  return value;
}

/** Objects that are listed only for as long as something else refers to them. */
export class WeakList<Item extends object> {
  readonly #refs = new Set<WeakRef<Item>>();
  readonly #collected = new FinalizationRegistry<WeakRef<Item>>((ref) => this.#refs.delete(ref));

  get isEmpty(): boolean {
    return this.#refs.size === 0;
  }

  add(item: Item): void {
    const ref = new WeakRef(item);
    this.#refs.add(ref);
    this.#collected.register(item, ref);
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (const ref of this.#refs) {
      const item = ref.deref();
      if (item) yield item;
    }
  }
}

/** A set of the integers from 0 to below `size`, which takes one bit for each. */
export class BitSet {
  readonly #bits: Uint8Array;

  constructor(size: number) {
    this.#bits = new Uint8Array(Math.ceil(size / 8));
  }

  get bytes(): number {
    return this.#bits.length;
  }

  add(value: number): void {
    this.#bits[value >> 3] = (this.#bits[value >> 3] ?? 0) | (1 << (value & 7));
  }

  has(value: number): boolean {
    return ((this.#bits[value >> 3] ?? 0) & (1 << (value & 7))) !== 0;
  }
}

/** Leaves an empty list out of what is stored or sent. */
export function unlessEmpty<List extends readonly unknown[]>(list: List | undefined): List | undefined {
  return list?.length ? list : undefined;
}
