import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { concat, t, type Message } from '../../base/message.ts';
import {
  WILDCARD_CRAWLER,
  findCrawler,
  resolveCrawler,
  type ResolvedCrawler,
} from '../../catalog/crawler-lookup.ts';
import {
  allDialects,
  dialectNames,
  dialects,
  type Dialect,
  type StatusOutcome,
} from '../matching/dialects.ts';
import { formatLineNumber, formatDirective, type Line } from '../syntax/lines.ts';
import { matchesPattern, normalizeEscapes } from '../matching/pattern.ts';
import type { DialectView } from '../matching/dialect-view.ts';
import type { Robots, TestOptions, Verdict } from '../robots.ts';
import { isAllowedBy, hasPrecedenceOver, type Rule } from '../matching/rules.ts';

const MAX_OVERRIDDEN_RULE_COUNT = 5;

/** Google's parser would not even find `MJ12bot`. That says nothing about what MJ12bot does. */
const GOOGLE_WITH_WHOLE_NAMES: Dialect = { ...dialects.google, cutsNames: false };

/** Why `robots.testPath` gives its verdict, one sentence per item. */
export function explainPath(robots: Robots, path: string, name: string, options?: TestOptions): Message[] {
  const { crawler, policy } = robots.resolvePolicy(name, options?.dialect);
  const { dialect } = policy;
  const view = robots.getView(dialect);

  const decidingRule = policy.findDecidingRule(path);
  const normalized = normalizeEscapes(path, dialect);
  const overriddenRules = policy.rules
    .filter((rule) => rule.line !== decidingRule?.line && matchesPattern(rule, normalized))
    .sort((a, b) => (hasPrecedenceOver(a, b) ? -1 : 1));

  return [
    explainGroup(robots, view, crawler),
    policy.groups.length > 0 || decidingRule?.implied === 'robots-txt'
      ? explainDecidingRule(decidingRule, path)
      : undefined,
    ...(decidingRule?.line ? explainOverriddenRules(decidingRule, overriddenRules) : []),
    explainOtherDialects(robots, path, crawler, dialect),
    robots.isTooLarge && !view.outcome ? t('Crawlers read only the first 500 KiB of this file.') : undefined,
    explainObedience(crawler),
  ].filter((sentence) => sentence !== undefined);
}

/** Which groups the crawler obeys, and why. */
export function explainGroup(robots: Robots, view: DialectView, crawler: ResolvedCrawler): Message {
  const who = formatCrawlerName(crawler);
  if (view.outcome) return explainOutcome(robots.status, view.outcome, who);
  const name = view.findObeyedName(crawler);
  if (name === undefined) {
    return crawler.skipsWildcard
      ? t('{0} may crawl everything: no group names it, and it never obeys `*`.', who)
      : t('{0} may crawl everything: no group names it, and there is no `*` group.', who);
  }
  const numbers = view.getAgentLines(crawler).map(formatLineNumber);
  const where =
    numbers.length === 1 ? t('line {0}', formatList(numbers)) : t('lines {0}, merged', formatList(numbers));
  if (name === '*') return t('{0} obeys the `*` group ({1}), since no group names it.', who, where);
  if (name === crawler.name.toLowerCase())
    return t('{0} obeys its own group ({1}) and no other.', who, where);
  return t(
    '{0} has no group of its own, so it obeys the one for {1} ({2}).',
    who,
    findCrawler(name)?.name ?? formatCodeSpan(name),
    where,
  );
}

/** The line to point at for a verdict: the deciding rule, else the group that has none for the path, else the first. */
export function findDecidingLine(robots: Robots, { line, crawler }: Verdict): Line | undefined {
  if (line !== null) return robots.lines[line - 1];
  const resolvedCrawler = resolveCrawler(crawler);
  return robots.getCrawlerView(resolvedCrawler).getAgentLines(resolvedCrawler)[0] ?? robots.lines[0];
}

function formatCrawlerName(crawler: ResolvedCrawler): Message {
  if (crawler === WILDCARD_CRAWLER) return t('Any other crawler');
  return crawler.source && !crawler.name.includes('_') ? crawler.name : formatCodeSpan(crawler.name);
}

function explainOutcome(status: number, outcome: StatusOutcome, who: Message): Message {
  if (status === 200)
    return t('{0} ignores a robots.txt that is larger than 500 KiB, and may crawl everything.', who);
  if (outcome === 'blocked') {
    return t(
      'The status decided: the server answered {0}, so {1} stops crawling the site for now.',
      status,
      who,
    );
  }
  return status >= 300 && status < 400
    ? t(
        'The status decided: the redirects (status {0}) lead to no file within five hops, so {1} may crawl everything.',
        status,
        who,
      )
    : t('The status decided: the server answered {0}, so {1} may crawl everything.', status, who);
}

function explainDecidingRule(decidingRule: Rule | undefined, path: string): Message {
  if (!decidingRule) return t('No rule there matches {0}, so it is allowed.', formatCodeSpan(path));
  if (!decidingRule.line) return t('`/robots.txt` itself is always allowed.');
  const [rule, number] = [
    formatCodeSpan(formatDirective(decidingRule.line)),
    formatLineNumber(decidingRule.line),
  ];
  if (decidingRule.implied)
    return t(
      '{0} on line {1} also allows {2}, the directory of that page, at Google only.',
      rule,
      number,
      formatCodeSpan(path),
    );
  return decidingRule.allow
    ? t('{0} on line {1} allows {2}.', rule, number, formatCodeSpan(path))
    : t('{0} on line {1} blocks {2}.', rule, number, formatCodeSpan(path));
}

function explainOverriddenRules(decidingRule: Rule, overriddenRules: readonly Rule[]): Message[] {
  const sentences = overriddenRules.slice(0, MAX_OVERRIDDEN_RULE_COUNT).flatMap(({ line, length, allow }) => {
    if (!line) return [];
    const rule = formatCodeSpan(formatDirective(line));
    if (length < decidingRule.length) {
      return t(
        'It beats {0} on line {1}, since the longer rule wins (length {2} against {3}).',
        rule,
        formatLineNumber(line),
        decidingRule.length,
        length,
      );
    }
    return allow === decidingRule.allow
      ? t('{0} on line {1} says the same.', rule, formatLineNumber(line))
      : t('It beats {0} on line {1}, since Allow wins a tie.', rule, formatLineNumber(line));
  });
  const rest = overriddenRules.length - MAX_OVERRIDDEN_RULE_COUNT;
  return rest > 0 ? [...sentences, t('Further rules that match and lose: {0}.', rest)] : sentences;
}

export function explainOtherDialects(
  robots: Robots,
  path: string,
  crawler: ResolvedCrawler,
  used: Dialect,
): Message | undefined {
  const isAllowedIn = (dialect: Dialect): boolean =>
    isAllowedBy(robots.getView(dialect).getPolicy(crawler).findDecidingRule(path));
  const allowed = isAllowedIn(used);
  const dissenting = allDialects
    .filter((other) => other !== used)
    .map((other) => (other.cutsNames && crawler.dialect !== 'google' ? GOOGLE_WITH_WHOLE_NAMES : other))
    .filter((other) => isAllowedIn(other) !== allowed)
    .map((other) => dialectNames[other.id]);
  if (dissenting.length === 0) return undefined;
  const dissent = allowed
    ? t('By the rules of {0}, it would be blocked.', formatList(dissenting))
    : t('By the rules of {0}, it would be allowed.', formatList(dissenting));
  const isAssumed = crawler.dialect === undefined && used === dialects.rfc9309;
  return isAssumed ? concat`${t('This crawler is only assumed to follow RFC 9309.')} ${dissent}` : dissent;
}

function explainObedience(crawler: ResolvedCrawler): Message | undefined {
  const who = formatCrawlerName(crawler);
  if (crawler.controlOnly)
    return t('{0} fetches nothing itself: its rules say how content may be used.', who);
  if (crawler.obeys === 'no') return t('{0} does not obey robots.txt, so it may fetch the URL anyway.', who);
  if (crawler.obeys === 'partly') return t('{0} does not always obey robots.txt.', who);
  return undefined;
}
