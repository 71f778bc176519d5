import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from './support/storage.js';

function check(files) {
  const root = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return spawnSync(process.execPath, ['dist/scripts/check-imports.js', root], { encoding: 'utf8' });
}

test('imports that go down pass the check', () => {
  const { status } = check({
    'features/search/graphql.ts': "import { a } from '../../server/graphql/builder.js';",
    'features/search/store.ts': "import { sql } from 'kysely'; import { b } from '../edits/edit.js';",
    'sources/index.ts': "import { c } from './dbt/source.js';",
    'sources/iceberg/source.ts': '',
    'core/model/identity/spelling.ts': "const platforms = ['iceberg'];",
  });
  expect(status).toBe(0);
});

test.each([
  ['"feature" is above "core"', { 'core/a.ts': "import type { a } from '../features/search/search.js';" }],
  ['"root" is above "model"', { 'core/model/a.ts': "await import('../../app.js');" }],
  ['the model does no I/O', { 'core/model/a.ts': "import { a } from 'node:fs';" }],
  ['SQL belongs in', { 'features/search/graphql.ts': "import { sql } from 'kysely';" }],
  ['know the transports', { 'features/search/search.ts': "import { a } from '../../server/route.js';" }],
  ['know the source "dbt"', { 'features/impact/a.ts': "import { a } from '../../sources/dbt/read.js';" }],
  ['names the source "iceberg"', { 'core/a.ts': 'const isIceberg = true;', 'sources/iceberg/read.ts': '' }],
  ['share only GraphQL', { 'explorer/a.tsx': "import { a } from '../core/model/urn.js';" }],
  ['in no known folder', { 'utils/a.ts': '' }],
  [
    'import each other',
    {
      'features/a/a.ts': "import { b } from '../b/b.js';",
      'features/b/b.ts': "import { c } from '../../pipelines/c.js';",
      'pipelines/c.ts': "import { a } from '../features/a/other.js';",
    },
  ],
])('the import check fails with: %s', (reason, files) => {
  const { status, stdout } = check(files);
  expect(stdout).toContain(reason);
  expect(status).toBe(1);
});
