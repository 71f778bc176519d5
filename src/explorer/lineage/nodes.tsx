import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import { Minus } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { number } from '../parts/format.js';
import { TypeIcon } from '../parts/type-icon.js';
import { FLOWS, type Side, sideId, WAY } from './address.js';
import type { Rest } from './drawing.js';
import { standsOut } from './marks.js';
import type { Face } from './picture.js';
import { useView, type View } from './view.js';

export type EntityNode = Node<{ face: Face }, 'entity'>;
export type RestNode = Node<{ rest: Rest }, 'rest'>;

export const NODE_TYPES = { entity: EntityBox, rest: RestBox };

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });

function Handles(): ReactNode {
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </>
  );
}

function lines(texts: readonly string[]): ReactNode {
  return texts.map((text, at) => <span key={at}>{text}</span>);
}

function EntityBox({ data: { face } }: NodeProps<EntityNode>): ReactNode {
  const view = useView();
  const { entity, place, prefix, name, marks } = face;
  const { urn } = entity;
  const isChosen = view.chosen === urn;
  const style: CSSProperties & { '--head': string } = { '--head': `${face.headHeight}px` };
  return (
    <div
      className="node"
      style={style}
      data-root={urn === view.root}
      data-status={entity.status}
      data-tone={marks.find(standsOut)?.tone}
    >
      <Handles />
      <button
        type="button"
        className="node-body"
        title={entity.name}
        aria-pressed={isChosen}
        onClick={() => view.choose(isChosen ? undefined : urn)}
      >
        <TypeIcon type={entity.type} />
        <span className="node-text">
          {place.length > 0 && <small>{lines(place)}</small>}{' '}
          <strong>
            {prefix.length > 0 && <span className="prefix">{lines(prefix)}</span>}
            {lines(name)}
          </strong>{' '}
          {marks.map(({ label, tone, Icon }) => (
            <small key={label} className="mark" data-tone={tone}>
              {Icon && <Icon aria-hidden />}
              {label}
            </small>
          ))}
        </span>
      </button>
      {(face.columns.length > 0 || face.otherColumns) && <Columns face={face} view={view} />}
      {urn !== view.root &&
        FLOWS.map((flow) => <Expander key={flow} side={{ urn, flow }} face={face} view={view} />)}
    </div>
  );
}

/** The rows under a node that list its columns on the highlighted path. */
function Columns({ face: { entity, columns, otherColumns }, view }: { face: Face; view: View }): ReactNode {
  const { urn } = entity;
  return (
    <ul className="node-columns">
      {columns.map((column) => (
        <li key={column}>
          <button
            type="button"
            className="clip"
            title={column}
            aria-current={urn === view.traced?.urn && column === view.traced.column}
            onClick={() => view.trace({ urn, column })}
          >
            {column}
          </button>
        </li>
      ))}
      {otherColumns && <li className="muted">{otherColumns}</li>}
    </ul>
  );
}

function Expander({ side, face: { entity }, view }: { side: Side; face: Face; view: View }): ReactNode {
  const undrawn = entity.undrawn[side.flow];
  const isOpen = view.opened.includes(sideId(side));
  if (!isOpen && undrawn <= 0) return null;
  const label = `${isOpen ? 'Hide' : `Show ${number(undrawn)} more`} ${WAY[side.flow]} of ${entity.name}`;
  return (
    <button
      type="button"
      className={`expander ${WAY[side.flow]}`}
      aria-label={label}
      title={label}
      aria-expanded={isOpen}
      onClick={() => view.setOpen(side, !isOpen)}
    >
      {isOpen ? <Minus aria-hidden /> : `+${COMPACT.format(undrawn)}`}
    </button>
  );
}

function RestBox({ data: { rest } }: NodeProps<RestNode>): ReactNode {
  const { listed, list } = useView();
  return (
    <div className="node rest">
      <Handles />
      <button
        type="button"
        className="node-body"
        aria-pressed={!!listed && sideId(listed) === sideId(rest)}
        onClick={() => list(rest)}
      >
        <span className="node-text">
          <strong>{number(rest.count)} more</strong> <small>List or draw</small>
        </span>
      </button>
    </div>
  );
}
