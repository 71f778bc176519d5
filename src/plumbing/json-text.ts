import { randomUUID } from 'node:crypto';
import { NEWLINE } from './bytes.js';
import { badInput, messageOf, Refusal } from './errors.js';
import { LIMITS } from './limits.js';

const [QUOTE, BACKSLASH] = Buffer.from('"\\');
export const [COMMA, COLON, SPACE = 0, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = Buffer.from(',: []{}');

/** `JSON.parse` for text from outside: it limits the number of values, and refuses bad text with a readable reason. */
export function parseJson(text: string): unknown {
  if (hasMoreValues(text, LIMITS.jsonValues))
    throw new Refusal('LIMIT_EXCEEDED', `has more than ${LIMITS.jsonValues.toLocaleString('en')} values`);
  try {
    // Trimming also drops a byte-order mark, which ends up in the middle of an input when two files are joined.
    return JSON.parse(text.trim());
  } catch (error) {
    throw badInput(`is not valid JSON: ${messageOf(error).replaceAll('\n', ' ')}`);
  }
}

/** Counts the values in JSON text without parsing it. Parsing 10 MB of `{},` would take seconds and hundreds of MB. */
export function hasMoreValues(text: string, most: number): boolean {
  if (text.length <= most) return false;
  const strings = new StringTracker();
  let count = 0;
  // Every value but the first of its list or map follows a comma.
  let isFirst = true;
  for (let at = 0; at < text.length && count <= most; at += 1) {
    const code = text.charCodeAt(at);
    if (!strings.isInString && code > SPACE) {
      if (code === COMMA || (isFirst && code !== CLOSE_MAP && code !== CLOSE_LIST)) count += 1;
      isFirst = code === OPEN_MAP || code === OPEN_LIST;
    }
    strings.take(code);
  }
  return count > most;
}

/** Follows JSON a character at a time, to tell the text of its strings from its brackets and commas. */
export class StringTracker {
  isInString = false;
  #isEscaped = false;

  /** Takes the next character or byte, and tells whether it is part of a string. Both quotes are. */
  take(code: number): boolean {
    if (!this.isInString) {
      this.isInString = code === QUOTE;
      return this.isInString;
    }
    // JSON allows no line break in a string. Ending the string there keeps a lost quote from hiding all that follows.
    this.isInString = code !== NEWLINE && (code !== QUOTE || this.#isEscaped);
    this.#isEscaped = code === BACKSLASH && !this.#isEscaped;
    return true;
  }
}

/** Marks the place of a `JsonText` while `stringifyWithTexts` runs. It is never sent, so no user's text can equal it. */
const PLACE = randomUUID();
/** The texts that the running `stringifyWithTexts` has met, in order. */
let placed: string[] | undefined;

/** A value that is JSON text already. `JSON.stringify` writes it rightly too, but has to parse it first. */
export class JsonText {
  constructor(readonly text: string) {}

  toJSON(): unknown {
    if (!placed) return JSON.parse(this.text);
    placed.push(this.text);
    return PLACE;
  }
}

/** Like `JSON.stringify`, but copies each `JsonText` into the result as it is. */
export function stringifyWithTexts(value: unknown): string {
  const texts: string[] = [];
  placed = texts;
  try {
    const json = JSON.stringify(value);
    let next = 0;
    return texts.length > 0 ? json.replaceAll(`"${PLACE}"`, () => texts[next++] ?? '') : json;
  } finally {
    placed = undefined;
  }
}
