import { z } from 'zod';
import { readEntity } from '../../core/read/entities.js';
import { badInput } from '../../plumbing/errors.js';
import { isShortened, type Tool, tool, URN } from '../../server/mcp/tool.js';
import { editEntities } from './edit.js';

const DROPS = 'An empty text drops the edit, so that what a file or a feed says shows again.';

const TERMS = {
  addTerms: z
    .array(z.string())
    .optional()
    .describe('Glossary terms by name or URN. Search with the type term finds them.'),
  removeTerms: z.array(z.string()).optional(),
};

export const updateTool: Tool = tool({
  name: 'update_documentation',
  description:
    "Edits an entity's description, tags, terms, domain, certification, synonyms or properties, or its columns' descriptions and terms, in the caller's name. Only what is given changes, and it wins over files and feeds. Call describe first, with whole set.",
  writes: true,
  input: {
    urn: URN,
    description: z.string().optional().describe(`The whole new description, in Markdown. ${DROPS}`),
    columns: z
      .array(z.strictObject({ name: z.string(), description: z.string().optional(), ...TERMS }))
      .optional()
      .describe(DROPS),
    addTags: z.array(z.string()).optional(),
    removeTags: z.array(z.string()).optional(),
    ...TERMS,
    domain: z.string().optional().describe(`Its domain, by name or URN. ${DROPS}`),
    certification: z
      .string()
      .optional()
      .describe(`Why it can be trusted. Give this only if the user vouches for it. ${DROPS}`),
    synonyms: z.array(z.string()).optional().describe('All its other names.'),
    properties: z
      .record(z.string(), z.unknown())
      .optional()
      .describe('By key. Null drops the edit of a key.'),
    ifVersion: z
      .string()
      .optional()
      .describe("The version that describe gave, so as not to overwrite someone's newer edit."),
  },
  async run(edit, { catalog, actor }) {
    if (
      [edit.certification, ...[edit, ...(edit.columns ?? [])].map(({ description }) => description)].some(
        (text = '') => isShortened(text),
      )
    )
      throw badInput('this text has been cut, and its end would be lost; call describe with whole set');
    // This throws for an unknown URN. Without it, a misspelt URN would create a pipeline table.
    await readEntity(catalog, edit.urn);
    const { changed, rejected, warnings } = await editEntities(catalog, actor, [edit], false);
    if (rejected[0]) throw badInput(rejected[0].reason);
    const { version } = await readEntity(catalog, edit.urn);
    return [
      `${changed > 0 ? 'Saved' : 'Nothing changed'}; the version is ${version}`,
      ...warnings.map(({ reason }) => `warning: ${reason}`),
    ];
  },
});
