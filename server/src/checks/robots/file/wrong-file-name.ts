import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { isMisnamedRobots, getBaseName } from '../../../project/file-kinds.ts';
import { defineCheck } from '../../check.ts';

export const wrongFileName = defineCheck({
  id: 'wrong-file-name',
  meta: {
    target: 'robots-file',
    severity: 'error',
    description: 'The file has a name that crawlers do not request.',
  },
  *run({ file: { path, maskedRobots } }) {
    const name = getBaseName(path);
    if (!isMisnamedRobots(name)) return;
    yield {
      span: maskedRobots.lines[0] ?? { start: 0, end: 0 },
      message: t(
        'Crawlers never ask for {0}. Rename the file to `robots.txt`, in lower case.',
        formatCodeSpan(name),
      ),
    };
  },
});
