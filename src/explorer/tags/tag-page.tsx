import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { downloadFile } from '../api/client.js';
import { useData, usePages } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import { address } from '../parts/addresses.js';
import { CsvButton } from '../parts/csv-button.js';
import { counted, number } from '../parts/format.js';
import { useParams } from '../parts/params.js';
import { MessagePage, Notice, WaitingPage } from '../parts/states.js';
import { useTitle } from '../parts/use-title.js';
import { Owners } from './owners.js';
import { ColumnRows, GapRows, TagTable } from './tag-table.js';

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
    tagFlow(tag: $tag) { unknown(first: 20, after: $after) { ...Gaps } }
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
    <TagTable
      title={title}
      count={pages.first && counted(pages.total, 'column')}
      heading="Columns"
      pages={pages}
    >
      <ColumnRows columns={pages.items} tag={tag} />
    </TagTable>
  );
}

function Gaps({ tag }: { tag: string }): ReactNode {
  const pages = usePages(GAPS, { tag }, ({ tagFlow }) => tagFlow?.unknown);
  return (
    <div id="gaps" tabIndex={-1}>
      <TagTable
        title="Gaps"
        count={pages.first && counted(pages.total, 'entity')}
        heading="Why it is not known"
        pages={pages}
      >
        <GapRows gaps={pages.items} tag={tag} />
      </TagTable>
    </div>
  );
}
