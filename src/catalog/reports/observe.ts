import { dbtBody } from '../../ingest/dbt/fold.js';
import { lineageReport } from '../../ingest/openlineage/claim.js';
import { isDropped } from '../../ingest/openlineage/fold.js';
import { sameJson } from '../../model/json.js';
import { lacksManifest } from '../../model/observation.js';
import type { Report } from '../../model/report.js';
import type { StoredObservation } from '../../store/observations.js';
import type { Draft } from '../write/draft.js';
import type { Observations } from './observations.js';
import { feedSlot, type Outcome, setClaim } from './set-claim.js';

/** Adds a part to what its feed has told of an entity, and makes the claim from the whole. */
export function observe(
  draft: Draft,
  observations: Observations,
  told: StoredObservation,
  report: Report,
): Outcome {
  const { feed, urn } = told;
  const before = observations.get(told);
  const state = observations.add(told);
  const subject = draft.subject(urn);
  const earlier = subject.claim(feedSlot(feed));

  if (state.format === 'openlineage') {
    const whole = lineageReport(state);
    if (!isDropped(state)) return setClaim(draft, feed, whole);
    // A late event may add to the last word on a dropped table, but must not bring it back even for a revision.
    if (!earlier && before?.format === state.format && isDropped(before))
      return sameJson(lineageReport(before), whole) ? 'unchanged' : 'dropped';
    setClaim(draft, feed, whole);
    return 'dropped';
  }

  if (!lacksManifest(told.state))
    return setClaim(draft, feed, { ...report, body: dbtBody(report.body, state) });
  // An old catalog that is sent again must not keep a deleted model from being pruned.
  if (!earlier || !state.manifest || sameJson(before, state)) return 'unchanged';
  return setClaim(draft, feed, { urn, body: dbtBody(earlier.body, state), edges: subject.edges(earlier) });
}
