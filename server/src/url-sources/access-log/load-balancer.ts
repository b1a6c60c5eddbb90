import { t } from '../../base/message.ts';
import {
  convertByteEscapes,
  parseOptionalField,
  parseRequestLine,
  type LogParser,
  type LogRecord,
} from './log-record.ts';
import { parseTimestamp } from './timestamp.ts';

/** `type time name client:port` and eight more fields, then `"request" "agent"`. Classic load balancers omit the type. */
const LINE =
  /^(?:[a-z\d]+ )?(\d{4}-\S+) \S+ (\S+):\d+ (?:\S+ ){8}"([^"\\]*(?:\\.[^"\\]*)*)" "([^"\\]*(?:\\.[^"\\]*)*)("?)/;

/** The access log of an AWS Application Load Balancer. */
export function createLoadBalancerParser(): LogParser {
  return {
    parseLine,
    describeUserAgentSetup: () => t('Use the log of an HTTP or HTTPS listener.'),
  };
}

function parseLine(line: string): LogRecord | undefined {
  const match = LINE.exec(line);
  if (!match) return undefined;
  const [, time = '', clientAddress, requestLine = '', userAgent, closingQuote] = match;
  return {
    userAgent: parseOptionalField(userAgent) ?? '',
    isTruncated: closingQuote === '',
    parseRequest() {
      const { method, target } = parseRequestLine(requestLine);
      return {
        method,
        target: convertByteEscapes(target),
        host: undefined,
        time: parseTimestamp(time),
        clientAddress,
      };
    },
  };
}
