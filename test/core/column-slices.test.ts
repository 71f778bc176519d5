// Merging one slice of a table's columns must give what merging them all gives for that slice.

import { expect, test } from 'vitest';
import { inSlices, sliceOf } from '../../src/core/model/column-slices.js';
import { TREE_FEED } from '../../src/core/model/feed.js';
import { asLatest } from '../../src/core/model/inferred-columns.js';
import { mergeColumns } from '../../src/core/model/merge-columns.js';
import { warningFinder } from '../../src/features/edits/changes.js';
import { range, urn } from '../support/records.js';

const COUNT = 16;
const claim = (kind, feed, body, more = {}) => ({
  kind,
  feed,
  part: '',
  author: null,
  at: new Date(0),
  body,
  ...more,
});
const names = (prefix) => range(100).map((n) => `${prefix}${n}`);
const file = claim('FILE', '', {
  columns: names('old').map((name) => ({ name, description: `Of ${name}.` })),
});

test.each([
  [
    'former names',
    claim('FEED', 'lake', {
      properties: { columns: range(100).map((n) => ({ name: `new${n}`, former_names: [`old${n}`] })) },
    }),
  ],
  [
    'entries that a rename has moved',
    claim('FEED', 'lake', {
      properties: { columns: names('new') },
      movedDocs: range(50).map((n) => ({ name: `old${n}`, description: `Of old${n}.`, to: `new${n}` })),
    }),
  ],
  ['inferred columns', claim('FEED', TREE_FEED, {}, { latest: asLatest([...names('new'), 'OLD7']) })],
])('a slice has the same columns when merged alone, given a file and %s', (_, report) => {
  const all = mergeColumns([file, report]);
  expect(all).not.toEqual(mergeColumns([file]));
  for (const slice of range(COUNT)) {
    expect(mergeColumns([file, report], inSlices(COUNT, [slice]))).toEqual(
      all.filter(({ name }) => sliceOf(name, COUNT) === slice),
    );
  }
});

test('describing an unknown column of a wide table gets a warning even if its slice is empty', () => {
  const warningsOf = warningFinder(urn('wide'), [], inSlices(COUNT, [sliceOf('typo', COUNT)]));
  expect(warningsOf({ columns: [{ name: 'typo', description: 'Text.' }] })).toEqual([
    `${urn('wide')} has no schema, and no documented column "typo"`,
  ]);
});
