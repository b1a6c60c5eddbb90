import { t } from '../../base/message.ts';
import { BYTE_ORDER_MARK } from '../../base/utf8.ts';
import { isUnrenderedTemplate } from '../../project/generated/served-files.ts';
import { defineCheck } from '../check.ts';

export const templateNotRendered = defineCheck({
  id: 'template-not-rendered',
  meta: {
    target: 'robots-location',
    severity: 'error',
    description: 'A robots.txt has template syntax, but its framework publishes it unchanged.',
  },
  *run({ source, site }) {
    const framework = site?.application?.framework;
    const span = isUnrenderedTemplate(source, site) ? source.robotsFile.template?.[0] : undefined;
    if (!framework || !span) return;
    if (framework.id !== 'jekyll') {
      const message = t(
        'Crawlers get this template syntax as it is: {0} does not render the files in this directory. Write the value out.',
        framework.name,
      );
      yield { span, message };
      return;
    }
    const { lineEnd } = source.robotsFile;
    const end = Number(source.text.startsWith(BYTE_ORDER_MARK));
    yield {
      span,
      message: t(
        'Crawlers get this template syntax as it is: Jekyll renders only files with front matter. Add it at the top.',
      ),
      fixes: () => [
        {
          title: t('Add front matter'),
          // Jekyll does not find front matter after a byte order mark.
          edits: [{ start: 0, end, text: ['---', 'layout: null', '---', ''].join(lineEnd) }],
          changes: 'crawling',
          manual: true,
        },
      ],
    };
  },
});
