import type { Message } from '../../base/message.ts';

/** One request of an access log. Most are a browser's, so only the User-Agent is decoded up front. */
export interface LogRecord {
  /** Empty if the client sent none. Undefined if the record has no such field. */
  readonly userAgent: string | undefined;
  /** The record ends before its format does. */
  readonly isTruncated: boolean;
  readonly parseRequest: () => LogRequest;
}

export interface LogRequest {
  readonly method: string;
  /** The request target as it was sent: `/a?b`, an absolute URL, or something invalid. */
  readonly target: string;
  /** The format logs the path alone. */
  readonly isQueryUnknown?: boolean;
  readonly host: string | undefined;
  /** Milliseconds since the epoch, or NaN. */
  readonly time: number;
  /** Personal data: it must not reach any output or cache. */
  readonly clientAddress: string | undefined;
  /** The record has a forwarded address, so `clientAddress` may be that of a proxy. */
  readonly isForwarded?: boolean;
}

/** An IP address, perhaps with a port or the comma of a list. */
export const ADDRESS =
  /^(?:\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?|\[?[\da-f]*:[\da-f]*:[\da-f:.]*(?:\](?::\d+)?)?),?$/i;

/** A line of the format that describes no request, such as a header. */
export const NO_REQUEST = 'no-request';

export interface LogParser {
  /** Undefined for a line that is not in this format. */
  readonly parseLine: (line: string) => LogRecord | typeof NO_REQUEST | undefined;
  /** How to make the server log the User-Agent. */
  readonly describeUserAgentSetup: () => Message;
  /** A request without the header has no field for it, so a missing field hides no crawler. */
  readonly omitsEmptyFields?: boolean;
}

/** Text formats write `-` for an empty field. */
export function parseOptionalField(field: string | undefined): string | undefined {
  return field === '-' || field === '' ? undefined : field;
}

/** Splits `GET /a HTTP/1.1`. The protocol is optional, and the target may contain spaces. */
export function parseRequestLine(line: string): Pick<LogRequest, 'method' | 'target'> {
  const targetStart = line.indexOf(' ') + 1;
  const protocolStart = line.indexOf(' HTTP/', targetStart);
  return {
    method: line.slice(0, Math.max(0, targetStart - 1)),
    target: line.slice(targetStart, protocolStart === -1 ? undefined : protocolStart),
  };
}

/** Converts the backslash escapes of Apache and nginx. They stand for bytes, which need not be valid UTF-8. */
export function convertByteEscapes(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(/\\(?:x([\da-f]{2})|(["\\]))/gi, (_, hex: string | undefined, character: string) =>
    hex === undefined ? encodeURIComponent(character) : `%${hex}`,
  );
}
