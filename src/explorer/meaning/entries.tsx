// What the glossary's tree shares with the pages of its terms and domains.
import './meaning.css';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql } from '../generated/gql.js';
import type { EntryFragment } from '../generated/graphql.js';
import { address, type GlossaryType } from '../parts/addresses.js';
import { excerpt } from '../parts/format.js';
import { EntityLink } from '../parts/links.js';
import { useMayMake } from './making.js';

graphql(`
  fragment Entry on Entity { ...Named description synonyms parent { urn } }
`);

export function EntrySummary({ entry }: { entry: EntryFragment }): ReactNode {
  return (
    <div className="entry">
      <div className="row">
        <EntityLink entity={entry} />
        {entry.synonyms.length > 0 && <span className="muted clip">also {entry.synonyms.join(', ')}</span>}
      </div>
      {entry.description && <p className="muted clip">{excerpt(entry.description)}</p>}
    </div>
  );
}

interface NewLinkProps {
  readonly className: string;
  readonly type: GlossaryType;
  readonly parent?: string;
}

export function NewLink({ className, type, parent }: NewLinkProps): ReactNode {
  return (
    useMayMake() && (
      <Link className={className} href={address('/new', { type, parent })}>
        <Plus aria-hidden /> New {type}
      </Link>
    )
  );
}
