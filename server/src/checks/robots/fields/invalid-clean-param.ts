import { t } from '../../../base/message.ts';
import { getContentSpan } from '../../../robots/syntax/lines.ts';
import { createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

const MAX_VALUE_LENGTH = 500;

const WELL_FORMED = /^[^\s/?=,;]+(?:\s+[/*]\S*)?$/;

export const invalidCleanParam = defineCheck({
  id: 'invalid-clean-param',
  meta: {
    target: 'line',
    fields: ['clean-param'],
    severity: 'warning',
    description: 'A Clean-param value is malformed.',
  },
  run({ line }) {
    const span = getContentSpan(line);
    if (line.value.length > MAX_VALUE_LENGTH) {
      const message = t(
        'Yandex ignores a Clean-param of more than {0} characters. Spread the parameters over several lines.',
        MAX_VALUE_LENGTH,
      );
      return { span, message };
    }
    if (WELL_FORMED.test(line.value)) return undefined;
    return {
      span,
      message: t(
        'Yandex cannot read this value. Write parameter names joined by `&`, then optionally a path: `sid&sort /forum/`.',
      ),
      fixes: () => createValueFixes(line, normalizeValue(line.value)),
    };
  },
});

function normalizeValue(value: string): string | undefined {
  const words = value.split(/[\s,;&]+/).filter(Boolean);
  const paths = words.filter((word) => word.startsWith('/'));
  const names = words.filter((word) => !word.startsWith('/')).map((name) => name.replace(/^\?|=$/g, ''));
  const result = [names.join('&'), ...paths].join(' ');
  return WELL_FORMED.test(result) ? result : undefined;
}
