import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { addressWith } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { counted, number } from '../parts/format.js';
import { Notice, ShowMore, Waiting } from '../parts/states.js';
import { WAY } from './address.js';
import { type CsvRow, DownloadButton } from './download-button.js';
import { Filters, useChoice } from './filters.js';
import { marksOf } from './marks.js';
import { distinctions } from './names.js';
import { CloseButton } from './panels.js';
import { type Path, passing, type Stop, tally } from './path.js';
import { EntityRow } from './steps.js';
import { type Paths, usePaths } from './use-path.js';
import { useView } from './view.js';

const STOPS_AT_ONCE = 25;
const COLUMNS_AT_FIRST = 6;

/** Lists all of the highlighted path, whatever the canvas has room for: its columns, entities and owners. */
export function PathCard({ column }: { column: string }): ReactNode {
  const view = useView();
  const { followsRows, trace } = view;
  const query = usePaths(view);
  const joined = query.data ? onlyJoined(query.data) : '';
  return (
    <Card
      title={`Path of ${column}`}
      aside={<CloseButton label="Hide the path" onClick={() => trace(undefined)} />}
    >
      <div className="stack tight">
        <div className="row legend">
          <span>Carries its values</span>
          <span
            className="indirect"
            title="A column in a join or a filter decides which rows there are, so it affects every column"
          >
            Join or filter
          </span>
        </div>
        {joined && (
          <Link href={addressWith({ links: followsRows ? undefined : 'all' })}>
            {followsRows ? 'Hide' : 'Show'} upstream joins and filters <br />({joined})
          </Link>
        )}
        {query.data === undefined && <Waiting {...query} />}
        {query.data === null && <Notice tone="warning">There is no such column.</Notice>}
        {query.data && <List path={query.data[followsRows ? 'widest' : 'usual']} hasJoins={joined !== ''} />}
      </div>
    </Card>
  );
}

function columnCount(stops: readonly Stop[]): number {
  return stops.reduce((sum, stop) => sum + stop.columns.length, 0);
}

/** Counts what upstream joins and filters add to the path. It is empty if they add nothing. */
function onlyJoined({ usual, widest }: Paths): string {
  const columns = columnCount(widest.stops) - columnCount(usual.stops);
  const entities = widest.stops.length - usual.stops.length;
  return [columns > 0 && counted(columns, 'column'), entities > 0 && counted(entities, 'entity')]
    .filter(Boolean)
    .join(', ');
}

function List({ path, hasJoins }: { path: Path; hasJoins: boolean }): ReactNode {
  const { UPSTREAM = [], DOWNSTREAM = [] } = Object.groupBy(path.stops, ({ flow }) => flow);
  const totals = { UPSTREAM: UPSTREAM.length, DOWNSTREAM: DOWNSTREAM.length };
  const { flow, types, owners } = useChoice(totals);
  const all = flow === 'UPSTREAM' ? UPSTREAM : DOWNSTREAM;
  const stops = passing(all, { types, owners });
  const typeCounts = tally(passing(all, { owners }), ({ entity }) => entity.type);
  const ownerCounts = tally(
    passing(all, { types }).flatMap(({ entity }) => entity.owners),
    ({ urn }) => urn,
  );
  const [most, setMost] = useState(STOPS_AT_ONCE);
  const distinct = distinctions(stops.map(({ entity }) => entity));
  const unknown = stops.filter(({ isUnknown }) => isUnknown).length;
  return (
    <>
      <Filters
        flow={flow}
        totals={totals}
        types={typeCounts.map(([{ entity }, count]) => ({ value: entity.type, count }))}
        owners={ownerCounts.map(([owner, count]) => ({ owner, count }))}
      />
      {all.length === 0 ? (
        <p className="muted">
          {flow === 'UPSTREAM' && hasJoins
            ? 'Only joins and filters are upstream of this column.'
            : `No source has reported anything ${WAY[flow]} of this column.`}
        </p>
      ) : (
        <div className="row spread">
          <h3>
            {counted(columnCount(stops), 'column')}, {(types || owners) && `${number(stops.length)} of `}
            {counted(all.length, 'entity')}
          </h3>
          <DownloadButton
            name={`${path.start.column}-${WAY[flow]}`}
            headings={['column', 'distance', 'link', 'traced']}
            rows={() => stops.flatMap(csvRows)}
          />
        </div>
      )}
      {unknown > 0 && (
        <p data-tone="warning">
          Columns could not be fully traced in {counted(unknown, 'entity')}, so there may be more.
        </p>
      )}
      <div>
        <ul className="steps">
          {stops.slice(0, most).map((stop) => (
            <StopRow key={stop.entity.urn} stop={stop} distinction={distinct.get(stop.entity.urn)} />
          ))}
        </ul>
        <ShowMore left={stops.length - most} onClick={() => setMost(most + STOPS_AT_ONCE)} />
      </div>
    </>
  );
}

function StopRow({ stop, distinction }: { stop: Stop; distinction?: string }): ReactNode {
  const { entity, columns } = stop;
  const { trace } = useView();
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? columns : columns.slice(0, COLUMNS_AT_FIRST);
  const note = columns.length > 0 ? counted(columns.length, 'column') : undefined;
  return (
    <EntityRow entity={entity} distinction={distinction} marks={marksOf(entity, [stop])} note={note}>
      <div className="row">
        {shown.map(({ name, sharesValues }) => (
          <button
            key={name}
            type="button"
            className={sharesValues ? 'chip column' : 'chip column indirect'}
            title={`Draw the path of ${name}`}
            onClick={() => trace({ urn: entity.urn, column: name })}
          >
            {name}
          </button>
        ))}
        {columns.length > COLUMNS_AT_FIRST && (
          <button type="button" className="link" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show all ${number(columns.length)}`}
          </button>
        )}
      </div>
    </EntityRow>
  );
}

/** One row for each column, or one row for an entity that has none on the path. */
function csvRows({ entity, columns, isReached, isUnknown }: Stop): CsvRow[] {
  const traced = isUnknown ? (isReached ? 'partly' : 'no') : 'yes';
  if (columns.length === 0) return [{ entity, cells: ['', '', '', traced] }];
  return columns.map(({ name, distance, sharesValues }) => ({
    entity,
    cells: [name, distance, sharesValues ? 'values' : 'join or filter', traced],
  }));
}
