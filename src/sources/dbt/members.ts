import { type Bytes, NEWLINE } from '../../plumbing/bytes.js';
import { badInput } from '../../plumbing/errors.js';
import {
  CLOSE_LIST,
  CLOSE_MAP,
  COMMA,
  OPEN_LIST,
  OPEN_MAP,
  SPACE,
  StringTracker,
} from '../../plumbing/json-text.js';
import { RecordBuffer } from '../../plumbing/lines.js';

/** One entry of a top-level map or list. In `{"nodes": {"a": 1, "b": 2}}`, `"a": 1` is a member of `nodes`. */
export interface Member {
  /** The key of the map or list that holds the member. */
  readonly section: string;
  readonly record: RecordBuffer;
}

/**
 * Cuts JSON objects that are too large to parse at once into their members, and gives `end` after each object.
 * It only matches brackets, so the members that are not needed, such as doc blocks, are never parsed.
 *
 * On a manifest of 48 MB, whose whole load takes 17 s of processor time, this takes 0.8 s, @streamparser/json 1.7 s and
 * stream-json 3.5 s. Both libraries stop for good at the first syntax error and give no line number, whereas a broken
 * node must be refused alone, with its line.
 */
export async function* findMembers(source: Bytes): AsyncGenerator<(Member | 'end')[]> {
  const cutter = new Cutter();
  for await (const chunk of source) {
    const found: (Member | 'end')[] = [];
    try {
      cutter.cut(chunk, found);
    } finally {
      // The objects before a syntax error are kept, even if they came in the same chunk as the error.
      yield found;
    }
  }
  yield cutter.finish();
}

const LONGEST_SECTION = 100;

class Cutter {
  #line = 1;
  #depth = 0;
  readonly #strings = new StringTracker();
  /** The latest string at the top level. When a map or list opens there, this is its key. */
  #section = '';
  #record?: RecordBuffer;
  /** A stray bracket can close an object early, so `end` waits until the next object or the end of the input. */
  #hasClosed = false;

  cut(chunk: Buffer, found: (Member | 'end')[]): void {
    let start = 0;
    for (let at = 0; at < chunk.length; at += 1) {
      const byte = chunk[at] ?? 0;
      if (this.#strings.isInString) {
        this.#readString(byte);
        continue;
      }
      if (byte === NEWLINE) this.#line += 1;
      if (byte <= SPACE) continue;
      const closes = byte === CLOSE_MAP || byte === CLOSE_LIST;
      if (this.#depth === 2 && (closes || byte === COMMA)) {
        this.#record?.add(chunk.subarray(start, at));
        if (this.#record) found.push({ section: this.#section, record: this.#record });
        this.#record = undefined;
      } else if (this.#depth === 2 && !this.#record) {
        this.#record = new RecordBuffer(this.#line);
        start = at;
      } else if (this.#depth === 0 && byte !== OPEN_MAP) {
        throw badInput(`line ${this.#line} is not valid JSON: there is text after the last bracket`);
      } else if (this.#depth === 0 && this.#hasClosed) {
        found.push('end');
      }
      if (this.#strings.take(byte)) {
        if (this.#depth === 1) this.#section = '';
      } else if (byte === OPEN_MAP || byte === OPEN_LIST) {
        this.#depth += 1;
      } else if (closes) {
        this.#depth -= 1;
        this.#hasClosed = this.#depth === 0;
      }
    }
    this.#record?.add(chunk.subarray(start));
  }

  finish(): 'end'[] {
    if (this.#depth > 0)
      throw badInput(`it ends on line ${this.#line}: it was cut short, or a bracket is missing`);
    return this.#hasClosed ? ['end'] : [];
  }

  #readString(byte: number): void {
    if (byte === NEWLINE) throw badInput(`line ${this.#line} is not valid JSON: a quote is missing`);
    this.#strings.take(byte);
    if (this.#depth === 1 && this.#strings.isInString && this.#section.length < LONGEST_SECTION)
      this.#section += String.fromCharCode(byte);
  }
}
