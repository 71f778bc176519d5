// Some formats tell of an entity a part at a time. What a feed has told so far is kept, and its claim is made from
// that. All of this is stored as JSON, so a change here needs a migration.
import type { JsonObject } from './json.js';
import type { LastRun } from './last-run.js';
import type { LineageObservation } from './lineage-observation.js';

export type Observation = DbtObservation | LineageObservation;

export interface DbtColumn {
  readonly name: string;
  readonly type?: string;
  readonly description?: string;
  readonly tags?: readonly string[];
  readonly meta?: JsonObject;
}

export interface DbtDocs {
  readonly description?: string;
  readonly columns: readonly DbtColumn[];
}

/** What each of dbt's files says of a node. Only the manifest makes it an entity. */
export interface DbtObservation {
  readonly format: 'dbt';
  readonly id: string;
  /** Empty while it is not known. */
  readonly scope: string;
  readonly manifest?: DbtDocs;
  readonly catalog?: DbtDocs;
  readonly run?: LastRun;
}

/** It only adds to what a manifest says. */
export function lacksManifest(observed: Observation | undefined): boolean {
  return observed?.format === 'dbt' && !observed.manifest;
}
