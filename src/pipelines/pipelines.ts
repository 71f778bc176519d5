import { cp, mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { S3ClientConfig } from '@aws-sdk/client-s3';
import type { Logger } from 'pino';
import type { Catalog } from '../core/catalog.js';
import { type Actor, permit } from '../core/model/actor.js';
import type { Claim } from '../core/model/claim.js';
import type { TableName } from '../core/model/table-name.js';
import type { PipelineTables, TableRow } from '../core/pipeline-tables.js';
import type { Writer } from '../core/write/writer.js';
import type { Database } from '../db/database.js';
import { badInput, messageOf } from '../plumbing/errors.js';
import { inPackage } from '../plumbing/package.js';
import { ColumnInference } from './column-inference.js';
import type { ScanResult } from './scan/scan.js';
import { checkLocation, IN_DATA_FOLDER } from './scan/sync.js';
import { TreeWatcher } from './scan/watcher.js';
import { readTableRows, setTreeLocation, urnsWithFile, wideUrnsInStep } from './store.js';
import { adoptRows, changesFromRow, saveRows } from './table-rows.js';
import { FolderTree } from './tree/folder-tree.js';
import type { Tree } from './tree/tree.js';

export interface PipelineSettings {
  readonly data: string;
  /** A folder or an s3:// URL. When it is left out, the tree is a folder inside `data`. */
  readonly pipelines?: string;
  readonly pipelinesMoved: boolean;
  readonly fileTtlMs: number;
  readonly example: boolean;
  /** The settings that the AWS SDK does not find by itself. */
  readonly s3: S3ClientConfig;
}

export async function openTree(settings: PipelineSettings, log: Logger): Promise<Tree> {
  const location = settings.pipelines ?? defaultLocation(settings);
  if (!location.startsWith('s3://')) return new FolderTree(location);
  // The AWS SDK is large, so it is loaded only for a tree in S3.
  return (await import('./tree/s3-tree.js')).S3Tree.open(location, settings.s3, (text) => log.warn(text));
}

function defaultLocation({ data }: PipelineSettings): string {
  return join(data, 'pipelines');
}

/** The pipeline tree and `table_metadata` of one catalog. */
export class Pipelines implements PipelineTables {
  readonly watcher: TreeWatcher;
  /** Whether the tree is the default one in the data folder. Nobody else backs that one up, so our backup holds it. */
  readonly ownsTree: boolean;

  constructor(
    readonly tree: Tree,
    { db, exclusive }: Database,
    writer: Writer,
    settings: PipelineSettings,
    log: Logger,
  ) {
    this.ownsTree = tree.location === defaultLocation(settings);
    const identity = exclusive && this.ownsTree ? IN_DATA_FOLDER : tree.location;
    this.watcher = new TreeWatcher({ db, writer, tree, identity, exclusive }, settings.fileTtlMs, log);
  }

  readonly urnsWithFile = urnsWithFile;
  readonly readRows = readTableRows;
  readonly wideUrnsInStep = wideUrnsInStep;
  readonly adoptRows = adoptRows;
  readonly saveRows = saveRows;

  matchesRow(row: TableRow | undefined, claims: readonly Claim[]): boolean {
    return changesFromRow(row, claims).size === 0;
  }

  refreshFiles(tables: readonly TableName[], maxAgeMs?: number): Promise<void> {
    return this.watcher.revalidate(tables, maxAgeMs);
  }
}

export function pipelinesOf({ pipelineTables }: Catalog): Pipelines {
  if (pipelineTables instanceof Pipelines) return pipelineTables;
  throw new Error('this catalog was opened without a pipeline tree');
}

/** Checks that the tree is the one that the database knows, scans it, and keeps scanning it in the background. */
export async function watchTree(catalog: Catalog, settings: PipelineSettings): Promise<void> {
  const { tree, watcher } = pipelinesOf(catalog);
  if (settings.pipelinesMoved)
    await catalog.writer.write(({ trx }) => setTreeLocation(trx, watcher.identity));
  const hadFiles = await checkLocation(catalog.db, watcher.identity);
  // A folder that had files and is gone is not created again, because an empty one would look like deletions.
  if (!hadFiles && tree instanceof FolderTree) await createFolder(tree.location, settings, catalog.log);
  const inference = new ColumnInference(catalog);
  catalog.onClose(() => watcher.stop());
  await watcher.start(() => inference.catchUp());
}

async function createFolder(
  folder: string,
  { pipelines, example }: PipelineSettings,
  log: Logger,
): Promise<void> {
  const created = await mkdir(folder, { recursive: true }).catch((error) => {
    throw badInput(`cannot use the pipelines folder ${folder}: ${messageOf(error)}`);
  });
  if (created && pipelines) log.warn(`the pipelines folder ${folder} did not exist, and has been created`);
  if (example && !pipelines && (await readdir(folder)).length === 0)
    await cp(inPackage('examples/pipelines'), folder, { recursive: true });
}

/** Scans the tree now, without waiting for the next background scan. */
export async function scan(catalog: Catalog, actor: Actor, force: boolean): Promise<ScanResult> {
  permit(actor, 'report to the catalog');
  return pipelinesOf(catalog).watcher.scan(force);
}
