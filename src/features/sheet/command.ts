import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { type ClientFlags, clientCommand, graphql } from '../../cli/client.js';
import { counted, describe, print, unlessDry } from '../../cli/output.js';
import { inputFile } from '../../cli/paths.js';
import type { SourcedText } from '../../core/model/claim.js';
import { chunks, groupBy } from '../../plumbing/collections.js';
import { type Problem, quote } from '../../plumbing/errors.js';
import type { BulkEditResult } from '../edits/edit.js';
import { SHEET_FIELDS, type SheetField } from './cells.js';
import { type Current, compareRows, type RowEdit, touchedCells } from './compare.js';
import { readSheet, type SheetRow } from './read.js';
import type { SheetProblems } from './rows.js';

interface Flags extends ClientFlags {
  readonly dryRun?: boolean;
}

/** How to ask for the fields that an exported sheet has in another form than GraphQL's field of that name. */
const SELECTIONS: Partial<Record<SheetField['name'], string>> = {
  owners: 'owners { urn }',
  terms: 'sourcedTerms { text }',
  domain: 'sourcedDomain { text }',
  certification: 'certified: certification { text }',
  properties: 'properties: writtenProperties',
  parent: 'above: parent { urn }',
};
const ON_ENTITY = SHEET_FIELDS.map(({ name }) => SELECTIONS[name] ?? name);
/** A column's `description` may be inherited, which only its `descriptions` reveal. */
const ON_COLUMN = SHEET_FIELDS.filter(({ onColumns }) => onColumns).map(({ name }) =>
  name === 'description' ? 'descriptions { text origin { kind } }' : (SELECTIONS[name] ?? name),
);

const CURRENT = `query ($urns: [String!]) {
  entities(filter: { urns: $urns, statuses: [ACTIVE, PLACEHOLDER, REMOVED] }, first: 1000) {
    nodes {
      urn aliases version ${ON_ENTITY.join(' ')}
      columns { name path ${ON_COLUMN.join(' ')} }
    }
  }
}`;

const UPDATE = `mutation ($inputs: [UpdateEntityInput!]!, $dryRun: Boolean) {
  updateEntities(inputs: $inputs, dryRun: $dryRun) { changed rejected { at reason } warnings { at reason } }
}`;

export const editCommand: Command = clientCommand('edit')
  .description('make the edits in a sheet from "metagraph export", all or none')
  .argument('<file>', 'CSV, as a spreadsheet saves it; - is standard input')
  .option('--dry-run', 'list the edits, and change nothing')
  .action(async (path: string, flags: Flags) => {
    const file = await inputFile(path);
    const touched: SheetRow[] = [];
    const problems = readSheet(await buffer(Readable.from(file.open())), (row) => {
      if (touchedCells(row).length > 0) touched.push(row);
    });
    const rows = groupBy(touched, (row) => row.urn);
    const current = await readCurrent(flags, [...rows.keys()]);
    const edits = [...rows].flatMap(([urn, some]) => compareRows(some, current.get(urn), problems));

    // A sheet that is already refused is still sent as a dry run, so that one run names every fault.
    const stored = await update(flags, edits, flags.dryRun || problems.rejected.length > 0);
    printEdits(file.name, flags, problems, stored, flags.dryRun ? edits.flatMap(linesOf) : []);
  });

/** Tells what became of a file: the `problems` of reading it, and what the server said if it was sent. */
export function printEdits(
  name: string,
  { json, dryRun }: Flags,
  problems: SheetProblems,
  stored: BulkEditResult = { changed: 0, rejected: [], warnings: [] },
  details: readonly string[] = [],
): void {
  const rejected = inRowOrder([...problems.rejected, ...stored.rejected]);
  const warnings = inRowOrder([...problems.warnings, ...stored.warnings]);
  const changed = rejected.length > 0 ? 0 : stored.changed;
  const summary = unlessDry(`${counted(changed, 'entity', 'entities')} changed`, dryRun);
  print({ changed, rejected, warnings }, json, {
    lines: rejected.length > 0 ? ['nothing was changed'] : [...details, summary],
    warnings: describe(warnings, `${name}: `),
    faults: describe(rejected, `${name}: `),
  });
}

type Text = Pick<SourcedText, 'text'>;

interface Node extends Omit<Current, 'owners'> {
  readonly urn: string;
  readonly aliases: readonly string[];
  readonly owners: readonly { readonly urn: string }[];
  readonly sourcedTerms: readonly Text[];
  readonly sourcedDomain: Text | null;
  readonly certified: Text | null;
  readonly above: { readonly urn: string } | null;
  readonly columns: readonly (Current['columns'][number] & {
    readonly sourcedTerms: readonly Text[];
    readonly descriptions: readonly SourcedText[];
  })[];
}

/** Each entity is listed under all its URNs, because the sheet may have been exported before they were linked. */
async function readCurrent(flags: Flags, urns: readonly string[]): Promise<Map<string, Current>> {
  const current = new Map<string, Current>();
  // Ask for a few at a time, so that wide tables stay within the work budget of a query.
  for (const some of chunks(urns, 50)) {
    const { entities } = await graphql<{ entities: { nodes: Node[] } }>(flags, CURRENT, { urns: some });
    for (const node of entities.nodes)
      for (const urn of [node.urn, ...node.aliases]) current.set(urn, asExported(node));
  }
  return current;
}

/** An exported sheet leaves out inherited descriptions, so the comparison must leave them out too. */
function asExported(node: Node): Current {
  return {
    ...node,
    owners: node.owners.map(({ urn }) => urn),
    terms: node.sourcedTerms.map(({ text }) => text),
    domain: node.sourcedDomain?.text,
    certification: node.certified?.text,
    parent: node.above?.urn,
    columns: node.columns.map((column) => ({
      ...column,
      terms: column.sourcedTerms.map(({ text }) => text),
      description: column.descriptions.find(({ origin }) => origin.kind !== 'INHERITED')?.text,
    })),
  };
}

/** Each input carries the version that was just read, so the sheet is refused if someone has edited since then. */
async function update(flags: Flags, edits: readonly RowEdit[], dryRun: boolean): Promise<BulkEditResult> {
  const variables = { inputs: edits.map(({ input }) => input), dryRun };
  const { updateEntities } = await graphql<{ updateEntities: BulkEditResult }>(flags, UPDATE, variables);
  return atPlaces(
    updateEntities,
    edits.map(({ row }) => row),
  );
}

/** The server names an input by its position, and this gives its place in the file instead. */
export function atPlaces(
  { changed, rejected, warnings }: BulkEditResult,
  inputs: readonly { readonly at: string }[],
): BulkEditResult {
  const placed = (problem: Problem): Problem => ({
    ...problem,
    at: inputs[numberIn(problem)]?.at ?? problem.at,
  });
  return { changed, rejected: rejected.map(placed), warnings: warnings.map(placed) };
}

function linesOf({ row, cells }: RowEdit): string[] {
  const target = row.column ? `${row.urn} column ${row.column}` : row.urn;
  return cells.map(({ field, text }) => `would set the ${field.name} of ${target} to ${quote(text)}`);
}

function inRowOrder(problems: Problem[]): Problem[] {
  return problems.sort((a, b) => numberIn(a) - numberIn(b));
}

function numberIn({ at }: Problem): number {
  return Number(/\d+/.exec(at)?.[0]);
}
