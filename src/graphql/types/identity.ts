import { linkEntities, unlinkEntities } from '../../catalog/links.js';
import { builder } from '../builder.js';
import { EntityRef, merged } from '../refs.js';

builder.objectField(EntityRef, 'aliases', (t) =>
  t.stringList({
    description: 'The other URNs that tools know it by, sorted. Each of them finds it.',
    resolve: merged(({ aliases }) => aliases),
  }),
);

builder.mutationFields((t) => ({
  linkEntities: t.field({
    type: EntityRef,
    description: 'Makes two entities one, with all that is said of either. It needs the right to edit both.',
    args: {
      urn: t.arg.string({ required: true, description: 'A URN of one.' }),
      sameAs: t.arg.string({ required: true, description: 'A URN of the other.' }),
    },
    resolve: (_, { urn, sameAs }, { catalog, actor }) => linkEntities(catalog, actor, urn, sameAs),
  }),
  unlinkEntities: t.field({
    type: EntityRef,
    description:
      'Parts two URNs, each with what was said under it, and gives the entity of `urn`. Only `linkEntities` joins them again.',
    args: {
      urn: t.arg.string({ required: true, description: 'The URN that stays.' }),
      sameAs: t.arg.string({ required: true, description: 'The URN that leaves.' }),
    },
    resolve: (_, { urn, sameAs }, { catalog, actor }) => unlinkEntities(catalog, actor, urn, sameAs),
  }),
}));
