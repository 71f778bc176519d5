// Notes the tables into which a change would carry a flowing tag.
import { found, groupBy } from '../../plumbing/collections.js';
import { Refusal } from '../../plumbing/errors.js';
import { compareText, someOf } from '../../plumbing/text.js';
import type { Report } from '../../sources/report.js';
import type { Derivations } from '../column-lineage/derivations.js';
import { GAPS, type Holder, sourcesOf, type TagFlow } from '../tag-flow/flow.js';
import { followInto, reachedFrom } from '../tag-flow/flows.js';
import { asInJson } from '../tag-flow/marks.js';
import { nameOf } from './affected.js';

/** For each tag, this many entities get a note each, and one more note counts the rest. Stated in docs/limits.md. */
const MOST_NOTED = 100;

/** Call this last in a comparison. It may use up the request's budget, and then gives a note instead of failing. */
export async function tagNotes(
  present: Derivations,
  future: Derivations,
  reports: readonly Report[],
): Promise<string[]> {
  const { view } = future;
  const mainUrn = (urn: string): string => view.mainUrn(urn);
  try {
    const touched = reports.flatMap(({ urn, edges }) => [
      urn,
      ...edges.flatMap(({ sourceUrn, targetUrn }) => [sourceUrn, targetUrn]),
    ]);
    const urns = reachedFrom(view, touched.map(mainUrn), 'DOWNSTREAM');
    const mentioning = reports.filter((report) => mentionsAny(report, view.catalog.flowingTags));
    const after = await followInto(
      future,
      urns,
      mentioning.map(({ urn }) => mainUrn(urn)),
    );
    const before = await followInto(present, urns);
    const changed = new Set(urns);
    const notes = await Promise.all(
      after.map((flow, at) => notesOn(future, found(before[at], 'the present flow'), flow, changed)),
    );
    return notes.flat();
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'LIMIT_EXCEEDED') throw error;
    return ['it is not known where the change carries tags such as pii, since that needs too much work'];
  }
}

function mentionsAny({ body }: Report, tags: readonly string[]): boolean {
  const text = JSON.stringify(body).toLowerCase();
  return tags.some((tag) => text.includes(asInJson(tag)));
}

async function notesOn(
  { view }: Derivations,
  before: TagFlow,
  { tag, holders, gaps }: TagFlow,
  changed: ReadonlySet<string>,
): Promise<string[]> {
  const hadIt = new Set(before.holders.map(({ urn }) => urn));
  const isNew = (urn: string): boolean =>
    changed.has(urn) && !hadIt.has(urn) && before.gaps.get(urn) !== 'WHOLE';
  const name = async (urn: string): Promise<string> =>
    (await view.entity(urn))?.name ?? nameOf(view.catalog.graph, urn).name;

  const carried = holders.filter(
    ({ urn, links }) => isNew(urn) && links.some(({ from }) => from.urn !== urn),
  );
  const certain = groupBy(carried, ({ urn }) => urn);
  const possible = [...gaps.keys()].filter((urn) => isNew(urn) && !certain.has(urn) && !before.gaps.has(urn));
  const all = [...[...certain.keys()].sort(compareText), ...possible.sort(compareText)];

  const sourcesIn = async (columns: readonly Holder[]): Promise<string> => {
    const sources = new Set(
      columns.flatMap((column) => sourcesOf(column, view.meter)).map(({ from }) => from),
    );
    return someOf(
      await Promise.all([...sources].map(async (from) => `${await name(from.urn)}.${from.name}`)),
    );
  };
  const noteOn = async (urn: string): Promise<string> => {
    const [table, columns] = [await name(urn), certain.get(urn)];
    if (!columns)
      return `${tag} may reach ${table}, which has none now: ${GAPS[found(gaps.get(urn), 'the gap')]} (${urn})`;
    const names = someOf(columns.map((column) => column.name));
    const now = before.gaps.has(urn) ? 'may have it already' : 'has none now';
    return `${tag} would reach ${table}, which ${now}: in ${names}, from ${await sourcesIn(columns)} (${urn})`;
  };
  const more =
    all.length > MOST_NOTED ? [`${tag} would or may reach ${all.length - MOST_NOTED} more entities`] : [];
  return [...(await Promise.all(all.slice(0, MOST_NOTED).map(noteOn))), ...more];
}
