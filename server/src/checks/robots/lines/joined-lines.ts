import { t } from '../../../base/message.ts';
import { getContentSpan, parseLines } from '../../../robots/syntax/lines.ts';
import { decidesCrawling } from '../../../catalog/fields.ts';
import { createSplitFix } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

const NAME = String.raw`(?:user-agent|disallow|(?<!dis)allow|sitemap|crawl-delay)`;

/** After a space, any value counts. Without one, as in `/wiki/Sitemap:Help`, the value must be plausible. */
const NEXT_DIRECTIVE = new RegExp(String.raw`(?=(?<=\s|\\n|>)${NAME} ?:|${NAME}:(?:\s|\/|\*$|https?:))`, 'i');

const TRAILING_SEPARATOR = /(?:\\r)?(?:\\n|<br ?\/?>|[;,|])$/i;

export const joinedLines = defineCheck({
  id: 'joined-lines',
  meta: {
    target: 'line',
    fields: ['user-agent', 'allow', 'disallow', 'sitemap', 'crawl-delay', 'host'],
    severity: 'error',
    description: 'A line contains more than one directive.',
  },
  run({ line, file }) {
    if (!line.value.includes(':')) return undefined;
    const parts = file.getLineContent(line).split(NEXT_DIRECTIVE);
    if (parts.length < 2) return undefined;
    const directives = parts
      .map((part) => part.trim().replace(TRAILING_SEPARATOR, '').trim())
      // In `User-agent: User-agent: Bot` the first field name is a duplicate.
      .filter(
        (part, index) =>
          !part.endsWith(':') || !parts[index + 1]?.toLowerCase().startsWith(part.toLowerCase()),
      );
    const losesRules = parseLines(directives.join('\n')).some(
      ({ field }) => decidesCrawling(field) || field === 'sitemap',
    );
    return {
      span: getContentSpan(line),
      severity: losesRules ? 'error' : 'warning',
      message: t(
        'Crawlers read all of this as one value, so it does not work. Put each directive on a line of its own.',
      ),
      // In `Disallow: /Sitemap: x` the slash is probably not a rule by itself.
      fixes: () =>
        parts.slice(0, -1).some((part) => /^disallow: ?\/$/i.test(part))
          ? []
          : [createSplitFix(line, directives, file)],
    };
  },
});
