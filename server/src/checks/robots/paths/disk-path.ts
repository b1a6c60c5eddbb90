import { t } from '../../../base/message.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

const FILE_SYSTEM_PATH =
  /^(?:[a-z]:[\\/]|\/(?:var\/www|srv\/www|usr\/share\/nginx|home\/[^/]+\/public_html)\/)/i;
const UP_TO_WEB_ROOT = /^.*?\/(?:html|htdocs|httpdocs|public_html|wwwroot)(?=\/)/i;

export const diskPath = defineCheck({
  id: 'disk-path',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'error',
    description: 'A rule contains a file system path instead of a URL path.',
  },
  run({ line }) {
    if (!FILE_SYSTEM_PATH.test(line.value)) return undefined;
    const path = line.value.replaceAll('\\', '/');
    return {
      span: getValueSpan(line),
      severity: path.startsWith('/') ? 'warning' : 'error',
      message: t(
        'Crawlers compare a rule with the URL, not with a file system path. Write the path that follows the host name.',
      ),
      fixes: () =>
        UP_TO_WEB_ROOT.test(path) ? createValueFixes(line, path.replace(UP_TO_WEB_ROOT, '')) : [],
    };
  },
});
