import { type LastRun, lastRunOf } from '../../model/last-run.js';
import { builder } from '../builder.js';
import { EntityRef, merged } from '../refs.js';

const RunStatus = builder.enumType('RunStatus', {
  description: 'How a run stands.',
  values: {
    RUNNING: { description: 'It has started, and no end has been reported.' },
    SUCCEEDED: { description: 'It ended well.' },
    FAILED: { description: 'It failed, or was aborted.' },
  },
});

const RunRef = builder.objectRef<LastRun>('Run').implement({
  description: 'One run of a job, or of a dbt model, seed or snapshot.',
  fields: (t) => ({
    status: t.expose('status', { type: RunStatus, description: 'How it stands.' }),
    at: t.field({
      type: 'DateTime',
      description: 'When it ended or, while it runs, when it was last heard of.',
      resolve: ({ at }) => new Date(at),
    }),
  }),
});

builder.objectField(EntityRef, 'lastRun', (t) =>
  t.field({
    type: RunRef,
    nullable: true,
    description: 'Its latest run, as dbt or OpenLineage reports it.',
    resolve: merged(({ claims }) => lastRunOf(claims)),
  }),
);
