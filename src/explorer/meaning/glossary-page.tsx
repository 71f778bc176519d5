import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { useData, usePages } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import type { EntryFragment } from '../generated/graphql.js';
import { address, type GlossaryType, glossaryOf } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { counted } from '../parts/format.js';
import { ListFilter } from '../parts/list-filter.js';
import { useParams } from '../parts/params.js';
import { ListFooter, ShowMore } from '../parts/states.js';
import { useTitle } from '../parts/use-title.js';
import { EntrySummary, NewLink } from './entries.js';
import { useMayMake } from './making.js';
import { NotDefined } from './marks.js';

const ENTRIES = graphql(`
  query Glossary($type: String!, $after: String) {
    entities(filter: { types: [$type] }, first: 1000, after: $after) {
      totalCount
      nodes { ...Entry }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

const UNDEFINED = graphql(`
  query UndefinedNames { undefinedNames { value } }
`);

const AT_ONCE = 100;

const WORDS = {
  term: {
    title: 'Terms',
    about: 'A term says what a word of the business means, and can be put on tables, columns and metrics.',
  },
  domain: {
    title: 'Domains',
    about:
      'A domain is a part of the business, such as Sales. An entity belongs to one, and domains can nest.',
  },
} as const;

export default function GlossaryPage(): ReactNode {
  const type = useParams().has('of', 'domains') ? 'domain' : 'term';
  useTitle(WORDS[type].title);
  return (
    <div className="page glossary">
      <header className="page-head">
        <h1>Glossary</h1>
        <p className="muted">{WORDS[type].about}</p>
      </header>
      <div className="row">
        <div className="segments">
          <Link href={glossaryOf('term')} aria-current={type === 'term'}>
            Terms
          </Link>
          <Link href={glossaryOf('domain')} aria-current={type === 'domain'}>
            Domains
          </Link>
        </div>
        <NewLink className="button primary" type={type} />
      </div>
      <Tree key={type} type={type} />
      <Undefined type={type} />
    </div>
  );
}

function Tree({ type }: { type: GlossaryType }): ReactNode {
  const pages = usePages(ENTRIES, { type }, ({ entities }) => entities);
  // A child may be on any page, so the tree needs them all.
  const goOn = pages.isBusy || pages.error ? undefined : pages.more;
  useEffect(() => void goOn?.(), [goOn]);
  const [typed, setTyped] = useState('');
  const mayMake = useMayMake();
  const text = typed.trim().toLowerCase();
  const shown = pages.items
    .filter(({ name, synonyms }) => [name, ...synonyms].some((each) => each.toLowerCase().includes(text)))
    .toSorted((a, b) => a.name.localeCompare(b.name));
  const urns = new Set(shown.map(({ urn }) => urn));
  // An entry whose parent is not shown stands at the top.
  const below = Map.groupBy(shown, ({ parent }) => (parent && urns.has(parent.urn) ? parent.urn : null));
  const aside = pages.total > 0 && (
    <>
      <Link href={address('/search', { type })}>{counted(pages.total, type)}</Link>
      <ListFilter of={`${type}s`} size={pages.total} text={typed} onChange={setTyped} />
    </>
  );
  return (
    <Card title={WORDS[type].title} aside={aside}>
      {pages.first && pages.total === 0 && (
        <p className="muted">
          There are no {type}s yet.{' '}
          {mayMake && (
            <>
              <Link href={address('/new', { type })}>Make the first {type}</Link>, or load a file with{' '}
              <code>metagraph glossary FILE</code>.
            </>
          )}
          {mayMake === false && 'An editor or an admin can make the first.'}
        </p>
      )}
      {pages.total > 0 && shown.length === 0 && <p className="muted">No {type} matches.</p>}
      <Level parent={null} below={below} startsOpen={shown.length <= AT_ONCE} />
      <ListFooter pages={pages} />
    </Card>
  );
}

interface TreeProps {
  /** The entries below each URN, with those at the top under null. */
  readonly below: ReadonlyMap<string | null, readonly EntryFragment[]>;
  readonly startsOpen: boolean;
}

function Level({ parent, ...tree }: TreeProps & { parent: string | null }): ReactNode {
  const [most, setMost] = useState(AT_ONCE);
  const entries = tree.below.get(parent) ?? [];
  return (
    <>
      <ul className="entries">
        {entries.slice(0, most).map((entry) => (
          <Branch key={entry.urn} entry={entry} {...tree} />
        ))}
      </ul>
      <ShowMore left={entries.length - most} onClick={() => setMost(most + AT_ONCE)} />
    </>
  );
}

function Branch({ entry, ...tree }: TreeProps & { entry: EntryFragment }): ReactNode {
  const [choice, setChoice] = useState<boolean>();
  const isOpen = choice ?? tree.startsOpen;
  const hasChildren = tree.below.has(entry.urn);
  return (
    <li className="branch">
      {hasChildren && (
        <button
          type="button"
          className="icon-button"
          aria-label={`Below ${entry.name}`}
          aria-expanded={isOpen}
          onClick={() => setChoice(!isOpen)}
        >
          {isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
        </button>
      )}
      <EntrySummary entry={entry} />
      {hasChildren && isOpen && <Level parent={entry.urn} {...tree} />}
    </li>
  );
}

function Undefined({ type }: { type: GlossaryType }): ReactNode {
  const [most, setMost] = useState(AT_ONCE);
  const all = useData(UNDEFINED, {}).data?.undefinedNames ?? [];
  const urns = all
    .map(({ value }) => value)
    .filter((urn) => urn.includes(':domain:') === (type === 'domain'));
  if (urns.length === 0) return null;
  return (
    <Card title="In use, but not defined">
      <div className="row">
        {urns.slice(0, most).map((urn) => (
          <NotDefined key={urn} type={type} urn={urn} />
        ))}
      </div>
      <ShowMore left={urns.length - most} onClick={() => setMost(most + AT_ONCE)} />
    </Card>
  );
}
