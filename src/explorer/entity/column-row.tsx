import { BookOpen, Pencil, Tag, Waypoints } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { Link } from 'wouter';
import { columnDescription, columnTags } from '../edit/fields.js';
import { useEditor } from '../edit/use-editor.js';
import type { FlowingTagsFragment, OriginInfoFragment } from '../generated/graphql.js';
import { columnTerms } from '../meaning/fields.js';
import { address } from '../parts/addresses.js';
import { Markdown } from '../parts/markdown.js';
import { Wrapped } from '../parts/wrapped.js';
import { InheritedTags } from '../tags/inherited.js';
import type { Column, Entity } from './entity.js';
import { Origin, Provenance } from './origin.js';
import { TagGroups, TermGroups } from './tag-groups.js';

interface Props {
  readonly entity: Entity;
  readonly column: Column;
  readonly isChosen: boolean;
  /** The origin that the whole list names, which a row need not repeat. */
  readonly usualOrigin?: OriginInfoFragment;
  readonly flowing?: FlowingTagsFragment;
}

function reveal(row: HTMLElement | null): void {
  // Wait a frame, since the shell first scrolls a new page to its top.
  requestAnimationFrame(() => row?.scrollIntoView({ block: 'center' }));
}

export function ColumnRow({ entity, column, isChosen, usualOrigin, flowing }: Props): ReactNode {
  const { name, path, dataType, nullable, inSchema } = column;
  const field = columnDescription(name);
  const description = useEditor(entity, field);
  const tags = useEditor(entity, columnTags(name));
  const terms = useEditor(entity, columnTerms(name));
  const [winner] = column.descriptions;
  const isInherited = winner?.origin.kind === 'INHERITED';
  const hasLineage = [entity.upstream, entity.downstream].some((walk) => walk?.totalCount);
  const editUnlessReading = ({ target }: MouseEvent): void => {
    const isOnLink = target instanceof Element && target.closest('a, button');
    if (!isOnLink && getSelection()?.isCollapsed !== false) description.opener?.onClick();
  };
  return (
    <tr ref={isChosen ? reveal : undefined} aria-current={isChosen}>
      <th scope="row">
        <div className="column-name" style={{ paddingLeft: `${Math.min(4, path.length - 1)}rem` }}>
          <Link className="mono" href={address('/columns', { name })} title={`All columns named ${name}`}>
            <Wrapped name={path.at(-1) ?? name} />
          </Link>
          {hasLineage && (
            <Link
              className="icon-button"
              href={address('/lineage', { urn: entity.urn, column: name })}
              aria-label={`Path of ${name}`}
              title="Show its path"
            >
              <Waypoints aria-hidden />
            </Link>
          )}
          <div className="muted mono">
            {dataType} {nullable === false && <span className="nowrap">not null</span>}
          </div>
          {column.inferred && (
            <span
              className="badge"
              title="No source lists this column. It is worked out from the table's SQL."
            >
              Inferred
            </span>
          )}
          {inSchema === false && (
            <span className="badge" data-tone="warning">
              Not in the schema
            </span>
          )}
        </div>
      </th>
      <td>
        {description.editor && isInherited && (
          <blockquote className="inherited">
            {winner.text}
            <Origin origin={winner.origin} isBrief />
          </blockquote>
        )}
        {description.editor ?? tags.editor ?? terms.editor ?? (
          <>
            {/* biome-ignore lint/a11y: the buttons inside do the same for the keyboard */}
            <div className="cell" data-editable={entity.viewerCanEdit} onClick={editUnlessReading}>
              <div className={isInherited ? 'inherited' : undefined}>
                {winner ? (
                  <Markdown text={winner.text} />
                ) : (
                  <span className="muted">{description.opener ? 'Add a description' : 'No description'}</span>
                )}
              </div>
              {description.opener && (
                <>
                  <button className="icon-button" {...description.opener}>
                    <Pencil aria-hidden />
                  </button>
                  <button className="icon-button" {...tags.opener}>
                    <Tag aria-hidden />
                  </button>
                  <button className="icon-button" {...terms.opener}>
                    <BookOpen aria-hidden />
                  </button>
                </>
              )}
            </div>
            <Provenance entity={entity} field={field} implied={usualOrigin} isBrief />
            <TermGroups carrier={column} />
            <TagGroups tagged={column} of="/columns" />
            {flowing && <InheritedTags entity={entity} column={flowing} hiddenTags={column.hiddenTags} />}
          </>
        )}
      </td>
    </tr>
  );
}
