import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Pages, usePages } from '../api/hooks.js';
import { ownersToldApart } from '../api/names.js';
import { graphql } from '../generated/gql.js';
import type { StepFragment, StepsQuery, StepsQueryVariables } from '../generated/graphql.js';
import { Badge, type Mark, POLLED } from '../health/mark.js';
import { address } from '../parts/addresses.js';
import { counted } from '../parts/format.js';
import { ListFooter } from '../parts/states.js';
import { TypeIcon } from '../parts/type-icon.js';
import { Wrapped } from '../parts/wrapped.js';
import { marksOf } from './marks.js';
import { distinctions } from './names.js';
import { useView } from './view.js';

graphql(`
  fragment Listed on Entity { ...Named ...Judged location status deprecation }
`);

graphql(`
  fragment Step on LineageStep { distance entity { ...Listed owners { ...Named } } }
`);

export const STEPS = graphql(`
  query Steps(
    $urn: String!, $asOf: DateTime, $flow: Flow!, $depth: Int, $types: [String!], $owners: [String!],
    $first: Int = 25, $after: String
  ) {
    entity(urn: $urn, asOf: $asOf) {
      name
      lineage(direction: $flow, depth: $depth) {
        steps(types: $types, owners: $owners, first: $first, after: $after) {
          totalCount
          nodes { ...Step }
          pageInfo { hasNextPage endCursor }
        }
      }
    }
  }
`);

export function useSteps(variables: StepsQueryVariables): Pages<StepFragment, StepsQuery> {
  return usePages(STEPS, variables, ({ entity }) => entity?.lineage?.steps, POLLED);
}

export function StepList({ pages }: { pages: Pages<StepFragment> }): ReactNode {
  const distinct = distinctions(pages.items.map(({ entity }) => entity));
  return (
    <div>
      <ul className="steps">
        {pages.items.map(({ distance, entity }) => (
          <EntityRow
            key={entity.urn}
            entity={entity}
            distinction={distinct.get(entity.urn)}
            marks={marksOf(entity)}
            note={`${counted(distance, 'step')} away`}
          />
        ))}
      </ul>
      <ListFooter pages={pages} />
    </div>
  );
}

interface RowProps {
  readonly entity: StepFragment['entity'];
  /** What tells it from another row with the same name. */
  readonly distinction?: string;
  readonly marks: readonly Mark[];
  readonly note?: string;
  readonly children?: ReactNode;
}

/** An entity in a list beside the canvas. Its link starts the lineage from there. */
export function EntityRow({ entity, distinction, marks, note, children }: RowProps): ReactNode {
  const { day } = useView();
  const owners =
    ownersToldApart(entity.owners)
      .map(({ name }) => name)
      .join(', ') || 'No owner';
  return (
    <li>
      <Link
        className="entity-link"
        href={address('/lineage', { urn: entity.urn, on: day })}
        title={entity.urn}
      >
        <TypeIcon type={entity.type} />
        <Wrapped name={entity.name} />
      </Link>{' '}
      <div className="row">
        <span className="muted">{[distinction, note, owners].filter(Boolean).join(' · ')}</span>{' '}
        {marks.map((mark) => (
          <Badge key={mark.label} look={mark} />
        ))}
      </div>
      {children}
    </li>
  );
}
