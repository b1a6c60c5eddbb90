import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

export const spaceInPath = defineCheck({
  id: 'space-in-path',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'error',
    description: 'A path contains an unencoded space.',
  },
  run({ line }) {
    if (!/[ \t]/.test(line.value)) return undefined;
    const encoded = line.value.replace(/[ \t]/g, '%20');
    const joined = line.value.replace(/[ \t]+/g, '');
    // No file name starts or ends with a space, so one beside a slash or a wildcard is a typo.
    const isStraySpace = /[/*][ \t]|[ \t][/*$]/.test(line.value) && !/\w[ \t]\w/.test(line.value);
    const [best, other] = isStraySpace ? [joined, encoded] : [encoded, joined];
    // With `%20` or without spaces, a list such as `/a/ /b/ /` would still match nothing, but have no finding.
    const isList = /[,;|][ \t]|\S\/[ \t]+\/.*[ \t]\//.test(line.value);
    // `/admin private` may be two paths.
    const isGuess = /\/[ \t]+\/|^\/[\w \t-]+$| and /.test(line.value);
    return {
      span: getValueSpan(line),
      message: isList
        ? t(
            'Crawlers read this as one long path, so none of these is matched. Give each path a line of its own.',
          )
        : t(
            'This rule never matches: in a URL, crawlers send a space as `%20`. Write {0}.',
            formatCodeSpan(best),
          ),
      fixes: () =>
        (isList ? [] : [best, other]).flatMap((value) =>
          createValueFixes(line, value).map((fix) =>
            value === best && !isGuess ? fix : { ...fix, manual: true },
          ),
        ),
    };
  },
});
