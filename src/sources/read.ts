import { type Bytes, peek, plainUtf8 } from '../plumbing/bytes.js';
import { found } from '../plumbing/collections.js';
import { messageOf, Refusal } from '../plumbing/errors.js';
import { storableText } from '../plumbing/json.js';
import { LIMITS } from '../plumbing/limits.js';
import { recordTooLarge } from '../plumbing/lines.js';
import { SOURCES, sourceNamed } from './index.js';
import type { Found } from './parsing/found.js';
import { finderFor, SAMPLE_BYTES } from './parsing/syntax.js';
import { isPlain } from './record-fields.js';
import type { ParseResult } from './report.js';
import type { FileFormat, FileSet, RecordFormat } from './source.js';

export interface ReadOptions {
  /** The scope for the URNs, in formats that do not give whole URNs themselves. */
  readonly scope?: string;
}

export interface InputFile {
  /** The name that messages give the file. It is left out when the input has only one file. */
  readonly name?: string;
  readonly bytes: Bytes;
}

/** Reads a stream in any supported format, which it recognises by content. Bad input gives problems, and never throws. */
export function readInput(bytes: Bytes, options: ReadOptions = {}): AsyncGenerator<ParseResult> {
  return readFiles([{ bytes }], options);
}

/** Reads several files as one input. Those of a `FileFormat` are read together, and so come last. */
export async function* readFiles(
  files: AsyncIterable<InputFile> | Iterable<InputFile>,
  { scope }: ReadOptions = {},
): AsyncGenerator<ParseResult> {
  const fileSets = new Map<FileFormat, FileSet>();
  for await (const { name, bytes } of files) {
    const place = name === undefined ? '' : `${name}: `;
    let last = 'the start';
    try {
      const { head, all } = await peek(plainUtf8(bytes), SAMPLE_BYTES);
      const format = fileFormatOf(head.toString());
      if (format) {
        const fileSet = fileSets.get(format) ?? format.open(scope);
        fileSets.set(format, fileSet);
        const problem = await fileSet.add(all, place);
        if (problem) yield problem;
        continue;
      }
      for await (const found of finderFor(head.toString())(all)) {
        last = found.at;
        yield* readAny({ ...found, at: place + found.at });
      }
    } catch (error) {
      yield { at: `${place}after ${last}`, reason: `the input was cut short: ${messageOf(error)}` };
    }
  }
  for (const fileSet of fileSets.values()) yield* fileSet.results();
}

/** Reads records that are already parsed, such as those of the `ingest` mutation. */
export function readValues(
  records: readonly unknown[],
  placeOf = (position: number): string => `records[${position}]`,
): ParseResult[] {
  const results = records.flatMap((record, position) =>
    readPlain({ at: placeOf(position), size: 0, parse: () => record }),
  );
  return results.map((result) => {
    if ('reason' in result) return result;
    // The size is measured after parsing, since JSON.stringify would overflow the stack on a record nested too deeply.
    const size = Buffer.byteLength(JSON.stringify(result.report));
    return size > LIMITS.recordBytes
      ? { at: result.at, reason: recordTooLarge().message }
      : { ...result, size };
  });
}

/** Each value is recognised on its own, so one file may mix the records of several sources. */
function readAny(found: Found): ParseResult[] {
  let value: unknown;
  try {
    value = found.parse();
  } catch (error) {
    if (error instanceof Refusal) return [{ at: found.at, reason: error.message }];
    throw error;
  }
  if (isGapLine(value)) return [{ at: found.at, reason: storableText(value.incomplete), isGap: true }];
  const parsed = { ...found, parse: () => value };
  const format = SOURCES.find(
    ({ records }) => records?.recognises !== 'otherwise' && records?.recognises(value),
  )?.records;
  return format ? format.read(parsed) : readPlain(parsed);
}

/** `{"incomplete": "why"}` keeps a full report from removing what it lacks. */
function isGapLine(value: unknown): value is { incomplete: string } {
  return (
    isPlain(value) &&
    Object.keys(value).length === 1 &&
    'incomplete' in value &&
    typeof value.incomplete === 'string'
  );
}

function readPlain(record: Found): ParseResult[] {
  return defaultFormat()
    .read(record)
    .map((result) => {
      if ('reason' in result) return result;
      const report = sourceNamed(result.report.body.source)?.interpret?.(result.report);
      return report ? { ...result, report } : result;
    });
}

function defaultFormat(): RecordFormat {
  const source = SOURCES.find(({ records }) => records?.recognises === 'otherwise');
  return found(source?.records, 'the default format');
}

function fileFormatOf(sample: string): FileFormat | undefined {
  return SOURCES.find(({ files }) => files?.recognises(sample))?.files;
}
