import type { Count } from '../../model/page.js';
import { builder } from '../builder.js';

export const CountRef = builder.objectRef<Count>('Count').implement({
  description: 'How many entities have a value.',
  fields: (t) => ({
    value: t.exposeString('value', { description: 'The value, such as a type or a folder.' }),
    count: t.exposeInt('count', { description: 'How many entities have it.' }),
  }),
});
