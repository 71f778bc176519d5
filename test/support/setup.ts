import { cpSync, existsSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram, startMariaDb, startMinio, startPostgres } from '../../scripts/services.js';
import { emptyDataFolder } from './empty-database.js';
import { SHARED } from './shared.js';

const IN_MEMORY = '/dev/shm';
const ROOM_NEEDED = 4 * 2 ** 30;

/** Each test copies a database of a thousand files and flushes every commit, which is much quicker in memory. */
function temporaryFolder() {
  if (!existsSync(IN_MEMORY)) return tmpdir();
  const { bavail, bsize } = statfsSync(IN_MEMORY);
  return bavail * bsize >= ROOM_NEEDED ? IN_MEMORY : tmpdir();
}

export default async function setup(project) {
  const within = temporaryFolder();
  const scratch = mkdtempSync(join(within, 'metagraph-test-'));
  const services = [];
  const teardown = async () => {
    for (const service of services) await service.stop();
    rmSync(scratch, { recursive: true, force: true });
  };

  try {
    cpSync(await emptyDataFolder(), join(scratch, 'empty'), { recursive: true });
    project.provide('temporary', within);
    project.provide('scratch', scratch);
    if (!existsSync(SHARED)) console.log(`Skipping the tests on real input: there is no ${SHARED}`);
    if (!process.env.METAGRAPH_TEST_SERVICES) {
      console.log(
        'Skipping the heavy tests, and those on PostgreSQL, MinIO and Chromium: METAGRAPH_TEST_SERVICES is not set',
      );
      return teardown;
    }
    const chromium = findProgram('chromium');
    services.push(await startPostgres({ within }));
    services.push(await startMinio({ within }));
    const mariadb = await startMariaDb({ within });
    services.push(mariadb);
    project.provide('services', {
      mariadb: mariadb.url,
      postgres: services[0].url,
      minio: services[1].url,
      chromium,
    });
    return teardown;
  } catch (error) {
    await teardown();
    throw error;
  }
}
