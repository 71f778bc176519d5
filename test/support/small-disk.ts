import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A real file system that can be filled. The test is skipped where none can be mounted. */
export function smallDisk({ skip }, megabytes) {
  const path = mkdtempSync(join(tmpdir(), 'metagraph-disk-'));
  onTestFinished(() => rmdirSync(path));
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', path]).status !== 0) {
    console.log('Skipping a test on a full disk: it needs the right to mount a tmpfs');
    skip();
  }
  onTestFinished(() => void execFileSync('umount', ['--lazy', path]));
  const filler = join(path, 'filler');
  return {
    path,
    fill() {
      try {
        for (;;) appendFileSync(filler, Buffer.alloc(1 << 20));
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
    },
    free: () => rmSync(filler),
  };
}
