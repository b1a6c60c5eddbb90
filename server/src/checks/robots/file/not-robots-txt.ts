import { t } from '../../../base/message.ts';
import { getContentSpan } from '../../../robots/syntax/lines.ts';
import { defineCheck } from '../../check.ts';

export const notRobotsTxt = defineCheck({
  id: 'not-robots-txt',
  meta: {
    target: 'robots-file',
    severity: 'error',
    description: 'The content is HTML or another format, not a robots.txt.',
  },
  *run({ file: { nonRobotsContent, isUtf16 } }) {
    if (!nonRobotsContent || isUtf16) return;
    const { format, from, isWholeFile } = nonRobotsContent;
    const span = getContentSpan(from);
    if (!isWholeFile) {
      const message = t(
        'HTML starts here. Crawlers skip it, apart from any line that looks like a rule. Serve the rules alone.',
      );
      yield { span, severity: 'warning', message };
      return;
    }
    const message =
      format === 'binary'
        ? t(
            'This is binary data, not a robots.txt. Crawlers find no rules in it and crawl everything. Save it as plain text.',
          )
        : t(
            'This is {0}, not a robots.txt. Crawlers skip every line that is not a rule, and crawl what is not blocked. Serve plain text, or status 404.',
            format,
          );
    yield { span, message };
  },
});
