import './tags.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import { tagPage } from '../parts/addresses.js';

const DOES_FLOW = graphql(`
  query DoesFlow($tag: String!) { tagFlow(tag: $tag) { tag } }
`);

/** Tells the reader of a list of what has a tag that more columns may inherit it. It shows only if the tag flows. */
export function FlowLink({ tag }: { tag: string }): ReactNode {
  const flow = useData(DOES_FLOW, { tag }).data?.tagFlow;
  return (
    flow && (
      <p className="muted">
        This leaves out the columns that only inherit the tag.{' '}
        <Link className="in-text" href={tagPage(flow.tag)}>
          See everywhere {flow.tag} goes
        </Link>
        .
      </p>
    )
  );
}
