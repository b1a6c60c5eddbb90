import { t } from '../../../base/message.ts';
import { createInsertion, createReplacement, type Span } from '../../../base/span.ts';
import { formatCodeSpan } from '../../../base/format-text.ts';
import { isRuleField } from '../../../catalog/fields.ts';
import { getContentSpan, type Line } from '../../../robots/syntax/lines.ts';
import type { RobotsFile } from '../../../robots/robots-file.ts';
import type { Fix, CheckResult } from '../../diagnostic.ts';
import { defineCheck } from '../../check.ts';

const LINE_COMMENT_START = /^(?:<!--|\/\*+(?=\s|$)|\/\*(?=.*\*\/$)|\/\/+|;+|--+(?=\s)|REM(?=\s))/;
const TRAILING_COMMENT_START = /\s(<!--|\/\*(?=\s.*\*\/$)|\/\/|;|--(?=\s))/;
const BLOCK_END = /\s?(?:-->|\*\/)$/;

/** The end of a block comment is searched for within this many lines. */
const MAX_BLOCK_LINE_COUNT = 50;

export const foreignComment = defineCheck({
  id: 'foreign-comment',
  meta: {
    target: 'line',
    fields: 'all',
    severity: 'error',
    description: 'A comment uses the syntax of another language.',
  },
  run({ line, file }) {
    return line.field ? checkTrailingComment(line) : checkLineComment(line, file);
  },
});

function checkTrailingComment(line: Line): CheckResult | undefined {
  const match = TRAILING_COMMENT_START.exec(line.value);
  const mark = match?.[1];
  if (!match || !mark || /^mozilla|\(/i.test(line.value)) return undefined;
  const span = { start: line.valueStart + match.index + 1, end: getContentSpan(line).end };
  return {
    span,
    severity: isRuleField(line.field) || line.field === 'sitemap' ? 'error' : 'warning',
    message: t(
      'Crawlers read this as part of the value: {0} starts no comment here. Use `#`.',
      formatCodeSpan(mark),
    ),
    fixes: () => [
      { ...createHashCommentFix(span, line.value.slice(match.index + 1 + mark.length)), changes: 'crawling' },
    ],
  };
}

function checkLineComment(line: Line, file: RobotsFile): CheckResult | undefined {
  const content = file.getLineContent(line);
  const span = getContentSpan(line);
  const mark = LINE_COMMENT_START.exec(content)?.[0];
  if (mark === undefined) return undefined;
  const block = /^(?:<!--|\/\*)/.test(mark) && !BLOCK_END.test(content) ? findBlockLines(line, file) : [];
  const last = block.at(-1);
  if (last) {
    const hasRules = block.some(({ field }) => field);
    const edits = block.map(({ nameStart }) => createInsertion(nameStart, '# '));
    return {
      span: { start: span.start, end: getContentSpan(last).end },
      severity: hasRules ? 'error' : 'warning',
      message: t(
        'Crawlers obey any rule in this block: {0} starts no comment here. Put `#` before each line.',
        formatCodeSpan(mark),
      ),
      fixes: () => [{ title: t('Turn the block into comments'), edits, changes: 'crawling' }],
    };
  }
  return {
    span,
    severity: 'warning',
    message: t(
      'Crawlers skip this line only because they cannot read it: {0} starts no comment here. Use `#`.',
      formatCodeSpan(mark),
    ),
    // To Bing a line with a colon is a field, and so ends a run of User-agent lines.
    fixes: () => [
      {
        ...createHashCommentFix(span, content.slice(mark.length)),
        ...(line.separator === 'colon' && { changes: 'crawling' }),
      },
    ],
  };
}

function findBlockLines(line: Line, file: RobotsFile): Line[] {
  const lines = file.maskedRobots.lines.slice(line.number - 1, line.number + MAX_BLOCK_LINE_COUNT);
  const last = lines.findIndex((candidate) => /^\*\/$|\s\*\/$|-->$/.test(file.getLineContent(candidate)));
  return lines.slice(0, last + 1).filter(({ name }) => name !== '');
}

function createHashCommentFix(span: Span, comment: string): Fix {
  return {
    title: t('Start the comment with `#`'),
    edits: [createReplacement(span, `# ${comment.replace(BLOCK_END, '').trim()}`.trimEnd())],
  };
}
