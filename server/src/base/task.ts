/** A long computation that yields between steps, so that it can run synchronously or in time slices. */
export type Task<Result> = Generator<void, Result, void>;

const TIME_SLICE_MS = 8;

export function runTaskSync<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

/** Yields to the event loop between time slices, and rejects when `signal` is aborted. */
export async function runTaskAsync<Result>(task: Task<Result>, signal?: AbortSignal): Promise<Result> {
  let sliceEnd = performance.now() + TIME_SLICE_MS;
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
    if (performance.now() < sliceEnd) continue;
    await yieldToEventLoop(signal);
    sliceEnd = performance.now() + TIME_SLICE_MS;
  }
}

/** For a loop that awaits cached results only, and so would never yield to the event loop. Call it in each iteration. */
export function createTimeSlicer(): () => Promise<void> | undefined {
  let sliceEnd = performance.now() + TIME_SLICE_MS;
  return () =>
    performance.now() < sliceEnd
      ? undefined
      : yieldToEventLoop().then(() => void (sliceEnd = performance.now() + TIME_SLICE_MS));
}

async function yieldToEventLoop(signal?: AbortSignal): Promise<void> {
  // The protocol library takes several immediates for one request, and all of them run before a timer.
  await new Promise((resolve) => setTimeout(resolve));
  signal?.throwIfAborted();
}
