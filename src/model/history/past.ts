import type { Claim, Signed } from '../claim.js';
import type { Dossier } from '../merge.js';

/** The revisions between which something held: from the first, until the second. */
export interface Held {
  readonly validFrom: number;
  readonly validTo: number | null;
}

export interface PastEdge extends Signed, Held {
  readonly type: string;
  readonly source?: string;
  readonly targetUrn: string;
  /** The URN that its target went by then. */
  readonly mainTargetUrn: string;
}

/** All that was known under one URN at some revision. */
export interface PastDossier extends Dossier {
  readonly id: number;
  readonly claims: readonly (Claim & Held)[];
  readonly edges: readonly PastEdge[];
}

export interface Revision {
  readonly revision: number;
  readonly at: Date;
  /** Set if a person made it. */
  readonly author: string | null;
}
