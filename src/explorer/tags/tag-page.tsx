import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { downloadFile } from '../api/client.js';
import { type Pages, useData, usePages } from '../api/hooks.js';
import { ownersToldApart } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import type { PlacedFragment, TaggedColumnsFragment } from '../generated/graphql.js';
import { address, pageOf } from '../parts/addresses.js';
import { Card } from '../parts/card.js';
import { CsvButton } from '../parts/csv-button.js';
import { counted, number } from '../parts/format.js';
import { EntityWithPlace, OwnerLink } from '../parts/links.js';
import { useParams } from '../parts/params.js';
import { ListFooter, MessagePage, Notice, WaitingPage } from '../parts/states.js';
import { useTitle } from '../parts/use-title.js';
import { Wrapped } from '../parts/wrapped.js';
import { Sources, StoppedBy } from './inherited.js';

graphql(`
  fragment Placed on Entity { ...Named location owners { ...Named } }
`);

graphql(`
  fragment TaggedColumns on ColumnConnection {
    totalCount
    nodes { id ...FlowingTags entity { ...Placed } }
    pageInfo { hasNextPage endCursor }
  }
`);

const COUNTS = graphql(`
  query TagCounts($tag: String!) {
    tagFlow(tag: $tag) {
      tag
      sources(first: 0) { totalCount }
      heirs(first: 0) { totalCount }
      stops(first: 0) { totalCount }
      unknown(first: 0) { totalCount }
    }
  }
`);

const SOURCES = graphql(`
  query TagSources($tag: String!, $after: String) {
    tagFlow(tag: $tag) { columns: sources(first: 20, after: $after) { ...TaggedColumns } }
  }
`);

const HEIRS = graphql(`
  query TagHeirs($tag: String!, $after: String) {
    tagFlow(tag: $tag) { columns: heirs(after: $after) { ...TaggedColumns } }
  }
`);

const STOPS = graphql(`
  query TagStops($tag: String!, $after: String) {
    tagFlow(tag: $tag) { columns: stops(first: 20, after: $after) { ...TaggedColumns } }
  }
`);

const GAPS = graphql(`
  query TagGaps($tag: String!, $after: String) {
    tagFlow(tag: $tag) {
      unknown(first: 20, after: $after) {
        totalCount
        nodes { ...Placed unknownTags { tag reason } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

const OWNERS = graphql(`
  query TagOwners($tag: String!, $after: String) {
    tagFlow(tag: $tag) {
      owners(first: 20, after: $after) {
        totalCount
        nodes { count owner { ...Named } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

/** Everywhere that one flowing tag goes, and where that is not known. */
export default function TagPage(): ReactNode {
  const asked = useParams().get('tag') || 'pii';
  const query = useData(COUNTS, { tag: asked });
  useTitle(`Where ${asked} goes`);
  if (!query.data) return <WaitingPage {...query} />;
  if (!query.data.tagFlow) {
    return (
      <MessagePage title="This tag does not flow">
        The server follows only <code>pii</code> and the tags that its <code>--flowing-tag</code> names.{' '}
        <Link href={address('/columns', { tag: asked })}>List the columns that have this one</Link>.
      </MessagePage>
    );
  }
  const { tag, sources, heirs, stops, unknown } = query.data.tagFlow;
  return (
    <div className="page" key={tag}>
      <header className="page-head">
        <div className="row tag-title">
          <h1>Where {tag} goes</h1>
          <CsvButton
            name={tag}
            csv={() => downloadFile(address('/api/v1/export', { format: 'tags', tag }))}
          />
        </div>
        <p className="muted" role="status">
          {sources.totalCount > 0
            ? `It is set on ${counted(sources.totalCount, 'column')}, and inherited by ${number(heirs.totalCount)} more.`
            : 'No column has this tag. Give it to one, and it follows the data downstream.'}
        </p>
      </header>
      {unknown.totalCount > 0 && (
        <Notice tone="warning">
          The list may be incomplete: the tag may also reach {counted(unknown.totalCount, 'entity')} where
          column lineage is unknown.{' '}
          <button type="button" className="link in-text" onClick={showGaps}>
            Go to the gaps
          </button>
        </Notice>
      )}
      <Owners tag={tag} />
      {sources.totalCount > 0 && <Columns title="Sources" tag={tag} operation={SOURCES} />}
      {heirs.totalCount > 0 && <Columns title="Inherited by" tag={tag} operation={HEIRS} />}
      {stops.totalCount > 0 && <Columns title="Stopped at" tag={tag} operation={STOPS} />}
      {unknown.totalCount > 0 && <Gaps tag={tag} />}
    </div>
  );
}

function showGaps(): void {
  const gaps = document.getElementById('gaps');
  gaps?.focus({ preventScroll: true });
  gaps?.scrollIntoView();
}

function Owners({ tag }: { tag: string }): ReactNode {
  const pages = usePages(OWNERS, { tag }, ({ tagFlow }) => tagFlow?.owners);
  if (pages.total === 0 && !pages.error) return null;
  const owners = ownersToldApart(pages.items.map(({ owner }) => owner));
  return (
    <Card title="Owners">
      <ul className="row tag-owners">
        {owners.map((owner, at) => (
          <li key={owner.urn} className="row">
            <OwnerLink owner={owner} />{' '}
            <span className="muted">{counted(pages.items[at]?.count ?? 0, 'entity')}</span>
          </li>
        ))}
      </ul>
      <ListFooter pages={pages} />
    </Card>
  );
}

function Columns({
  title,
  tag,
  operation,
}: {
  title: string;
  tag: string;
  operation: typeof HEIRS;
}): ReactNode {
  const pages = usePages(operation, { tag }, ({ tagFlow }) => tagFlow?.columns);
  return (
    <List title={title} heading="Columns" pages={pages}>
      {[...Map.groupBy(pages.items, ({ entity }) => entity.urn)].map(
        ([urn, columns]) =>
          columns[0] && (
            <Row key={urn} entity={columns[0].entity}>
              {columns.map((column) => (
                <div key={column.id} className="tagged-column">
                  <Link className="mono" href={pageOf(column.entity, column.name)}>
                    <Wrapped name={column.name} />
                  </Link>
                  <Remark column={column} tag={tag} />
                </div>
              ))}
            </Row>
          ),
      )}
    </List>
  );
}

function Remark({ column, tag }: { column: TaggedColumnsFragment['nodes'][number]; tag: string }): ReactNode {
  const stop = column.stoppedTags.find(({ text }) => text.toLowerCase() === tag);
  if (stop) return <StoppedBy origin={stop.origin} />;
  return (
    column.inheritedTags.some((each) => each.tag.toLowerCase() === tag) && (
      <Sources column={column} tag={tag} />
    )
  );
}

function Gaps({ tag }: { tag: string }): ReactNode {
  const pages = usePages(GAPS, { tag }, ({ tagFlow }) => tagFlow?.unknown);
  return (
    <div id="gaps" tabIndex={-1}>
      <List title="Gaps" heading="Why it is not known" pages={pages}>
        {pages.items.map((entity) => (
          <Row key={entity.urn} entity={entity}>
            <span className="sentence">{entity.unknownTags.find((each) => each.tag === tag)?.reason}.</span>
          </Row>
        ))}
      </List>
    </div>
  );
}

interface ListProps {
  readonly title: string;
  /** That of the cell which each row is given. */
  readonly heading: string;
  readonly pages: Pages<unknown>;
  readonly children: ReactNode;
}

function List({ title, heading, pages, children }: ListProps): ReactNode {
  return (
    <Card title={title} aside={pages.first ? <span className="muted">{number(pages.total)}</span> : null}>
      <table className="grid stacks tag-list">
        <thead>
          <tr>
            <th>Entity</th>
            <th>{heading}</th>
            <th>Owners</th>
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
      <ListFooter pages={pages} />
    </Card>
  );
}

function Row({ entity, children }: { entity: PlacedFragment; children: ReactNode }): ReactNode {
  return (
    <tr>
      <td>
        <EntityWithPlace entity={entity} />
      </td>
      <td>{children}</td>
      <td>
        <div className="row">
          {ownersToldApart(entity.owners).map((owner) => (
            <OwnerLink key={owner.urn} owner={owner} />
          ))}
          {entity.owners.length === 0 && <span className="muted">No owner</span>}
        </div>
      </td>
    </tr>
  );
}
