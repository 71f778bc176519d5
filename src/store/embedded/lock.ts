import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { messageOf, Refusal } from '../../model/errors.js';

/**
 * Two PGlites on one folder lose each other's rows with no error. This is the operating system's
 * lock, so a killed process cannot leave it behind. Gives the function that releases it.
 */
export function lockFolder(folder: string): () => void {
  let descriptor: number;
  try {
    mkdirSync(folder, { recursive: true });
    descriptor = openSync(join(folder, 'lock'), 'a');
  } catch (error) {
    throw new Refusal('UNAVAILABLE', `cannot use the data folder ${folder}: ${messageOf(error)}`);
  }
  if (!tryLock(descriptor)) {
    closeSync(descriptor);
    throw new Refusal(
      'CONFLICT',
      `the data folder ${folder} is locked by another running Metagraph; stop that one, or give --data another folder`,
    );
  }
  return () => closeSync(descriptor);
}
