import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Adjacency } from '../../src/core/graph/adjacency.js';
import { Spread } from '../../src/core/health/spread.js';
import { range } from '../support/records.js';

const SIZE = 12;
const node = fc.nat(SIZE - 1);

function spreadOf(edges, size, rankOf) {
  const inputs = new Adjacency();
  for (const [reader, input] of edges) inputs.add(reader, input, 0);
  return new Spread(inputs, size, rankOf);
}

test('on any graph, in any order of asking, it agrees with a walk from each node', () => {
  const ranks = fc.array(fc.nat(3), { minLength: SIZE, maxLength: SIZE });
  const property = fc.property(
    fc.array(fc.tuple(node, node), { maxLength: 24, size: 'max' }),
    ranks,
    fc.array(node),
    (edges, rank, asked) => {
      const upstreamOf = (start) => {
        const reached = new Set([start]);
        for (const each of reached)
          for (const [reader, input] of edges) if (reader === each) reached.add(input);
        return [...reached].slice(1);
      };
      const highest = (nodes) => Math.max(0, ...nodes.map((each) => rank[each]));
      const spread = spreadOf(edges, SIZE, (each) => rank[each]);

      for (const start of asked) {
        spread.settle(start);
        const beyond = upstreamOf(start).filter((each) => !upstreamOf(each).includes(start));
        expect([spread.upstream[start], spread.beyondCycle[start]]).toEqual([
          highest(upstreamOf(start)),
          highest(beyond),
        ]);
      }
    },
  );

  fc.assert(property, { seed: 17, numRuns: 500 });
});

test('a long chain is worked out once, however many of its nodes are asked about', () => {
  const size = 100_000;
  const spread = spreadOf(
    range(size - 1).map((n) => [n + 1, n]),
    size,
    (each) => (each === 0 ? 3 : 0),
  );

  expect([spread.settle(size - 2), spread.settle(size - 1), spread.settle(5)]).toEqual([size - 1, 1, 0]);
  expect(spread.upstream[size - 1]).toBe(3);
});
