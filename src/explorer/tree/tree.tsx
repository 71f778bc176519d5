import './tree.css';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import { useParams } from '../parts/params.js';
import { Contents } from './folder.js';

const PLACE = graphql(`
  query Place($urn: String!) {
    entity(urn: $urn) { ...Leaf location }
  }
`);

const WIDTH_KEY = 'metagraph-tree-width';
// These are in pixels.
const USUAL_WIDTH = 304;
const LEAST_WIDTH = 200;
const WIDTH_STEP = 40;

/** The catalog's folders, opened down to the entity whose page is shown. */
export function Tree(): ReactNode {
  const urn = useParams().get('urn') ?? '';
  const { data } = useData(PLACE, { urn }, { enabled: urn !== '' });
  const [width, setWidth] = useState(() => Number(localStorage.getItem(WIDTH_KEY)) || USUAL_WIDTH);
  const resize = (wanted: number): void => {
    const allowed = Math.round(Math.max(LEAST_WIDTH, Math.min(wanted, innerWidth / 2)));
    localStorage.setItem(WIDTH_KEY, String(allowed));
    setWidth(allowed);
  };
  return (
    <div className="tree-pane" style={{ width }}>
      <nav className="tree" aria-label="Catalog" onKeyDown={moveByArrows}>
        <Contents location={[]} current={data?.entity ?? undefined} />
      </nav>
      <hr
        tabIndex={0}
        aria-label="Width of the tree"
        aria-orientation="vertical"
        aria-valuenow={width}
        aria-valuemin={LEAST_WIDTH}
        aria-valuemax={Math.round(innerWidth / 2)}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={({ currentTarget, pointerId, clientX }) =>
          currentTarget.hasPointerCapture(pointerId) && resize(clientX)
        }
        onDoubleClick={() => resize(USUAL_WIDTH)}
        onKeyDown={({ key }) => {
          if (key === 'ArrowLeft') resize(width - WIDTH_STEP);
          if (key === 'ArrowRight') resize(width + WIDTH_STEP);
        }}
      />
    </div>
  );
}

/** Up and down go from row to row; right and left open and close one, and left from a closed one goes to its parent. */
function moveByArrows(event: KeyboardEvent<HTMLElement>): void {
  const row = document.activeElement?.closest('.tree-row, .show-more');
  if (!row || !event.key.startsWith('Arrow') || event.altKey || event.metaKey) return;
  event.preventDefault();
  const rows = [...event.currentTarget.querySelectorAll('.tree-row, .show-more')];
  const toggle = [row, ...row.children].find((part) => part.hasAttribute('aria-expanded'));
  const isOpen = toggle?.ariaExpanded === 'true';
  if (toggle instanceof HTMLElement && event.key === (isOpen ? 'ArrowLeft' : 'ArrowRight')) {
    toggle.click();
    return;
  }
  const next =
    event.key === 'ArrowLeft'
      ? row.closest('ul')?.parentElement?.closest('li')?.firstElementChild
      : rows[rows.indexOf(row) + (event.key === 'ArrowUp' ? -1 : 1)];
  const target = next?.querySelector('a') ?? next;
  if (target instanceof HTMLElement) target.focus();
}
