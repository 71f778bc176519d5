import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Named } from '../api/names.js';
import { address, pageOf } from './addresses.js';
import { TypeIcon } from './type-icon.js';
import { Wrapped } from './wrapped.js';

export function EntityLink({ entity, href = pageOf(entity) }: { entity: Named; href?: string }): ReactNode {
  return (
    <Link className="entity-link" href={href} title={entity.urn}>
      <TypeIcon type={entity.type} />
      <span className="clip">{entity.name}</span>
    </Link>
  );
}

/** For a table's cell: the whole name, with the entity's folders beneath it. */
export function EntityWithPlace({ entity }: { entity: Named & { location: readonly string[] } }): ReactNode {
  return (
    <>
      <Link className="entity-link" href={pageOf(entity)}>
        <TypeIcon type={entity.type} /> <Wrapped name={entity.name} />
      </Link>
      <div className="muted place">{entity.location.join(' / ')}</div>
    </>
  );
}

/** Links to an owner's page, even if the owner is not a team or a user. */
export function OwnerLink({ owner }: { owner: Named }): ReactNode {
  return <EntityLink entity={owner} href={address('/owner', { urn: owner.urn })} />;
}

export function TagLink({ tag, of = '/search' }: { tag: string; of?: '/search' | '/columns' }): ReactNode {
  return (
    <Link className="chip" href={address(of, { tag })}>
      <span className="clip">{tag}</span>
    </Link>
  );
}

export function Breadcrumbs({ location }: { location: readonly string[] }): ReactNode {
  const folders = location.map((name, at) => ({
    name,
    href: address('/search', { in: location.slice(0, at + 1) }),
  }));
  return (
    <nav className="breadcrumbs" aria-label="Location">
      {folders.map(({ name, href }) => (
        <Link key={href} href={href}>
          {name}
        </Link>
      ))}
    </nav>
  );
}
