// Finds dropped columns by comparing an entity's old and new SQL. The columns that a tool lists for the built table, as
// dbt's catalog.json does, are not enough: that list may be older than the new SQL, or missing.

import { columnsOf } from '../../core/read/columns.js';
import { someOf } from '../../plumbing/text.js';
import type { CodeChange } from '../../sources/differences.js';
import type { Output } from '../column-lineage/derivation.js';
import type { Derivations } from '../column-lineage/derivations.js';
import type { Finding } from './findings.js';

export interface Rewrite extends CodeChange {
  readonly urn: string;
  readonly name: string;
  /** The columns of its table as the feed last reported them, and as the input has them. */
  readonly wasBuilt?: readonly string[];
  readonly built?: readonly string[];
  /** The file that lists the built columns, such as dbt's `catalog.json`. */
  readonly file?: string;
}

interface Loss {
  readonly dropped: readonly string[];
  /** Other columns may be gone too. */
  readonly isUnsure: boolean;
}

/** `known` holds the findings so far, which are not repeated. */
export async function compareQueries(
  present: Derivations,
  future: Derivations,
  rewrites: readonly Rewrite[],
  known: readonly Finding[],
): Promise<{ findings: Finding[]; notes: string[] }> {
  const compared = await Promise.all(
    rewrites.map(async (rewrite) => {
      const [before, after] = await Promise.all([present, future].map((side) => outputOf(side, rewrite.urn)));
      const wasBuilt = rewrite.wasBuilt ?? (await schemaOf(present, rewrite.urn));
      return { ...rewrite, ...lossOf({ ...rewrite, wasBuilt }, before, after) };
    }),
  );
  const knownDrops = known.flatMap(({ kind, urn, column }) =>
    kind === 'DROPPED' && column ? { urn, column } : [],
  );
  const isKnown = new Set(knownDrops.map(({ urn, column }) => `${urn}\0${column.toLowerCase()}`));
  // An unchanged incremental model may lack a column only because its other branch was compiled this time. So its loss
  // counts only if the change drops a column of that name elsewhere, since a macro may list an input's columns.
  const mayVary = ({ isNew, hasVariants }: Rewrite): boolean => !isNew && !!hasVariants;
  const droppedSomewhere = lowered([
    ...knownDrops.map(({ column }) => column),
    ...compared.filter((one) => !mayVary(one)).flatMap(({ dropped }) => dropped),
  ]);

  const findings: Finding[] = [];
  const notes: string[] = [];
  const stale: string[] = [];
  for (const one of compared) {
    const { urn, name, isNew, isRebuilt, isUnsure } = one;
    const built = lowered(one.built ?? []);
    for (const column of one.dropped) {
      const key = column.toLowerCase();
      if (isKnown.has(`${urn}\0${key}`) || !droppedSomewhere.has(key)) continue;
      findings.push({ urn, kind: 'DROPPED', column, bearsOn: 'ALL' });
      if (built.has(key)) stale.push(`${name}.${column}`);
    }
    if (isNew && isUnsure && !isRebuilt) findings.push({ urn, kind: 'REWRITTEN', bearsOn: 'ALL' });
  }
  const file = rewrites.find((rewrite) => rewrite.file)?.file;
  if (stale.length > 0)
    notes.push(`${file} seems older than the SQL, which no longer gives ${someOf(stale.sort())}`);
  return { findings, notes };
}

async function outputOf(derivations: Derivations, urn: string): Promise<Output | undefined> {
  return (await derivations.of(urn)).find(({ build }) => !build.writer)?.output;
}

/** The columns that any source lists in full, such as the warehouse under a linked URN. */
async function schemaOf({ view }: Derivations, urn: string): Promise<readonly string[] | undefined> {
  const entity = await view.entity(view.mainUrn(urn));
  const schema = entity && columnsOf(entity).schema;
  return schema?.complete ? schema.names : undefined;
}

function lossOf({ isNew, wasBuilt }: Rewrite, before: Output | undefined, after: Output | undefined): Loss {
  if (!after) return { dropped: [], isUnsure: true };
  // If the old query's columns are not all known, use those of the built table. Do so only when the code has changed,
  // since a table may keep columns that its query stopped giving long ago.
  const built = isNew && !before?.isComplete ? wasBuilt?.filter((name) => !name.includes('.')) : undefined;
  const wasComplete = !!built || !!before?.isComplete;
  const missing = without(built ?? before?.names ?? [], after.names);
  if (after.isComplete) return { dropped: missing, isUnsure: !wasComplete };
  if (before?.rest && before.rest.from === after.rest?.from) {
    const excluded = without(after.rest.without, before.rest.without);
    return { dropped: without([...new Set([...before.names, ...excluded])], after.names), isUnsure: false };
  }
  return { dropped: [], isUnsure: !wasComplete || missing.length > 0 };
}

function without(names: readonly string[], others: readonly string[]): string[] {
  const unwanted = lowered(others);
  return names.filter((name) => !unwanted.has(name.toLowerCase()));
}

function lowered(names: readonly string[]): Set<string> {
  return new Set(names.map((name) => name.toLowerCase()));
}
