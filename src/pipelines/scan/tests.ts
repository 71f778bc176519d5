import type { CheckReport } from '../../core/write/results.js';
import { decode } from '../../plumbing/encoding.js';
import { storableText } from '../../plumbing/json.js';
import { checkText } from '../../sources/parsing/values.js';

/** One of RAT's quality tests, which is named after its file. A file that could not be read is still a test. */
export function readTest(path: string, bytes: Uint8Array = new Uint8Array()): CheckReport {
  const sql = storableText(decode(bytes));
  // RAT takes the first of each annotation, wherever in the file it stands.
  const annotation = (key: string): string | undefined =>
    new RegExp(`^[ \\t]*--[ \\t]*@${key}:(.*)$`, 'm').exec(sql)?.[1]?.trim() || undefined;
  const remedy = annotation('remediation');
  const description = [annotation('description'), remedy && `If it fails: ${remedy}`]
    .filter(Boolean)
    .join('\n');
  const name = checkText(path.replace(/^.*\/|\.sql$/g, '')) ?? path;
  return { id: path, definition: { name, description: checkText(description), isDeclared: true } };
}
