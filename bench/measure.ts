import { spawnSync } from 'node:child_process';
import { PLAIN_ENV } from '../test/support/command.ts';

export type Job = () => unknown;

const DEFAULT_ROUND_COUNT = 7;

export function computeMedian(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** Wall time, in milliseconds. */
export async function measureTime(job: Job): Promise<number> {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

/** The median milliseconds of each job. Rounds are interleaved, so that background load affects all jobs alike. */
export async function measureInterleaved<const Jobs extends readonly Job[]>(
  jobs: Jobs,
  roundCount = DEFAULT_ROUND_COUNT,
  warmUpRoundCount = 1,
): Promise<{ [Index in keyof Jobs]: number }> {
  const samples = jobs.map((job) => ({ job, times: [] as number[] }));
  for (let round = 0; round < warmUpRoundCount + roundCount; round++) {
    for (const { job, times } of samples) times.push(await measureTime(job));
  }
  const medians = samples.map(({ times }) => computeMedian(times.slice(warmUpRoundCount)));
  return medians as { [Index in keyof Jobs]: number };
}

/** Throws unless the exit code is 0 or 1 (findings), so that a failed run is never timed as a result. */
export function runProgram(program: string, args: readonly string[], cwd: string): void {
  const { status, stderr } = spawnSync(program, args, {
    cwd,
    env: PLAIN_ENV,
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0 && (status !== 1 || program !== process.execPath || /^\s+at /m.test(stderr)))
    throw new Error(`${program} ${args.join(' ')} exited with ${status}: ${stderr}`);
}

export function runNode(args: readonly string[], cwd: string): void {
  runProgram(process.execPath, args, cwd);
}
