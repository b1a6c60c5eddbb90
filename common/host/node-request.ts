import dns, { type LookupAddress } from 'node:dns';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import { pipeline, type Readable } from 'node:stream';
import { createUnzip } from 'node:zlib';
import ipaddr from 'ipaddr.js';
import {
  runTransport,
  USER_AGENT,
  type FetchFailure,
  type FetchRequest,
  type FetchResponse,
} from '../fetch-once.ts';

/** Not `fetch`, which accepts a truncated gzip body, merges repeated headers and hides the remote address. */
export function fetchInNode(
  request: FetchRequest,
  signal?: AbortSignal,
  idleTimeoutSeconds?: number,
): Promise<FetchResponse | FetchFailure> {
  const url = new URL(request.url);
  return runTransport(
    request,
    async (transportSignal) => {
      const isRestricted =
        request.isPublicOnly && !(await resolveHost(request.namedHost)).some(isPrivateAddress);
      const addresses = isRestricted ? await resolveHost(url.hostname) : [];
      if (addresses.some(isPrivateAddress)) return { failure: 'private-address', detail: '' };
      const outgoing = (url.protocol === 'https:' ? https : http).get(url, {
        signal: transportSignal,
        headers: { 'user-agent': USER_AGENT, accept: '*/*', 'accept-encoding': 'gzip' },
        ...(isRestricted && { lookup: createPinnedLookup(url.hostname, addresses) }),
      });
      // After the response has begun, an error also reaches the body stream.
      outgoing.on('error', () => undefined);
      const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
      const status = response.statusCode ?? 0;
      return {
        status,
        headers: { ...response.headersDistinct },
        body: status >= 200 && status < 300 ? decodeBody(response) : undefined,
        isForwarded: !outgoing.path.startsWith('/'),
      };
    },
    signal,
    idleTimeoutSeconds,
  );
}

function decodeBody(response: IncomingMessage): Readable {
  const encoding = response.headers['content-encoding']?.toLowerCase() ?? '';
  if (/^(?:(?:x-)?gzip|deflate)$/.test(encoding)) return pipeline(response, createUnzip(), () => undefined);
  // Misconfigured servers put a character set here, which clients ignore.
  if (/\b(?:br|zstd|compress|gzip)\b/.test(encoding))
    throw new Error(`unrequested Content-Encoding: ${encoding}`);
  return response;
}

/** Empty for a name that only a proxy can resolve. */
async function resolveHost(hostname: string | undefined): Promise<LookupAddress[]> {
  if (hostname === undefined) return [];
  return dns.promises.lookup(hostname.replace(/^\[|\]$/g, ''), { all: true }).catch(() => []);
}

function isPrivateAddress({ address }: LookupAddress): boolean {
  return ipaddr.process(address).range() !== 'unicast';
}

/** Connects to the addresses that were checked, since a second DNS answer could differ. Other names are proxies. */
function createPinnedLookup(pinnedHostname: string, addresses: LookupAddress[]): LookupFunction {
  return (hostname, options, callback) => {
    const [first] = addresses;
    if (hostname !== pinnedHostname) dns.lookup(hostname, options, callback);
    else if (first) callback(null, options.all ? addresses : first.address, first.family);
    else callback(new Error(`getaddrinfo ENOTFOUND ${hostname}`), '');
  };
}
