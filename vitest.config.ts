import { defineConfig } from 'vitest/config';

const withServices = Boolean(process.env.METAGRAPH_TEST_SERVICES);

// Without this, vitest loads graphql twice, and the two do not know each other's types.
const resolve = { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] };
const shared = {
  hookTimeout: 90_000,
  env: { AWS_EC2_METADATA_DISABLED: 'true', AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true' },
};

const project = (
  name: string,
  folder: string,
  stack: 'embedded' | 'servers' = 'embedded',
  testTimeout = 90_000,
) => ({
  resolve,
  test: { ...shared, name, testTimeout, include: [`test/${folder}/**/*.test.ts`], provide: { stack } },
});

export default defineConfig({
  test: {
    globalSetup: 'test/support/setup.ts',
    maxWorkers: 2,
    projects: [
      project('unit', 'unit'),
      project('once', 'once'),
      project('embedded', 'api'),
      ...(withServices
        ? [
            project('servers', 'api', 'servers'),
            project('explorer', 'explorer', 'servers'),
            project('faults', 'faults', 'servers', 240_000),
          ]
        : []),
    ],
  },
});
