import { Pencil, Tag } from 'lucide-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { columnDescription, columnTags } from '../edit/fields.js';
import { useEditor } from '../edit/use-editor.js';
import { address } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { number } from '../parts/format.js';
import { TagLink } from '../parts/links.js';
import { Markdown } from '../parts/markdown.js';
import { useParams } from '../parts/params.js';
import { ShowMore } from '../parts/states.js';
import type { Column, Entity } from './entity.js';
import { Provenance, wordsFor } from './origin.js';

const AT_ONCE = 100;
const FILTERED_FROM = 12;

export function Columns({ entity }: { entity: Entity }): ReactNode {
  const chosen = useParams().get('column');
  const [filter, setFilter] = useState('');
  const [most, setMost] = useState(AT_ONCE);
  const { columns } = entity;
  const matching = columns.filter(({ name, descriptions }) =>
    `${name} ${descriptions[0]?.text ?? ''}`.toLowerCase().includes(filter.trim().toLowerCase()),
  );
  const shown = matching.filter(({ name }, at) => at < most || name === chosen);
  const described = columns.filter(({ descriptions }) => descriptions.length > 0).length;
  if (columns.length === 0) {
    return (
      <Card title="Columns">
        <p className="muted">No feed reports its columns, and none is documented.</p>
      </Card>
    );
  }
  const aside = (
    <>
      <span className="muted">
        {number(described)} of {number(columns.length)} described
      </span>
      {columns.length >= FILTERED_FROM && (
        <input
          type="search"
          aria-label="Filter the columns"
          placeholder="Filter"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      )}
    </>
  );
  return (
    <Card title="Columns" aside={aside}>
      <table className="grid stacks columns">
        <thead>
          <tr>
            <th>Name</th>
            <th>Description</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((column) => (
            <Row key={column.id} entity={entity} column={column} isChosen={column.name === chosen} />
          ))}
        </tbody>
      </table>
      {matching.length === 0 && <p className="muted">No column matches.</p>}
      <ShowMore left={matching.length - shown.length} onClick={() => setMost(most + AT_ONCE)} />
    </Card>
  );
}

function reveal(row: HTMLElement | null): void {
  // After the page has been scrolled to its top.
  requestAnimationFrame(() => row?.scrollIntoView({ block: 'center' }));
}

function Row({ entity, column, isChosen }: { entity: Entity; column: Column; isChosen: boolean }): ReactNode {
  const { name, path, dataType, nullable, inSchema, sourcedTags } = column;
  const field = columnDescription(name);
  const description = useEditor(entity, field);
  const tags = useEditor(entity, columnTags(name));
  const [winner, ...beneath] = column.descriptions;
  const editUnlessReading = ({ target }: MouseEvent): void => {
    const isOnLink = target instanceof Element && target.closest('a, button');
    if (!isOnLink && getSelection()?.isCollapsed !== false) description.opener.onClick();
  };
  return (
    <tr ref={isChosen ? reveal : undefined} aria-current={isChosen}>
      <th scope="row">
        <div style={{ paddingLeft: `${Math.min(4, path.length - 1)}rem` }}>
          <Link className="mono" href={address('/columns', { name })} title={`All columns named ${name}`}>
            {path.at(-1)}
          </Link>
          <div className="muted mono">
            {dataType} {nullable === false && <span className="nowrap">not null</span>}
          </div>
          {inSchema === false && (
            <span className="badge" data-tone="warning">
              Not in the schema
            </span>
          )}
        </div>
      </th>
      <td>
        {description.editor ?? tags.editor ?? (
          <>
            {/* biome-ignore lint/a11y: the buttons inside do the same for the keyboard */}
            <div className="cell" onClick={editUnlessReading}>
              {winner ? <Markdown text={winner.text} /> : <span className="muted">Add a description</span>}
              <button className="icon-button" {...description.opener}>
                <Pencil aria-hidden />
              </button>
              <button className="icon-button" {...tags.opener}>
                <Tag aria-hidden />
              </button>
            </div>
            <div className="row">
              {sourcedTags.map(({ text, origin }) => (
                <span key={text} title={wordsFor(origin)}>
                  <TagLink tag={text} of="/columns" />
                </span>
              ))}
              <Provenance entity={entity} field={field} origin={winner?.origin} beneath={beneath} isBrief />
            </div>
          </>
        )}
      </td>
    </tr>
  );
}
