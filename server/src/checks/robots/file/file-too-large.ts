import { t } from '../../../base/message.ts';
import { defineCheck } from '../../check.ts';

export const fileTooLarge = defineCheck({
  id: 'file-too-large',
  meta: {
    target: 'robots-file',
    severity: 'error',
    description: 'The file exceeds the 500 KiB that crawlers read.',
  },
  *run({ file: { robots, nonRobotsContent, isUtf16 } }) {
    const last = robots.lines.at(-1);
    if (!robots.isTooLarge || !last || nonRobotsContent?.isWholeFile || isUtf16) return;
    yield {
      span: last,
      message: t(
        'Googlebot stops reading on this line, at the limit of 500 KiB, and Yandex ignores the whole file. Shorten it, for instance with wildcards.',
      ),
    };
  },
});
