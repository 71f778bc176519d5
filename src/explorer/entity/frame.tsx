import './entity.css';
import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Redirect, useLocation } from 'wouter';
import { useData } from '../api/hooks.js';
import { lastPartOf } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import { HealthMarks, POLLED } from '../health/mark.js';
import { CertifiedMark } from '../meaning/marks.js';
import { address, addressWith, glossaryOf, isGlossaryType, OWNER_TYPES } from '../parts/addresses.js';
import { number, typeLabel } from '../parts/format.js';
import { Breadcrumbs } from '../parts/links.js';
import { useParams } from '../parts/params.js';
import { MessagePage, WaitingPage } from '../parts/states.js';
import { TypeIcon } from '../parts/type-icon.js';
import { useTitle } from '../parts/use-title.js';
import { ENTITY, type Entity } from './entity.js';

interface Props {
  readonly className?: string;
  /** The past time whose badges and counts the header shows. With null it shows none. */
  readonly asOf?: string | null;
  /** `viewer` is the name of whoever is signed in. */
  readonly children: (entity: Entity, viewer: string) => ReactNode;
}

/** Loads the entity that the URL names, and shows the header and tabs that all its pages share. */
export function Frame({ className = '', asOf, children }: Props): ReactNode {
  const urn = useParams().get('urn') ?? '';
  const query = useData(ENTITY, { urn });
  const entity = query.data?.entity;
  const atTime = useData(ENTITY, { urn, asOf: asOf ?? undefined }).data?.entity;
  const shown = asOf === null ? undefined : atTime;
  useTitle(entity?.name);
  // Redirect an alias to the main URN only on fresh data: a cached answer may be from before an unlink.
  const isAlias = entity && entity.urn !== urn;
  if (isAlias && !query.isFetching) return <Redirect replace to={addressWith({ urn: entity.urn })} />;
  if (!query.data || isAlias) return <WaitingPage {...query} />;
  if (!entity) {
    return (
      <MessagePage title="There is no such entity">
        Nothing has the URN <code>{urn}</code>.{' '}
        <Link href={address('/search', { q: lastPartOf(urn) })}>Search for its name</Link>.
      </MessagePage>
    );
  }
  return (
    <div className={`page ${className}`}>
      <header className="entity-head">
        {isGlossaryType(entity.type) ? (
          <nav className="breadcrumbs" aria-label="Location">
            <Link href={glossaryOf(entity.type)}>Glossary</Link>
          </nav>
        ) : (
          <Breadcrumbs location={entity.location} />
        )}
        <div className="entity-title">
          <TypeIcon type={entity.type} tile />
          <h1>{entity.name}</h1>
          <span className="badge">{typeLabel(entity.type)}</span>
          {asOf === undefined && <HealthMarksOf urn={entity.urn} />}
          {shown && <CertifiedMark entity={shown} />}
          {shown?.deprecation && (
            <span className="badge" data-tone="warning">
              Deprecated
            </span>
          )}
          {shown?.status === 'REMOVED' && (
            <span className="badge" data-tone="danger">
              Removed
            </span>
          )}
          {entity.url && (
            <a className="button small" href={entity.url} target="_blank" rel="noreferrer">
              <span className="clip">Open in {systemOf(entity)}</span> <ExternalLink aria-hidden />
            </a>
          )}
        </div>
        <Tabs entity={entity} shown={shown} />
      </header>
      {children(entity, query.data.viewer.name)}
    </div>
  );
}

/** A linked entity's address may come from any of its tools, so the host says where it leads. */
function systemOf({ sources, url }: Entity): string | undefined {
  return sources.length === 1 ? sources[0] : url?.split('/')[2];
}

function Tabs({ entity: { urn, type }, shown }: { entity: Entity; shown?: Entity | null }): ReactNode {
  const [present] = useLocation();
  const isOwner = OWNER_TYPES.includes(type) || present === '/owner';
  // Show the two counts apart. Their sum would count an entity in a cycle twice.
  const [up, down] = [shown?.upstream?.totalCount ?? 0, shown?.downstream?.totalCount ?? 0];
  const tab = (path: string, label: ReactNode): ReactNode => (
    <Link href={address(path, { urn })} aria-current={path === present && 'page'}>
      {label}
    </Link>
  );
  return (
    <nav className="tabs" aria-label="Views">
      {isOwner && tab('/owner', 'Owns')}
      {tab('/entity', 'Overview')}
      {(!(isOwner || isGlossaryType(type)) || up + down > 0 || present === '/lineage') &&
        tab(
          '/lineage',
          <>
            Lineage{' '}
            {shown && (
              <span className="badge">
                {number(up)} up · {number(down)} down
              </span>
            )}
          </>,
        )}
      {tab('/history', 'History')}
    </nav>
  );
}

const JUDGEMENT = graphql(`
  query Judgement($urn: String!) { entity(urn: $urn) { ...Judged } }
`);

/** The marks of an entity whose health the page has not fetched. */
function HealthMarksOf({ urn }: { urn: string }): ReactNode {
  const entity = useData(JUDGEMENT, { urn }, POLLED).data?.entity;
  return entity && <HealthMarks health={entity.health} />;
}
