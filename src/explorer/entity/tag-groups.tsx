// Tags and terms, which come from several sources at once.
import { BookOpen, EyeOff } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import { lastPartOf } from '../api/names.js';
import type { SourcedFragment } from '../generated/graphql.js';
import { NotDefined } from '../meaning/marks.js';
import { pageOf } from '../parts/addresses.js';
import { TagLink } from '../parts/links.js';
import type { Column, Entity } from './entity.js';
import { Origin, originLabel } from './origin.js';

interface Props {
  readonly tagged: Entity | Column;
  readonly of: '/search' | '/columns';
}

export function TagGroups({ tagged: { sourcedTags, hiddenTags }, of }: Props): ReactNode {
  return <Groups shown={sourcedTags} hidden={hiddenTags} chipOf={(tag) => <TagLink tag={tag} of={of} />} />;
}

export function TermGroups({
  carrier: { terms, sourcedTerms, hiddenTerms },
}: {
  carrier: Entity | Column;
}): ReactNode {
  const chipOf = (urn: string): ReactNode => {
    const term = terms.find((each) => each.urn === urn || each.aliases.includes(urn));
    if (!term) return <NotDefined type="term" urn={urn} />;
    return (
      <Link className="chip" href={pageOf(term)}>
        <BookOpen aria-hidden /> <span className="clip">{term.name}</span>
      </Link>
    );
  };
  return <Groups shown={sourcedTerms} hidden={hiddenTerms.map(lastPartOf)} chipOf={chipOf} />;
}

interface GroupsProps {
  readonly shown: readonly SourcedFragment[];
  readonly hidden: readonly string[];
  readonly chipOf: (text: string) => ReactNode;
}

/** Shows items grouped by their origin, followed by those that an edit hides. */
function Groups({ shown, hidden, chipOf }: GroupsProps): ReactNode {
  return (
    <>
      {[...Map.groupBy(shown, ({ origin }) => originLabel(origin))].map(([words, items]) => (
        <div key={words} className="row tag-group">
          {items.map(({ text }) => (
            <Fragment key={text}>{chipOf(text)}</Fragment>
          ))}
          {items[0] && <Origin origin={items[0].origin} isBrief />}
        </div>
      ))}
      {hidden.length > 0 && (
        <div className="row tag-group">
          {hidden.map((item) => (
            <s key={item} className="chip">
              <span className="clip">{item}</span>
            </s>
          ))}
          <span className="origin">
            <EyeOff aria-hidden /> Hidden by an edit
          </span>
        </div>
      )}
    </>
  );
}
