import { t } from '../../../base/message.ts';
import { GOOGLEBOT } from '../../../catalog/crawler-lookup.ts';
import { getContentSpan } from '../../../robots/syntax/lines.ts';
import type { Policy } from '../../../robots/matching/policy.ts';
import { isAllowedBy, type Rule } from '../../../robots/matching/rules.ts';
import { EVERY_PATH } from '../../../robots/matching/symbolic-path.ts';
import { removeRule } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

const GENERAL_DIRECTORY = String.raw`(?:\*|assets|static|public|dist|build|themes?|includes?|media|resources)`;

/** Patterns of rules that block assets, whether they certainly do, and suffixes that give example asset paths. */
const ASSET_PATTERNS: readonly {
  readonly rule: RegExp;
  readonly isCertain: boolean;
  readonly suffixes: readonly string[];
}[] = [
  { rule: /^\/?(?:assets\/|static\/)?\*\.?(?:css|m?js)(?:\$|\??\*?)$/, isCertain: true, suffixes: [''] },
  {
    rule: new RegExp(String.raw`^\*?(?:/${GENERAL_DIRECTORY})?/(?:css|styles|stylesheets)/?\*?$`),
    isCertain: true,
    suffixes: ['/main.css'],
  },
  {
    rule: new RegExp(String.raw`^\*?(?:/${GENERAL_DIRECTORY})?/(?:js|javascripts?)/?\*?$`),
    isCertain: true,
    suffixes: ['/main.js'],
  },
  {
    rule: /^\/_next(?:\/static)?\/?\*?$/,
    isCertain: true,
    suffixes: ['/static/main.css', '/static/main.js'],
  },
  {
    rule: /^\/(?:_nuxt|_astro|wp-includes|wp-content\/themes)\/?\*?$/,
    isCertain: true,
    suffixes: ['/main.css', '/js/main.js'],
  },
  { rule: /^\/wp-(?:content\/?)?\*?$/, isCertain: true, suffixes: ['/themes/main.css', '/themes/main.js'] },
  {
    rule: /^\/(?:assets|static|wp-content\/plugins)\/?\*?$/,
    isCertain: false,
    suffixes: ['/main.css', '/main.js'],
  },
];

const ANY_ASSET_PATTERN = new RegExp(ASSET_PATTERNS.map(({ rule }) => rule.source).join('|'));

export const blockedAssets = defineCheck({
  id: 'blocked-assets',
  meta: {
    target: 'rules',
    severity: 'warning',
    description: 'A rule appears to block stylesheets or scripts.',
  },
  *run({ robots, file, invalidLines }) {
    const policy = robots.getPolicy(GOOGLEBOT);
    if (!isAllowedBy(policy.findBestMatch(EVERY_PATH))) return;
    for (const rule of policy.rules) {
      const { line, source, allow } = rule;
      const assetPattern =
        allow || !ANY_ASSET_PATTERN.test(source)
          ? undefined
          : ASSET_PATTERNS.find((candidate) => candidate.rule.test(source));
      if (
        !line ||
        !assetPattern ||
        invalidLines.has(line) ||
        !assetPattern.suffixes.some((suffix) => blocksAsset(policy, rule, suffix))
      )
        continue;
      yield {
        span: getContentSpan(line),
        severity: assetPattern.isCertain ? 'warning' : 'information',
        message: t(
          'This seems to block styles or scripts. Googlebot ranks pages as they look without them. If your pages load such files, allow them.',
        ),
        fixes: () => [
          { title: t('Remove the rule'), edits: [removeRule(line, file)], changes: 'crawling', manual: true },
        ],
      };
    }
  },
});

/** An Allow may make the exception already, as Google advises. */
function blocksAsset(policy: Policy, rule: Rule, suffix: string): boolean {
  const stem = rule.source
    .replace(/\/?[*$]*$/, '')
    .replace(/^\*/, '/*')
    .replaceAll('*', 'a');
  return policy.findDecidingRule(stem + suffix) === rule;
}
