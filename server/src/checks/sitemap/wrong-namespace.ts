import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { createInsertion } from '../../base/span.ts';
import { isProtocolFormat, SITEMAP_NAMESPACE } from '../../sitemap/sitemap.ts';
import { defineCheck } from '../check.ts';
import { createFixes } from './sitemap-check.ts';

/** Google's own versions of the protocol, which it still accepts. */
const LEGACY_NAMESPACE = /^http:\/\/www\.google\.com\/schemas\/sitemap\/0\.(?:84|9|90)$/;

export const wrongNamespace = defineCheck({
  id: 'wrong-namespace',
  meta: {
    target: 'sitemap',
    severity: 'warning',
    description: 'The root element of a sitemap lacks the namespace of the sitemap protocol.',
  },
  *run({ text, sitemap: { root } }) {
    if (!root || !isProtocolFormat(root.format) || root.namespace === SITEMAP_NAMESPACE) return;
    if (LEGACY_NAMESPACE.test(root.namespace ?? '')) return;
    const attribute = `xmlns="${SITEMAP_NAMESPACE}"`;
    const match = /(?<=\s)xmlns\s*=\s*(?:"[^"]*"|'[^']*')/.exec(text.slice(root.start, root.end));
    const start = root.start + (match?.index ?? 0);
    const span = { start, end: match ? start + match[0].length : root.end };
    const edit = match
      ? { ...span, text: attribute }
      : createInsertion(root.start + 1 + root.name.length, ` ${attribute}`);
    yield {
      span,
      message: t(
        'Search engines may reject this sitemap, because its namespace is not that of the protocol. Write exactly {0}.',
        formatCodeSpan(attribute),
      ),
      fixes: () =>
        createFixes(text, root.name.includes(':') ? [] : [edit], {
          title: t('Use the namespace of the protocol'),
        }),
    };
  },
});
