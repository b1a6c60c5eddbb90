import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { findCrawler } from '../../../catalog/crawler-lookup.ts';
import { dialects } from '../../../robots/matching/dialects.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { insertAfter } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const retiredCrawler = defineCheck({
  id: 'retired-crawler',
  meta: {
    target: 'line',
    fields: ['user-agent'],
    severity: 'hint',
    description: 'A group addresses a crawler that no longer runs.',
  },
  run({ line, file }) {
    const crawler = findCrawler(line.value);
    if (crawler?.status !== 'retired') return undefined;
    const { name, successor } = crawler;
    const common = { span: getValueSpan(line), tag: 'deprecated' } as const;
    if (successor === undefined)
      return { ...common, message: t('{0} is retired, so this line does nothing.', name) };

    const message = t(
      '{0} is retired. Its successor is {1}, which does not answer to this name.',
      name,
      successor,
    );
    // Rules for a retired secondary crawler were probably not meant for the main crawler of a search engine.
    const isEngine = findCrawler(successor)?.purpose === 'search';
    if (isEngine || file.maskedRobots.getView(dialects.rfc9309).hasGroupFor(successor))
      return { ...common, message };
    const edits = [insertAfter(line, [`${line.name}: ${successor}`], file)];
    return {
      ...common,
      message,
      fixes: () => [
        {
          title: t('Add {0} to this group', formatCodeSpan(successor)),
          edits,
          changes: 'crawling',
          manual: true,
        },
      ],
    };
  },
});
