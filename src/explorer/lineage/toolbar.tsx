import { PanelRightClose, PanelRightOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useData } from '../api/hooks.js';
import { graphql } from '../generated/gql.js';
import type { ExtentFragment, Flow } from '../generated/graphql.js';
import { counted, number } from '../parts/format.js';
import { Waiting } from '../parts/states.js';
import { depthIn, FLOWS, TITLES, WAY } from './address.js';
import { DayPicker } from './day-picker.js';
import { useView } from './view.js';

graphql(`
  fragment Extent on Lineage {
    totalCount
    countsByType { value }
    farthest: steps(last: 1) { nodes { distance } }
  }
`);

const EXTENTS = graphql(`
  query Extents($urn: String!, $asOf: DateTime) {
    entity(urn: $urn, asOf: $asOf) {
      UPSTREAM: lineage(direction: UPSTREAM) { ...Extent }
      DOWNSTREAM: lineage(direction: DOWNSTREAM) { ...Extent }
    }
  }
`);

const MOST_DEPTHS_OFFERED = 20;

/** The controls above the canvas. Where the chosen day has no graph, only the day can be changed. */
export function Toolbar({ hasGraph }: { hasGraph: boolean }): ReactNode {
  const { root, asOf, foldsJobs, foldJobs, hidesList, hideList } = useView();
  const query = useData(EXTENTS, { urn: root, asOf }, { enabled: hasGraph });
  const extents = query.data?.entity;
  const hasJobs = FLOWS.some((flow) => extents?.[flow]?.countsByType.some(({ value }) => value === 'job'));
  const listLabel = hidesList ? 'Show the list' : 'Hide the list';
  return (
    <div className="toolbar">
      {hasGraph && FLOWS.map((flow) => <DepthPicker key={flow} flow={flow} extent={extents?.[flow]} />)}
      {hasGraph && (hasJobs || foldsJobs) && (
        <label className="row" title="Draw each job on its arrows, and not as a box">
          <input type="checkbox" checked={foldsJobs} onChange={({ target }) => foldJobs(target.checked)} />
          Fold jobs
        </label>
      )}
      <DayPicker />
      {hasGraph && (
        <button
          type="button"
          className="icon-button list-toggle"
          aria-label={listLabel}
          title={listLabel}
          onClick={() => hideList(!hidesList)}
        >
          {hidesList ? <PanelRightOpen aria-hidden /> : <PanelRightClose aria-hidden />}
        </button>
      )}
      {hasGraph && query.error && <Waiting {...query} />}
    </div>
  );
}

/** A column's path is drawn whole, whatever the depth. */
function depthLabel(steps: number, hasPath: boolean): string {
  if (steps === 0) return hasPath ? 'Path only' : 'Hidden';
  return `${hasPath ? 'Path + ' : ''}${counted(steps, 'step')}`;
}

function DepthPicker({ flow, extent }: { flow: Flow; extent?: ExtentFragment | null }): ReactNode {
  const { depths, setDepth, traced } = useView();
  const depth = depths[flow] ?? 1;
  const farthest = Math.min(extent?.farthest.nodes[0]?.distance ?? 1, MOST_DEPTHS_OFFERED);
  const offered = new Set([...Array(farthest + 1).keys(), depth === 'all' ? 1 : depth]);
  if (extent?.totalCount === 0) return <span className="muted">Nothing {WAY[flow]}</span>;
  return (
    <div className="depth">
      <label>
        {TITLES[flow]}
        <select value={depth} onChange={({ target }) => setDepth(flow, depthIn(target.value))}>
          {[...offered].map((steps) => (
            <option key={steps} value={steps}>
              {depthLabel(steps, traced !== undefined)}
            </option>
          ))}
          <option value="all">All steps</option>
        </select>
      </label>
      <button
        type="button"
        className="button small"
        aria-pressed={depth === 'all'}
        onClick={() => setDepth(flow, depth === 'all' ? undefined : 'all')}
      >
        Draw all {extent && number(extent.totalCount)} <span className="unseen">{WAY[flow]}</span>
      </button>
    </div>
  );
}
