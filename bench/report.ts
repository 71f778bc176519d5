export interface Comparison {
  readonly work: string;
  readonly ours: readonly number[];
  readonly baseline: string;
  readonly theirs: readonly number[];
  /** The most that our time may be, as a share of the baseline's. */
  readonly target?: number;
}

export async function timed<Result>(times: number[], work: () => Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await work();
  times.push(performance.now() - start);
  return result;
}

export function printTable(comparisons: readonly Comparison[]): void {
  console.log('| work | Metagraph | baseline | its time | ratio | target |\n|---|---|---|---|---|---|');
  for (const { work, ours, baseline, theirs, target } of comparisons) {
    const share = median(ours) / median(theirs);
    const verdict = target ? `${ratio(target)}: ${share <= target ? 'met' : 'MISSED'}` : '';
    const cells = [work, duration(median(ours)), baseline, duration(median(theirs)), ratio(share), verdict];
    console.log(`| ${cells.join(' | ')} |`);
  }
}

function median(times: readonly number[]): number {
  return times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)] ?? Number.NaN;
}

function duration(ms: number): string {
  return ms >= 1000 ? `${(ms / 1000).toFixed(1)} s` : `${ms.toFixed(1)} ms`;
}

function ratio(share: number): string {
  return share >= 1 ? `${share.toFixed(1)} times as long` : `${(1 / share).toFixed(1)} times faster`;
}
