import { coverage } from '../../catalog/lists.js';
import type { Coverage } from '../../store/coverage.js';
import { COST } from '../budget.js';
import { builder } from '../builder.js';
import { EntityFilter, listFilterOf } from './entity-filter.js';

const CoverageGroup = builder.enumType('CoverageGroup', {
  description: 'What to count coverage by.',
  values: {
    OWNER: { description: 'An entity counts once for each of its owners.' },
    SOURCE: { description: 'The system that it lives in.' },
  },
});

const CoverageRef = builder.objectRef<Coverage>('Coverage').implement({
  description: 'How much of a group of entities is documented.',
  fields: (t) => ({
    key: t.exposeString('key', {
      description: "The owner's URN or the source; null for the entities that have none.",
      nullable: true,
    }),
    entities: t.exposeInt('entities', { description: 'How many entities there are.' }),
    documented: t.exposeInt('documented', { description: 'How many of them have a description.' }),
    columns: t.exposeInt('columns', {
      description: 'How many columns they have, less the documented ones that their schemas lack.',
    }),
    documentedColumns: t.exposeInt('documentedColumns', {
      description: 'How many of those have a description.',
    }),
  }),
});

builder.queryField('coverage', (t) =>
  t.field({
    type: [CoverageRef],
    description: 'How much is documented, for each owner or source, the largest first.',
    args: {
      by: t.arg({ type: CoverageGroup, required: true, description: 'What to group by.' }),
      filter: t.arg({ type: EntityFilter, description: 'Which entities to count.' }),
    },
    resolve(_, { by, filter }, { catalog, budget }) {
      budget.spend(COST.search);
      return coverage(catalog, by, listFilterOf(filter));
    },
  }),
);
