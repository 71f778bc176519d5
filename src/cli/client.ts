import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { Command, Option } from 'commander';
import { badInput, messageOf, quote } from '../model/errors.js';

export interface ClientFlags {
  readonly url: string;
  readonly token?: string;
  readonly json?: boolean;
}

/** A command that talks to a running server. */
export function clientCommand(name: string): Command {
  return new Command(name)
    .addOption(new Option('--url <url>', 'the server').env('METAGRAPH_URL').default('http://127.0.0.1:8080'))
    .addOption(new Option('--token <token>', 'sent as a bearer token').env('METAGRAPH_TOKEN'))
    .option('--json', 'print the result as JSON');
}

export interface ApiRequest {
  readonly method?: 'GET' | 'POST';
  readonly path: string;
  readonly query?: Readonly<Record<string, string | boolean | undefined>>;
  readonly body?: AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;
  readonly type?: string;
}

/** The JSON of a reply. One that holds an `error` is thrown. */
export async function call<Result>(flags: ClientFlags, request: ApiRequest): Promise<Result> {
  const response = await send(flags, request);
  const reply = parseJson(await text(response));
  if (reply === undefined)
    throw new Error(`${flags.url} answered ${response.statusCode}, and not as Metagraph does; check --url`);
  if (reply.error) throw new Error(reply.error.message ?? String(reply.error));
  return reply;
}

/** Not `fetch`, which gives up on a reply after five minutes, however large the upload. */
async function send(
  flags: ClientFlags,
  { method = 'POST', path, query = {}, body = [], type }: ApiRequest,
): Promise<IncomingMessage> {
  const url = URL.parse(flags.url.replace(/(\/graphql)?\/?$/, '') + path);
  if (!url || !/^https?:$/.test(url.protocol))
    throw badInput(`--url must start with http:// or https://, but is ${quote(flags.url)}`);
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, String(value));

  const headers = {
    ...(type && { 'Content-Type': type }),
    ...(flags.token && { Authorization: `Bearer ${flags.token}` }),
  };
  const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {
    method,
    headers,
    agent: false,
  });
  let unreadable: unknown;
  const source = Readable.from(body).on('error', (error) => {
    unreadable = error;
    // Ending it properly would pass half an input off as the whole.
    request.destroy(error);
  });
  source.pipe(request.on('error', () => source.destroy()));
  try {
    const [response] = await once(request, 'response');
    return response.once('end', () => request.destroy());
  } catch (error) {
    if (unreadable) throw unreadable;
    throw new Error(
      `no answer from ${url.origin} (${messageOf(error)}); start a server with "metagraph serve", or give --url`,
    );
  }
}

function parseJson(body: string): ReturnType<typeof JSON.parse> {
  try {
    return JSON.parse(body) ?? undefined;
  } catch {
    return undefined;
  }
}
