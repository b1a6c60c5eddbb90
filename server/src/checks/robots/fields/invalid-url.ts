import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { fields } from '../../../catalog/fields.ts';
import { getContentSpan, getValueSpan } from '../../../robots/syntax/lines.ts';
import { parseWebUrl, startsWithHost } from '../../../robots/url.ts';
import { findSitemapOrigin } from '../../../robots/origin.ts';
import type { RobotsFile } from '../../../robots/robots-file.ts';
import { createValueFixes, createSplitFix } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const invalidUrl = defineCheck({
  id: 'invalid-url',
  meta: {
    target: 'line',
    fields: ['sitemap', 'license', 'schemamap', 'agentmap'],
    severity: 'error',
    description: 'A field that takes a URL has an invalid value.',
  },
  run({ line, file }) {
    const { field, value } = line;
    if (!field) return undefined;
    const severity = field === 'sitemap' && value !== '' ? 'error' : 'warning';
    const urls = value.split(/[\s,;]{1,9}(?=https?:\/\/)/i);
    if (urls.length > 1) {
      return {
        span: getValueSpan(line),
        severity,
        message: t('Crawlers read this as one URL, which does not exist. Give each URL a line of its own.'),
        fixes: () => [
          createSplitFix(
            line,
            urls.map((url) => `${line.name}: ${url}`),
            file,
          ),
        ],
      };
    }
    if (parseWebUrl(value) && !/^https?:\/\/https?[:/]/i.test(value)) {
      if (/^https?:\/\/(?:localhost|undefined|null)\b(?![.-])|\*|^https?:\/\/[^/]+\.xml$/i.test(value)) {
        const message = t('Crawlers cannot fetch this URL. Name one file, on the public host of the site.');
        return { span: getValueSpan(line), severity: 'warning', message };
      }
      if (!/\s/.test(value)) return undefined;
      const message = t(
        'Crawlers may not find this URL: it holds a space. Write that as `%20`, or put `#` before a note.',
      );
      return { span: getValueSpan(line), severity: 'warning', message };
    }
    // Agentmap asks for a URL, but not for an absolute one.
    if (field === 'agentmap' && value.startsWith('/')) return undefined;
    const url = findAbsoluteUrl(value, file);
    return {
      span: value === '' ? getContentSpan(line) : getValueSpan(line),
      severity,
      message: t(
        'Crawlers ignore this line: {0} takes a full URL with scheme and host, such as {1}.',
        fields[field].name,
        formatCodeSpan(url ?? createExampleUrl(value)),
      ),
      fixes: () => createValueFixes(line, url).map((fix) => ({ ...fix, manual: true as const })),
    };
  },
});

function findAbsoluteUrl(value: string, file: RobotsFile): string | undefined {
  const rest = value.replace(/^(?:h?t{1,3}ps?(?::\/*|;?\/+))+|^:?\/\//i, '');
  if (rest !== value || startsWithHost(rest)) return parseWebUrl(`https://${rest}`)?.href;
  const origin = file.origin ?? findSitemapOrigin(file.maskedRobots);
  return origin !== undefined && /^[\w/.-]+$/.test(value) ? new URL(value, origin).href : undefined;
}

function createExampleUrl(value: string): string {
  return `https://example.com/${/^[\w/.-]+$/.test(value) ? value.replace(/^\.?\//, '') : 'sitemap.xml'}`;
}
