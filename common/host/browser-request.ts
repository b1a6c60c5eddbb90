import { runTransport, type FetchOnce } from '../fetch-once.ts';

/** A browser hides redirects and most headers from scripts, and enforces its own rules for private addresses. */
export const fetchInBrowser: FetchOnce = (request, signal) =>
  runTransport(
    request,
    async (transportSignal) => {
      const response = await fetch(request.url, { signal: transportSignal, credentials: 'omit' }).catch(
        () => {
          transportSignal.throwIfAborted();
        },
      );
      if (!response) return { failure: 'blocked', detail: '' };
      return {
        status: response.status,
        headers: Object.fromEntries([...response.headers].map(([name, value]) => [name, [value]])),
        body: response.ok && response.body ? readChunks(response.body) : undefined,
        finalUrl: response.url,
      };
    },
    signal,
  );

/** Safari cannot iterate over a ReadableStream. */
async function* readChunks(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  for (let chunk; (chunk = (await reader.read()).value);) yield chunk;
}
