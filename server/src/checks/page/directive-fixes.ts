import { findPartitionPoint } from '../../base/collections.ts';
import { t } from '../../base/message.ts';
import { createReplacement, type Span } from '../../base/span.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import type { Directive } from '../../directives/directive-list.ts';
import type { RobotsTag } from '../../directives/page.ts';
import { createReplacementFix } from '../fixes/line-fixes.ts';
import type { Fix } from '../diagnostic.ts';

export function createRewriteFixes(span: Span, text: string | undefined): Fix[] {
  return text === undefined ? [] : [createReplacementFix(span, text, { changes: 'indexing' })];
}

/** Removes `directive` with its comma, or the whole of `tag` if it has no other and is removable. */
export function createRemovalFixes(
  tag: RobotsTag,
  directive: Directive,
  flags?: Pick<Fix, 'changes' | 'manual'>,
): Fix[] {
  const index = findPartitionPoint(tag.directives, ({ start }) => start < directive.start);
  const [previous, next] = [tag.directives[index - 1], tag.directives[index + 1]].map((adjacent) =>
    adjacent?.audience === directive.audience ? adjacent : undefined,
  );
  if (!previous && !next)
    return tag.isRemovable
      ? [{ title: t('Remove the tag'), edits: [createReplacement(tag, '')], ...flags }]
      : [];
  const span = next
    ? { start: directive.start, end: next.start }
    : { start: previous?.end ?? directive.start, end: directive.end };
  return [
    {
      title: t('Remove {0}', formatCodeSpan(directive.name.text)),
      edits: [createReplacement(span, '')],
      ...flags,
    },
  ];
}
