import { t } from '../../base/message.ts';
import {
  NO_REQUEST,
  parseOptionalField,
  type LogParser,
  type LogRecord,
  type LogRequest,
} from './log-record.ts';
import { parseTimestamp } from './timestamp.ts';

/** Returns a field by its lower-case W3C name. */
export type FieldGetter = (name: string) => string | undefined;

/** CloudFront's first fields, for lines that were separated from their header. */
const CLOUDFRONT_FIELDS =
  'date time x-edge-location sc-bytes c-ip cs-method cs(host) cs-uri-stem sc-status cs(referer) cs(user-agent) cs-uri-query cs(cookie) x-edge-result-type x-edge-request-id x-host-header';
const CLOUDFRONT_LINE = /^\d{4}-\d\d-\d\d\t[\d:]{8}\t[A-Z]{3}[\w-]*\t\d+\t/;

const DIRECTIVE = /^#(?:Software|Version|Date|Start-Date|End-Date|Remark):/i;

/** The W3C extended format of IIS and CloudFront. Each `#Fields` directive applies to the lines after it. */
export function createW3cParser(): LogParser {
  let names: string[] = [];
  let indexes = new Map<string, number>();
  let date: string | undefined;
  let isIis = false;
  const setFields = (list: string): void => {
    names = list.trim().toLowerCase().split(/\s+/);
    indexes = new Map(names.map((name, index) => [name, index]));
  };

  function parseLine(line: string): LogRecord | typeof NO_REQUEST | undefined {
    if (line.startsWith('#')) {
      date = /^#Date: *(\S+)/i.exec(line)?.[1] ?? date;
      if (/^#Software:/i.test(line)) isIis = line.includes('Microsoft');
      if (!/^#Fields:/i.test(line)) return DIRECTIVE.test(line) ? NO_REQUEST : undefined;
      setFields(line.slice('#Fields:'.length));
      return NO_REQUEST;
    }
    if (names.length === 0 && CLOUDFRONT_LINE.test(line)) setFields(CLOUDFRONT_FIELDS);
    if (!indexes.has('cs-uri-stem') && !indexes.has('cs-uri')) return undefined;
    const hasTabs = line.includes('\t');
    const values = hasTabs ? line.split('\t') : splitAtSpaces(line);
    const getField = createFieldGetter(values, indexes, date);
    // A space within a value shifts the fields after it. AWS appends new fields, so more are normal with tabs.
    if ((!hasTabs && values.length > names.length) || !/^[A-Z_-]+$/.test(getField('cs-method') ?? '-'))
      return undefined;
    if (indexes.has('time') && !/^\d\d:\d\d/.test(getField('time') ?? '')) return undefined;
    const isTruncated = values.length < names.length;
    if (isTruncated && values.length <= (indexes.get('cs-uri-query') ?? -1) + 1) return undefined;
    const isCloudFront = hasTabs && (indexes.has('x-edge-location') || indexes.has('x-host-header'));
    return createW3cRecord(getField, isCloudFront ? 'cloudfront' : isIis ? 'iis' : 'other', isTruncated);
  }

  return {
    parseLine,
    describeUserAgentSetup: () =>
      t('Select the field `cs(User-Agent)` in the logging settings of IIS or CloudFront.'),
  };
}

/** @param date The date of the `#Date` directive, for a log without that field. */
function createFieldGetter(
  values: readonly string[],
  indexes: ReadonlyMap<string, number>,
  date: string | undefined,
): FieldGetter {
  return (name) => {
    const index = indexes.get(name);
    return index === undefined ? (name === 'date' ? date : undefined) : values[index];
  };
}

export function createW3cRecord(
  getField: FieldGetter,
  producer: 'cloudfront' | 'iis' | 'other',
  isTruncated: boolean,
): LogRecord {
  const isCloudFront = producer === 'cloudfront';
  const userAgent = getField('cs(user-agent)');
  const findField: FieldGetter = (name) => parseOptionalField(getField(name));
  const parseRequest = (): LogRequest => {
    const [stem, query] = [getField('cs-uri-stem'), findField('cs-uri-query')];
    // CloudFront encodes what the client sent once more. IIS decodes the stem, and leaves the query as it was sent.
    const path = isCloudFront
      ? decodeCloudFrontValue(stem ?? '')
      : stem && encodeStem(stem, producer === 'iis');
    const search = query === undefined ? '' : `?${isCloudFront ? decodeCloudFrontValue(query) : query}`;
    return {
      method: getField('cs-method') ?? 'GET',
      target: path === undefined ? (getField('cs-uri') ?? '') : path + search,
      isQueryUnknown: path !== undefined && getField('cs-uri-query') === undefined,
      host: isCloudFront ? findField('x-host-header') : (findField('cs-host') ?? findField('cs(host)')),
      time: parseTimestamp(
        getField('timestamp(ms)') ??
          getField('timestamp') ??
          `${getField('date') ?? ''} ${getField('time') ?? ''}`,
      ),
      clientAddress: findField('c-ip'),
      isForwarded: (findField('x-forwarded-for') ?? findField('cs(x-forwarded-for)')) !== undefined,
    };
  };
  return {
    userAgent: userAgent === '-' ? '' : userAgent?.replace(isCloudFront ? /%(?:25)?20/g : /\+|%20/g, ' '),
    isTruncated,
    parseRequest,
  };
}

/** IIS logs a space as `+`, and by default refuses a path with a literal `+`. */
function encodeStem(stem: string, isIis: boolean): string {
  const encoded = stem.replace(/%(?![\da-f]{2})|[?#]/gi, encodeURIComponent);
  return isIis ? encoded.replaceAll('+', '%20') : encoded;
}

/** Some producers quote values that contain spaces. */
function splitAtSpaces(line: string): string[] {
  if (!line.includes(' "')) return line.trimEnd().split(' ');
  return Array.from(line.matchAll(/"([^"]*)"(?!\S)|\S+/g), ([value, quoted]) => quoted ?? value);
}

/** Decodes the ASCII characters that CloudFront encodes. A raw byte above them stays encoded, as a crawler sends it. */
function decodeCloudFrontValue(value: string): string {
  return value.replace(/%(?:2[57]|5[BDE]|7[B-E])/gi, decodeURIComponent);
}
