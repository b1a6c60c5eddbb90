import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

/** Each is rare in real paths, unlike `[]`, `(x)`, `+` or `/.*` for dot files. */
const SYNTAX = [
  /^\/?\^|^\.\*/,
  /(?<=\.[a-z]{2,4})\?(?=[a-z]?\$$)(?<!\.(?:php|html|aspx?|jsp)\?)/,
  /\[(?:\^[^\]]{1,40}|[^\]]{0,40}(?:0-9|1-9|a-z|A-Z|a-f)[^\]]{0,40})\]/,
  /\\[dwsDWS](?![a-z])|\\[.?/*$+-]/,
  /\((?:\?[:!=]|\.[*+]\)|[^()|]{1,40}\|[^()]{1,80}\))/,
  /\{\w{1,20}(?:,\w{0,20}){1,9}\}/,
  /\.\+|(?<=\w\/)\.\*|(?<=\/)\.\*(?=[./?])/,
];

export const regexSyntax = defineCheck({
  id: 'regex-syntax',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'error',
    description: 'A rule uses regular expression or glob syntax that crawlers do not support.',
  },
  run({ line }) {
    if (!/[\^[\\({]|\.[*+]|\?.?\$/.test(line.value)) return undefined;
    const syntax = SYNTAX.map((pattern) => pattern.exec(line.value)?.[0]).find(Boolean);
    if (syntax === undefined) return undefined;
    const plain = line.value
      .replace(/^\/?\^\/?/, '/')
      .replace(/\(\.[*+]\)|(?<!\\)\.[*+]/g, '*')
      .replace(/\\([.?/+-])/g, '$1');
    const isTranslated = /^[/*]/.test(plain) && !SYNTAX.some((pattern) => pattern.test(plain));
    return {
      span: getValueSpan(line),
      // With a dot or a question mark, the rule may be meant literally.
      severity: /^[/*]/.test(line.value) && /^[.?]/.test(syntax) ? 'warning' : 'error',
      message: t(
        'Crawlers take {0} literally: a rule is no regular expression. Only `*` and a final `$` have a meaning.',
        formatCodeSpan(syntax),
      ),
      fixes: () => (isTranslated ? createValueFixes(line, plain) : []),
    };
  },
});
