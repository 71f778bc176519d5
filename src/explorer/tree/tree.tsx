import './tree.css';
import type { KeyboardEvent, ReactNode } from 'react';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import { useParams } from '../parts/params.js';
import { Contents } from './folder.js';

const PLACE = graphql(`
  query Place($urn: String!) {
    entity(urn: $urn) { ...Leaf location }
  }
`);

/** The catalog's folders, opened down to the entity whose page is shown. */
export function Tree(): ReactNode {
  const urn = useParams().get('urn') ?? '';
  const { data } = useData(PLACE, { urn }, { enabled: urn !== '' });
  return (
    <nav className="tree" aria-label="Catalog" onKeyDown={moveByArrows}>
      <Contents location={[]} current={data?.entity ?? undefined} />
    </nav>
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
