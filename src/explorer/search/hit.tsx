import { Columns3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql } from '../generated/gql.js';
import type { HitFragment } from '../generated/graphql.js';
import { pageOf } from '../parts/addresses.js';
import { excerpt, number } from '../parts/format.js';
import { OwnerLink, TagLink } from '../parts/links.js';
import { TypeIcon } from '../parts/type-icon.js';
import { Marked } from './marked.js';

graphql(`
  fragment Hit on SearchHit {
    entity { ...Named location description deprecation tags owners { ...Named } }
    matchedColumns
  }
`);

const MOST = 4;

export function Hit({
  hit: { entity, matchedColumns },
  text,
}: {
  hit: HitFragment;
  text: string;
}): ReactNode {
  return (
    <li className="result">
      <TypeIcon type={entity.type} tile />
      <div>
        <div className="result-title">
          <Link href={pageOf(entity)}>
            <Marked text={entity.name} query={text} />
          </Link>
          {entity.deprecation && (
            <span className="badge" data-tone="warning">
              Deprecated
            </span>
          )}
          <span className="muted clip">{entity.location.join(' / ')}</span>
        </div>
        {entity.description && (
          <p>
            <Marked text={excerpt(entity.description)} query={text} />
          </p>
        )}
        <div className="row">
          {entity.owners.slice(0, MOST).map((owner) => (
            <OwnerLink key={owner.urn} owner={owner} />
          ))}
          {entity.tags.slice(0, MOST).map((tag) => (
            <TagLink key={tag} tag={tag} />
          ))}
          {[...new Set(matchedColumns.slice(0, MOST))].map((column) => (
            <Link
              key={column}
              className="chip column"
              href={pageOf(entity, column)}
              aria-label={`Column ${column}`}
            >
              <Columns3 aria-hidden />
              <span className="clip">{column}</span>
            </Link>
          ))}
          {matchedColumns.length > MOST && (
            <span className="muted">and {number(matchedColumns.length - MOST)} more</span>
          )}
        </div>
      </div>
    </li>
  );
}
