import { columnsOf } from '../../core/read/columns.js';
import { LIMITS } from '../../plumbing/limits.js';
import { COST } from '../../server/graphql/budget.js';
import { builder } from '../../server/graphql/builder.js';
import { connectionOf, Paging } from '../../server/graphql/connection.js';
import { EntityRef } from '../../server/graphql/refs.js';
import { CountRef } from '../../server/graphql/value-types.js';
import { EntityFilter, listFilterOf } from '../entities/graphql/lists.js';
import { keyPartsOf } from './cursor.js';
import { matchedColumns } from './matched-columns.js';
import { type Hit, type SearchResult, search } from './search.js';

const BY_RANK = new Paging(20, []);

const HitRef = builder.objectRef<Hit>('SearchHit');

HitRef.implement({
  description: 'An entity that a search found.',
  fields: (t) => ({
    entity: t.field({ type: EntityRef, description: 'What was found.', resolve: ({ urn }) => ({ urn }) }),
    partial: t.exposeBoolean('isPartial', { description: 'It matches only some of the words.' }),
    matchedColumns: t.stringList({
      description: 'The names of the columns whose name, tags or description have the most of the words.',
      async resolve({ urn, query }, _, { loaders, budget }) {
        const entity = await loaders.knownEntity(urn);
        return budget.inSlices(() => matchedColumns(query, columnsOf(entity).all, budget.meter));
      },
    }),
  }),
});

const SearchConnection = connectionOf<Hit, Hit, SearchResult>(HitRef, 'hits', (hit) => hit, {
  name: 'SearchConnection',
});

for (const [facet, values] of [
  ['types', 'types'],
  ['sources', 'sources'],
  ['owners', "owners' URNs"],
  ['tags', 'tags, ignoring case,'],
  ['tagsAnywhere', 'tags, with those of columns and ignoring case,'],
] as const) {
  builder.objectField(SearchConnection, facet, (t) =>
    t.field({
      type: [CountRef],
      description: `The ${LIMITS.facetValues} most frequent ${values} among all the hits, the most frequent first.`,
      resolve: (result) => result.facet(facet),
    }),
  );
}

builder.queryField('search', (t) =>
  t.field({
    type: SearchConnection,
    description:
      'Finds entities by name, URN, description, columns, tags and owners. The text may be a question, or a name pasted from SQL. The best hit comes first.',
    args: {
      text: t.arg.string({
        required: true,
        description: 'Any text; an empty one matches everything.',
        extensions: { takesAnyLength: true },
      }),
      filter: t.arg({ type: EntityFilter, description: 'Which entities to look among.' }),
      ...BY_RANK.args(t.arg),
    },
    resolve(_, args, { catalog, budget }) {
      budget.spend(COST.search);
      const page = BY_RANK.request(args, keyPartsOf(args.after || args.before));
      return search(catalog, args.text, listFilterOf(args.filter), page, budget.meter);
    },
  }),
);
