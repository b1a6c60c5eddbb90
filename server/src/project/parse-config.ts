import {
  findNodeAtLocation,
  getNodeValue,
  printParseErrorCode,
  type JSONPath,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import type { core } from 'zod/mini';
import { formatCodeSpan } from '../base/format-text.ts';
import { parseJsonTree } from '../base/json.ts';
import { MAX_CONFIG_BYTES } from '../base/limits.ts';
import { t, type Message } from '../base/message.ts';
import type { Span } from '../base/span.ts';
import { appendSuggestion } from '../base/spelling.ts';
import { BYTE_ORDER_MARK } from '../base/utf8.ts';
import { parseWebUrl } from '../robots/url.ts';
import {
  createEmptyConfig,
  SEVERITY_SETTINGS,
  type Config,
  type ConfigError,
  type Spanned,
} from './config.ts';
import { configSchema, siteSchema } from './config-schema.ts';

/** More would not be shown, and locating each takes time. */
const MAX_ERROR_COUNT = 200;

export function parseConfig(text: string): Config {
  const span = { start: 0, end: 1 };
  if (text.length > MAX_CONFIG_BYTES)
    return createEmptyConfig({
      span,
      message: t(
        'Configuration ignored: the file has {0} characters, and the maximum is {1}.',
        text.length,
        MAX_CONFIG_BYTES,
      ),
    });
  const syntaxErrors: ParseError[] = [];
  const root = parseJsonTree(text.replace(BYTE_ORDER_MARK, ' '), syntaxErrors);
  const [syntaxError] = syntaxErrors;
  if (root === null)
    return createEmptyConfig({
      span,
      message: t('Configuration ignored: the JSON is nested too deeply to parse.'),
    });
  if (syntaxError)
    return createEmptyConfig({
      span: getSpan(syntaxError),
      message: t('Configuration ignored: the JSON is invalid ({0}).', printParseErrorCode(syntaxError.error)),
    });
  return root ? extractConfig(root) : createEmptyConfig();
}

function extractConfig(root: Node): Config {
  const issues = configSchema.safeParse(getNodeValue(root)).error?.issues ?? [];
  const getChildren = (key: string, type: Node['type']): Node[] => {
    const node = findNodeAtLocation(root, [key]);
    return node?.type === type ? (node.children ?? []) : [];
  };
  const getStrings = (key: string): string[] =>
    getChildren(key, 'array').flatMap((node) => findString(node)?.value ?? []);
  return {
    checks: getChildren('checks', 'object').flatMap(({ children: [key, value] = [] }) => {
      const [id, severity] = [findString(key), SEVERITY_SETTINGS.find((setting) => setting === value?.value)];
      return id && severity ? { id, severity } : [];
    }),
    extraFields: getStrings('extraFields'),
    exclude: getStrings('exclude'),
    sites: getChildren('sites', 'array').flatMap((node) => {
      const [robots, webRoot, origin] = ['robots', 'webRoot', 'origin'].map((key) =>
        findString(findNodeAtLocation(node, [key])),
      );
      return robots ? { robots, webRoot, origin: origin && parseWebUrl(origin.value)?.origin } : [];
    }),
    errors: [
      ...issues
        .values()
        .flatMap((issue) => describeIssue(issue, root))
        .take(MAX_ERROR_COUNT),
      ...[root, findNodeAtLocation(root, ['checks']), ...getChildren('sites', 'array')].flatMap(
        findDuplicateKeys,
      ),
    ],
  };
}

function* describeIssue(issue: core.$ZodIssue, root: Node): Generator<ConfigError> {
  const path = issue.path as JSONPath;
  const node = findNodeAtLocation(root, path);
  if (!node) {
    const site = findNodeAtLocation(root, path.slice(0, -1)) ?? root;
    yield { span: getSpan(site), message: t('A site needs `robots`, the path of its robots.txt.') };
  } else if (issue.code === 'unrecognized_keys') {
    const knownKeys = Object.keys((path.length === 0 ? configSchema : siteSchema).shape);
    for (const key of issue.keys) {
      const message = appendSuggestion(t('There is no setting {0}.', formatCodeSpan(key)), key, knownKeys);
      yield { span: getSpan(findNodeAtLocation(node, [key])?.parent?.children?.[0] ?? node), message };
    }
  } else {
    yield { span: getSpan(node), message: describeExpectedValue(issue) };
  }
}

function describeExpectedValue(issue: core.$ZodIssue): Message {
  if (issue.code === 'invalid_value')
    return t('This must be one of {0}.', SEVERITY_SETTINGS.map((name) => formatCodeSpan(name)).join(', '));
  if (issue.code === 'invalid_format')
    return t('An origin is a scheme and a host, such as `https://example.com`.');
  if (issue.code !== 'invalid_type' || issue.expected === 'string')
    return t('This must be a string that is not empty.');
  return issue.expected === 'array' ? t('This must be an array.') : t('This must be an object.');
}

function findDuplicateKeys(node: Node | undefined): ConfigError[] {
  const seen = new Set<string>();
  return (node?.type === 'object' ? (node.children ?? []) : []).flatMap(({ children: [keyNode] = [] }) => {
    const key = findString(keyNode);
    if (!key || seen.size < seen.add(key.value).size) return [];
    return { span: key, message: t('Duplicate key {0}.', formatCodeSpan(key.value)) };
  });
}

function findString(node: Node | undefined): Spanned | undefined {
  return node && typeof node.value === 'string' && node.value !== ''
    ? { ...getSpan(node), value: node.value }
    : undefined;
}

function getSpan({ offset, length }: Pick<Node, 'offset' | 'length'>): Span {
  return { start: offset, end: offset + length };
}
