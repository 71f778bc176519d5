import { type ReactNode, useState } from 'react';
import { ownText } from '../edit/fields.js';
import { useUnfinished } from '../edit/use-draft.js';
import type { OriginInfoFragment } from '../generated/graphql.js';
import { Card } from '../parts/card.js';
import { number } from '../parts/format.js';
import { ListFilter } from '../parts/list-filter.js';
import { useParams } from '../parts/params.js';
import { ShowMore } from '../parts/states.js';
import { useFlowingTags } from '../tags/inherited.js';
import { ColumnRow } from './column-row.js';
import type { Column, Entity } from './entity.js';
import { originLabel } from './origin.js';

const AT_ONCE = 100;

export function Columns({ entity }: { entity: Entity }): ReactNode {
  const chosen = useParams().get('column');
  const [filter, setFilter] = useState('');
  const [onlyUndescribed, setOnlyUndescribed] = useState(false);
  const [most, setMost] = useState(AT_ONCE);
  const { columns } = entity;
  // A column with an unsaved draft, or a dropped edit to restore, has a row even if it is filtered out or gone.
  const kept = new Set(useUnfinished(entity, 'column'));
  const present = new Set(columns.map(({ name }) => name));
  // A column that only lineage names has a row too, if a tag reaches it and the URL asks for it.
  const flowing = useFlowingTags(entity.urn).columns;
  const absent = [...new Set([...kept, ...flowing.keys()])].filter((name) => !present.has(name)).map(standIn);
  const undescribed = columns.filter((column) => !ownText(column));
  const matching = (onlyUndescribed ? undescribed : columns).filter(({ name, descriptions }) =>
    `${name} ${descriptions[0]?.text ?? ''}`.toLowerCase().includes(filter.trim().toLowerCase()),
  );
  const listed = new Set(matching.filter(({ name }, at) => at < most || name === chosen || kept.has(name)));
  const shown = columns.filter((column) => listed.has(column) || kept.has(column.name));
  if (columns.length + absent.length === 0) {
    return (
      entity.type === 'table' && (
        <Card title="Columns">
          <p className="muted">
            Its columns are not known: no tool has reported them, and nobody has described one.
          </p>
        </Card>
      )
    );
  }
  const usual = usualOrigin(columns);
  const inheriting = undescribed.filter(({ descriptions }) => descriptions.length > 0).length;
  const aside = (
    <>
      <span className="muted">
        {number(columns.length - undescribed.length)} of {number(columns.length)} described
        {inheriting > 0 && `, ${number(inheriting)} inherited`}
      </span>
      {(undescribed.length > 0 || onlyUndescribed) && undescribed.length < columns.length && (
        <button type="button" className="link" onClick={() => setOnlyUndescribed(!onlyUndescribed)}>
          {onlyUndescribed ? 'Show all' : `Show the other ${number(undescribed.length)}`}
        </button>
      )}
      <ListFilter of="columns" size={columns.length} text={filter} onChange={setFilter} />
    </>
  );
  return (
    <Card title="Columns" aside={aside}>
      {usual && (
        <p className="usual-origin">
          Descriptions are {originLabel(usual).replace('From', 'from')}, unless marked.
        </p>
      )}
      <table className="grid stacks columns">
        <thead>
          <tr>
            <th>Name</th>
            <th>Description</th>
          </tr>
        </thead>
        <tbody>
          {[...shown, ...absent].map((column) => (
            <ColumnRow
              key={column.name}
              entity={entity}
              column={column}
              isChosen={column.name === chosen}
              usualOrigin={usual}
              flowing={flowing.get(column.name)}
            />
          ))}
        </tbody>
      </table>
      {filter && matching.length === 0 && <p className="muted">No column matches.</p>}
      <ShowMore left={matching.length - listed.size} onClick={() => setMost(most + AT_ONCE)} />
    </Card>
  );
}

/** The file or feed that describes most of the columns. It is named once, and not on every row. */
function usualOrigin(columns: readonly Column[]): OriginInfoFragment | undefined {
  const origins = columns
    .flatMap(({ descriptions: [winner] }) => winner?.origin ?? [])
    .filter(({ kind }) => kind === 'FILE' || kind === 'FEED');
  const [most = []] = [...Map.groupBy(origins, ({ name }) => name).values()].sort(
    (a, b) => b.length - a.length,
  );
  return most.length > 1 ? most[0] : undefined;
}

function standIn(name: string): Column {
  return {
    id: name,
    name,
    path: [name],
    descriptions: [],
    sourcedTags: [],
    hiddenTags: [],
    terms: [],
    sourcedTerms: [],
    hiddenTerms: [],
    dataType: null,
    nullable: null,
    inSchema: false,
    inferred: false,
  };
}
