// Stored search vectors are made of these words, so a change here needs a migration that rebuilds them.

const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar']
  .map((script) => `\\p{scx=${script}}`)
  .join('');
const LETTER = '[\\p{L}\\p{N}\\p{M}]';
/** A run in a script without spaces, a word in any other, or an emoji. */
const RUN = new RegExp(
  `([${LETTER}&&[${UNSPACED}]]+)|[${LETTER}--[${UNSPACED}]]{1,64}|\\p{Extended_Pictographic}`,
  'gv',
);
const HUMP = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu;
const ACCENT = /[\u0300-\u036f]|(?=\p{M})[\u0591-\u05c7\u064b-\u065f]|\p{Default_Ignorable_Code_Point}/gu;
const ASCII = /^[ -~\s]*$/;
/** Letters that Unicode does not take apart, as people type them when they lack the key. */
const PLAIN_LETTERS = new Map(
  Object.entries({ ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' }),
);

/**
 * The ways to read a text as words, without case or accents. `SalesRegion` has two, `sales region` and
 * `salesregion`, since someone who types it in one case cannot show the hump.
 */
export function spellingsOf(text: string): string[][] {
  const isAscii = ASCII.test(text);
  const bare = isAscii ? text : text.normalize('NFKD').replace(ACCENT, '').normalize('NFC');
  const split = isAscii && !/.[A-Z]/s.test(bare) ? bare : bare.replace(HUMP, ' ');
  return (split === bare ? [bare] : [split, bare])
    .map((spelling) => (isAscii ? asciiWords : anyWords)(spelling.toLowerCase()))
    .filter((words) => words.length > 0);
}

function asciiWords(text: string): string[] {
  return text.match(/[a-z\d]{1,64}/g) ?? [];
}

function anyWords(text: string): string[] {
  const plain = text.replace(/./gu, (letter) => PLAIN_LETTERS.get(letter) ?? letter);
  return [...plain.matchAll(RUN)].flatMap(([run, unspaced]) => (unspaced ? pairsOf(run) : run));
}

/** With no telling where a word starts, one starts at each character. */
function pairsOf(run: string): string[] {
  return [...run].map((character, at, all) => character + (all[at + 1] ?? ''));
}

/** One letter more or less makes a short word another, and one digit a number. */
export function isSpellable(word: string, shortest: number): boolean {
  return word.length >= shortest && /^[\p{L}\p{M}]{1,30}$/u.test(word);
}
