import { t, type Message } from '../../base/message.ts';
import { findClosestMatch } from '../../base/spelling.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import type { PageDirective } from '../../catalog/page-directives.ts';
import { isValidArgument } from '../../directives/arguments.ts';
import { createRewriteFixes } from './directive-fixes.ts';
import { defineCheck } from '../check.ts';

type ArgumentType = NonNullable<PageDirective['argument']>;

const SIZE_ALIASES = new Map([
  ['big', 'large'],
  ['max', 'large'],
  ['-1', 'large'],
  ['medium', 'standard'],
  ['small', 'standard'],
  ['0', 'none'],
]);

export const invalidArgument = defineCheck({
  id: 'invalid-argument',
  meta: {
    target: 'directive',
    severity: 'warning',
    description: 'The argument of a page directive is invalid.',
  },
  run({ directive }) {
    const { known, name, argument } = directive;
    if (!known) return undefined;
    const expected = known.argument;
    if (!expected) {
      if (!argument) return undefined;
      const message = t('Search engines may ignore this: {0} takes no argument.', formatCodeSpan(name.text));
      return { span: directive, message };
    }
    if (isValidArgument(expected, argument?.text ?? '')) return undefined;
    return {
      span: argument?.text ? argument : directive,
      message: t(
        'Search engines ignore this: {0} must be followed by a colon and {1}.',
        formatCodeSpan(name.text),
        describeArgument(expected),
      ),
      fixes: () =>
        argument
          ? createRewriteFixes(argument, findIntendedArgument(expected, argument.text.toLowerCase()))
          : [],
    };
  },
});

function describeArgument(expected: ArgumentType): Message {
  if (expected === 'number') return t('a whole number, or -1 for no limit');
  if (expected === 'date') return t('a date such as `2030-09-21` or `25 Jun 2030 15:00:00 GMT`');
  return t('one of {0}', expected.map((value) => formatCodeSpan(value)).join(', '));
}

function findIntendedArgument(expected: ArgumentType, text: string): string | undefined {
  const candidate =
    expected === 'number'
      ? /^\d+(?= ?[a-z]+$)/.exec(text)?.[0]
      : expected === 'date'
        ? text.replace(/^(\d\d)\.(\d\d)\.(\d{4})$/, '$3-$2-$1')
        : (findClosestMatch(text, expected) ?? SIZE_ALIASES.get(text));
  return candidate !== undefined && isValidArgument(expected, candidate) ? candidate : undefined;
}
