import type { JsonObject } from './json.js';

export interface EdgeKey {
  readonly sourceUrn: string;
  readonly type: string;
  readonly targetUrn: string;
}

export interface Edge extends EdgeKey {
  /** The system that reported it. */
  readonly source?: string;
  readonly properties?: JsonObject;
}

/** Stored text has no NUL, so the parts cannot run into each other. */
export function edgeId({ sourceUrn, type, targetUrn }: EdgeKey): string {
  return `${sourceUrn}\0${type}\0${targetUrn}`;
}
