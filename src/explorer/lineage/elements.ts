// A drawing, as React Flow takes it.
import type { Arrow } from './arrow.js';
import { type Drawing, undrawn } from './drawing.js';
import { arrange, NODE } from './layout.js';
import type { EntityNode, HubNode } from './nodes.js';
import { sideId } from './view.js';

interface Elements {
  readonly nodes: (EntityNode | HubNode)[];
  readonly edges: Arrow[];
}

export function elementsOf(drawing: Drawing, chosen: string | null): Elements {
  const { entities, hubs, arrows } = drawing;
  const ids = [...entities.map(({ urn }) => urn), ...hubs.map(sideId)];
  const layout = arrange(new Map(ids.map((id) => [id, NODE.height])), arrows);
  // With its size given, a node need not be measured again each time that it is made.
  const at = (id: string): Pick<EntityNode, 'id' | 'position' | 'width' | 'height' | 'measured'> => {
    const size = { width: NODE.width, height: NODE.height };
    return { id, position: layout.top(id), ...size, measured: size };
  };
  const names = new Map(entities.map(({ urn, name }) => [urn, name]));
  return {
    nodes: [
      ...entities.map((entity): EntityNode => {
        const counts = {
          UPSTREAM: undrawn(drawing, entity, 'UPSTREAM'),
          DOWNSTREAM: undrawn(drawing, entity, 'DOWNSTREAM'),
        };
        return { ...at(entity.urn), type: 'entity', data: { entity, undrawn: counts } };
      }),
      ...hubs.map(
        ({ rest, ...side }): HubNode => ({ ...at(sideId(side)), type: 'hub', data: { side, rest } }),
      ),
    ],
    edges: arrows.map(([source, target]) => ({
      id: `${source} ${target}`,
      type: 'arrow',
      source,
      target,
      data: { route: layout.route([source, target]) },
      className: source === chosen || target === chosen ? 'lit' : undefined,
      ariaRole: 'img',
      ariaLabel: `${names.get(source) ?? 'more'} flows into ${names.get(target) ?? 'more'}`,
    })),
  };
}
