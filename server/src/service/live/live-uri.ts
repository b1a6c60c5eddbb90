import { URI } from 'vscode-uri';

const SCHEME = 'robots-txt-live';

/** The URI of a fetched file carries its origin and status, so that they outlive a restart of the server. */
export function createLiveUri(origin: string, status: number): string {
  const query = new URLSearchParams({ origin, status: String(status) }).toString();
  return URI.from({ scheme: SCHEME, path: `/${new URL(origin).host}/robots.txt`, query }).toString();
}

export function parseLiveUri(uri: string): { origin?: string | undefined; status?: number } {
  const { scheme, query } = URI.parse(uri);
  if (scheme !== SCHEME) return {};
  const parameters = new URLSearchParams(query);
  return { origin: parameters.get('origin') ?? undefined, status: Number(parameters.get('status') ?? 200) };
}
