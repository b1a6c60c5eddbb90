import { t } from '../../../base/message.ts';
import { createReplacement } from '../../../base/span.ts';
import { formatCodeSpan } from '../../../base/format-text.ts';
import { isRuleField } from '../../../catalog/fields.ts';
import { getValueSpan, type Line } from '../../../robots/syntax/lines.ts';
import { blocksWholeSite } from '../../fixes/line-fixes.ts';
import { defineCheck } from '../../check.ts';

/** Residue of HTML, a string literal or a list. */
const MARKUP_RESIDUE =
  /(?: ?<\/?(?:br|p|li|div|pre|code)\b[^<>]{0,9}>|\\[rn](?![a-z]))+$|(?<=^[^"]*[^"*/])"[,;]?$/i;

/** After a wildcard, a semicolon or comma may be the text that the rule is meant to match. */
const PUNCTUATION = /(?<=^[^*&]*[\w/])[,;]$|(?<=\.xml|\.gz)\.$/;

/** A dash, a bracket, a tab or a wide gap starts a note, and so does a space after a directory. Any other may be part of a file name. */
const NOTE_START = /\s(?:[-–—]{1,3}\s|\((?!\d{1,9}\))|\s)|\t|(?<=\w\/) (?!and |or )(?=\w{1,40} \w)/;

export const trailingText = defineCheck({
  id: 'trailing-text',
  meta: {
    target: 'line',
    fields: ['user-agent', 'allow', 'disallow', 'sitemap'],
    severity: 'error',
    description: 'A value is followed by text that is not a comment.',
  },
  run({ line }) {
    if (!/[\s<\\]|[",;.]$/.test(line.value)) return undefined;
    const note = findNote(line);
    const extra = note ?? (MARKUP_RESIDUE.exec(line.value) ?? PUNCTUATION.exec(line.value))?.[0];
    if (extra === undefined) return undefined;
    const { end } = getValueSpan(line);
    const span = { start: end - extra.length, end };
    const text = note === undefined ? '' : ` # ${note.trim().replace(/^[-–—]+\s*/, '')}`;
    const title =
      note === undefined ? t('Remove {0}', formatCodeSpan(extra.trim())) : t('Turn the note into a comment');
    const isRisky = blocksWholeSite(line.field, line.value.slice(0, -extra.length));
    return {
      span,
      severity: /^[,;]$/.test(extra) && line.field !== 'sitemap' ? 'warning' : 'error',
      message: t(
        'Crawlers read {0} as part of the value, so the line does not do what it seems to. Remove it, or put `#` before it.',
        formatCodeSpan(extra.trim()),
      ),
      fixes: () => [
        {
          title,
          edits: [createReplacement(span, text)],
          changes: 'crawling',
          ...(isRisky && { manual: true }),
        },
      ],
    };
  },
});

/** Skips User-agent lines, since crawler names may contain brackets and dashes. */
function findNote({ field, value }: Line): string | undefined {
  if (!isRuleField(field) && field !== 'sitemap') return undefined;
  // A note contains no slash, so it is in the last segment.
  const from = Math.max(0, value.lastIndexOf('/') - 1);
  const index = value.slice(from).search(NOTE_START);
  const note = index === -1 ? '' : value.slice(from + index);
  const isInFileName = !value.slice(0, from + index).endsWith('/') && /\.\w{2,4}\$?$/.test(value);
  // Single words that are set apart by tabs or wide gaps may be further paths.
  const mayBePath = isRuleField(field) && !/\S \S|\(/.test(note);
  const isOpenBracket = /^\s\(/.test(note) && !note.endsWith(')');
  return /[a-z]{2}/i.test(note) && !note.includes('/') && !isInFileName && !mayBePath && !isOpenBracket
    ? note
    : undefined;
}
