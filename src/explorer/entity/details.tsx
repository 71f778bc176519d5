import { useMutation } from '@tanstack/react-query';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { address } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { counted } from '../parts/format.js';
import { Time } from '../parts/time.js';
import { Wrapped } from '../parts/wrapped.js';
import type { Entity } from './entity.js';

export function Details({ entity }: { entity: Entity }): ReactNode {
  const { urn, sources, locations, origins, updatedAt, upstream, downstream, tableMetadata } = entity;
  return (
    <Card title="Details">
      <dl className="details">
        <dt>Comes from</dt>
        <dd>
          <Link href={address('/lineage', { urn, list: 'upstream' })}>
            {counted(upstream?.totalCount ?? 0, 'entity')}
          </Link>
        </dd>
        <dt>Affects</dt>
        <dd>
          <Link href={address('/lineage', { urn, list: 'downstream' })}>
            {counted(downstream?.totalCount ?? 0, 'entity')}
          </Link>
        </dd>
        <dt>Source</dt>
        <dd>{sources.join(', ') || 'Unknown'}</dd>
        {locations.length > 1 && <dt>Also in</dt>}
        {locations.length > 1 && (
          <dd>
            {locations.slice(1).map((location) => (
              <div key={location.join('\0')}>
                <Link href={address('/search', { in: location })}>{location.join(' / ')}</Link>
              </div>
            ))}
          </dd>
        )}
        <dt>Reported by</dt>
        <dd>
          <Wrapped name={origins.map(({ name }) => name).join(', ') || 'No tool'} />
        </dd>
        <dt>Changed</dt>
        <dd>
          <Time at={updatedAt} />
        </dd>
        {tableMetadata?.metaFile && (
          <>
            <dt>File</dt>
            <dd className="mono">
              <Wrapped name={tableMetadata.metaFile.path} />
            </dd>
          </>
        )}
        <dt>URN</dt>
        <dd className="urn">
          <span className="mono">
            <Wrapped name={urn} />
          </span>
          {isSecureContext && <CopyButton urn={urn} />}
        </dd>
      </dl>
    </Card>
  );
}

function CopyButton({ urn }: { urn: string }): ReactNode {
  const copying = useMutation({ mutationFn: () => navigator.clipboard.writeText(urn) });
  return (
    <>
      <button
        type="button"
        className="icon-button"
        aria-label={copying.isSuccess ? 'Copied' : 'Copy the URN'}
        onClick={() => copying.mutate()}
        onBlur={copying.reset}
      >
        {copying.isSuccess ? <Check aria-hidden /> : <Copy aria-hidden />}
      </button>
      {copying.isError && (
        <span role="alert" data-tone="danger">
          Not copied
        </span>
      )}
    </>
  );
}
