import type { Entity } from '../../catalog/read.js';
import { hiddenColumnTags, hiddenTags } from '../../model/hidden-tags.js';
import { builder } from '../builder.js';
import { ColumnRef, EntityRef, merged } from '../refs.js';

const description =
  'The tags that a file or a feed gives and an edit hides, sorted. `addTags` shows one again.';

/** Worked out once for all the columns of an entity. */
const ofColumns = new WeakMap<Entity, ReadonlyMap<string, string[]>>();

builder.objectField(EntityRef, 'hiddenTags', (t) =>
  t.stringList({ description, resolve: merged(hiddenTags) }),
);

builder.objectField(ColumnRef, 'hiddenTags', (t) =>
  t.stringList({
    description,
    resolve({ entity, name }) {
      const hidden = ofColumns.get(entity) ?? hiddenColumnTags(entity);
      ofColumns.set(entity, hidden);
      return hidden.get(name) ?? [];
    },
  }),
);
