// How names are written so that each can be read whole and told from the others.
import type { ListedFragment } from '../generated/graphql.js';

type Placed = Pick<ListedFragment, 'urn' | 'type' | 'name' | 'location'>;

/** A name of more lines than this loses its middle. */
const MOST_LINES = 6;

/** Splits off a prefix that ends in two underscores, as in `stg_shop__orders`. Many dbt models share theirs. */
export function splitPrefix(name: string): [prefix: string, rest: string] {
  const [, prefix = '', rest = name] = /^([^_].{0,38}?__)([^_].*)$/.exec(name) ?? [];
  return [prefix, rest];
}

/** Breaks a text into lines of about `width` characters, after a separator where there is one. */
export function wrap(text: string, width: number): string[] {
  const longWord = new RegExp(`.{1,${width + 8}}`, 'gsu');
  const words = text.split(/(?<=[_./\s-])(?![_./\s-])/).flatMap((word) => word.match(longWord) ?? []);
  const lines: string[] = [];
  for (const word of words) {
    const line = lines.at(-1);
    if (line !== undefined && line.length + word.length <= width) lines[lines.length - 1] = line + word;
    else lines.push(word);
  }
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 3), '…', ...lines.slice(-2)] : lines;
}

/** For each entity that shares its name with another of these, a few words that tell it apart, by URN. */
export function distinctions(entities: readonly Placed[]): Map<string, string> {
  const groups = [...Map.groupBy(entities, ({ name }) => name).values()].filter(({ length }) => length > 1);
  return new Map(
    groups.flatMap((twins) => {
      const places = differing(twins.map(({ location }) => location));
      const ways = [
        twins.map(({ location }, at) => (shortPlace(location) ?? places[at]) || ''),
        twins.map(({ type }, at) => [type, places[at]].filter(Boolean).join(' in ')),
      ];
      const labels =
        ways.find((way) => new Set(way).size === twins.length && !way.includes('')) ??
        differing(twins.map(({ urn }) => urn.split(':')));
      return twins.map(({ urn }, at): [string, string] => [urn, labels[at] || urn]);
    }),
  );
}

/** Each list without the parts that all the lists have. */
function differing(lists: readonly (readonly string[])[]): string[] {
  return lists.map((list) =>
    list.filter((part) => !lists.every((other) => other.includes(part))).join(' / '),
  );
}

function shortPlace(location: readonly string[]): string | undefined {
  const whole = location.join(' / ');
  return whole.length <= 20 ? whole : undefined;
}

/** Where an entity is, in a few words: its whole location if that is short, or else the innermost folder. */
export function placeOf({ location, type }: Placed): string {
  return (shortPlace(location) ?? location.at(-1)) || type;
}
