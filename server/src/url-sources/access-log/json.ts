import { getNodeValue, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { copyString } from '../../base/copy-string.ts';
import { parseJsonTree } from '../../base/json.ts';
import { t } from '../../base/message.ts';
import { JSON_KEYS, type JsonField } from './json-keys.ts';
import {
  ADDRESS,
  NO_REQUEST,
  parseOptionalField,
  parseRequestLine,
  type LogParser,
  type LogRecord,
  type LogRequest,
} from './log-record.ts';
import { parseTimestamp } from './timestamp.ts';
import { createW3cRecord } from './w3c.ts';

type JsonObject = Readonly<Record<string, unknown>>;
type JsonFields = Partial<
  Record<JsonField, { readonly value: string; readonly key: string; readonly rank: number }>
>;

interface KeyNode {
  readonly children: Map<string, KeyNode>;
  entry?: { readonly field: JsonField; readonly key: string; readonly rank: number };
}

const KEY_TREE = createKeyTree();

/** The records of one request are close together, so only this many recent ids are compared. */
const MAX_REQUEST_ID_COUNT = 50_000;
const MAX_REQUEST_ID_LENGTH = 100;

/** One JSON object for each request. `parseWrappedLine` reads a text line that an object wraps. */
export function createJsonParser(parseWrappedLine: LogParser['parseLine']): LogParser {
  let [recentIds, olderIds] = [new Set<string>(), new Set<string>()];
  const isRepeated = (id: string): boolean => {
    if (recentIds.has(id) || olderIds.has(id)) return true;
    if (recentIds.size >= MAX_REQUEST_ID_COUNT) [recentIds, olderIds] = [new Set(), recentIds];
    recentIds.add(copyString(id));
    return false;
  };

  function parseLine(line: string, isWrapped = false): LogRecord | typeof NO_REQUEST | undefined {
    // Syslog and container runtimes put a prefix before the object.
    const start = line.search(/\{\s*"/);
    if (start === -1 || line.lastIndexOf('"', start) !== -1) return undefined;
    const { object, isTruncated } = parseObject(line.slice(start));
    if (!object) return undefined;
    if ('cs-uri-stem' in object) return parseCloudFrontObject(object, isTruncated);
    const fields = collectFields(object, KEY_TREE, {});
    const target = fields.target ?? fields.requestLine ?? fields.path;
    if (!target) {
      const wrapped = isWrapped ? undefined : fields.wrappedLine?.value.trimEnd();
      const record =
        wrapped === undefined ? undefined : (parseLine(wrapped, true) ?? parseWrappedLine(wrapped));
      return record ?? (fields.userAgent || isTruncated ? undefined : NO_REQUEST);
    }
    if (isTruncated && (!fields.userAgent || line.endsWith(target.value))) return undefined;
    const requestId = target.key === 'proxy.path' ? fields.requestId?.value : undefined;
    if (requestId && isRepeated(requestId.slice(-MAX_REQUEST_ID_LENGTH))) return NO_REQUEST;
    const userAgent = fields.userAgent?.value;
    return {
      userAgent: userAgent === '-' ? '' : userAgent,
      isTruncated,
      parseRequest: () => createRequest(fields, line.slice(0, start)),
    };
  }

  return {
    parseLine,
    omitsEmptyFields: true,
    describeUserAgentSetup: () =>
      t(
        'Add it to the log: `$http_user_agent` in nginx, `ClientRequestUserAgent` in Cloudflare, or `accessLog.fields.headers.names.User-Agent=keep` in Traefik.',
      ),
  };
}

function createKeyTree(): KeyNode {
  const root: KeyNode = { children: new Map() };
  const addChild = (parent: KeyNode, name: string): KeyNode => {
    const child = parent.children.get(name) ?? { children: new Map() };
    parent.children.set(name, child);
    return child;
  };
  for (const [field, keys] of Object.entries(JSON_KEYS) as [JsonField, string][]) {
    for (const [rank, key] of keys.split(/\s+/).entries()) {
      const name = key.toLowerCase();
      // A key may also contain the dots itself.
      for (const node of [name.split('.').reduce(addChild, root), addChild(root, name)])
        node.entry = { field, key, rank };
    }
  }
  return root;
}

function parseObject(text: string): { object: JsonObject | undefined; isTruncated: boolean } {
  // Without `escape=json`, nginx writes `\xHH`, which is not JSON.
  const json = text.includes('\\x')
    ? text.replace(/\\(?:x([\da-f]{2})|.)/gi, (escape, hex?: string) =>
        hex === undefined ? escape : `%${hex}`,
      )
    : text;
  try {
    return { object: JSON.parse(json) as JsonObject, isTruncated: false };
  } catch {
    // The tolerant parser also accepts the empty values that nginx writes for unquoted variables.
    const errors: ParseError[] = [];
    const tree = parseJsonTree(json, errors);
    return {
      object: tree ? (getNodeValue(tree) as JsonObject) : undefined,
      isTruncated: errors.some(({ error }) => printParseErrorCode(error) === 'CloseBraceExpected'),
    };
  }
}

function collectFields(object: JsonObject, parent: KeyNode, fields: JsonFields): JsonFields {
  for (const name in object) {
    const node = parent.children.get(name.toLowerCase());
    if (!node) continue;
    const member = object[name];
    const value: unknown = Array.isArray(member) ? member[0] : member;
    if (typeof value === 'object' && value !== null) collectFields(value as JsonObject, node, fields);
    else if (node.entry && (typeof value === 'string' || typeof value === 'number')) {
      const { field, key, rank } = node.entry;
      if (rank < (fields[field]?.rank ?? Infinity)) fields[field] = { value: String(value), key, rank };
    }
  }
  return fields;
}

/** @param prefix The text before the object, where Caddy's console encoder writes the time. */
function createRequest(fields: JsonFields, prefix: string): LogRequest {
  const findField = (field: JsonField): string | undefined => parseOptionalField(fields[field]?.value);
  const { requestLine, path, query } = fields;
  // Some formats call the target alone `request`.
  const parsed = requestLine?.value.startsWith('/')
    ? { method: undefined, target: requestLine.value }
    : requestLine && parseRequestLine(requestLine.value);
  const target = fields.target?.value ?? parsed?.target;
  const search = path?.value.includes('?') ? undefined : findField('query')?.replace(/^\??/, '?');
  // Fluentd's convention calls the client `host`.
  const isClientHost =
    !fields.clientAddress && fields.host?.key === 'host' && ADDRESS.test(fields.host.value);
  return {
    method: findField('method') ?? parsed?.method ?? 'GET',
    target: target ?? (path?.value ?? '') + (search ?? ''),
    isQueryUnknown:
      target === undefined &&
      !query &&
      /^(?:ClientRequestPath|uri|url\.path)$/.test(path?.key ?? '') &&
      !path?.value.includes('?'),
    host: isClientHost ? undefined : findField('host'),
    time: parseTimestamp(findField('time') ?? prefix),
    clientAddress: findField(isClientHost ? 'host' : 'clientAddress'),
    isForwarded: findField('forwardedFor') !== undefined,
  };
}

/** CloudFront's JSON output has the fields and the encoding of its text format. */
function parseCloudFrontObject(object: JsonObject, isTruncated: boolean): LogRecord {
  const values = new Map(
    Object.entries(object).map(([name, value]) => [
      name.toLowerCase(),
      typeof value === 'string' ? value : JSON.stringify(value),
    ]),
  );
  return createW3cRecord((name) => values.get(name), 'cloudfront', isTruncated);
}
