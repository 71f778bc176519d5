import { randomUUID } from 'node:crypto';
import { SingleBar } from 'cli-progress';
import type { InputFile } from './paths.js';

export const BAR_STYLE = {
  barCompleteChar: '█',
  barIncompleteChar: '░',
  clearOnComplete: true,
  linewrap: true,
};

export interface Upload {
  readonly type: string;
  readonly body: AsyncIterable<Buffer | string>;
  /** Removes the progress bar. */
  done(): void;
}

/**
 * Turns the files into one request body. A lone file goes without its name, unless `needsNames` is set. On a terminal, a
 * progress bar shows how much the server has taken.
 */
export function upload(files: readonly InputFile[], needsNames = false, showsProgress = true): Upload {
  const isSized = files.every((file) => file.size !== undefined);
  const bar = new SingleBar({
    format: isSized
      ? '{bar} {percentage}% of {total} MB, {duration_formatted}'
      : '{value} MB, {duration_formatted}',
    formatValue: (value, _, kind) => (kind === 'percentage' ? String(value) : (value / 2 ** 20).toFixed(1)),
    ...BAR_STYLE,
  });
  if (showsProgress)
    bar.start(
      files.reduce((sum, file) => sum + (file.size ?? 0), 0),
      0,
    );
  async function* counted(file: InputFile): AsyncGenerator<Buffer> {
    for await (const chunk of file.open()) {
      bar.increment(chunk.length);
      yield chunk;
    }
  }
  const done = (): void => bar.stop();

  const [only, second] = files;
  if (only && !second && !needsNames) return { type: 'application/octet-stream', body: counted(only), done };
  const boundary = randomUUID();
  async function* parts(): AsyncGenerator<Buffer | string> {
    for (const file of files) {
      const name = encodeURIComponent(file.name).replaceAll("'", '%27');
      yield `--${boundary}\r\nContent-Disposition: form-data; name="file"; filename*=utf-8''${name}\r\n\r\n`;
      yield* counted(file);
      yield '\r\n';
    }
    yield `--${boundary}--\r\n`;
  }
  return { type: `multipart/form-data; boundary=${boundary}`, body: parts(), done };
}
