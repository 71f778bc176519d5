import type { Command } from 'commander';
import { type ClientFlags, clientCommand, graphql } from '../../cli/client.js';
import { oneLine, print } from '../../cli/output.js';
import { unknownUrn } from '../../core/model/urn.js';
import { type HealthReport, linesOf } from './report.js';

const QUERY = `
  query ($urn: String!) {
    entity(urn: $urn) {
      ...Examined
      health { own upstream causes(first: 100) { totalCount nodes { ...Examined } } }
    }
  }
  fragment Examined on Entity {
    urn name owners { urn } checks { name status at message } failedRun { at }
  }
`;

export const healthCommand: Command = clientCommand('health')
  .description('tell whether an entity can be trusted now; exit with 1 if it or anything upstream is failing')
  .argument('<urn>', 'the entity')
  .action(async (urn: string, flags: ClientFlags) => {
    const { entity } = await graphql<{ entity: HealthReport | null }>(flags, QUERY, { urn });
    if (!entity) throw unknownUrn(urn);
    print(entity, flags.json, {
      lines: linesOf(entity, 'page through health.causes in GraphQL for the rest').map(oneLine),
      isFinding: entity.health.causes.totalCount > 0,
    });
  });
