import { expect, test } from 'vitest';
import { lengthOf } from '../../../src/features/history/compare.js';
import { wordsForChange } from '../../../src/features/history/words.js';
import { quote } from '../../../src/plumbing/errors.js';

const change = (field, before, after) => ({
  field,
  before,
  after,
  isWritten: false,
  linked: [],
  unlinked: [],
});

test.each([
  ['columns.id', null, { dataType: 'int' }, 'added (int)'],
  ['columns.id', { dataType: 'int' }, null, 'dropped'],
  ['tags', ['a', 'b'], ['b', 'c'], '+c -a'],
  ['properties.regions', null, ['eu'], '+eu'],
  ['properties.tier', 1, 2, '"1" -> "2"'],
  ['properties.sla', { hours: 1 }, { hours: 2 }, `${quote('{"hours":1}')} -> ${quote('{"hours":2}')}`],
  ['properties.sla', { hours: 1 }, null, `${quote('{"hours":1}')} -> none`],
  ['properties.steps', [{ n: 1 }], [{ n: 2 }], `${quote('[{"n":1}]')} -> ${quote('[{"n":2}]')}`],
  ['properties.regions', 'eu', ['us'], `"eu" -> ${quote('["us"]')}`],
])('a change of %s from %j to %j is put into words', (field, before, after, words) => {
  expect(wordsForChange(change(field, before, after), 'ask for more')).toBe(words);
});

test("the texts inside a property's object count towards the size of a page of changes", () => {
  const notes = { first: 'a'.repeat(5000), more: [{ second: 'b'.repeat(5000) }] };
  expect(lengthOf(change('properties.notes', null, notes))).toBeGreaterThanOrEqual(10_000);
});
