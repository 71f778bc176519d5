import './history.css';
import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import type { Entity } from '../entity/entity.js';
import { Frame } from '../entity/frame.js';
import { CausesCard } from '../health/causes.js';
import { addressWith } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { counted } from '../parts/format.js';
import { useParams } from '../parts/params.js';
import { Timeline } from './timeline.js';

const DAYS = [1, 7, 30];

export default function HistoryPage(): ReactNode {
  const isUpstream = useParams().has('of', 'upstream');
  return (
    <Frame>
      {(entity) => (
        <>
          <div className="row">
            <div className="segments">
              <Link href={addressWith({ of: undefined, days: undefined })} aria-current={!isUpstream}>
                Its own changes
              </Link>
              <Link href={addressWith({ of: 'upstream' })} aria-current={isUpstream}>
                What changed upstream
              </Link>
            </div>
            {isUpstream && <Windows />}
          </div>
          {isUpstream ? (
            <Upstream entity={entity} />
          ) : (
            <Card title="Changes">
              <Timeline entity={entity} filter={{ urn: entity.urn }} />
            </Card>
          )}
        </>
      )}
    </Frame>
  );
}

function useDays(): number {
  const params = useParams();
  return DAYS.find((days) => params.has('days', String(days))) ?? 1;
}

function Windows(): ReactNode {
  const chosen = useDays();
  return (
    <div className="segments">
      {DAYS.map((days) => (
        <Link key={days} href={addressWith({ days: String(days) })} aria-current={days === chosen}>
          {counted(days, 'day')}
        </Link>
      ))}
    </div>
  );
}

function Upstream({ entity }: { entity: Entity }): ReactNode {
  const days = useDays();
  const since = useMemo(() => new Date(Date.now() - days * 86_400_000).toISOString(), [days]);
  return (
    <div className="overview upstream-changes">
      <CausesCard urn={entity.urn} />
      <Card title="Changes">
        <Timeline entity={entity} filter={{ upstreamOf: entity.urn, since }} />
      </Card>
    </div>
  );
}
