import './search.css';
import { useCombobox } from 'downshift';
import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useLocation } from 'wouter';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import type { SuggestQuery } from '../generated/graphql.js';
import { HealthMarks } from '../health/mark.js';
import { CertifiedMark } from '../meaning/marks.js';
import { address, pageOf } from '../parts/addresses.js';
import { counted, typeLabel } from '../parts/format.js';
import { useParams, useTypingInto } from '../parts/params.js';
import { Waiting } from '../parts/states.js';
import { TypeIcon } from '../parts/type-icon.js';
import { useDebounced } from '../parts/use-debounced.js';
import { PartialBadge } from './hit.js';
import { Marked } from './marked.js';
import { nameHas, type Shortcut, useShortcuts } from './shortcuts.js';

const SUGGEST = graphql(`
  query Suggest($text: String!) {
    search(text: $text, first: 7) {
      totalCount
      types { value count }
      nodes { entity { ...Named ...Judged ...Certified location } matchedColumns partial }
    }
  }
`);

interface Option {
  readonly href: string;
  readonly kind: 'hit' | 'shortcut' | 'facet';
  readonly content: ReactNode;
}

/**
 * The search input. On the search page it updates the page's results; on other pages it lists suggestions.
 */
export function SearchBox(): ReactNode {
  const [path, navigate] = useLocation();
  const asked = useParams().get('q') ?? '';
  const drivesPage = path === '/search';
  const [typed, setTyped] = useState('');
  const text = drivesPage ? asked : typed;
  const debounced = useDebounced(typed.trim());
  const suggests = !drivesPage && typed.trim() !== '';
  const { data, error, refetch } = useData(
    SUGGEST,
    { text: debounced },
    { enabled: suggests && debounced !== '', keepsLast: true },
  );
  const shortcuts = useShortcuts(suggests ? debounced : '');
  const options = suggests && debounced !== '' && data ? optionsOf(data, shortcuts, typed) : [];
  const typing = useTypingInto('q');

  const input = useRef<HTMLInputElement>(null);
  useEffect(() => onShortcut(() => input.current?.select()), []);

  const go = (href: string): void => {
    setTyped('');
    navigate(href);
    if (!href.startsWith('/search')) input.current?.blur();
  };
  const box = useCombobox<Option>({
    items: options,
    inputValue: text,
    selectedItem: null,
    onStateChange({ type, selectedItem }) {
      if (selectedItem && type !== useCombobox.stateChangeTypes.InputBlur) go(selectedItem.href);
    },
  });
  const isOpen = box.isOpen && suggests;
  const onKeyDown = ({ key, nativeEvent }: KeyboardEvent): void => {
    if (key === 'Escape' && !isOpen) input.current?.blur();
    // Home and End move the caret. Downshift would take them to move through the suggestions.
    if (key === 'Home' || key === 'End') Object.assign(nativeEvent, { preventDownshiftDefault: true });
    if (key !== 'Enter' || nativeEvent.isComposing) return;
    if (drivesPage) typing.finish();
    else if (!isOpen || box.highlightedIndex < 0) go(address('/search', { q: typed }));
  };

  return (
    <search className="search-box">
      <Search aria-hidden />
      <input
        {...box.getInputProps({
          ref: input,
          onKeyDown,
          onChange: ({ currentTarget: { value } }) => (drivesPage ? typing.type(value) : setTyped(value)),
          onBlur: typing.finish,
          // Whoever selects the whole text is about to type a new search.
          onSelect: ({ currentTarget: { selectionStart, selectionEnd, value } }) =>
            value !== '' && selectionStart === 0 && selectionEnd === value.length && typing.finish(),
        })}
        aria-label="Search the catalog"
        aria-labelledby={undefined}
        aria-expanded={isOpen && options.length > 0}
        aria-keyshortcuts="/ Control+K Meta+K"
        role="combobox"
        placeholder="Search tables, columns, tags, owners…"
        enterKeyHint="search"
        spellCheck={false}
      />
      <kbd aria-hidden>/</kbd>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a click must not take the focus, which would close the popup */}
      <div
        className="popup"
        hidden={!isOpen || !(data || error)}
        onMouseDown={(event) => event.preventDefault()}
      >
        <ul {...box.getMenuProps({ 'aria-label': 'Suggestions' })} hidden={options.length === 0}>
          {options.map((option, index) => (
            <li
              key={option.href}
              className={option.kind}
              {...box.getItemProps({ item: option, index })}
              data-active={index === box.highlightedIndex}
            >
              {option.content}
            </li>
          ))}
        </ul>
        <p role="status">{data && options.length === 0 && 'Nothing matches.'}</p>
        {error && isOpen && <Waiting error={error} refetch={refetch} />}
      </div>
    </search>
  );
}

function optionsOf(
  { search: { nodes, types, totalCount } }: SuggestQuery,
  shortcuts: Shortcut[],
  q: string,
): Option[] {
  const direct = shortcuts.map(
    ({ href, icon, label }): Option => ({
      href,
      kind: 'shortcut',
      content: (
        <>
          {icon} <span className="clip">{label}</span>
        </>
      ),
    }),
  );
  if (totalCount === 0) return direct;
  const hits = nodes.map(({ entity, matchedColumns, partial }): Option => {
    // A suggestion leads to a column only if the text names that column, and not the table.
    const column = nameHas(entity.name, q) ? undefined : matchedColumns.find((name) => nameHas(name, q));
    const content = (
      <>
        <TypeIcon type={entity.type} />
        <span className="clip">
          <Marked text={entity.name} query={q} /> {column && <code>{column}</code>}
        </span>{' '}
        <CertifiedMark entity={entity} /> <HealthMarks health={entity.health} /> {partial && <PartialBadge />}{' '}
        <span className="count clip">
          <bdi>{entity.location.join(' / ')}</bdi>
        </span>
      </>
    );
    return { href: pageOf(entity, column), kind: 'hit', content };
  });
  const facets = (types.length > 1 ? types.slice(0, 4) : []).map(({ value, count }): Option => {
    return {
      href: address('/search', { q, type: value }),
      kind: 'facet',
      content: counted(count, typeLabel(value)),
    };
  });
  const all = totalCount === 1 ? '1 result' : `All ${counted(totalCount, 'result')}`;
  // A team that is a hit already leads to its page.
  const others = direct.filter(({ href }) => !hits.some((hit) => hit.href === href));
  return [...hits, ...others, { href: address('/search', { q }), kind: 'facet', content: all }, ...facets];
}

/** Calls `act` on "/" or Ctrl+K. Returns a function that stops listening. */
function onShortcut(act: () => void): () => void {
  const listen = (event: globalThis.KeyboardEvent): void => {
    const isTyping = document.activeElement?.matches('input, textarea');
    const hasModifier = event.ctrlKey || event.metaKey;
    if (hasModifier ? event.key !== 'k' : event.key !== '/' || isTyping) return;
    event.preventDefault();
    act();
  };
  addEventListener('keydown', listen);
  return () => removeEventListener('keydown', listen);
}
