import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { createRewriteFixes } from './directive-fixes.ts';
import { defineCheck } from '../check.ts';

const CORRECT_NAME = 'X-Robots-Tag';

export const misspeltHeader = defineCheck({
  id: 'misspelt-header',
  meta: {
    target: 'page',
    severity: 'error',
    description: 'The header name `X-Robots-Tag` is misspelt.',
  },
  *run({ page: { config } }) {
    for (const { name } of config?.headers ?? []) {
      if (name.text.toLowerCase() === CORRECT_NAME.toLowerCase()) continue;
      yield {
        span: name,
        message: t(
          'Search engines ignore this: they read no header {0}. Write {1}.',
          formatCodeSpan(name.text),
          formatCodeSpan(CORRECT_NAME),
        ),
        fixes: () => createRewriteFixes(name, CORRECT_NAME),
      };
    }
  },
});
