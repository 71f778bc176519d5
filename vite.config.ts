import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/explorer',
  logLevel: 'warn',
  build: {
    outDir: '../../dist/explorer',
    emptyOutDir: true,
    // The Content-Security-Policy allows no data: URL.
    assetsInlineLimit: 0,
    // Libraries mark modules with "use client" for server rendering, which the Explorer has none of.
    rolldownOptions: {
      onwarn: (warning, warn) => warning.code === 'MODULE_LEVEL_DIRECTIVE' || warn(warning),
    },
    license: { fileName: 'LICENSES.md' },
  },
  server: { proxy: { '/graphql': 'http://127.0.0.1:8080' } },
});
