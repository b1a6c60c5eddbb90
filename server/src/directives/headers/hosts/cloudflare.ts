import { t, type Message } from '../../../base/message.ts';
import type { HeadersFile, PathRule } from '../syntax/headers-file.ts';
import {
  createPathMatcher,
  createRegexTest,
  createRuleModel,
  getAppliedTags,
  combineMatchers,
  matchHostName,
  type HeaderRule,
  type HostModel,
  type Matcher,
} from './host-model.ts';
import { escapeRegex } from './regex.ts';

export type CloudflareProduct = 'pages' | 'workers';

const MAX_RULE_COUNT = 100;
const PLACEHOLDER = /:[A-Za-z]\w*/g;

/** The values of all matching rules are joined. Pages applies the rules in file order, Workers in path order. */
export function createCloudflareModel(file: HeadersFile, product: CloudflareProduct): HostModel {
  const rejections = new Map(file.rules.map((rule, index) => [rule, findRejection(rule, index)]));
  const rulesByPath = Map.groupBy(
    file.rules.filter((rule) => !rejections.get(rule)),
    ({ path }) => path.text,
  );
  const entries = [...rulesByPath];
  if (product === 'workers') entries.sort(([a], [b]) => (a < b ? -1 : 1));
  // Pages keeps only the last rule for a path, and Workers merges them.
  const rules = entries.flatMap(([path, group]) =>
    createRule(path, product === 'pages' ? group.slice(-1) : group),
  );
  return {
    ...createRuleModel(rules),
    errors: file.rules.flatMap((rule) => {
      const isReplaced = product === 'pages' && rulesByPath.get(rule.path.text)?.at(-1) !== rule;
      const message =
        rejections.get(rule) ??
        (isReplaced &&
          t('Cloudflare Pages ignores this rule: a later one has the same path. Merge the two.'));
      return message && rule.headers.length > 0 ? { span: rule.path, message } : [];
    }),
  };
}

function findRejection({ path: { text } }: PathRule, index: number): Message | undefined {
  if (index >= MAX_RULE_COUNT)
    return t('Cloudflare ignores this rule: it reads only the first {0}.', MAX_RULE_COUNT);
  if (text.indexOf('*') !== text.lastIndexOf('*'))
    return t(
      'Cloudflare ignores this rule: it allows only one `*`. Use a placeholder such as `:name` for the others.',
    );
  return /^http:|^https:\/\/[^/]*:\d+(?:\/|$)/.test(text)
    ? t('Cloudflare ignores this rule: a URL must start with `https://` and have no port.')
    : undefined;
}

function createRule(pattern: string, group: readonly PathRule[]): HeaderRule[] {
  const tags = getAppliedTags(group.flatMap(({ headers }) => headers));
  const isDetaching = group.some((rule) => rule.isDetaching);
  if (tags.length === 0 && !isDetaching) return [];
  const [, host, rest = ''] = /^(?:https:\/\/([^/]*))?(.*)$/s.exec(pattern) ?? [];
  const path = rest || '/';
  const matchers = [createPathMatcher(toRegexSource(path, '[^/]+'), false, pattern)];
  if (host !== undefined) matchers.push(createHostMatcher(host));
  return [
    {
      action: isDetaching ? 'replace' : 'append',
      tags,
      match: combineMatchers(matchers),
      samplePaths: [path.replace(PLACEHOLDER, '*')],
    },
  ];
}

function createHostMatcher(host: string): Matcher {
  const test = createRegexTest(toRegexSource(host, '[^.]+'), true, host);
  return (request) => matchHostName(request, host, test);
}

function toRegexSource(pattern: string, placeholderSource: string): string {
  const parts = pattern
    .split('*')
    .map((part) => part.split(PLACEHOLDER).map(escapeRegex).join(placeholderSource));
  return `^${parts.join('.*')}$`;
}
