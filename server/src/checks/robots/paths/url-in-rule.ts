import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { matchesEverything } from '../../../robots/matching/pattern.ts';
import { findSiteHost } from '../../../robots/origin.ts';
import { startsWithHost } from '../../../robots/url.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

const DOMAIN = String.raw`[\w.-]+\.(?:com|org|net|edu|gov|io|de|uk|fr|ru)(?=/|$)`;

const ORIGIN = new RegExp(String.raw`^(?:(?:https?|ftp)://[^/?]*|www\.[^/?]+|${DOMAIN})`, 'i');

/** Sites also block such paths on purpose, as broken links lead crawlers there. */
const ORIGIN_AS_PATH = new RegExp(String.raw`^(?:/https?://|//|/www\.|\*\.)${DOMAIN}`, 'i');

export const urlInRule = defineCheck({
  id: 'url-in-rule',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'error',
    description: 'A rule contains a URL instead of a path.',
  },
  run({ line, file }) {
    const origin = ORIGIN.exec(line.value)?.[0] ?? findLeadingHost(line.value);
    if (origin === undefined) {
      if (!ORIGIN_AS_PATH.test(line.value)) return undefined;
      const message = t(
        'Crawlers look for this host name in the path of a URL: a rule never sees the host. Write only the path.',
      );
      return { span: getValueSpan(line), severity: 'warning', message };
    }
    const path = line.value.slice(origin.length).replace(/^(?!\/)/, '/');
    const isWholeHost = matchesEverything(path.split(/\s/, 1).join(''));
    const normalizeHost = (host: string): string =>
      host.toLowerCase().replace(/^(?:\w+:\/\/)?(?:www\.)?/, '');
    const isForOtherHost =
      isWholeHost || normalizeHost(origin) !== normalizeHost(findSiteHost(file) ?? origin);
    return {
      span: getValueSpan(line),
      message: isForOtherHost
        ? t(
            'Crawlers ignore this rule: it holds a host, not a path. Each host needs a robots.txt of its own.',
          )
        : t('Crawlers ignore this rule: it holds a full URL, not a path. Write {0}.', formatCodeSpan(path)),
      fixes: () =>
        (isWholeHost || /\s/.test(path) ? [] : createValueFixes(line, path)).map((fix) => ({
          ...fix,
          ...(isForOtherHost && { manual: true }),
        })),
    };
  },
});

function findLeadingHost(value: string): string | undefined {
  return /^[a-z\d]/i.test(value) && startsWithHost(value) ? /^[\w.:-]+(?=\/|$)/.exec(value)?.[0] : undefined;
}
