import { Columns3 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { ownersToldApart } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import type { HitFragment } from '../generated/graphql.js';
import { HealthMarks } from '../health/mark.js';
import { CertifiedMark } from '../meaning/marks.js';
import { pageOf } from '../parts/addresses.js';
import { excerpt, number } from '../parts/format.js';
import { OwnerLink, TagLink } from '../parts/links.js';
import { TypeIcon } from '../parts/type-icon.js';
import { Marked } from './marked.js';
import { nameHas } from './shortcuts.js';

graphql(`
  fragment Hit on SearchHit {
    entity { ...Named ...Judged ...Certified location description deprecation tags owners { ...Named } }
    matchedColumns
    partial
  }
`);

/** How many owners, tags and columns a hit shows until it is asked for the rest. */
const AT_FIRST = 4;

export function Hit({
  hit: { entity, matchedColumns, partial },
  text,
}: {
  hit: HitFragment;
  text: string;
}): ReactNode {
  const [most, setMost] = useState(AT_FIRST);
  // Columns that match by name come before those that match only by description.
  const columns = [...new Set([...matchedColumns.filter((name) => nameHas(name, text)), ...matchedColumns])];
  const hidden = [entity.owners, entity.tags, columns].flatMap((list): unknown[] => list.slice(most)).length;
  return (
    <li className="result">
      <TypeIcon type={entity.type} tile />
      <div>
        <div className="result-title">
          <Link href={pageOf(entity)}>
            <Marked text={entity.name} query={text} />
          </Link>
          <CertifiedMark entity={entity} />
          <HealthMarks health={entity.health} />
          {entity.deprecation && (
            <span className="badge" data-tone="warning">
              Deprecated
            </span>
          )}
          {partial && <PartialBadge />}
          <span className="muted clip location">
            <bdi>{entity.location.join(' / ')}</bdi>
          </span>
        </div>
        {entity.description && (
          <p>
            <Marked text={excerpt(entity.description)} query={text} />
          </p>
        )}
        <div className="row">
          {ownersToldApart(entity.owners)
            .slice(0, most)
            .map((owner) => (
              <OwnerLink key={owner.urn} owner={owner} />
            ))}
          {entity.tags.slice(0, most).map((tag) => (
            <TagLink key={tag} tag={tag} />
          ))}
          {columns.slice(0, most).map((column) => (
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
          {hidden > 0 && (
            <button type="button" className="link" onClick={() => setMost(Number.POSITIVE_INFINITY)}>
              and {number(hidden)} more
            </button>
          )}
        </div>
      </div>
    </li>
  );
}

export function PartialBadge(): ReactNode {
  return (
    <span className="badge" title="It has only some of the words that you typed">
      Partial match
    </span>
  );
}
