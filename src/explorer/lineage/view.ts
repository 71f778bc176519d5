import { useLocation } from 'wouter';
import type { Flow } from '../generated/graphql.js';
import { addressWith, type Params } from '../parts/addresses.js';
import { useParams } from '../parts/params.js';
import {
  type ColumnAddress,
  type Depth,
  listedParams,
  type Side,
  type State,
  sideId,
  sidesParams,
  stateIn,
  WAY,
} from './address.js';

/** The page's state, and the ways to change it. Each change is a step in the browser's history. */
export interface View extends State {
  setDay(day: string | undefined): void;
  /** Draws that far from the root, in place of the sides that were expanded in that direction. */
  setDepth(flow: Flow, depth: Depth | undefined): void;
  setOpen(side: Side, isOpen: boolean): void;
  drawWhole(side: Side): void;
  foldJobs(folds: boolean): void;
  hideList(hides: boolean): void;
  trace(place: ColumnAddress | undefined): void;
  choose(urn: string | undefined): void;
  list(side: Side): void;
}

export const NO_FILTER = { type: undefined, owner: undefined };
const NO_PANEL = { node: undefined, side: undefined };

export function useView(): View {
  const state = stateIn(useParams());
  const [, navigate] = useLocation();
  const { root, opened, whole } = state;
  const change = (changes: Params): void => navigate(addressWith(changes));
  const keeping = (isKept: (id: string) => boolean): Params =>
    sidesParams(opened.filter(isKept), whole.filter(isKept));
  return {
    ...state,
    setDay: (on) => change({ on }),
    setDepth: (flow, depth) =>
      change({ [WAY[flow]]: depth?.toString(), ...keeping((id) => id[0] !== WAY[flow][0]) }),
    setOpen: (side, isOpen) =>
      change(isOpen ? sidesParams([...opened, sideId(side)], whole) : keeping((id) => id !== sideId(side))),
    drawWhole: (side) => change({ ...sidesParams(opened, [...whole, sideId(side)]), ...NO_PANEL }),
    foldJobs: (folds) => change({ jobs: folds ? 'folded' : undefined }),
    hideList: (hides) => change({ panel: hides ? 'hidden' : undefined, ...NO_PANEL }),
    trace: (place) =>
      change({
        column: place?.column,
        of: place?.urn === root ? undefined : place?.urn,
        ...NO_FILTER,
        ...NO_PANEL,
      }),
    choose: (node) => change({ ...NO_PANEL, node }),
    list: (side) => change(listedParams(side)),
  };
}

/** The button of the node with this URN or side's id, if the canvas shows it. */
export function nodeButton(id: string): HTMLElement | null {
  return document.querySelector(`.react-flow__node[data-id="${CSS.escape(id)}"] .node-body`);
}
