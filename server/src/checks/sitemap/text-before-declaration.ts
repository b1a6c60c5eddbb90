import { t } from '../../base/message.ts';
import { createReplacement } from '../../base/span.ts';
import { defineCheck } from '../check.ts';
import { findLeadingText } from './sitemap-check.ts';

export const textBeforeDeclaration = defineCheck({
  id: 'text-before-declaration',
  meta: {
    target: 'sitemap',
    severity: 'error',
    description: 'Whitespace or other text precedes the XML declaration of a sitemap.',
  },
  *run(context) {
    const span = findLeadingText(context);
    if (!span) return;
    const edits = [createReplacement(span, '')];
    if (context.text.slice(span.start, span.end).trim() === '') {
      yield {
        span,
        severity: 'warning',
        message: t(
          'Whitespace before the XML declaration makes this invalid XML. Google tolerates it, but other parsers reject the sitemap. Remove it.',
        ),
        fixes: () => [{ title: t('Remove the whitespace'), edits }],
      };
    } else {
      yield {
        span,
        message: t('Search engines reject this sitemap, because this text precedes the XML. Remove it.'),
        fixes: () => [{ title: t('Remove the text'), edits, manual: true }],
      };
    }
  },
});
