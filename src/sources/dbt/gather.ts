// Recognises dbt's files, and reads them into memory within the limits of one input.

import type { Bytes } from '../../plumbing/bytes.js';
import { badInput, messageOf, type Problem, Refusal } from '../../plumbing/errors.js';
import { LIMITS, megabytes } from '../../plumbing/limits.js';
import { Artifact } from './artifact.js';
import { findMembers } from './members.js';

/** The most memory that the nodes of one input may take. Stated in docs/limits.md. */
const MOST_HELD_BYTES = 1024 * 1024 * 1024;

const MOST_FILES = 1000;

/** The keys that a dbt file may start with. dbt writes `metadata` first, but a tool that rewrites the file may not. */
const FIRST_KEY =
  /^(metadata|args|child_map|disabled|docs|elapsed_time|errors|exposures|macros|nodes|results|sources)$/;

export function looksLikeDbt(sample: string): boolean {
  const [, key = ''] = /^\s*\{\s*"(\w+)"\s*:/.exec(sample) ?? [];
  if (!FIRST_KEY.test(key)) return false;
  return sample.includes('"dbt_schema_version"') || !/"(urn|eventTime)"\s*:/.test(sample);
}

/**
 * Adds a file to `gathered`, or returns why it cannot. A file that breaks off is not used at all, since half a manifest
 * would lack edges.
 */
export async function gatherArtifact(
  source: Bytes,
  place: string,
  gathered: Artifact[],
): Promise<Problem | undefined> {
  let artifact = new Artifact(place);
  try {
    for await (const members of findMembers(source)) {
      for (const member of members) {
        if (member !== 'end') {
          artifact.add(member);
          continue;
        }
        artifact.version();
        if (gathered.length === MOST_FILES)
          throw badInput(`one input may have ${MOST_FILES.toLocaleString('en')} of dbt's files at most`);
        gathered.push(artifact);
        artifact = new Artifact(place);
      }
      if (gathered.reduce((sum, { heldBytes }) => sum + heldBytes, artifact.heldBytes) > MOST_HELD_BYTES)
        throw badInput(`its models, sources and the like are larger than ${megabytes(MOST_HELD_BYTES)}`);
      if (
        gathered.reduce((sum, { otherBytes }) => sum + otherBytes, artifact.otherBytes) > LIMITS.recordBytes
      )
        throw badInput(`its metadata, groups and args are larger than ${megabytes(LIMITS.recordBytes)}`);
    }
    return undefined;
  } catch (error) {
    const reason = error instanceof Refusal ? error.message : `it was cut short: ${messageOf(error)}`;
    return { at: `${place}the dbt file`, reason };
  }
}
