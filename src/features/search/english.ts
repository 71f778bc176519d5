// What search knows of English: which words of a question say nothing, and which words are forms of one another.
import { stem } from 'porter2';
import { eng } from 'stopword';

/** The words that people ask with, and that the library's list lacks. The short ones follow an apostrophe. */
const ASKING =
  'when why whom whose does will shall per its anyone show find list tell give need want please s t d m ll re ve';
/** The words for what is in any catalog. Someone who asks for "a table with deals" wants deals. */
const CATALOG = 'table tables column columns field fields data dataset datasets select';

const COMMON: ReadonlySet<string> = new Set([...eng, ...`${ASKING} ${CATALOG}`.split(' ')]);

export function isCommon(word: string): boolean {
  return COMMON.has(word);
}

/** What all the forms of a word start with, such as `compan` for `companies`. It is undefined if the word has none. */
export function startOfForms(word: string): string | undefined {
  if (!/^[a-z]{3,30}$/.test(word)) return undefined;
  // The last letter of a stem is not in every form: `compani` is also the stem of `company`.
  return stem(word).replace(/(?<=...)[iel]$/, '');
}

/** Whether two words differ only in their endings, as `breached` and `breaches` do. */
export function areForms(word: string, other: string): boolean {
  return stem(word) === stem(other);
}
