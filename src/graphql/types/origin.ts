import type { Origin, SourcedText } from '../../model/claim.js';
import { builder } from '../builder.js';

const OriginKind = builder.enumType('OriginKind', {
  description: 'The kinds of source, in the order in which they win.',
  values: {
    EDIT: { description: 'A person, through the API.' },
    FILE: { description: "The table's `.meta.yaml`." },
    FEED: { description: 'A tool that reports to the catalog.' },
    INHERITED: { description: 'An upstream column, of which this one is a copy.' },
  },
});

export const OriginRef = builder.objectRef<Origin>('Origin').implement({
  description: 'Where a value came from.',
  fields: (t) => ({
    kind: t.expose('kind', { type: OriginKind, description: 'The kind of source.' }),
    name: t.exposeString('name', {
      description:
        "The author of an edit, a file's path, a feed's name, or the upstream column as `urn#name`.",
    }),
    at: t.expose('at', {
      type: 'DateTime',
      description: "When the catalog stored this source's present word.",
    }),
  }),
});

export const SourcedTextRef = builder.objectRef<SourcedText>('SourcedText').implement({
  description: 'A text, and who says so.',
  fields: (t) => ({
    text: t.exposeString('text', { description: 'The text itself.' }),
    origin: t.expose('origin', { type: OriginRef, description: 'Where it came from.' }),
  }),
});
