import type { InputFieldBuilder } from '@pothos/core';
import { builder, type SchemaTypes } from '../../../server/graphql/builder.js';
import { EntityRef } from '../../../server/graphql/refs.js';
import { BulkEditResultRef } from '../../edits/graphql.js';
import { loadGlossary } from '../load-glossary.js';
import { createEntity, removeEntity } from '../make.js';

function sharedInputs(t: InputFieldBuilder<SchemaTypes, 'InputObject'>) {
  return {
    name: t.string({
      required: true,
      description: "Its name, from which its URN is made. A user's is an e-mail address.",
    }),
    description: t.string({ description: "Its description, or a term's definition, in Markdown." }),
    synonyms: t.stringList({ description: 'Its other names, by which search finds it.' }),
    parent: t.string({
      description: 'For a term or a domain, the URN or the name of the one that it is below.',
    }),
    domain: t.string({ description: 'The URN or the name of the domain that it belongs to.' }),
    owners: t.stringList({ description: 'Its owners: URNs, e-mail addresses or team names.' }),
  };
}

const CreateEntityInput = builder.inputType('CreateEntityInput', {
  description: 'An entity that no tool reports.',
  fields: (t) => ({
    type: t.string({ required: true, description: 'One word, such as `term`, `domain` or `team`.' }),
    ...sharedInputs(t),
  }),
});

const GlossaryType = builder.enumType('GlossaryType', {
  description: 'What a glossary defines.',
  values: {
    TERM: { value: 'term', description: 'A business term.' },
    DOMAIN: { value: 'domain', description: 'A part of the business.' },
  } as const,
});

const GlossaryEntryInput = builder.inputType('GlossaryEntryInput', {
  description: 'A term or a domain. A field left out is kept, and null drops it.',
  fields: (t) => ({
    type: t.field({ type: GlossaryType, required: true, description: 'Which of the two it is.' }),
    ...sharedInputs(t),
  }),
});

builder.mutationFields((t) => ({
  createEntity: t.field({
    type: EntityRef,
    description:
      'Makes what no tool reports: a `term`, a `domain`, a team, a spreadsheet. It fails with CONFLICT if the name is taken.',
    args: { input: t.arg({ type: CreateEntityInput, required: true, description: 'What to make.' }) },
    resolve: (_, { input }, { catalog, actor, budget }) => createEntity(catalog, actor, input, budget.meter),
  }),
  removeEntity: t.field({
    type: EntityRef,
    description:
      'Makes an entity REMOVED, if a person made it. Creating it again brings back its edits and its uses.',
    args: { urn: t.arg.string({ required: true, description: 'Its URN.' }) },
    resolve: (_, { urn }, { catalog, actor, budget }) => removeEntity(catalog, actor, urn, budget.meter),
  }),
  loadGlossary: t.field({
    type: BulkEditResultRef,
    description: 'Creates or edits all these terms and domains, or none. Others are left as they are.',
    args: {
      inputs: t.arg({
        type: [GlossaryEntryInput],
        required: true,
        description: 'In any order, so a parent may follow its child.',
      }),
      dryRun: t.arg.boolean({
        description: 'Say what would happen, and change nothing.',
        defaultValue: false,
      }),
    },
    resolve: (_, { inputs, dryRun }, { catalog, actor, budget }) =>
      loadGlossary(catalog, actor, inputs, dryRun ?? false, budget.meter),
  }),
}));
