import { formatCodeSpan } from '../../base/format-text.ts';
import { concat, t } from '../../base/message.ts';
import { findClosestMatch } from '../../base/spelling.ts';
import { defineCheck } from '../check.ts';
import { MAX_DIAGNOSTICS_PER_CHECK, type CheckResult } from '../diagnostic.ts';
import { createReplacementFix } from '../fixes/line-fixes.ts';
import { FILE_KEYWORD, getIgnoreComments, LINE_KEYWORD, type IgnoreWord } from '../runner/ignore-comments.ts';

/** Elsewhere in a page or a script, the keyword is ordinary text. */
const COMMENT_START = /#|\/[/*]|<!--|\{\{[!-]|^\s*\*/;
const MAX_COMMENT_PREFIX_LENGTH = 200;

export const invalidIgnoreComment = defineCheck({
  id: 'invalid-ignore-comment',
  meta: {
    target: 'source',
    severity: 'warning',
    description: 'An ignore comment names no check, or a check that does not exist.',
  },
  *run({ source, checkIds }) {
    let count = 0;
    for (const { keyword, words, line } of getIgnoreComments(source)) {
      const prefixStart = Math.max(line.start, keyword.start - MAX_COMMENT_PREFIX_LENGTH);
      if (!COMMENT_START.test(source.text.slice(prefixStart, keyword.start))) continue;
      if (words.length === 0 || (keyword.text !== LINE_KEYWORD && keyword.text !== FILE_KEYWORD)) {
        const message = t(
          'This comment disables no check. Write {0} or {1}, followed by the id of a check.',
          formatCodeSpan(LINE_KEYWORD),
          formatCodeSpan(FILE_KEYWORD),
        );
        yield { span: keyword, message };
        continue;
      }
      for (const word of words) {
        const id = word.text.toLowerCase();
        if (checkIds.includes(id) || !(word.isId || id.includes('-'))) continue;
        // The search is expensive, and results past the limit are never shown.
        const similarId = count++ < MAX_DIAGNOSTICS_PER_CHECK ? findClosestMatch(id, checkIds) : undefined;
        if (word.isId || similarId !== undefined) yield createUnknownIdResult(word, similarId);
      }
    }
  },
});

function createUnknownIdResult(word: IgnoreWord, similarId: string | undefined): CheckResult {
  const message = t('There is no check {0}.', formatCodeSpan(word.text));
  if (similarId === undefined) return { span: word, message };
  return {
    span: word,
    message: concat`${message} ${t('Did you mean {0}?', formatCodeSpan(similarId))}`,
    fixes: () => [createReplacementFix(word, similarId, { manual: true })],
  };
}
