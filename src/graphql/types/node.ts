import { findEdge } from '../../graph/edge-lists.js';
import { builder } from '../builder.js';
import { decodeKey, edgeNodeId, encodeKey, entityNodeId } from '../opaque.js';
import { NodeRef, tableOf } from '../refs.js';

NodeRef.implement({
  description: 'Something that can be fetched again by its id.',
  resolveType(node) {
    if ('urn' in node) return 'Entity';
    return 'entity' in node ? 'TableMetadata' : 'Edge';
  },
  fields: (t) => ({
    id: t.id({
      description: 'Opaque, unique among all types, and the same on every server.',
      resolve(node) {
        if ('urn' in node) return entityNodeId(node.urn);
        if ('entity' in node) return encodeKey(['TableMetadata', node.entity.urn]);
        return edgeNodeId(node);
      },
    }),
  }),
});

builder.queryField('node', (t) =>
  t.field({
    type: NodeRef,
    nullable: true,
    description: 'The entity, edge or table with this id; null if there is none.',
    args: { id: t.arg.id({ required: true, description: 'The `id` of an earlier answer.' }) },
    async resolve(_, { id }, { catalog, loaders }) {
      const [kind, urn = '', type = '', targetUrn = ''] = decodeKey(id)?.map(String) ?? [];
      if (kind === 'Entity') return loaders.entity.load(urn);
      if (kind === 'TableMetadata') return tableOf(await loaders.entity.load(urn));
      return kind === 'Edge' ? findEdge(catalog.graph, { sourceUrn: urn, type, targetUrn }) : null;
    },
  }),
);
