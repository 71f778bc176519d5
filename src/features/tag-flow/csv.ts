import { stringify } from 'csv-stringify/sync';
import type { Catalog } from '../../core/catalog.js';
import { tagKey } from '../../core/model/merge-fields.js';
import { writtenOwner } from '../../core/model/owner.js';
import { compareKeys } from '../../plumbing/page.js';
import { compareText } from '../../plumbing/text.js';
import { ownerUrns } from '../column-lineage/owners.js';
import { inBatches } from '../column-lineage/work.js';
import { GAPS, type Place, placeKey, sourcesOf, type TagFlow } from './flow.js';
import { wholeFlowMeter } from './flows.js';
import { doesNotFlow, overviewOf, wholeFlowOf } from './list.js';

const HEADER = [
  'tag',
  'status',
  'urn',
  'type',
  'name',
  'column',
  'owners',
  'from',
  'kind',
  'reason',
] as const;

/** Excel splits on semicolons and tabs in some locales, and would run a name that starts with "=". */
const FOR_SPREADSHEETS = { quoted_match: /[;\t\r]/, escape_formulas: true };

type Row = Partial<Record<(typeof HEADER)[number], string>> & { readonly urn: string };

/** One tag's rows as text, in batches. */
interface Lines {
  readonly known: string[];
  readonly unknown: string[];
}

/** A flow is replaced at the next revision, so the names and owners in its rows cannot be out of date. */
const written = new WeakMap<TagFlow, Lines>();

/**
 * Where these tags go, or else all that flow, as the parts of a CSV file. The gaps come last. It is all made before any
 * of it is sent, so that a limit gives an error and never half a list.
 */
export async function tagsAsCsv(catalog: Catalog, asked: readonly string[]): Promise<string[]> {
  const { flowingTags } = catalog;
  const refused = asked.find((tag) => !flowingTags.includes(tagKey(tag)));
  if (refused !== undefined) throw doesNotFlow(catalog, refused);

  const all: Lines[] = [];
  for (const tag of asked.length > 0 ? new Set(asked.map(tagKey)) : flowingTags) {
    const flow = await wholeFlowOf(catalog, tag);
    const lines = written.get(flow) ?? (await linesOf(catalog, flow));
    written.set(flow, lines);
    all.push(lines);
  }
  // Without the byte-order mark, Excel would not read the file as UTF-8.
  return [
    `\uFEFF${HEADER.join()}\n`,
    ...all.flatMap(({ known }) => known),
    ...all.flatMap(({ unknown }) => unknown),
  ];
}

async function linesOf(catalog: Catalog, flow: TagFlow): Promise<Lines> {
  const [{ graph }, { tag }] = [catalog, flow];
  const meter = wholeFlowMeter();
  const { known, unknown }: Lines = { known: [], unknown: [] };
  const cellsOf = (row: Row): string[] => {
    const id = graph.idOf(row.urn) ?? -1;
    const owners = ownerUrns(graph, row.urn).map(writtenOwner).sort().join(', ');
    const whole = { ...row, type: graph.typeOf(id), name: graph.nameOf(id), owners };
    return HEADER.map((heading) => whole[heading] ?? '');
  };
  const write = async <Item>(
    into: string[],
    items: readonly Item[],
    rowOf: (item: Item) => Row,
  ): Promise<void> => {
    for await (const batch of inBatches(items))
      into.push(stringify(batch.map(rowOf).map(cellsOf), FOR_SPREADSHEETS));
  };

  const { sources, heirs, stops, gaps } = await overviewOf(catalog, flow);
  const rowAt = ({ urn, name }: Place, status: string): Row => ({ tag, status, urn, column: name });
  await write(known, inOrder(sources), (source) => rowAt(source, 'source'));
  await write(known, inOrder(heirs), (heir) => {
    const all = sourcesOf(heir, meter);
    const from = all.map(({ from }) => `${from.urn}#${from.name}`).join(', ');
    return {
      ...rowAt(heir, 'inherited'),
      from,
      kind: [...new Set(all.map(({ kind }) => kind))].sort().join(', '),
    };
  });
  await write(known, inOrder(stops), ({ removal: { origin }, ...stop }) => ({
    ...rowAt(stop, 'stopped'),
    reason: `removed by ${origin.name} at ${origin.at.toISOString()}`,
  }));
  const inOrderOfUrn = [...gaps].sort(([a], [b]) => compareText(a, b));
  await write(unknown, inOrderOfUrn, ([urn, gap]) => ({ tag, status: 'unknown', urn, reason: GAPS[gap] }));
  return { known, unknown };
}

function inOrder<Item extends Place>(places: readonly Item[]): Item[] {
  return places.toSorted((a, b) => compareKeys(placeKey(a), placeKey(b)));
}
