import { type MetaFile, writeMetaFile } from '../../catalog/meta-files.js';
import { parseTableName, tableUrn } from '../../model/table-name.js';
import { builder } from '../builder.js';
import { TableRef } from '../refs.js';

const MetaFileRef = builder.objectRef<MetaFile>('MetaFile').implement({
  description: "A table's `.meta.yaml`, as the catalog last saw it.",
  fields: (t) => ({
    path: t.exposeString('path', { description: 'Its path in the pipeline tree.' }),
    content: t.exposeString('content', {
      description: 'Its text, even if broken; null when it could not be read.',
      nullable: true,
    }),
    etag: t.exposeString('etag', {
      description: 'Changes whenever the file does. Send it as `ifEtag`.',
      nullable: true,
    }),
    problems: t.exposeStringList('problems', {
      description: 'What in the file was ignored, or why the values shown are those of its last good copy.',
    }),
  }),
});

builder.objectField(TableRef, 'metaFile', (t) =>
  t.field({
    type: MetaFileRef,
    nullable: true,
    description: 'Its `.meta.yaml`; null when it is known to have none.',
    resolve: (table, _, { loaders }) => loaders.metaFile.load(table),
  }),
);

const WriteMetaFileInput = builder.inputType('WriteMetaFileInput', {
  description: "The whole new text of a table's `.meta.yaml`.",
  fields: (t) => ({
    namespace: t.string({ required: true, description: "The table's namespace." }),
    layer: t.string({ required: true, description: "The table's layer." }),
    name: t.string({ required: true, description: "The table's name." }),
    content: t.string({ required: true, description: 'The YAML. A broken file is refused, with its line.' }),
    ifEtag: t.string({ description: 'Fail with CONFLICT unless the file still has this ETag.' }),
  }),
});

builder.mutationField('writeMetaFile', (t) =>
  t.field({
    type: TableRef,
    description: "Writes a table's `.meta.yaml` into the pipeline tree. Edits still win over it.",
    args: {
      input: t.arg({ type: WriteMetaFileInput, required: true, description: 'The table and the text.' }),
    },
    async resolve(_, { input }, { catalog, actor, loaders }) {
      const table = parseTableName(input);
      await writeMetaFile(catalog, actor, table, Buffer.from(input.content), input.ifEtag ?? undefined);
      return { ...table, entity: await loaders.knownEntity(tableUrn(table)) };
    },
  }),
);
