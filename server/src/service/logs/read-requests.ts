import type { ByteStream } from '../../base/byte-stream.ts';
import { copyString } from '../../base/copy-string.ts';
import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { InputError } from '../../base/input-error.ts';
import { t, type Message } from '../../base/message.ts';
import { createNote, createUnreadNotice, type Notice } from '../../base/notice.ts';
import { encodePath, getRequestPath, parseWebUrl } from '../../robots/url.ts';
import { ADDRESS, type LogRequest } from '../../url-sources/access-log/log-record.ts';
import { LogStatistics, readLog } from '../../url-sources/access-log/read-log.ts';
import type { Input } from '../input.ts';
import type { Workspace } from '../workspace.ts';
import { formatDate, MS_PER_DAY, type BotRequest } from './bot-request.ts';
import { createUserAgentParser, type CrawlerResolver } from './user-agent.ts';
import type { AddressVerifier } from './verify-addresses.ts';

export interface LogParams {
  readonly logs: readonly Input[];
  /** Inclusive ISO dates in UTC. */
  readonly since?: string | undefined;
  readonly until?: string | undefined;
  /** Downloads the operators' IP ranges. */
  readonly verify?: boolean | undefined;
  /** The caller asserts something about every line, so one that was not read makes the answer unknown. */
  readonly isStrict?: boolean | undefined;
  /** `byteCount` is that of the files as they are stored. */
  readonly onProgress?: (byteCount: number) => void;
}

export interface LogSite {
  /** Those that serve the robots.txt. Empty if none is known. */
  readonly origins: readonly string[];
  readonly resolveCrawler: CrawlerResolver;
}

/** Servers refuse longer request lines. */
const MAX_PATH_LENGTH = 16_384;
const MAX_HOST_COUNT = 20;
const MAX_HOST_LENGTH = 253;
/** A time outside this range is a defect, and would add a day to the chart for each line. */
const [MIN_TIME, MAX_TIME] = [Date.UTC(1990, 0), Date.UTC(2100, 0)];

/** Reads the requests of everything but browsers from access logs. */
export class RequestReader {
  readonly names: string[] = [];
  /** Of all clients and methods. */
  requestCount = 0;
  /** Final when `read` ends. */
  readonly notices: Notice[] = [];
  private readonly workspace: Workspace;
  private readonly params: LogParams;
  private readonly resolveCrawler: CrawlerResolver;
  private readonly origins: readonly URL[];
  private readonly startTime: number;
  private readonly endTime: number;
  private readonly countedHosts = new Set<string>();
  private readonly otherHosts = new Set<string>();
  /** These count hits only. */
  private readonly counts = {
    kept: 0,
    otherHost: 0,
    otherDate: 0,
    noHost: 0,
    noTime: 0,
    noQuery: 0,
    invalidUrl: 0,
  };
  private byteCount = 0;
  /** The current log has a URL with a query. */
  private hasQuery = false;

  constructor(workspace: Workspace, params: LogParams, { origins, resolveCrawler }: LogSite) {
    this.workspace = workspace;
    this.params = params;
    this.resolveCrawler = resolveCrawler;
    this.origins = origins.flatMap((origin) => parseWebUrl(origin) ?? []);
    this.startTime = parseDate('--since', params.since) ?? -Infinity;
    this.endTime = (parseDate('--until', params.until) ?? Infinity) + MS_PER_DAY;
    if (this.startTime >= this.endTime)
      throw new InputError(
        t('`--since` {0} is after `--until` {1}.', params.since ?? '', params.until ?? ''),
      );
  }

  async *read(signal?: AbortSignal): AsyncGenerator<BotRequest[]> {
    const parseUserAgent = createUserAgentParser();
    const verifier: AddressVerifier | undefined = this.params.verify
      ? new (await import('./verify-addresses.ts')).AddressVerifier(this.workspace.host, signal)
      : undefined;
    let userAgentCount = 0;
    // Overlapping shell patterns name a file twice.
    for (const input of new Map(
      this.params.logs.map((log) => [log.kind === 'file' ? log.uri : log, log]),
    ).values()) {
      const { name, bytes } = this.open(input);
      const statistics = new LogStatistics();
      const previousNoQueryCount = this.counts.noQuery;
      this.names.push(name);
      for await (const records of readLog(this.countBytes(bytes), name, statistics)) {
        signal?.throwIfAborted();
        const batch: BotRequest[] = [];
        for (const record of records) {
          const agent = parseUserAgent(record.userAgent ?? '');
          if (!agent) continue;
          const [request, crawler] = [record.parseRequest(), this.resolveCrawler(agent)];
          const time = request.time >= MIN_TIME && request.time < MAX_TIME ? request.time : 0;
          const path = this.selectPath(request, time, crawler !== undefined);
          if (path === undefined) continue;
          const verification =
            verifier && (crawler ? await verifier.verify(crawler, request) : 'unverifiable');
          batch.push({ agent, path, time, count: 1, verification });
        }
        yield batch;
      }
      // In nginx JSON, the key `uri` may stand for `$request_uri`, which has the query.
      if (this.hasQuery) this.counts.noQuery = previousNoQueryCount;
      this.hasQuery = false;
      this.requestCount += statistics.requestCount;
      userAgentCount += statistics.userAgentCount;
      this.notices.push(...this.describeFile(name, statistics));
    }
    if (userAgentCount === 0)
      throw new InputError(
        t('No line of {0} has a User-Agent, so crawlers cannot be identified.', formatList(this.names)),
      );
    this.notices.push(...this.describeHits(), ...(verifier?.getNotices() ?? []));
  }

  private open(input: Input): { name: string; bytes: ByteStream } {
    if (input.kind === 'stream') return input;
    if (input.kind === 'web') throw new InputError(t('A log must be a file or standard input, not a URL.'));
    const { files, formatUri } = this.workspace.host;
    return { name: formatUri(input.uri), bytes: files.stream(input.uri) };
  }

  private async *countBytes(bytes: ByteStream): AsyncGenerator<Uint8Array> {
    for await (const chunk of bytes) {
      yield chunk;
      this.byteCount += chunk.length;
      this.params.onProgress?.(this.byteCount);
    }
  }

  /** The encoded path of a request that passes the filters. Counts a hit by the reason for which it does not. */
  private selectPath(request: LogRequest, time: number, isHit: boolean): string | undefined {
    const { method, target } = request;
    if (method !== 'GET' && method !== 'HEAD') return undefined;
    const countHit = (reason: keyof RequestReader['counts']): undefined => {
      if (isHit) this.counts[reason]++;
    };
    const hasDateFilter = Number.isFinite(this.startTime) || Number.isFinite(this.endTime);
    if (hasDateFilter && time === 0) return countHit('noTime');
    if (time < this.startTime || time >= this.endTime) return countHit('otherDate');

    const url = target.startsWith('/') ? undefined : parseWebUrl(target);
    const host = (url?.host ?? request.host)?.toLowerCase();
    const isOtherHost = host !== undefined && !this.isOwnHost(host);
    if (isHit && host !== undefined) addHost(isOtherHost ? this.otherHosts : this.countedHosts, host);
    if (isOtherHost) return countHit('otherHost');

    const path = url
      ? getRequestPath(url)
      : target.startsWith('/')
        ? encodePath(target.slice(0, MAX_PATH_LENGTH + 1))
        : undefined;
    // U+FFFD stands for bytes that are not UTF-8.
    if (path === undefined || path.length > MAX_PATH_LENGTH || target.includes('\uFFFD'))
      return countHit('invalidUrl');
    if (host === undefined) countHit('noHost');
    if (request.isQueryUnknown) countHit('noQuery');
    else this.hasQuery ||= path.includes('?');
    countHit('kept');
    return redactAddress(path, request.clientAddress);
  }

  /** Servers log their own port or none, so a port counts only if the origin and the log both have one. */
  private isOwnHost(host: string): boolean {
    if (this.origins.length === 0 || host === this.origins[0]?.host) return true;
    const [, name, port] = /^(.*?)\.?(?::(\d+))?$/s.exec(host) ?? [];
    return this.origins.some(
      (origin) =>
        name === origin.hostname && (port === undefined || origin.port === '' || port === origin.port),
    );
  }

  private describeFile(name: string, statistics: LogStatistics): Notice[] {
    const {
      requestCount,
      unreadableCount,
      firstUnreadableLine = 0,
      truncatedCount,
      missingFieldCount,
    } = statistics;
    return [
      ...(requestCount === 0 ? [createNote(t('{0} has no requests.', name))] : []),
      ...this.createGapNotices(
        unreadableCount > 0 &&
          t(
            '{0}: unreadable lines, which were not counted: {1} (the first is line {2}).',
            name,
            unreadableCount,
            firstUnreadableLine,
          ),
        truncatedCount > 0 &&
          t('{0}: cut-off lines, which were read as far as they go: {1}.', name, truncatedCount),
        missingFieldCount > 0 &&
          t('{0}: lines without a User-Agent field, which were not counted: {1}.', name, missingFieldCount),
      ),
    ];
  }

  private describeHits(): Notice[] {
    const { kept, otherHost, otherDate, noHost, noTime, noQuery, invalidUrl } = this.counts;
    const ownHosts = formatList([...new Set(this.origins.map(({ host }) => host))]);
    const notices = this.createGapNotices(
      invalidUrl > 0 &&
        t(
          'Hits whose URL is invalid, not UTF-8 or longer than {0} characters, which were not counted: {1}.',
          MAX_PATH_LENGTH,
          invalidUrl,
        ),
      noTime > 0 && t('Hits without a readable time, which were not counted: {0}.', noTime),
      noQuery > 0 &&
        t(
          'Hits that were logged without their query, so that rules for queries cannot match them: {0}.',
          noQuery,
        ),
    );
    if (otherDate > 0)
      notices.push(createNote(t('Hits outside the dates, which were not counted: {0}.', otherDate)));
    if (otherHost > 0) {
      // With no hit left, the origin is probably wrong.
      notices.push(
        (kept > 0 ? createNote : createUnreadNotice)(
          t(
            'Hits on other hosts than {0}, which were not counted: {1} ({2}).',
            ownHosts,
            otherHost,
            formatHosts(this.otherHosts),
          ),
        ),
      );
    }
    if (this.origins.length > 0 && noHost > 0)
      notices.push(
        createNote(
          t('Hits that were logged without a host, and were counted for {0}: {1}.', ownHosts, noHost),
        ),
      );
    if (this.origins.length === 0 && this.countedHosts.size > 0) {
      const hosts = formatHosts(this.countedHosts);
      notices.push(
        createNote(
          this.countedHosts.size === 1
            ? t('Counted host: {0}.', hosts)
            : t(
                'Counted hosts: {0}. A robots.txt covers one host: set the origin of the site to exclude the others.',
                hosts,
              ),
        ),
      );
    }
    return notices;
  }

  private createGapNotices(...messages: (Message | false)[]): Notice[] {
    const createNotice = this.params.isStrict ? createUnreadNotice : createNote;
    return messages.flatMap((message) => (message ? createNotice(message) : []));
  }
}

function parseDate(option: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  const time = Date.parse(value);
  // `Date.parse` accepts other formats, and February 30.
  if (Number.isNaN(time) || formatDate(time) !== value)
    throw new InputError(
      t('`{0}` must be a date such as 2026-11-17, not {1}.', option, formatCodeSpan(value)),
    );
  return time;
}

/** A site may put the client's address into its links, as in `?ip=`. */
function redactAddress(path: string, address = ''): string {
  const spelling = path.includes('%3A') && !path.includes(address) ? address.replaceAll(':', '%3A') : address;
  return path.includes(spelling) && ADDRESS.test(address)
    ? path.replaceAll(spelling, 'CLIENT_ADDRESS')
    : path;
}

function addHost(hosts: Set<string>, host: string): void {
  if (hosts.size > MAX_HOST_COUNT || hosts.has(host)) return;
  // A custom format may have the client's address in this field.
  hosts.add(ADDRESS.test(host) ? '' : copyString(host.slice(0, MAX_HOST_LENGTH).replace(/:(?:80|443)$/, '')));
}

function formatHosts(hosts: ReadonlySet<string>): Message {
  const names = [...hosts]
    .slice(0, MAX_HOST_COUNT)
    .map((host) => (host === '' ? t('an IP address') : formatCodeSpan(host)));
  return formatList(hosts.size > MAX_HOST_COUNT ? [...names, t('more')] : names, Infinity);
}
