// What a term's or a domain's page lists: those below it, and all that has the term or belongs to the domain.
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { usePages } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import { POLLED } from '../health/mark.js';
import { CoverageTiles } from '../home/share.js';
import { address, type GlossaryType } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { counted } from '../parts/format.js';
import { ListFooter } from '../parts/states.js';
import { ColumnList, useColumnList } from '../search/column-list.js';
import { Hit } from '../search/hit.js';
import { EntrySummary, NewLink } from './entries.js';

const CHILDREN = graphql(`
  query GlossaryChildren($urn: String!, $after: String) {
    entities(filter: { parents: [$urn] }, after: $after) {
      totalCount
      nodes { ...Entry }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

const USES = graphql(`
  query GlossaryUses($filter: EntityFilter, $after: String) {
    search(text: "", filter: $filter, first: 10, after: $after) {
      totalCount
      nodes { ...Hit }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

interface Props {
  readonly type: GlossaryType;
  readonly urn: string;
}

export default function Contents({ type, urn }: Props): ReactNode {
  return (
    <>
      {type === 'domain' && <CoverageTiles of="domain" urn={urn} />}
      <Children type={type} urn={urn} />
      <Entities type={type} urn={urn} />
      {type === 'term' && <Columns urn={urn} />}
    </>
  );
}

function Children({ type, urn }: Props): ReactNode {
  const pages = usePages(CHILDREN, { urn }, ({ entities }) => entities);
  return (
    <Card
      title={type === 'term' ? 'Narrower terms' : 'Subdomains'}
      aside={<NewLink className="button small" type={type} parent={urn} />}
    >
      {pages.first && pages.total === 0 && <p className="muted">No {type} is below it.</p>}
      <ul>
        {pages.items.map((entry) => (
          <li key={entry.urn}>
            <EntrySummary entry={entry} />
          </li>
        ))}
      </ul>
      <ListFooter pages={pages} />
    </Card>
  );
}

const WORDS = {
  term: { title: 'Used on', none: 'No entity has this term. Give it to one under Terms, on its page.' },
  domain: {
    title: 'In this domain or below',
    none: 'Nothing belongs to it. Put an entity here under Domain, on its page.',
  },
} as const;

function Entities({ type, urn }: Props): ReactNode {
  const filter = type === 'term' ? { terms: [urn] } : { domains: [urn] };
  const pages = usePages(USES, { filter }, ({ search }) => search, POLLED);
  const count = pages.total > 0 && (
    <Link href={address('/search', { [type]: urn })}>{counted(pages.total, 'entity')}</Link>
  );
  return (
    <Card title={WORDS[type].title} aside={count}>
      {pages.first && pages.total === 0 && <p className="muted">{WORDS[type].none}</p>}
      <ul className="uses">
        {pages.items.map((hit) => (
          <Hit key={hit.entity.urn} hit={hit} text="" />
        ))}
      </ul>
      <ListFooter pages={pages} />
    </Card>
  );
}

function Columns({ urn }: { urn: string }): ReactNode {
  const pages = useColumnList({ terms: [urn] });
  const count = pages.total > 0 && (
    <Link href={address('/columns', { term: urn })}>{counted(pages.total, 'column')}</Link>
  );
  const isEmpty = pages.first && pages.total === 0 && !pages.error;
  return (
    <Card title="Used on columns" aside={count}>
      {isEmpty ? <p className="muted">No column has this term.</p> : <ColumnList pages={pages} />}
    </Card>
  );
}
