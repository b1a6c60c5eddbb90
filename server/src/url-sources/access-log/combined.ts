import { t } from '../../base/message.ts';
import {
  ADDRESS,
  convertByteEscapes,
  parseRequestLine,
  type LogParser,
  type LogRecord,
  type LogRequest,
} from './log-record.ts';
import { parseTimestamp } from './timestamp.ts';

const FORWARDED_ADDRESS = /(?:^ +|(?:xff|for)=)"[\da-f]*[.:][\da-f]*[.:][\da-f.:]+[",]/i;
const BACKSLASH = 92;

/** What variants put in the position of the User-Agent: nothing, a referrer, addresses or a host. */
const OTHER_FIELD = /^(?:-?$|[a-z-]+:\/\/\S*$|[\d.:, a-f]+$|[a-z\d-]+\.[a-z\d.:-]+$)/;
/** Not a protocol, a media type or credentials, which variants also log in quotes. */
const PRODUCT = /^(?!HTTP\/)[a-z][^:/=(]{0,60}(?:\/v?\d|\()/i;

const HOST = /^(?:[a-z\d-]+\.)+[a-z][a-z\d-]*(?::\d+)?$/i;
const LABELED_HOST = / host="?([\w.-]+)/;
const USUAL_PREFIX = /^(?:([a-z][a-z\d.-]*[a-z](?::\d+)?) )?([^ ]+) - [^ ]+ $/i;

/** The combined format of Apache and nginx with its variants, and the common format, which has no User-Agent. */
export function createCombinedParser(): LogParser {
  return {
    parseLine,
    describeUserAgentSetup: () =>
      t('Use the `combined` log format in Apache (`CustomLog`) or nginx (`access_log`).'),
  };
}

/**
 * `PREFIX [time] "request" status bytes "referrer" "agent" SUFFIX`. Variants add fields after the time and
 * after the status. This runs for every line, and `indexOf` takes half the time of one expression with groups.
 */
function parseLine(line: string): LogRecord | undefined {
  let timeStart = line.indexOf('[');
  while (timeStart !== -1 && !isDateAt(line, timeStart + 1)) timeStart = line.indexOf('[', timeStart + 1);
  if (timeStart === -1) return undefined;
  let requestStart = findNextQuote(line, timeStart);
  let requestEnd = findNextQuote(line, requestStart);
  if (!isStatusAfter(line, requestEnd)) {
    // A quoted host may precede the request.
    requestStart = findNextQuote(line, requestEnd);
    requestEnd = findNextQuote(line, requestStart);
    if (!isStatusAfter(line, requestEnd)) return undefined;
  }

  const agentStart = findNextQuote(line, findNextQuote(line, findNextQuote(line, requestEnd)));
  const agentEnd = findNextQuote(line, agentStart);
  const parseRequest = (): LogRequest => createRequest(line, timeStart, requestStart, requestEnd, agentEnd);
  const userAgent = line.slice(agentStart + 1, agentEnd);
  if (userAgent[0] === 'M' || !OTHER_FIELD.test(userAgent))
    return { userAgent, isTruncated: agentEnd === line.length, parseRequest };

  const fields: string[] = [];
  let end = requestEnd;
  for (let start; (start = findNextQuote(line, end)) < line.length; fields.push(line.slice(start + 1, end)))
    end = findNextQuote(line, start);
  return {
    userAgent: fields.find((text) => PRODUCT.test(text)) ?? (fields[1] === '-' ? '' : fields[1]),
    isTruncated: end === line.length,
    parseRequest,
  };
}

function createRequest(
  line: string,
  timeStart: number,
  requestStart: number,
  requestEnd: number,
  agentEnd: number,
): LogRequest {
  const { method, target } = parseRequestLine(line.slice(requestStart + 1, requestEnd));
  const { host, clientAddress, isForwarded } = parsePrefix(line.slice(0, timeStart));
  const timeEnd = line.indexOf(']', timeStart);
  const hasInfix = requestStart > timeEnd + 2;
  // nginx appends ` "-"` by default.
  const suffix = line.length - agentEnd > 5 ? line.slice(agentEnd + 1) : undefined;
  return {
    method,
    target: convertByteEscapes(target),
    host:
      host ??
      (hasInfix
        ? line
            .slice(timeEnd + 1, requestStart)
            .split(/[ "]/)
            .find((field) => HOST.test(field))
        : undefined) ??
      (suffix && LABELED_HOST.exec(suffix)?.[1]),
    time: parseTimestamp(line.slice(timeStart + 1, timeEnd)),
    clientAddress,
    isForwarded: isForwarded || (suffix !== undefined && FORWARDED_ADDRESS.test(suffix)),
  };
}

/** `17/Nov/` or `2026-11-`. */
function isDateAt(line: string, offset: number): boolean {
  return (
    (line[offset + 2] === '/' && line[offset + 6] === '/') ||
    (line[offset + 4] === '-' && line[offset + 7] === '-')
  );
}

function isStatusAfter(line: string, quote: number): boolean {
  const character = line.charAt(quote + 2);
  return line[quote + 1] === ' ' && ((character >= '0' && character <= '9') || character === '-');
}

/** The offset of the first unescaped quote after `offset`, or the length of the line. */
function findNextQuote(line: string, offset: number): number {
  for (let quote = offset; (quote = line.indexOf('"', quote + 1)) !== -1;) {
    let escapeStart = quote;
    while (line.charCodeAt(escapeStart - 1) === BACKSLASH) escapeStart--;
    if ((quote - escapeStart) % 2 === 0) return quote;
  }
  return line.length;
}

/** `[host] address ident user`, perhaps after the prefix of syslog or a container runtime. */
function parsePrefix(prefix: string): Required<Pick<LogRequest, 'host' | 'clientAddress' | 'isForwarded'>> {
  const usual = USUAL_PREFIX.exec(prefix);
  if (usual) return { host: usual[1], clientAddress: usual[2], isForwarded: false };
  const fields = prefix.replace(/^.*(?:[^\d:]:|\|) /, '').split(' ');
  const addresses = fields.filter((field) => ADDRESS.test(field));
  // Without an address, the client's host name cannot be told from the server's.
  const clientIndex = addresses[0] === undefined ? NaN : fields.indexOf(addresses[0]);
  return {
    // Some hosting providers log the host in place of `ident`.
    host: [fields[clientIndex - 1], fields[clientIndex + 1]].find((field) => HOST.test(field ?? '')),
    clientAddress: addresses[0]?.replace(/,$/, ''),
    isForwarded: addresses.length > 1,
  };
}
