import { t } from '../../../base/message.ts';
import { getValueSpan } from '../../../robots/syntax/lines.ts';
import { matchesEverything } from '../../../robots/matching/pattern.ts';
import { startsWithHost } from '../../../robots/url.ts';
import { RULE_FIELDS } from '../robots-check.ts';
import { createSplitFix, createValueFixes } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';
import { findIntendedPath } from './intended-path.ts';

const ITEM_END = String.raw`(?<=\w\/|\w=|\.[a-z]{2,4}\$?|\S["'])`;
const ITEM_START = String.raw`(?=["'/*]|[.?][\w/]|https?:\/\/)`;

const SEPARATOR = new RegExp(
  [
    String.raw` ?[,;|][ \t]+(?:and |or )?|\t\s*| \s+`,
    String.raw`${ITEM_END} +(?:and |or )?| +(?:and |or )?${ITEM_START}`,
    // A bare comma also occurs inside paths, so it needs a further sign of a list.
    String.raw`(?<=\w[/$]?["']?)[,;|](?=["']?(?:\/[\w*]|\*\.|https?:\/\/))`,
    String.raw`(?<=\w\/),(?=[a-z.?])|(?<=\.[a-z]{2,4})[,;|](?=\.[a-z])`,
  ].join('|'),
  'i',
);

/** Lists that have no other reading: of full paths, of directories and of extensions. */
const UNAMBIGUOUS_ITEMS = [/^["']?(?:[/*]|https?:)/, /^\/?[\w-]+\/$/, /^\*?\.\w+\$?$/];

export const severalPaths = defineCheck({
  id: 'several-paths',
  meta: {
    target: 'line',
    fields: RULE_FIELDS,
    severity: 'error',
    description: 'A rule contains more than one path.',
  },
  run({ line, file }) {
    if (!/[ \t,;|]/.test(line.value) || line.value.includes('(')) return undefined;
    const items = splitItems(line.value);
    // In `/ *.pdf`, `/a /` or `/a / b`, one path has a stray space. Splitting it might block the site.
    if (items.length < 2 || items.some((item) => /^[/*]\s/.test(item) || matchesEverything(item)))
      return undefined;
    // `url-in-rule` fixes an item with a host afterwards.
    const paths = items.flatMap((item) =>
      /^https?:/i.test(item) || startsWithHost(item) ? item : (findIntendedPath(item) ?? []),
    );
    // In `/docs/a, b` the second path may be `/docs/b`, and `/docs/ a` may be one path.
    const isGuess =
      !/^\/?[\w-]+\/?(?:[,;] \/?[\w-]+\/?)+$/.test(line.value) &&
      !UNAMBIGUOUS_ITEMS.some((pattern) => items.every((item) => pattern.test(item)));
    return {
      span: getValueSpan(line),
      message: t(
        'Crawlers read this as one long path, so none of these is matched. Give each path a line of its own.',
      ),
      fixes: () => {
        if (paths.length < items.length) return [];
        const fix = createSplitFix(
          line,
          paths.map((path) => `${line.name}: ${path}`),
          file,
        );
        if (!isGuess) return [fix];
        const joinFixes = /[,;|]/.test(line.value)
          ? []
          : createValueFixes(line, findIntendedPath(items.join('')));
        return [fix, ...joinFixes].map((guess) => ({ ...guess, manual: true }));
      },
    };
  },
});

function splitItems(value: string): string[] {
  // In a list without spaces, all punctuation separates. A value that starts with no path has no other reading.
  const isCompactList = !/\s/.test(value) && (!/^(?:[/*]|https?:)/i.test(value) || SEPARATOR.test(value));
  return value.split(isCompactList ? /[,;|](?=.)/ : SEPARATOR);
}
