/** One HTTP request. `host/node-request.ts` and `host/browser-request.ts` are the only code that uses the network. */

export interface FetchRequest {
  readonly url: string;
  /** The decoded body is truncated here. */
  readonly maxBytes: number;
  /** For the whole request. */
  readonly timeoutSeconds: number;
  /** Refuses a loopback, private or link-local address. For URLs that a server supplied. */
  readonly isPublicOnly?: boolean;
  /** The host name that the user gave. If it is private itself, `isPublicOnly` does not apply. */
  readonly namedHost?: string | undefined;
}

export interface FetchResponse<Body = Uint8Array> {
  readonly status: number;
  /** By lower-case name. Repeated fields stay apart, since a crawler prefix in X-Robots-Tag ends with its field. */
  readonly headers: Readonly<Record<string, readonly string[] | undefined>>;
  /** Empty unless `status` is 2xx. */
  readonly body: Body;
  /** A proxy forwarded the request without a tunnel, so an error status may be its own. */
  readonly isForwarded?: boolean;
  /** Where a browser's own redirect handling ended. */
  readonly finalUrl?: string;
}

export interface FetchFailure {
  /** `blocked`: a browser refused, and does not tell why. */
  readonly failure: 'idle-timeout' | 'timeout' | 'blocked' | 'network' | 'private-address';
  readonly detail: string;
}

/** Follows no redirect, where the platform allows that. Rejects only if `signal` is aborted. */
export type FetchOnce = (
  request: FetchRequest,
  signal?: AbortSignal,
) => Promise<FetchResponse | FetchFailure>;

export const IDLE_TIMEOUT_SECONDS = 10;
export const USER_AGENT = 'robots-txt-tools';

/** Sends a request, and returns its response with the body still unread. */
export type Transport = (
  signal: AbortSignal,
) => Promise<FetchResponse<AsyncIterable<Uint8Array> | undefined> | FetchFailure>;

/** Applies the timeouts and the size limit of `request` to `transport`. */
export async function runTransport(
  { maxBytes, timeoutSeconds }: FetchRequest,
  transport: Transport,
  signal?: AbortSignal,
  idleTimeoutSeconds = IDLE_TIMEOUT_SECONDS,
): Promise<FetchResponse | FetchFailure> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const abortAfter = (seconds: number, failure: FetchFailure['failure']): ReturnType<typeof setTimeout> =>
    setTimeout(() => controller.abort(failure), seconds * 1000);
  const totalTimer = abortAfter(timeoutSeconds, 'timeout');
  let idleTimer = abortAfter(idleTimeoutSeconds, 'idle-timeout');
  try {
    const response = await transport(
      signal ? AbortSignal.any([signal, controller.signal]) : controller.signal,
    );
    if ('failure' in response) return response;
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    let byteCount = 0;
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk.subarray(0, maxBytes - byteCount) as Uint8Array<ArrayBuffer>);
      if ((byteCount += chunk.length) >= maxBytes) break;
      clearTimeout(idleTimer);
      idleTimer = abortAfter(idleTimeoutSeconds, 'idle-timeout');
    }
    return { ...response, body: new Uint8Array(await new Blob(chunks).arrayBuffer()) };
  } catch (error) {
    signal?.throwIfAborted();
    if (controller.signal.aborted)
      return { failure: controller.signal.reason as FetchFailure['failure'], detail: '' };
    return { failure: 'network', detail: getRootCause(error) };
  } finally {
    clearTimeout(totalTimer);
    clearTimeout(idleTimer);
    // Closes a connection whose body was not read to its end.
    controller.abort();
  }
}

function getRootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  // A proxy error quotes the proxy URL, which may hold a password.
  return cause instanceof Error
    ? getRootCause(cause)
    : (error.message.split('\n', 1)[0] ?? '').replace(/\/\/\S*@/, '//');
}
