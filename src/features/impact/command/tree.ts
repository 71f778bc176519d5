import { join } from 'node:path';
import { type InputFile, inputFile } from '../../../cli/paths.js';
import { CODE_FILES } from '../../../pipelines/scan/code.js';
import { DEFINING_FILES } from '../../../pipelines/scan/fetch-folder.js';
import { listTree } from '../../../pipelines/scan/scan.js';
import { FolderTree } from '../../../pipelines/tree/folder-tree.js';
import { badInput } from '../../../plumbing/errors.js';

/** One file for each pipeline under `root`, named by its path in the tree. There are none if `root` is no tree. */
export async function pipelineFiles(root: string): Promise<InputFile[]> {
  const { folders, unreadable } = await listTree(new FolderTree(root), DEFINING_FILES);
  const [unlisted] = unreadable;
  // The pipelines in a folder that cannot be listed would pass for dropped ones.
  if (unlisted && folders.size > 0)
    throw badInput(`cannot read ${join(root, unlisted.at)}: ${unlisted.reason}`);
  return Promise.all(
    [...folders].map(async ([folder, stamps]) => {
      const code = CODE_FILES.find((name) => stamps.has(name));
      if (code === undefined) return { name: folder, size: 0, open: async function* () {} };
      return { ...(await inputFile(join(root, folder, code))), name: folder + code };
    }),
  );
}
