// SeaweedFS lists a bucket folder by folder, where Amazon and MinIO go by the keys' bytes.
import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import pLimit from 'p-limit';
import { expect, inject, onTestFinished, test } from 'vitest';
import { MINIO_KEYS, startSeaweed } from '../../scripts/services.js';
import { S3Tree } from '../../src/pipelines/tree/s3-tree.js';
import { range } from '../support/records.js';

test('every pipeline is listed on SeaweedFS, whichever are asked for', { timeout: 120_000 }, async () => {
  const seaweed = await startSeaweed({ within: inject('temporary') });
  onTestFinished(() => seaweed.stop());
  const config = { endpoint: seaweed.s3, region: 'us-east-1', credentials: MINIO_KEYS, forcePathStyle: true };
  const client = new S3Client(config);
  onTestFinished(() => client.destroy());
  await client.send(new CreateBucketCommand({ Bucket: 'pipes' }));
  // A new bucket's first write can take longer than the tree would wait.
  const put = (path: string) =>
    client.send(
      new PutObjectCommand({ Bucket: 'pipes', Key: `tree/${path}`, Body: Buffer.alloc(0), ContentLength: 0 }),
    );
  const tree = await S3Tree.open('s3://pipes/tree', config);
  onTestFinished(() => tree.close());

  const folders = ['cosmos', 'shop', 'shop-eu'].flatMap((namespace) =>
    ['a', 'order', 'orders', 'orders-v2'].map((name) => `${namespace}/pipelines/silver/${name}/`),
  );
  for (const folder of folders) await put(`${folder}pipeline.sql`);
  const empty = 'shop/pipelines/silver/empty/';
  await put(empty);
  const all = [...folders, empty].sort();
  const listed = async (asked?: string[]) =>
    [...(await tree.list(new Set(['pipeline.sql']), asked)).folders.keys()].sort();

  expect(await listed()).toEqual(all);
  expect(await listed([...all, 'shop/pipelines/silver/gone/'])).toEqual(all);
  for (const [at, first] of all.entries()) {
    expect(await listed([first])).toEqual([first]);
    for (const second of all.slice(at + 1)) expect(await listed([first, second])).toEqual([first, second]);
  }

  // More than a page of table data lies between the namespaces that the two orders disagree about.
  await pLimit(20).map(range(1100), (n) => put(`shop-eu/data/${n}.parquet`));
  expect(await listed()).toEqual(all);
  const apart = all.filter((folder) => !folder.includes('-'));
  expect(await listed(apart)).toEqual(apart);
});
