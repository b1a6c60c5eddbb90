import { foreignSitemap } from './audit/foreign-sitemap.ts';
import { listedUrlFails } from './audit/listed-url-fails.ts';
import { listedUrlNotCanonical } from './audit/listed-url-not-canonical.ts';
import { listedUrlRedirects } from './audit/listed-url-redirects.ts';
import type { AnyCheck, Check, CheckTarget } from './check.ts';
import { conflictingDirectives } from './page/conflicting-directives.ts';
import { curlyQuotes } from './page/curly-quotes.ts';
import { droppedHeader } from './page/dropped-header.ts';
import { invalidHeaderSyntax } from './page/invalid-header-syntax.ts';
import { headerNotSent } from './page/header-not-sent.ts';
import { invalidArgument } from './page/invalid-argument.ts';
import { loneIndexifembedded } from './page/lone-indexifembedded.ts';
import { misaddressedDirective } from './page/misaddressed-directive.ts';
import { missingQuotes } from './page/missing-quotes.ts';
import { misspeltHeader } from './page/misspelt-header.ts';
import { misspeltMetaName } from './page/misspelt-meta-name.ts';
import { pastDate } from './page/past-date.ts';
import { retiredDirective } from './page/retired-directive.ts';
import { tooManyTags } from './page/too-many-tags.ts';
import { unknownDirective } from './page/unknown-directive.ts';
import { wrongMetaAttribute } from './page/wrong-meta-attribute.ts';
import { wrongSeparator } from './page/wrong-separator.ts';
import { crossHostTest } from './project/cross-host-test.ts';
import { failedTest } from './project/failed-test.ts';
import { invalidConfig } from './project/invalid-config.ts';
import { invalidIgnoreComment } from './project/invalid-ignore-comment.ts';
import { invalidTest } from './project/invalid-test.ts';
import { unenforcedTest } from './project/unenforced-test.ts';
import { agentCutShort } from './robots/agents/agent-cut-short.ts';
import { agentList } from './robots/agents/agent-list.ts';
import { agentVersion } from './robots/agents/agent-version.ts';
import { agentWildcard } from './robots/agents/agent-wildcard.ts';
import { browserString } from './robots/agents/browser-string.ts';
import { emptyAgent } from './robots/agents/empty-agent.ts';
import { misspeltCrawler } from './robots/agents/misspelt-crawler.ts';
import { retiredCrawler } from './robots/agents/retired-crawler.ts';
import { deadField } from './robots/fields/dead-field.ts';
import { ignoredCrawlDelay } from './robots/fields/ignored-crawl-delay.ts';
import { invalidCleanParam } from './robots/fields/invalid-clean-param.ts';
import { invalidCrawlDelay } from './robots/fields/invalid-crawl-delay.ts';
import { invalidPreference } from './robots/fields/invalid-preference.ts';
import { invalidRate } from './robots/fields/invalid-rate.ts';
import { invalidUrl } from './robots/fields/invalid-url.ts';
import { pageDirective } from './robots/fields/page-directive.ts';
import { fileTooLarge } from './robots/file/file-too-large.ts';
import { httpStatus } from './robots/file/http-status.ts';
import { notRobotsTxt } from './robots/file/not-robots-txt.ts';
import { wrongEncoding } from './robots/file/wrong-encoding.ts';
import { wrongFileName } from './robots/file/wrong-file-name.ts';
import { foreignComment } from './robots/lines/foreign-comment.ts';
import { invisibleCharacter } from './robots/lines/invisible-character.ts';
import { joinedLines } from './robots/lines/joined-lines.ts';
import { lineTooLong } from './robots/lines/line-too-long.ts';
import { lookAlikeCharacter } from './robots/lines/look-alike-character.ts';
import { misreadField } from './robots/lines/misread-field.ts';
import { missingColon } from './robots/lines/missing-colon.ts';
import { misspeltField } from './robots/lines/misspelt-field.ts';
import { quotedValue } from './robots/lines/quoted-value.ts';
import { strayText } from './robots/lines/stray-text.ts';
import { trailingText } from './robots/lines/trailing-text.ts';
import { unknownField } from './robots/lines/unknown-field.ts';
import { brokenEscape } from './robots/paths/broken-escape.ts';
import { decomposedLetter } from './robots/paths/decomposed-letter.ts';
import { diskPath } from './robots/paths/disk-path.ts';
import { hashInPath } from './robots/paths/hash-in-path.ts';
import { htmlEntity } from './robots/paths/html-entity.ts';
import { innerDollar } from './robots/paths/inner-dollar.ts';
import { literalPlaceholder } from './robots/paths/literal-placeholder.ts';
import { missingSlash } from './robots/paths/missing-slash.ts';
import { missingWildcard } from './robots/paths/missing-wildcard.ts';
import { regexSyntax } from './robots/paths/regex-syntax.ts';
import { routeParameter } from './robots/paths/route-parameter.ts';
import { severalPaths } from './robots/paths/several-paths.ts';
import { spaceInPath } from './robots/paths/space-in-path.ts';
import { unencodedCharacter } from './robots/paths/unencoded-character.ts';
import { urlInRule } from './robots/paths/url-in-rule.ts';
import { blockedAssets } from './robots/semantic/blocked-assets.ts';
import { blockedSitemap } from './robots/semantic/blocked-sitemap.ts';
import { duplicateRule } from './robots/semantic/duplicate-rule.ts';
import { fusedGroups } from './robots/semantic/fused-groups.ts';
import { lostWildcardRules } from './robots/semantic/lost-wildcard-rules.ts';
import { needlessRule } from './robots/semantic/needless-rule.ts';
import { nonAiCrawlerBlocked } from './robots/semantic/non-ai-crawler-blocked.ts';
import { overriddenRule } from './robots/semantic/overridden-rule.ts';
import { repeatedLine } from './robots/semantic/repeated-line.ts';
import { ruleAfterAiPolicy } from './robots/semantic/rule-after-ai-policy.ts';
import { ruleOutsideGroup } from './robots/semantic/rule-outside-group.ts';
import { siteClosed } from './robots/semantic/site-closed.ts';
import { blockedResource } from './site/blocked-resource.ts';
import { hiddenNoindex } from './site/hidden-noindex.ts';
import { noindexLinkTarget } from './site/noindex-link-target.ts';
import { robotsNotServed } from './site/robots-not-served.ts';
import { ruleMissesPages } from './site/rule-misses-pages.ts';
import { droppedRobotsValue } from './site/dropped-robots-value.ts';
import { headersFileNotPublished } from './site/headers-file-not-published.ts';
import { ignoredHeaderRule } from './site/ignored-header-rule.ts';
import { siteNoindex } from './site/site-noindex.ts';
import { sitemapListsBlocked } from './site/sitemap-lists-blocked.ts';
import { sitemapListsMissing } from './site/sitemap-lists-missing.ts';
import { sitemapListsNoindex } from './site/sitemap-lists-noindex.ts';
import { brokenSitemapLink } from './sitemap/broken-sitemap-link.ts';
import { duplicateSitemapUrl } from './sitemap/duplicate-sitemap-url.ts';
import { invalidLastmod } from './sitemap/invalid-lastmod.ts';
import { invalidSitemapEntry } from './sitemap/invalid-sitemap-entry.ts';
import { invalidSitemapUrl } from './sitemap/invalid-sitemap-url.ts';
import { malformedSitemap } from './sitemap/malformed-sitemap.ts';
import { notASitemap } from './sitemap/not-a-sitemap.ts';
import { sitemapTooLarge } from './sitemap/sitemap-too-large.ts';
import { notEvaluated } from './generated/not-evaluated.ts';
import { sitemapWrongHost } from './sitemap/sitemap-wrong-host.ts';
import { textBeforeDeclaration } from './sitemap/text-before-declaration.ts';
import { wrongNamespace } from './sitemap/wrong-namespace.ts';
import { templateNotRendered } from './generated/template-not-rendered.ts';

/**
 * Every check. A line or a directive gets only the first finding, so the order of those checks matters:
 * from syntax, to the name, to the value.
 */
export const checks: readonly AnyCheck[] = [
  httpStatus,
  wrongFileName,
  wrongEncoding,
  notRobotsTxt,
  fileTooLarge,
  ruleOutsideGroup,

  joinedLines,
  lineTooLong,
  invisibleCharacter,
  lookAlikeCharacter,
  foreignComment,
  quotedValue,
  trailingText,
  missingColon,
  misspeltField,
  misreadField,
  unknownField,
  strayText,

  literalPlaceholder,
  severalPaths,
  urlInRule,
  diskPath,
  regexSyntax,
  htmlEntity,
  missingSlash,
  routeParameter,
  missingWildcard,
  spaceInPath,
  hashInPath,
  unencodedCharacter,
  innerDollar,
  brokenEscape,
  decomposedLetter,

  emptyAgent,
  browserString,
  agentList,
  agentWildcard,
  agentVersion,
  agentCutShort,
  misspeltCrawler,
  retiredCrawler,

  invalidUrl,
  invalidCrawlDelay,
  invalidCleanParam,
  invalidPreference,
  invalidRate,
  pageDirective,
  deadField,

  fusedGroups,
  ruleAfterAiPolicy,
  siteClosed,
  nonAiCrawlerBlocked,
  lostWildcardRules,
  blockedAssets,
  blockedSitemap,
  ignoredCrawlDelay,
  overriddenRule,
  duplicateRule,
  needlessRule,
  repeatedLine,

  notEvaluated,
  templateNotRendered,

  tooManyTags,
  curlyQuotes,
  missingQuotes,
  misspeltHeader,
  headerNotSent,
  invalidHeaderSyntax,
  droppedHeader,
  misspeltMetaName,
  wrongMetaAttribute,
  conflictingDirectives,

  wrongSeparator,
  unknownDirective,
  invalidArgument,
  retiredDirective,
  misaddressedDirective,
  loneIndexifembedded,
  pastDate,

  hiddenNoindex,
  blockedResource,
  sitemapListsBlocked,
  sitemapListsNoindex,
  sitemapListsMissing,
  siteNoindex,
  headersFileNotPublished,
  ignoredHeaderRule,
  droppedRobotsValue,
  noindexLinkTarget,
  ruleMissesPages,
  robotsNotServed,

  notASitemap,
  textBeforeDeclaration,
  malformedSitemap,
  wrongNamespace,
  invalidSitemapEntry,
  invalidSitemapUrl,
  invalidLastmod,
  duplicateSitemapUrl,
  sitemapTooLarge,
  sitemapWrongHost,
  brokenSitemapLink,

  listedUrlRedirects,
  listedUrlFails,
  listedUrlNotCanonical,
  foreignSitemap,

  failedTest,
  invalidTest,
  crossHostTest,
  unenforcedTest,

  invalidConfig,

  invalidIgnoreComment,
];

export const checkIds: readonly string[] = checks.map(({ id }) => id);

const checksByTarget = Map.groupBy(checks, ({ meta }) => meta.target);

export function getChecks<Target extends CheckTarget>(target: Target): readonly Check<Target>[] {
  return (checksByTarget.get(target) ?? []) as Check<Target>[];
}
