import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { findCrawler } from '../../../catalog/crawler-lookup.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { createReplacementFix } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const agentVersion = defineCheck({
  id: 'agent-version',
  meta: {
    target: 'line',
    fields: ['user-agent'],
    severity: 'information',
    description: 'A crawler name is followed by a version number.',
  },
  run({ line }) {
    // After a space, a number may be part of the name, as in `Brightbot 1.0`, unless the rest is a main crawler.
    const beforeNumber = findCrawler(line.value) ? undefined : /^(\S+) v?\d[\d.]*$/i.exec(line.value)?.[1];
    const name =
      /^([^/]*[^/\s]) ?\/ ?v?\d/i.exec(line.value)?.[1] ??
      (findCrawler(beforeNumber ?? '')?.main && beforeNumber);
    if (name === undefined) return undefined;
    const span = getValueSpan(line);
    return {
      span,
      message: t(
        'A group cannot address one version of a crawler: most ignore the version, and strict ones the whole line. Write {0}.',
        formatCodeSpan(name),
      ),
      fixes: () => [
        createReplacementFix(span, name, name === beforeNumber ? { changes: 'crawling' } : undefined),
      ],
    };
  },
});
