export function number(count: number): string {
  return count.toLocaleString('en');
}

export function counted(count: number, one: string, many: string = pluralOf(one)): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function pluralOf(word: string): string {
  return `${word.replace(/(?<=[^aeiou])y$/, 'ie')}s`;
}

/** An entity's or an edge's type in words, such as "consumer group" for `consumer_group`. */
export function typeLabel(type: string): string {
  return type.replaceAll('_', ' ');
}

/** Names an edit's author, as in "Edited by ann". It is empty if the author was not signed in. */
export function byAuthor(author: string): string {
  return author === 'anonymous' ? '' : ` by ${author}`;
}

const UNITS: readonly (readonly [Intl.RelativeTimeFormatUnit, number])[] = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
];

export function secondsSince(time: string): number {
  return (Date.now() - Date.parse(time)) / 1000;
}

export function ago(time: string): string {
  const seconds = secondsSince(time);
  const [unit, size] = UNITS.find(([, length]) => seconds >= length) ?? [];
  return unit && size
    ? new Intl.RelativeTimeFormat('en').format(-Math.floor(seconds / size), unit)
    : 'just now';
}

export function exactly(time: string): string {
  return new Date(time).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });
}

/** How far off a time is, such as "in 5 minutes". */
export function fromNow(time: string): string {
  const seconds = -secondsSince(time);
  if (seconds <= 0) return 'now';
  const [unit, size] = UNITS.find(([, length]) => seconds >= length) ?? ['second', 1];
  return new Intl.RelativeTimeFormat('en').format(Math.round(seconds / size), unit);
}

const EXCERPT_LENGTH = 400;

/** The start of a Markdown text without its markup, for one line in a list. A table's rows become "a, b; c, d". */
export function excerpt(markdown: string): string {
  const start = markdown.slice(0, EXCERPT_LENGTH);
  const plain = start
    .split('\n')
    .filter((line) => !/^[\s|:=-]*$|^\s*(```|~~~)/.test(line))
    .map((line) => (line.trimStart().startsWith('|') ? `${cellsOf(line).join(', ')};` : line))
    .map((line) => line.replace(/^\s*([#>]+|[*+-]) /, ''))
    .join(' ')
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/\*\*|`|;$/g, '');
  return start === markdown ? plain : `${plain}…`;
}

function cellsOf(row: string): string[] {
  return row
    .split('|')
    .map((cell) => cell.trim())
    .filter(Boolean);
}

/** The excerpt of a column's description, with a label if the description is inherited. */
export function columnExcerpt([winner]: readonly { text: string; origin: { kind: string } }[]): string {
  return winner ? `${winner.origin.kind === 'INHERITED' ? 'Inherited: ' : ''}${excerpt(winner.text)}` : '';
}
