export interface Comparison {
  readonly work: string;
  readonly ours: readonly number[];
  readonly baseline: string;
  readonly theirs: readonly number[];
  /** Milliseconds when left out. */
  readonly unit?: 'bytes';
  /** The most that our figure may be, as a share of the baseline's. */
  readonly target?: number;
}

export async function timed<Result>(times: number[], work: () => Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await work();
  times.push(performance.now() - start);
  return result;
}

export function printTable(comparisons: readonly Comparison[]): void {
  console.log('| work | Metagraph | baseline | its figure | ratio | target |\n|---|---|---|---|---|---|');
  for (const { work, ours, baseline, theirs, unit, target } of comparisons) {
    const [figure, ratio] = unit === 'bytes' ? [size, sizeRatio] : [duration, timeRatio];
    const share = median(ours) / median(theirs);
    const verdict = target ? `${ratio(target)}: ${share <= target ? 'met' : 'MISSED'}` : '';
    const cells = [work, figure(median(ours)), baseline, figure(median(theirs)), ratio(share), verdict];
    console.log(`| ${cells.join(' | ')} |`);
  }
}

function median(times: readonly number[]): number {
  return times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)] ?? Number.NaN;
}

function duration(ms: number): string {
  return ms >= 1000 ? `${(ms / 1000).toFixed(1)} s` : `${ms.toFixed(1)} ms`;
}

function size(bytes: number): string {
  return `${(bytes / 2 ** 20).toFixed(2)} MB`;
}

function sizeRatio(share: number): string {
  return `${share.toFixed(3)} times as large`;
}

function timeRatio(share: number): string {
  return share >= 1 ? `${share.toFixed(1)} times as long` : `${(1 / share).toFixed(1)} times faster`;
}
