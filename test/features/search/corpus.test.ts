import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { together } from '../../support/dbt.js';
import { sharedServer } from '../../support/server.js';
import { hasShared, SHARED } from '../../support/shared.js';

const { tuning, heldOut } = parse(readFileSync('test/features/search/questions.yaml', 'utf8'));

describe.runIf(hasShared)('on real dbt projects', () => {
  const server = sharedServer();

  async function names(text, first = 5) {
    const query = `query ($text: String!, $first: Int) { search(text: $text, first: $first) { nodes { entity { name } } } }`;
    return (await server.gql(query, { text, first })).search.nodes.map(({ entity }) => entity.name);
  }

  beforeAll(async () => {
    const corpus = join(SHARED, 'corpus', 'dbt');
    for (const project of readdirSync(corpus)) {
      const files = readdirSync(join(corpus, project)).map((file) =>
        readFileSync(join(corpus, project, file), 'utf8'),
      );
      // Two of the projects have one name.
      const scope = project.includes('spark') ? '?scope=spark' : '';
      expect((await server.post(together(...files), scope)).body.rejected).toEqual([]);
    }
  }, 120_000);

  test.each([
    ['tuning', tuning, 0.85],
    ['held-out', heldOut, 0.85],
  ])(
    'the right table is in the first five for most of the %s questions',
    async (set, questions, share) => {
      const missed = [];
      for (const { ask, right } of questions)
        if (!(await names(ask)).some((name) => right.includes(name))) missed.push(ask);
      console.log(`${set}: ${questions.length - missed.length} of ${questions.length}; missed:`, missed);
      expect(1 - missed.length / questions.length).toBeGreaterThanOrEqual(share);
    },
    120_000,
  );

  test.each([
    ['who opened an email', 'opened email', 'hubspot__email_event_opens'],
    ['table with deals', 'deals', 'hubspot__deals'],
    ['what is the customer lifetime value', 'customer lifetime value', 'customers'],
  ])('%j finds what %j does', async (question, words, best) => {
    const found = await names(question, 100);
    expect(found[0]).toBe(best);
    expect(found.toSorted()).toEqual((await names(words, 100)).toSorted());
  });

  test.each([
    [`{{ ref('hubspot__deals') }}`, 'hubspot__deals'],
    ['ref("hubspot", "hubspot__contacts")', 'hubspot__contacts'],
    [`{{ source('hubspot', 'deal_stage') }}`, 'deal_stage'],
  ])('the pasted %s finds its table first', async (text, name) => {
    expect(await names(text, 1)).toEqual([name]);
  });

  test('a typo finds the other forms of the word that was meant', async () => {
    expect(await names('compnay')).toContain('hubspot__companies');
  });

  test.each(['dea', 'deal', 'dael'])(
    '%s finds the finished table before the raw and staging ones',
    async (text) => {
      expect(await names(text, 1)).toEqual(['hubspot__deals']);
    },
  );
});
