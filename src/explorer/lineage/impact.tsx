import type { ReactNode } from 'react';
import { request } from '../api/client.js';
import { useData, usePages } from '../api/hooks.js';
import { ENTITY, type Entity } from '../entity/entity.js';
import { graphql } from '../generated/gql.js';
import type { StepsQueryVariables } from '../generated/graphql.js';
import { Card } from '../parts/card.js';
import { counted, number } from '../parts/format.js';
import { Waiting } from '../parts/states.js';
import { WAY } from './address.js';
import { type CsvRow, DownloadButton } from './download-button.js';
import { Filters, type Totals, useChoice } from './filters.js';
import { STEPS, StepList, useSteps } from './steps.js';
import { useView } from './view.js';

const IMPACT = graphql(`
  query Impact($urn: String!, $asOf: DateTime, $flow: Flow!, $types: [String!], $owners: [String!], $after: String) {
    entity(urn: $urn, asOf: $asOf) {
      lineage(direction: $flow) {
        countsByType(owners: $owners) { value count }
        owners(types: $types, first: 25, after: $after) {
          totalCount
          nodes { count owner { ...Named } }
          pageInfo { hasNextPage endCursor }
        }
      }
    }
  }
`);

/** Lists everything downstream or upstream of the root, at any distance, whatever the canvas shows. */
export function Impact({ root }: { root: Entity }): ReactNode {
  const query = useData(ENTITY, { urn: root.urn, asOf: useView().asOf });
  const { upstream, downstream } = query.data?.entity ?? {};
  const totals = { UPSTREAM: upstream?.totalCount ?? 0, DOWNSTREAM: downstream?.totalCount ?? 0 };
  return (
    <Card title="Impact">{query.data ? <List root={root} totals={totals} /> : <Waiting {...query} />}</Card>
  );
}

function List({ root, totals }: { root: Entity; totals: Totals }): ReactNode {
  const choice = useChoice(totals);
  const { flow } = choice;
  const variables = { urn: root.urn, asOf: useView().asOf, ...choice };
  const steps = useSteps(variables);
  // While new counts load, the old links stay without their counts, so that the chosen one keeps the focus.
  const owners = usePages(IMPACT, variables, ({ entity }) => entity?.lineage?.owners, { keepsLast: true });
  const current = <Item extends { count: number }>(items: readonly Item[]): Omit<Item, 'count'>[] =>
    items.map((item) => (owners.isOld ? { ...item, count: undefined } : item));
  const isFiltered = choice.types || choice.owners;
  return (
    <div className="stack tight">
      <Filters
        flow={flow}
        totals={totals}
        types={current(owners.first?.entity?.lineage?.countsByType ?? [])}
        owners={current(owners.items)}
        ownerPages={owners.error ? undefined : owners}
      />
      {owners.error && <Waiting error={owners.error} refetch={owners.retry} />}
      {totals[flow] === 0 && <p className="muted">No source has reported anything {WAY[flow]} of this.</p>}
      {steps.first && totals[flow] > 0 && (
        <div className="row spread">
          <h3>
            {isFiltered && `${number(steps.total)} of `}
            {counted(totals[flow], 'entity')} {WAY[flow]}
          </h3>
          <DownloadButton
            name={`${root.name}-${WAY[flow]}`}
            headings={['distance']}
            rows={(onProgress) => allSteps(variables, onProgress)}
          />
        </div>
      )}
      <StepList pages={steps} />
    </div>
  );
}

async function allSteps(
  variables: StepsQueryVariables,
  onProgress: (percent: number) => void,
): Promise<CsvRow[]> {
  const rows: CsvRow[] = [];
  for (let after: string | null | undefined = ''; typeof after === 'string'; ) {
    const asked: StepsQueryVariables = { ...variables, first: 1000, after };
    const page = (await request(STEPS, asked)).entity?.lineage?.steps;
    rows.push(...(page?.nodes ?? []).map(({ entity, distance }) => ({ entity, cells: [distance] })));
    onProgress(Math.floor((100 * rows.length) / (page?.totalCount || 1)));
    after = page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : undefined;
  }
  return rows;
}
