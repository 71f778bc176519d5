import type { CodegenConfig } from '@graphql-codegen/cli';

const operationsIn = (folder: string): CodegenConfig['generates'] => ({
  [`${folder}/generated/`]: {
    documents: [`${folder}/**/*.{ts,tsx}`, `!${folder}/generated/**`],
    preset: 'client',
    presetConfig: { fragmentMasking: false },
    config: {
      documentMode: 'string',
      useTypeImports: true,
      enumsAsTypes: true,
      scalars: { JSON: 'unknown', DateTime: 'string' },
    },
  },
});

/** Checks each `graphql(...)` operation against the schema, and gives it types. */
const config: CodegenConfig = {
  schema: 'schema.graphql',
  importExtension: '.js',
  generates: { ...operationsIn('src/explorer'), ...operationsIn('test') },
};

export default config;
