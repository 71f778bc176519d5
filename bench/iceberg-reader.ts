// Reads the catalog at a URL and prints its number of tables: as Metagraph does, or for a plain http URL in a bare loop.
import pLimit from 'p-limit';

async function readAsMetagraph(url: string): Promise<number> {
  const { openUrl } = await import('../src/sources/url.js');
  let lines = 0;
  for await (const chunk of await (await openUrl(url, { warn: console.error })).read())
    for (let at = chunk.indexOf('\n'); at >= 0; at = chunk.indexOf('\n', at + 1)) lines += 1;
  return lines;
}

async function readInBareLoop(url: string): Promise<number> {
  const limit = pLimit(16);
  const get = async (path: string) => JSON.parse(await (await fetch(`${url}/v1/${path}`)).text());
  const list = (path: string) => limit(get, `namespaces${path}pageToken=&pageSize=1000`);
  await get('config');
  const namespaces: string[][] = (await list('?')).namespaces;
  const paths = await Promise.all(
    namespaces.map(async ([namespace]): Promise<string[]> => {
      const [tables] = await Promise.all(
        [`/${namespace}/tables?`, `/${namespace}/views?`, `?parent=${namespace}&`].map(list),
      );
      return tables.identifiers.map(
        ({ name }: { name: string }) => `namespaces/${namespace}/tables/${name}?snapshots=refs`,
      );
    }),
  );
  return (await limit.map(paths.flat(), async (path) => void (await get(path)))).length;
}

const [url = ''] = process.argv.slice(2);
console.log(await (url.startsWith('http') ? readInBareLoop(url) : readAsMetagraph(url)));
