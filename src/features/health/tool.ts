import { readEntities, readEntity } from '../../core/read/entities.js';
import { found } from '../../plumbing/collections.js';
import { compareText } from '../../plumbing/text.js';
import { excerpt, limitOf, type Tool, tool, URN } from '../../server/mcp/tool.js';
import { checksOf, failedRunIn, runsOf } from './read.js';
import { type Examined, linesOf } from './report.js';

export const healthTool: Tool = tool({
  name: 'health',
  description:
    'Tells whether an entity can be trusted today: how its checks and last run stand, the worst state upstream, and each root cause with its owner. UNKNOWN means that nothing has been reported, and not that all is well.',
  input: { urn: URN, limit: limitOf(20) },
  async run({ urn: asked, limit }, { catalog }, meter) {
    const { urn } = await readEntity(catalog, asked);
    await catalog.health.catchUp();
    const { verdicts } = catalog.health;
    const [own, upstream] = [verdicts.own(urn), verdicts.upstream(urn, meter)];
    const causes = verdicts.causes(urn, meter).sort(compareText);

    const urns = [urn, ...causes.slice(0, limit)];
    const entities = await readEntities(catalog, urns);
    const [checks, runs] = [await checksOf(catalog, urns, meter), await runsOf(catalog, urns, meter)];
    const [entity, ...nodes] = urns.map(
      (each, at): Examined => ({
        urn: each,
        name: entities.get(each)?.name ?? each,
        owners: entities.get(each)?.owners.urns.map((owner) => ({ urn: owner })) ?? [],
        checks:
          checks[at]?.map((check) => ({
            ...check,
            message: check.message && excerpt(check.message, 'see GraphQL'),
          })) ?? [],
        failedRun: failedRunIn(runs[at]),
      }),
    );
    const health = { own, upstream, causes: { totalCount: causes.length, nodes } };
    return linesOf({ ...found(entity, 'the entity'), health }, 'raise limit');
  },
});
