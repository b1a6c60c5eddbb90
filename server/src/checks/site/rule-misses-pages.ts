import { groupBy } from '../../base/collections.ts';
import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { GOOGLEBOT } from '../../catalog/crawler-lookup.ts';
import type { SiteData } from '../../project/site/site-data.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { matchesEverything } from '../../robots/matching/pattern.ts';
import { WILDCARD_SENTINEL } from '../../robots/matching/symbolic-path.ts';
import { type Line } from '../../robots/syntax/lines.ts';
import { defineCheck } from '../check.ts';
import { insertAfter } from '../fixes/line-fixes.ts';
import { splitLocalePrefix } from './locales.ts';
import { findBlockingLine, findNoindex, formatPaths, locateRule } from './site-check.ts';

interface Miss {
  readonly line: Line;
  readonly cause: 'locale' | 'slash';
  readonly path: string;
  /** The values of the Disallow rules that would block the page. */
  readonly patterns: readonly string[];
}

export const ruleMissesPages = defineCheck({
  id: 'rule-misses-pages',
  meta: {
    target: 'site',
    severity: 'information',
    description: 'A Disallow rule misses pages by a locale prefix or a final slash.',
  },
  *run(site) {
    const { robots } = site;
    if (!robots) return;
    const staticPaths = new Set(site.localePrefixes?.length ? site.filePaths : []);
    const misses: Miss[] = [];
    const addMiss = (miss: Miss | undefined): void => {
      if (miss && isUnaddressed(site, robots, miss.path)) misses.push(miss);
    };
    for (const { paths, uri, isRedirect } of site.pages) {
      const [path] = paths;
      if (isRedirect) continue;
      addMiss(findLocaleMiss(robots, path, uri) ?? findSlashMiss(robots, paths));
      // A locale has the noindex of its route.
      if (!site.localePrefixes || staticPaths.has(path) || findNoindex(site, GOOGLEBOT, path)) continue;
      for (const prefix of site.localePrefixes) addMiss(findLocaleMiss(robots, prefix + path, uri));
    }
    const usedLines = misses.some(({ cause }) => cause === 'slash')
      ? findLinesThatBlockFiles(site)
      : undefined;
    for (const [line, all] of groupBy(misses, (miss) => miss.line)) {
      // `Disallow: /images/` is meant for that directory, even if there is a page `/images`.
      const group = all.filter(({ cause }) => cause === 'locale' || !usedLines?.has(line));
      if (group.length === 0) continue;
      const paths = formatPaths(group.map(({ path }) => path));
      const rules = [...new Set(group.flatMap(({ patterns }) => patterns))].map(
        (pattern) => `Disallow: ${pattern}`,
      );
      const ruleList = formatList(
        rules.map((rule) => formatCodeSpan(rule)),
        2,
      );
      yield {
        ...locateRule(robots, line),
        message: group.some(({ cause }) => cause === 'locale')
          ? t(
              'This rule does not block {0}: a rule matches from the start of the path, which here is a locale. To block them too, add {1}.',
              paths,
              ruleList,
            )
          : t(
              'This rule does not block {0}, because a final slash is a part of the path. To block it, add {1}.',
              paths,
              ruleList,
            ),
        fixes: () => [
          {
            title: t('Add {0}', ruleList),
            edits: [insertAfter(line, rules, robots.robotsFile)],
            changes: 'crawling',
            manual: true,
          },
        ],
      };
    }
  },
});

function findLocaleMiss(robots: SourceFile, path: string, uri: string): Miss | undefined {
  const locale = splitLocalePrefix(path, uri);
  const line = locale && locale.rest !== '/' ? findBlockingLine(robots, GOOGLEBOT, locale.rest) : undefined;
  if (!locale || !line?.value.startsWith('/') || matchesEverything(line.value)) return undefined;
  return {
    line,
    cause: 'locale',
    path,
    patterns: [locale.prefix.replace(WILDCARD_SENTINEL, '*') + line.value],
  };
}

/** `Disallow: /login/` misses `/login` and `/login.html`, and `Disallow: /login$` misses `/login/`. */
function findSlashMiss(robots: SourceFile, paths: readonly [string, ...string[]]): Miss | undefined {
  const [path] = paths;
  if (path === '/' || path.includes(WILDCARD_SENTINEL)) return undefined;
  const isDirectory = path.endsWith('/');
  const nearPath = isDirectory ? path.slice(0, -1) : `${path.replace(/\.(?:html?|php)$/, '')}/`;
  const line = findBlockingLine(robots, GOOGLEBOT, nearPath);
  if (line?.value.replace(/[*$]$/, '') !== nearPath) return undefined;
  return {
    line,
    cause: 'slash',
    path,
    patterns: (isDirectory ? [path] : paths.filter((alias) => alias !== nearPath)).map(
      (alias) => `${alias}$`,
    ),
  };
}

/** An Allow rule for the page shows that it is meant to be crawled, and a noindex has to be. */
function isUnaddressed(site: SiteData, robots: SourceFile, path: string): boolean {
  const rule = robots.robotsFile.maskedRobots.getPolicy(GOOGLEBOT).findDecidingRule(path);
  return (!rule || (rule.allow && matchesEverything(rule.source))) && !findNoindex(site, GOOGLEBOT, path);
}

function findLinesThatBlockFiles({ robots, filePaths }: SiteData): Set<Line | undefined> {
  return new Set(filePaths.map((path) => findBlockingLine(robots, GOOGLEBOT, path)));
}
