// The side panels that a click on the canvas opens.

import { Waypoints, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { useData } from '../api/hooks.js';
import { ownersToldApart } from '../api/names.js';
import { type Column, ENTITY } from '../entity/entity.js';
import { HealthBanners } from '../health/causes.js';
import { address, pageOf } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { columnExcerpt, counted, excerpt, number, typeLabel } from '../parts/format.js';
import { OwnerLink } from '../parts/links.js';
import { Markdown } from '../parts/markdown.js';
import { Notice, ShowMore, Waiting } from '../parts/states.js';
import { type Side, sideId } from './address.js';
import { MOST_ENTITIES } from './drawing.js';
import { StepList, useSteps } from './steps.js';
import { nodeButton, useView } from './view.js';

const COLUMNS_AT_ONCE = 50;

/** A card about the node with this id. Closing it gives the focus back to that node. */
function Panel({ id, title, children }: { id: string; title: string; children: ReactNode }): ReactNode {
  const { choose } = useView();
  const close = (): void => {
    choose(undefined);
    nodeButton(id)?.focus({ preventScroll: true });
  };
  useEffect(() => {
    const closeOnEscape = ({ key, target }: KeyboardEvent): void => {
      if (key === 'Escape' && !(target instanceof HTMLInputElement)) close();
    };
    addEventListener('keydown', closeOnEscape);
    return () => removeEventListener('keydown', closeOnEscape);
  });
  return (
    <div className="panel">
      <Card title={title} aside={<CloseButton label="Close the panel" onClick={close} />}>
        <div className="stack tight">{children}</div>
      </Card>
    </div>
  );
}

export function CloseButton({ label, onClick }: { label: string; onClick: () => void }): ReactNode {
  return (
    <button type="button" className="icon-button" aria-label={label} onClick={onClick}>
      <X aria-hidden />
    </button>
  );
}

export function EntityPanel({ urn }: { urn: string }): ReactNode {
  const { root, day, asOf } = useView();
  const query = useData(ENTITY, { urn, asOf });
  const entity = query.data?.entity;
  if (!entity)
    return (
      <Panel id={urn} title={query.data ? 'Not in the catalog' : 'Details'}>
        {!query.data && <Waiting {...query} />}
        {query.data && <p>The catalog {asOf ? 'did not have this on that day' : 'does not have this'}.</p>}
        {query.data && asOf && <Link href={address('/entity', { urn })}>See it as it is now</Link>}
      </Panel>
    );
  const { type, location, status, deprecation, owners, descriptions } = entity;
  return (
    <Panel id={urn} title={entity.name}>
      <p className="muted">{[typeLabel(type), location.join(' / ')].filter(Boolean).join(' in ')}</p>
      {!asOf && <HealthBanners entity={entity} />}
      {status === 'REMOVED' && <Notice tone="warning">Removed: its source no longer reports it.</Notice>}
      {status === 'PLACEHOLDER' && (
        <Notice tone="info">Other entities mention this, but no source has described it.</Notice>
      )}
      {deprecation && <Notice tone="warning">Deprecated: {excerpt(deprecation)}</Notice>}
      {descriptions[0] ? (
        <Markdown text={descriptions[0].text} />
      ) : (
        <p className="muted">No description yet.</p>
      )}
      <div className="row">
        {ownersToldApart(owners).map((owner) => (
          <OwnerLink key={owner.urn} owner={owner} />
        ))}
      </div>
      <div className="row">
        <Link className="button small" href={pageOf(entity)}>
          Open its page
        </Link>
        {urn !== root && (
          <Link className="button small" href={address('/lineage', { urn, on: day })}>
            Start from here
          </Link>
        )}
      </div>
      {entity.columns.length > 0 && <Columns urn={urn} columns={entity.columns} />}
    </Panel>
  );
}

function Columns({ urn, columns }: { urn: string; columns: readonly Column[] }): ReactNode {
  const { traced, trace } = useView();
  const [most, setMost] = useState(COLUMNS_AT_ONCE);
  return (
    <div>
      <p className="muted">Choose a column to draw its path.</p>
      <dl className="panel-columns">
        {columns.slice(0, most).map(({ id, name, dataType, descriptions }) => {
          const isTraced = traced?.urn === urn && traced.column === name;
          return (
            <div key={id}>
              <dt>
                <button
                  type="button"
                  aria-label={`Path of ${name}`}
                  aria-pressed={isTraced}
                  onClick={() => {
                    trace(isTraced ? undefined : { urn, column: name });
                    nodeButton(urn)?.focus({ preventScroll: true });
                  }}
                >
                  <Waypoints aria-hidden /> {name}
                </button>{' '}
                <span className="count clip">{dataType}</span>
              </dt>
              <dd>{columnExcerpt(descriptions)}</dd>
            </div>
          );
        })}
      </dl>
      <ShowMore left={columns.length - most} onClick={() => setMost(most + COLUMNS_AT_ONCE)} />
    </div>
  );
}

export function NeighboursPanel({ side }: { side: Side }): ReactNode {
  const { asOf, drawWhole } = useView();
  const pages = useSteps({ ...side, asOf, depth: 1 });
  const name = pages.first?.entity?.name ?? '…';
  return (
    <Panel id={sideId(side)} title={`${side.flow === 'DOWNSTREAM' ? 'Readers' : 'Inputs'} of ${name}`}>
      {pages.first && (
        <div className="row spread">
          <span className="muted">{counted(pages.total, 'entity')}</span>
          <button type="button" className="button small" onClick={() => drawWhole(side)}>
            {pages.total < MOST_ENTITIES ? `Draw all ${number(pages.total)}` : 'Draw as many as fit'}
          </button>
        </div>
      )}
      <StepList pages={pages} />
    </Panel>
  );
}
