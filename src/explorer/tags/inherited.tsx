// The flowing tags on an entity's page. They have a query of their own, so that the page never waits for lineage.
import './tags.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { request } from '../api/client.js';
import { useData } from '../api/hooks.js';
import { useWrite, WriteButton, WriteFailure } from '../edit/use-write.js';
import type { Entity } from '../entity/entity.js';
import { graphql } from '../generated/gql.js';
import type { FlowingTagsFragment } from '../generated/graphql.js';
import { tagPage } from '../parts/addresses.js';
import { useParams } from '../parts/params.js';
import { Notice } from '../parts/states.js';
import { stopOf, TagOrigin } from './tag-origin.js';

graphql(`
  fragment FlowingTags on Column {
    name
    inheritedTags { tag kind from { id name entity { ...Named } } }
    stoppedTags { ...Sourced }
  }
`);

const TAGS_OF_ENTITY = graphql(`
  query TagsOfEntity($urn: String!, $column: String!, $hasColumn: Boolean!) {
    entity(urn: $urn) {
      unknownTags { tag reason }
      columns { ...FlowingTags }
      chosen: column(name: $column) @include(if: $hasColumn) { ...FlowingTags }
    }
  }
`);

const SET_STOP = graphql(`
  mutation SetStop($urn: String!, $column: ColumnEdit!) {
    updateEntity(input: { urn: $urn, columns: [$column] }) { version }
  }
`);

interface Flowing {
  /** By name, the columns that inherit or stop a tag. The one that the URL names is there even if no schema lists it. */
  readonly columns: ReadonlyMap<string, FlowingTagsFragment>;
  readonly unknown: readonly { readonly tag: string; readonly reason: string }[];
}

export function useFlowingTags(urn: string): Flowing {
  const column = useParams().get('column') ?? '';
  const entity = useData(TAGS_OF_ENTITY, { urn, column, hasColumn: column !== '' }).data?.entity;
  const columns = [entity?.columns ?? [], entity?.chosen ?? []]
    .flat()
    .filter(({ inheritedTags, stoppedTags }) => inheritedTags.length + stoppedTags.length > 0);
  return { columns: new Map(columns.map((each) => [each.name, each])), unknown: entity?.unknownTags ?? [] };
}

export function UnknownTags({ urn }: { urn: string }): ReactNode {
  return useFlowingTags(urn).unknown.map(({ tag, reason }) => (
    <Notice key={tag} tone="warning">
      This may hold data tagged{' '}
      <Link className="in-text" href={tagPage(tag)}>
        {tag}
      </Link>{' '}
      in columns that do not show it, because {reason}.
    </Notice>
  ));
}

/** Leaves out a stop that also hides a feed's or a file's tag, since that shows among the column's own tags. */
export function InheritedTags({
  entity,
  column,
  hiddenTags,
}: {
  entity: Entity;
  column: FlowingTagsFragment;
  hiddenTags: readonly string[];
}): ReactNode {
  const tags = [
    ...column.inheritedTags.map(({ tag }) => tag),
    ...column.stoppedTags.map(({ text }) => text).filter((text) => !hiddenTags.includes(text)),
  ];
  return [...new Set(tags.map((tag) => tag.toLowerCase()))].map((tag) => (
    <InheritedTag key={tag} entity={entity} column={column} tag={tag} />
  ));
}

/** One button both stops and restores the tag, so that it keeps the keyboard's focus. */
function InheritedTag({
  entity: { urn, viewerCanEdit, columns },
  column,
  tag,
}: {
  entity: Entity;
  column: FlowingTagsFragment;
  tag: string;
}): ReactNode {
  const { name } = column;
  const stop = stopOf(column, tag);
  const saving = useWrite((_, signal) =>
    request(SET_STOP, { urn, column: { name, [stop ? 'restoreTags' : 'removeTags']: [tag] } }, signal),
  );
  // A column that has the tag itself passes it on regardless, so that tag must be removed first.
  const hasOwn = columns.some(
    (each) => each.name === name && each.sourcedTags.some(({ text }) => text.toLowerCase() === tag),
  );
  return (
    <div className="inherited-tag">
      <div className="row">
        <Link className="chip" data-stopped={!!stop} href={tagPage(tag)} title={`Where ${tag} goes`}>
          <span className="clip">{tag}</span>
        </Link>
        <TagOrigin column={column} tag={tag} />
        {viewerCanEdit && (stop || !hasOwn) && (
          <WriteButton
            className="link"
            label={stop ? `Restore ${tag} on ${name}` : `Stop ${tag} at ${name}`}
            write={saving}
          >
            {stop ? 'Restore' : 'Stop'}
          </WriteButton>
        )}
      </div>
      <WriteFailure {...saving} />
    </div>
  );
}
