import { counted } from '../../../cli/output.js';
import {
  type Affected,
  type Change,
  type Comparison,
  type Downstream,
  isBreaking,
  type OwnerToTell,
} from '../result.js';

/** Makes users' text safe for one kind of output. */
export type Show = (text: string) => string;

export interface Section {
  readonly title: string;
  readonly items: readonly string[];
  /** How many items there are, with those that are left out. */
  readonly total: number;
}

/** What to say, before it is laid out as text or as Markdown. */
export interface Outline {
  readonly verdict: string;
  readonly notes: readonly string[];
  readonly owners?: Section;
  readonly sections: readonly Section[];
}

export function downstreamOutline(found: Downstream, show: Show): Outline {
  const { affected, unknown, column } = found;
  const entities = counted(new Set(affected.map(({ urn }) => urn)).size, 'entity', 'entities');
  const columns = counted(affected.filter((one) => one.column !== undefined).length, 'column');
  const maybe = unknown.length > 0 ? `, and ${unknown.length} unknown` : '';
  const list = (title: string, all: readonly Affected[]): Section | undefined =>
    section(
      title,
      all.map((one) => affectedLine(one, show)),
    );
  return {
    verdict: `Downstream of ${show(label(found))}: ${column === undefined ? '' : `${columns} in `}${entities}${maybe}`,
    notes: [],
    owners: ownersSection(found.owners, show),
    sections: [
      list('Downstream', affected) ?? [],
      list('Unknown: these may be affected too', unknown) ?? [],
    ].flat(),
  };
}

export function comparisonOutline(found: Comparison, show: Show): Outline {
  const harmless = found.changes.filter((change) => !isBreaking(change));
  return {
    verdict: verdictOf(found, show),
    notes: found.notes.map(show),
    owners: ownersSection(found.owners, show),
    sections: [
      ...found.changes.filter(isBreaking).map((change) => ({
        title: changeLine(change, show),
        items: [
          ...change.affected.map(
            (one) => `${one.breaks === false ? 'reaches' : 'breaks'} ${affectedLine(one, show)}`,
          ),
          ...change.unknown.map((one) => `may break ${affectedLine(one, show)}`),
        ],
        total: change.affectedCount + change.unknownCount,
      })),
      section(
        'These break nothing',
        harmless.map((change) => changeLine(change, show)),
      ) ?? [],
    ].flat(),
  };
}

function verdictOf({ feeds, changes }: Comparison, show: Show): string {
  if (feeds.length === 0) return 'Nothing to compare with';
  const certain = changes.filter((change) => change.affectedCount > 0).length;
  const possible = changes.filter(isBreaking).length - certain;
  const against = feeds.length === 1 ? feeds.map(show).join() : counted(feeds.length, 'feed');
  if (changes.length === 0) return `No drop or change of type in ${against}`;
  const all = `${counted(changes.length, 'change')} in ${against}`;
  if (certain === 0) return `${all}: ${possible > 0 ? `${possible} may` : 'none would'} break something`;
  return `${all}: ${certain} would break something${possible > 0 ? `, and ${possible} more may` : ''}`;
}

function changeLine(change: Change, show: Show): string {
  const { kind, column, from = '', to = '', stillReportedBy } = change;
  const what = `${column === undefined ? show(change.type) : 'column'} ${show(label(change))}`;
  const others = stillReportedBy ? `; still reported by ${stillReportedBy.map(show).join(', ')}` : '';
  if (kind === 'REWRITTEN')
    return `New definition of ${what} (${show(change.urn)}), whose columns could not be worked out`;
  const how = kind === 'DROPPED' ? '' : ` from ${show(from)} to ${show(to)}`;
  return `${kind[0]}${kind.slice(1).toLowerCase()} ${what}${how} (${show(change.urn)})${others}`;
}

function affectedLine(one: Affected, show: Show): string {
  const owners = one.owners.map(({ name }) => show(name)).join(', ');
  const away = counted(one.distance, 'step');
  const remarks = [one.reason ?? [], one.breaks === false ? 'it would not fail' : []].flat();
  const facts = `${show(label(one))} (${show(one.urn)}), ${away} away, ${owners ? `owned by ${owners}` : 'no owner'}`;
  return [facts, ...remarks].join('; ');
}

function ownersSection(owners: readonly OwnerToTell[], show: Show): Section | undefined {
  return section(
    'Whom to tell',
    owners.map(({ name, count }) => `${show(name)}, who owns ${count}`),
  );
}

function section(title: string, items: readonly string[]): Section | undefined {
  return items.length > 0 ? { title, items, total: items.length } : undefined;
}

function label({ name, column }: { readonly name: string; readonly column?: string }): string {
  return column === undefined ? name : `${name}.${column}`;
}
