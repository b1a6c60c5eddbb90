import { t } from '../../../base/message.ts';
import { createInsertion } from '../../../base/span.ts';
import { isRuleField } from '../../../catalog/fields.ts';
import { isIntendedAgentLine } from '../../../robots/syntax/error-recovery.ts';
import { getContentSpan, hasContent, type Line } from '../../../robots/syntax/lines.ts';
import { isAllowAllRule } from '../../../robots/matching/rules.ts';
import type { RobotsFile } from '../../../robots/robots-file.ts';
import { blocksWholeSite } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const ruleOutsideGroup = defineCheck({
  id: 'rule-outside-group',
  meta: {
    target: 'robots-file',
    severity: 'error',
    description: 'A rule precedes the first User-agent line.',
  },
  *run({ file }) {
    if (file.isUtf16 || file.nonRobotsContent?.isWholeFile) return;
    const ungroupedLines = getLinesBeforeGroups(file).filter(
      (line) => isRuleField(line.lenientField) || line.field === 'crawl-delay',
    );
    const [first] = ungroupedLines;
    if (!first) return;
    const lost = ungroupedLines.find((line) => isRuleField(line.lenientField) && !isAllowAllRule(line));
    yield {
      span: getContentSpan(lost ?? first),
      severity: lost ? 'error' : 'warning',
      message: t(
        'Crawlers ignore everything above the first User-agent line. Put `User-agent: *` above this.',
      ),
      fixes: () => {
        // Without a rule, the new group would merge with the next one.
        const hasRule = ungroupedLines.some((line) => isRuleField(line.field));
        const opening = hasRule ? ['User-agent: *', ''] : ['User-agent: *', 'Disallow:', ''];
        const edits = [createInsertion(first.start, opening.join(file.lineEnd))];
        // A `Disallow: /` was more likely meant for one crawler than for all.
        const isGuess =
          !hasRule || ungroupedLines.some((line) => blocksWholeSite(line.lenientField, line.value));
        return [
          { title: t('Add `User-agent: *`'), edits, changes: 'crawling', ...(isGuess && { manual: true }) },
        ];
      },
    };
  },
});

/** Stops as well where a template may print a User-agent line. */
function getLinesBeforeGroups(file: RobotsFile): readonly Line[] {
  const { lines } = file.maskedRobots;
  const mayStartGroup = (line: Line): boolean =>
    hasContent(line)
      ? isIntendedAgentLine(line, file.getLineContent(line)) || (!line.field && file.hasTemplateSyntax(line))
      : file.hasTemplateSyntax(line) &&
        /\b(?:extends|include|require)/.test(file.text.slice(line.start, line.end));
  const end = lines.findIndex(mayStartGroup);
  return end === -1 ? lines : lines.slice(0, end);
}
