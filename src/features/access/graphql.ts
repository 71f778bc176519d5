import DataLoader from 'dataloader';
import type { Actor } from '../../core/model/actor.js';
import { parseOwners } from '../../core/model/owner.js';
import { tableUrn } from '../../core/model/table-name.js';
import { encodeKey } from '../../plumbing/page.js';
import { builder } from '../../server/graphql/builder.js';
import { type Context, perRequest } from '../../server/graphql/context.js';
import { EntityRef } from '../../server/graphql/refs.js';
import { CACHE_ID } from '../../server/graphql/value-types.js';
import { type EditRefusal, mayEditIfOwnedBy, selvesOf, whyNotEdit } from './ownership.js';

const Role = builder.enumType('Role', {
  description: 'What a caller may do besides reading.',
  values: {
    READER: { description: 'Nothing else.' },
    EDITOR: { description: 'Edits what they own, and what nobody owns.' },
    INGESTER: { description: 'Reports records, and does not edit.' },
    ADMIN: { description: 'Everything. So is the one user of a server with no authentication.' },
  },
});

const ViewerRef = builder.objectRef<Actor>('Viewer').implement({
  description: 'Whoever sent the request.',
  fields: (t) => ({
    id: t.id({ description: CACHE_ID, resolve: ({ name, role }) => encodeKey(['Viewer', name, role]) }),
    name: t.exposeString('name', { description: 'The name that their edits are recorded under.' }),
    role: t.expose('role', { type: Role, description: 'What they may do.' }),
    caveat: t.exposeString('caveat', {
      nullable: true,
      description:
        'Why their token may prove less ownership than they have, such as groups that it leaves out.',
    }),
  }),
});

builder.queryField('viewer', (t) =>
  t.field({
    type: ViewerRef,
    description: 'Who you are to this server.',
    resolve: (_, __, { actor }) => actor,
  }),
);

const viewerSelves = perRequest(({ catalog, actor }) => selvesOf(catalog.db, actor));

const hasFileLoader = perRequest(
  ({ catalog: { db, pipelineTables } }) =>
    new DataLoader(async (urns: readonly string[]) => {
      const withFile = await pipelineTables.urnsWithFile(db, urns);
      return urns.map((urn) => withFile.has(urn));
    }),
);

async function refusalOf(urn: string, context: Context): Promise<EditRefusal | undefined> {
  if (context.catalog.view.asOf) return { reason: 'it is the past', ask: [] };
  const [selves, entity] = await Promise.all([viewerSelves(context), context.loaders.knownEntity(urn)]);
  const hasFile = !!entity.table && (await hasFileLoader(context).load(tableUrn(entity.table)));
  return whyNotEdit(context.actor, selves, { ...entity, hasFile });
}

const EditRefusalRef = builder.objectRef<EditRefusal>('EditRefusal').implement({
  description: 'Why you may not edit an entity, and whom to ask.',
  fields: (t) => ({
    reason: t.exposeString('reason', { description: 'Completes "You may not edit this, because …".' }),
    ask: t.field({
      type: [EntityRef],
      description: 'Its owners, less any that has your own name. If there are none, ask an admin.',
      resolve: ({ ask }, _, { catalog }) =>
        [...new Set(ask.map((urn) => catalog.graph.mainUrn(urn)))].map((urn) => ({ urn })),
    }),
  }),
});

builder.objectFields(EntityRef, (t) => ({
  viewerCanEdit: t.boolean({
    description: 'Whether you may edit it, the edges that leave it, and its `.meta.yaml`. False with `asOf`.',
    args: {
      ifOwnedBy: t.arg.stringList({
        description: 'Answer as if it had these owners: URNs, e-mail addresses or team names.',
      }),
    },
    async resolve({ urn }, { ifOwnedBy }, context) {
      if (!ifOwnedBy || context.catalog.view.asOf) return !(await refusalOf(urn, context));
      return mayEditIfOwnedBy(context.actor, await viewerSelves(context), urn, parseOwners(ifOwnedBy));
    },
  }),
  editRefusal: t.field({
    type: EditRefusalRef,
    nullable: true,
    description: 'Why `viewerCanEdit` is false; null if it is true.',
    resolve: ({ urn }, _, context) => refusalOf(urn, context),
  }),
}));
