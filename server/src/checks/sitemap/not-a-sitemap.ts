import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { SITEMAP_NAMESPACE } from '../../sitemap/sitemap.ts';
import { defineCheck } from '../check.ts';

export const notASitemap = defineCheck({
  id: 'not-a-sitemap',
  meta: {
    target: 'sitemap',
    severity: 'error',
    description: 'A sitemap file holds HTML, other content, or nothing.',
  },
  *run({ text, sitemap: { format, root }, isDeclared }) {
    const isHtml = /^(?:html|head|body)$/i.test(root?.name ?? '');
    if (format || !(isDeclared || isHtml || root?.namespace === SITEMAP_NAMESPACE)) return;
    if (!root) {
      const message =
        text.trim() === ''
          ? t('Search engines reject this sitemap, because it is empty. Generate it again, or remove it.')
          : t(
              'Search engines reject this file, because it is neither XML with a `<urlset>` nor a list of URLs.',
            );
      yield { span: { start: 0, end: text.slice(0, 100).search(/[\r\n]|$/) }, message };
      return;
    }
    const message = isHtml
      ? t('Search engines reject this file, because it is an HTML page. Serve the XML sitemap at this URL.')
      : t(
          'Search engines reject this file, because its root element is {0}. Use `<urlset>` or `<sitemapindex>`.',
          formatCodeSpan(`<${root.name}>`),
        );
    yield { span: { start: root.start, end: root.end }, message };
  },
});
