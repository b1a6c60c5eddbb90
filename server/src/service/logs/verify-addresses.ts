import ipaddr from 'ipaddr.js';
import { getOrCreate } from '../../base/collections.ts';
import { InputError, rethrowUnlessInputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { createNote, createUnreadNotice, type Notice } from '../../base/notice.ts';
import { decodeUtf8 } from '../../base/utf8.ts';
import type { ResolvedCrawler } from '../../catalog/crawler-lookup.ts';
import { getIpRangeUrls, PROXY_RANGES } from '../../catalog/ip-ranges.ts';
import type { Host } from '../../project/host.ts';
import { fetchSitemap } from '../../project/live/fetch.ts';
import type { LogRequest } from '../../url-sources/access-log/log-record.ts';
import { MS_PER_DAY, type Verification } from './bot-request.ts';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Operators add and release ranges, so today's lists cannot refute an older hit. */
const MAX_HIT_AGE_DAYS = 365;

/** Membership in CIDR ranges, with one lookup for each distinct prefix length. */
class RangeSet {
  private readonly prefixesByShift = new Map<bigint, Set<bigint>>();

  /** Throws for an invalid range. */
  constructor(ranges: readonly string[]) {
    for (const range of ranges) {
      const [address, prefixLength] = ipaddr.parseCIDR(
        range.includes('/') ? range : `${range}/${range.includes(':') ? 128 : 32}`,
      );
      const shift = BigInt((address.kind() === 'ipv4' ? 32 : 128) - prefixLength);
      getOrCreate(this.prefixesByShift, shift, () => new Set()).add(toInteger(address) >> shift);
    }
  }

  has(address: bigint): boolean {
    return this.prefixesByShift.entries().some(([shift, prefixes]) => prefixes.has(address >> shift));
  }
}

/** Compares client addresses with the operators' IP ranges. It downloads a list when a hit first needs it. */
export class AddressVerifier {
  private readonly host: Host;
  private readonly signal: AbortSignal | undefined;
  private readonly proxies = new RangeSet(PROXY_RANGES);
  /** Undefined stands for a list that could not be downloaded. */
  private readonly listsByUrl = new Map<string, Promise<RangeSet | undefined>>();
  private readonly listsByCrawler = new Map<ResolvedCrawler, Promise<(RangeSet | undefined)[]>>();
  private readonly failures: Notice[] = [];
  private readonly counts = { verified: 0, false: 0, proxy: 0, old: 0 };

  constructor(host: Host, signal?: AbortSignal) {
    this.host = host;
    this.signal = signal;
  }

  async verify(
    crawler: ResolvedCrawler,
    { clientAddress = '', isForwarded, time }: LogRequest,
  ): Promise<Verification> {
    const lists = await getOrCreate(this.listsByCrawler, crawler, () =>
      Promise.all(
        getIpRangeUrls(crawler).map((url) => getOrCreate(this.listsByUrl, url, () => this.downloadList(url))),
      ),
    );
    const address = lists.length === 0 ? undefined : parseAddress(clientAddress);
    if (address === undefined) return 'unverifiable';
    const isListed = lists.some((list) => list?.has(address));
    if (!isListed && lists.includes(undefined)) return 'unverifiable';
    const isOld = this.host.now() - time > MAX_HIT_AGE_DAYS * MS_PER_DAY;
    const outcome = isListed
      ? 'verified'
      : isForwarded === true || this.proxies.has(address)
        ? 'proxy'
        : isOld
          ? 'old'
          : 'false';
    this.counts[outcome]++;
    return outcome === 'proxy' || outcome === 'old' ? 'unverifiable' : outcome;
  }

  getNotices(): Notice[] {
    const { verified, false: falseCount, proxy, old } = this.counts;
    const notes = [
      proxy > 0 &&
        t(
          "Hits through a CDN, a proxy or a private network, which are unverifiable: {0}. Log the client's own address to verify them.",
          proxy,
        ),
      old > 0 &&
        t(
          "Hits older than {0} days and outside today's IP ranges, which are unverifiable: {1}.",
          MAX_HIT_AGE_DAYS,
          old,
        ),
      falseCount > 0 &&
        verified === 0 &&
        t(
          'No hit was verified. If the log has anonymized addresses or those of a proxy, the false hits may be genuine.',
        ),
    ];
    return [...this.failures, ...notes.flatMap((note) => (note ? createNote(note) : []))];
  }

  private async downloadList(url: string): Promise<RangeSet | undefined> {
    try {
      const { body } = await fetchSitemap(new URL(url), this.host.fetch, this.signal);
      return parseRangeList(decodeUtf8(body), url);
    } catch (error) {
      const cause = rethrowUnlessInputError(error).userMessage;
      this.failures.push(createUnreadNotice(t('{0} The hits that need this list are unverifiable.', cause)));
      return undefined;
    }
  }
}

function parseRangeList(text: string, url: string): RangeSet {
  try {
    const { prefixes } = JSON.parse(text) as { prefixes: { ipv4Prefix?: string; ipv6Prefix?: string }[] };
    // An empty list would make every hit false.
    if (prefixes.length > 0)
      return new RangeSet(prefixes.map(({ ipv4Prefix, ipv6Prefix }) => ipv4Prefix ?? ipv6Prefix ?? ''));
  } catch {
    // Reported below.
  }
  throw new InputError(t('{0} is not a list of IP ranges.', url));
}

/** Accepts a port after the address. */
function parseAddress(text: string): bigint | undefined {
  const address = text.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  const isValid = address.includes(':')
    ? ipaddr.IPv6.isValid(address)
    : ipaddr.IPv4.isValidFourPartDecimal(address);
  return isValid ? toInteger(ipaddr.parse(address)) : undefined;
}

/** IPv4 is mapped into IPv6, so that `::ffff:192.0.2.1` equals `192.0.2.1`. */
function toInteger(address: Address): bigint {
  const { parts } = address instanceof ipaddr.IPv4 ? address.toIPv4MappedAddress() : address;
  return parts.reduce((value, part) => (value << 16n) | BigInt(part), 0n);
}
