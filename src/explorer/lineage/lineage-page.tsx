import './lineage.css';
import { lazy, type ReactNode, Suspense, useRef } from 'react';
import { Frame } from '../entity/frame.js';
import { Loading, Notice } from '../parts/states.js';
import { sideId } from './address.js';
import { useDayProblem } from './day-picker.js';
import { Impact } from './impact.js';
import { EntityPanel, NeighboursPanel } from './panels.js';
import { PathCard } from './path-card.js';
import { Toolbar } from './toolbar.js';
import { useView } from './view.js';

const Canvas = lazy(() => import('./canvas.js'));

export default function LineagePage(): ReactNode {
  const { chosen, listed, traced, hidesList, day, asOf } = useView();
  const problem = useDayProblem();
  const beside = useRef<HTMLDivElement>(null);
  const hasBeside = !problem && (!hidesList || chosen || listed);
  return (
    <Frame className="full" asOf={day && !asOf ? null : asOf}>
      {(entity) => (
        <div className="lineage">
          <div className="stage">
            <Toolbar hasGraph={!problem} />
            {hasBeside && (
              <button type="button" className="button skip-canvas" onClick={() => beside.current?.focus()}>
                Skip the canvas
              </button>
            )}
            {problem ? (
              <Notice tone="info">{problem}</Notice>
            ) : (
              <Suspense fallback={<Loading />}>
                <Canvas />
              </Suspense>
            )}
          </div>
          {hasBeside && (
            <div className="beside" ref={beside} tabIndex={-1} key={chosen ?? (listed && sideId(listed))}>
              {chosen && <EntityPanel urn={chosen} />}
              {listed && <NeighboursPanel side={listed} />}
              {!hidesList && (traced ? <PathCard column={traced.column} /> : <Impact root={entity} />)}
            </div>
          )}
        </div>
      )}
    </Frame>
  );
}
