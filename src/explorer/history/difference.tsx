import { diffLines, diffWordsWithSpace } from 'diff';
import { ArrowRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNames } from '../api/names.js';
import { textOfValue } from '../meaning/fields.js';
import { counted } from '../parts/format.js';
import { EntityLink } from '../parts/links.js';
import { ShowMore } from '../parts/states.js';
import { type Change, changedFieldOf, textsOf } from './changes.js';

const MOST_LISTED = 30;
const MORE_LISTED = 500;
/** How many unchanged lines of a query are shown on each side of a difference. */
const CONTEXT = 2;
/** A text that keeps less than this share of its length is shown as rewritten, not word by word. */
const LEAST_KEPT = 0.6;

export function Difference({ change }: { change: Change }): ReactNode {
  const { kind } = changedFieldOf(change);
  const [before, after] = [textsOf(change.before), textsOf(change.after)];
  if (kind === 'column') {
    const { dataType = '' } = Object(change.after ?? change.before);
    return (
      <p>
        {change.after ? <ins>Added</ins> : <span className="gone">Dropped</span>} <code>{dataType}</code>
      </p>
    );
  }
  if (change.field === 'status') return <Status change={change} />;
  if (kind === 'value')
    return <Text before={textOfValue(change.before)} after={textOfValue(change.after)} isCode={false} />;
  if (change.field === 'certification') return <Certification before={before.join()} after={after.join()} />;
  if (kind === 'links') return <Links change={change} />;
  if (kind === 'words' || kind === 'urns')
    return <Items before={before} after={after} areUrns={kind === 'urns'} />;
  if (kind === 'code' && before.length === 0) return <FirstQuery sql={after.join().trim()} />;
  if (kind !== 'word') return <Text before={before.join()} after={after.join()} isCode={kind === 'code'} />;
  return (
    <p className="row mono">
      {before.length > 0 && <del>{before}</del>}
      {before.length > 0 && <ArrowRight role="img" aria-label="became" />}
      <ins>{after[0] ?? 'unknown'}</ins>
    </p>
  );
}

/** A query with nothing to compare it with is folded, since it may fill many screens. */
function FirstQuery({ sql }: { sql: string }): ReactNode {
  return (
    <details>
      <summary>
        <ins>Added</ins> <span className="muted">{counted(sql.split('\n').length, 'line')}</span>
      </summary>
      <pre>{sql}</pre>
    </details>
  );
}

function Certification({ before, after }: { before: string; after: string }): ReactNode {
  return (
    <p className="text">
      {after ? (
        <ins>{before ? 'Certified again' : 'Certified'}</ins>
      ) : (
        <span className="gone">No longer certified</span>
      )}{' '}
      {after || <del>{before}</del>}
    </p>
  );
}

function Status({ change: { before, after } }: { change: Change }): ReactNode {
  if (after === 'REMOVED')
    return (
      <p>
        <span className="gone">Removed</span>
      </p>
    );
  if (after === 'PLACEHOLDER') return <p>Known only by name</p>;
  return (
    <p>
      <ins>{before === 'REMOVED' ? 'Back in the catalog' : 'Added to the catalog'}</ins>
    </p>
  );
}

function Links({ change: { before, after, linked, unlinked } }: { change: Change }): ReactNode {
  const [most, setMost] = useState(MOST_LISTED);
  // With the same URNs as before, the one that is no longer an alias has become the main one.
  const main =
    linked.length + unlinked.length > 0 ? [] : textsOf(before).filter((urn) => !textsOf(after).includes(urn));
  const told = { 'Linked with': linked, 'Unlinked from': unlinked, 'Now goes by': main };
  return Object.entries(told)
    .filter(([, urns]) => urns.length > 0)
    .map(([words, urns]) => (
      <p key={words} className="text">
        {words} <span className="mono">{urns.slice(0, most).join(', ')}</span>
        <ShowMore left={urns.length - most} onClick={() => setMost(most + MORE_LISTED)} />
      </p>
    ));
}

function Items({
  before,
  after,
  areUrns,
}: {
  before: string[];
  after: string[];
  areUrns: boolean;
}): ReactNode {
  const [had, has] = [new Set(before), new Set(after)];
  const changed = [...before.filter((item) => !has.has(item)), ...after.filter((item) => !had.has(item))];
  const [most, setMost] = useState(MOST_LISTED);
  const shown = changed.slice(0, most);
  const named = useNames(areUrns ? shown : []);
  if (changed.length === 0) return <p className="muted">In another order.</p>;
  return (
    <p className="row">
      {shown.map((item) => {
        const Mark = has.has(item) ? 'ins' : 'del';
        return (
          <Mark key={item} className="item">
            {has.has(item) ? '+' : '−'}{' '}
            {areUrns ? <EntityLink entity={named(item)} /> : <span className="clip">{item}</span>}
          </Mark>
        );
      })}
      <ShowMore left={changed.length - most} onClick={() => setMost(most + MORE_LISTED)} />
    </p>
  );
}

function Text({ before, after, isCode }: { before: string; after: string; isCode: boolean }): ReactNode {
  // Give up on texts with little in common: they read better whole, and are slow to compare.
  const limit = { maxEditLength: 200 };
  const parts = isCode ? diffLines(before, after, limit) : diffWordsWithSpace(before, after, limit);
  const kept = parts?.reduce(
    (sum, { value, added, removed }) => sum + (added || removed ? 0 : value.length),
    0,
  );
  const isRewritten = !isCode && (kept ?? 0) < LEAST_KEPT * Math.min(before.length, after.length);
  const Block = isCode ? 'pre' : 'p';
  if (!parts || isRewritten || !after) {
    return (
      <div className="rewritten">
        {before && (
          <Block className="text">
            <del>{before}</del>
          </Block>
        )}
        <Block className="text">{after ? <ins>{after}</ins> : <span className="gone">Cleared</span>}</Block>
      </div>
    );
  }
  return (
    <Block className="text">
      {parts.map(({ value, added, removed }, at) => {
        const Mark = (added && 'ins') || (removed && 'del') || 'span';
        return value && <Mark key={at}>{isCode && Mark === 'span' ? folded(value) : value}</Mark>;
      })}
    </Block>
  );
}

function folded(text: string): string {
  const lines = text.split('\n');
  if (lines.length <= 2 * CONTEXT + 2) return text;
  return [...lines.slice(0, CONTEXT), '…', ...lines.slice(-CONTEXT - 1)].join('\n');
}
