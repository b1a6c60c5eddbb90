import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { findPage } from '../../project/page-source.ts';
import { defineCheck } from '../check.ts';

export const headersFileNotPublished = defineCheck({
  id: 'headers-file-not-published',
  meta: {
    target: 'site',
    severity: 'warning',
    description: 'A `_headers` file with an `X-Robots-Tag` is not at the top of the published directory.',
  },
  run: ({ hostConfiguration }) =>
    (hostConfiguration?.misplacedFiles ?? []).map(({ source, expectedPath }) => ({
      uri: source.uri,
      span: findPage(source)?.tags[0] ?? { start: 0, end: 0 },
      message: t(
        'Crawlers do not get this header: the host reads `_headers` only at the top of the published directory. Move the file to {0}.',
        formatCodeSpan(expectedPath),
      ),
    })),
});
