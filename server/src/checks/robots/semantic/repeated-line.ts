import { groupBy } from '../../../base/collections.ts';
import { t } from '../../../base/message.ts';
import { getSitemapLines } from '../../../robots/analysis/compare-fields.ts';
import { dialects } from '../../../robots/matching/dialects.ts';
import { formatLineNumber, getContentSpan, type Line } from '../../../robots/syntax/lines.ts';
import { removeLine } from '../../fixes/line-fixes.ts';
import type { CheckResult } from '../../diagnostic.ts';
import type { RulesCheckContext } from '../robots-check.ts';
import { defineCheck } from '../../check.ts';

export const repeatedLine = defineCheck({
  id: 'repeated-line',
  meta: {
    target: 'rules',
    severity: 'warning',
    description: 'A User-agent, Sitemap or Crawl-delay line is repeated.',
  },
  *run(rules) {
    const { robots, file } = rules;
    yield* findRepeatedLines(
      getSitemapLines(robots).filter((line) => !file.hasTemplateSyntax(line)),
      ({ value }) => value,
      rules,
    );
    // In the Yandex dialect, names share a group only if they are on consecutive lines.
    for (const { agents } of robots.getView(dialects.yandex).groups) {
      if (agents.length > 1) yield* findRepeatedLines(agents, ({ value }) => value.toLowerCase(), rules);
    }
    for (const { others } of robots.getView(dialects.bing).groups) {
      if (others.length > 1)
        yield* findRepeatedLines(
          others.filter(({ field }) => field === 'crawl-delay'),
          () => '',
          rules,
        );
    }
  },
});

function* findRepeatedLines(
  lines: readonly Line[],
  getKey: (line: Line) => string,
  { file, invalidLines }: RulesCheckContext,
): Generator<CheckResult> {
  for (const [first, ...later] of groupBy(
    lines.filter((line) => !invalidLines.has(line)),
    getKey,
  ).values()) {
    for (const line of later) {
      const related = [{ span: getContentSpan(first), message: t('The earlier line') }];
      const common = { span: getContentSpan(line), related };
      if (line.field === 'crawl-delay' && Number(line.value) !== Number(first.value)) {
        const message = t(
          'Line {0} gives this group another delay, and it is not known which one crawlers take. Keep one.',
          formatLineNumber(first),
        );
        yield { ...common, message };
        continue;
      }
      yield {
        ...common,
        severity: 'hint',
        tag: 'unnecessary',
        message: t('This line changes nothing: line {0} has it already.', formatLineNumber(first)),
        // Between User-agent lines, even a needless line separates groups for some crawlers.
        fixes: () => [{ title: t('Remove the line'), edits: [removeLine(line, file)], manual: true }],
      };
    }
  }
}
