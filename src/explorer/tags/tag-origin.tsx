import './tags.css';
import { CornerDownRight, OctagonX } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { FlowingTagsFragment, SourcedFragment } from '../generated/graphql.js';
import { pageOf } from '../parts/addresses.js';
import { byAuthor, number } from '../parts/format.js';
import { Time } from '../parts/time.js';
import { Wrapped } from '../parts/wrapped.js';

const AT_FIRST = 3;

/** The edit that stops a tag at a column. `tag` is in lower case. */
export function stopOf({ stoppedTags }: FlowingTagsFragment, tag: string): SourcedFragment | undefined {
  return stoppedTags.find(({ text }) => text.toLowerCase() === tag);
}

/** Says who stopped a tag at a column, or else which columns it inherits the tag from, if any. */
export function TagOrigin({ column, tag }: { column: FlowingTagsFragment; tag: string }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const stop = stopOf(column, tag);
  if (stop)
    return (
      <span className="flow-origin">
        <OctagonX aria-hidden />
        <span>
          Stopped{byAuthor(stop.origin.name)}, <Time at={stop.origin.at} />
        </span>
      </span>
    );
  const all = column.inheritedTags.filter((each) => each.tag.toLowerCase() === tag);
  if (all.length === 0) return null;
  return (
    <span className="flow-origin">
      <CornerDownRight aria-hidden />
      <span>
        {all.every(({ kind }) => kind === 'COPY') ? 'Copied from ' : 'Computed from '}
        {(showsAll ? all : all.slice(0, AT_FIRST)).map(({ from }, at) => (
          <Fragment key={from.id}>
            {at > 0 && ', '}
            <Link className="in-text" href={pageOf(from.entity, from.name)} title={from.entity.urn}>
              <Wrapped name={`${from.entity.name}.${from.name}`} />
            </Link>
          </Fragment>
        ))}{' '}
        {all.length > AT_FIRST && (
          <button
            type="button"
            className="link in-text"
            aria-expanded={showsAll}
            onClick={() => setShowsAll(!showsAll)}
          >
            {showsAll ? 'Show fewer' : `and ${number(all.length - AT_FIRST)} more`}
          </button>
        )}
      </span>
    </span>
  );
}
