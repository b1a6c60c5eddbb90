import { t } from '../../../base/message.ts';
import { REPLACEMENT_CHARACTER } from '../../../base/utf8.ts';
import { decidesCrawling } from '../../../catalog/fields.ts';
import { hasContent } from '../../../robots/syntax/lines.ts';
import { defineCheck } from '../../check.ts';

/** UTF-8 that was once read as Latin-1 and saved again, which turns `ü` into `Ã¼`. */
const DOUBLY_ENCODED = /Ã[\u0080-\u00BF]/;

export const wrongEncoding = defineCheck({
  id: 'wrong-encoding',
  meta: {
    target: 'robots-file',
    severity: 'error',
    description: 'The file is not encoded in UTF-8.',
  },
  *run({ file }) {
    const { lines, text } = file.maskedRobots;
    if (file.isUtf16) {
      const message = t(
        'Crawlers find no rules here and crawl everything: the file is saved as UTF-16. Save it as UTF-8.',
      );
      yield { span: { start: 0, end: lines[0]?.end ?? 0 }, message };
      return;
    }
    // An editor that knows the encoding shows the correct letters, but crawlers get invalid UTF-8.
    const invalidTextPattern = file.encoding.startsWith('utf8')
      ? new RegExp(`${REPLACEMENT_CHARACTER}|${DOUBLY_ENCODED.source}`)
      : /[^\0-\x7F]/;
    if (
      file.nonRobotsContent?.isWholeFile ||
      !invalidTextPattern.test(text.slice(0, file.maskedRobots.truncationOffset))
    )
      return;

    const affected = lines.filter((line) => invalidTextPattern.test(text.slice(line.start, line.end)));
    const directives = affected.filter(
      (line) => hasContent(line) && invalidTextPattern.test(file.getLineContent(line)),
    );
    const rule = directives.find((line) => decidesCrawling(line.lenientField));
    const first = rule ?? directives[0] ?? affected[0];
    if (!first) return;
    if (DOUBLY_ENCODED.test(text.slice(first.start, first.end))) {
      const message = t(
        'Crawlers take these garbled letters literally: the text went through a wrong encoding once. Type them again.',
      );
      if (directives.length > 0) yield { span: first, severity: 'warning', message };
    } else if (directives.length > 0) {
      const message = t(
        'Crawlers misread the special letters on this line: the file is not saved as UTF-8. Save it as UTF-8.',
      );
      yield { span: first, severity: rule ? 'error' : 'warning', message };
    } else {
      const message = t(
        'The file is not saved as UTF-8. Only comments are affected so far, but a rule with non-ASCII letters would be. Save it as UTF-8.',
      );
      yield { span: first, severity: 'information', message };
    }
  },
});
