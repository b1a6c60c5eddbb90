import { t } from '../../base/message.ts';
import { createInsertion, createReplacement, type TextEdit, type Span } from '../../base/span.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { decidesCrawling, fields, type FieldId } from '../../catalog/fields.ts';
import { dialects } from '../../robots/matching/dialects.ts';
import { getContentSpan, hasComment, getValueSpan, type Line } from '../../robots/syntax/lines.ts';
import { matchesEverything } from '../../robots/matching/pattern.ts';
import type { RobotsFile } from '../../robots/robots-file.ts';
import type { Fix } from '../diagnostic.ts';

export function createReplacementFix(
  span: Span,
  text: string,
  traits?: Pick<Fix, 'changes' | 'manual'>,
): Fix {
  return {
    title: t('Change to {0}', formatCodeSpan(text, 60)),
    edits: [createReplacement(span, text)],
    ...traits,
  };
}

/** Empty if the result would block the whole site, which is never the fix for a typo. */
export function createValueFixes(line: Line, value: string | undefined, span = getValueSpan(line)): Fix[] {
  if (value === undefined || blocksWholeSite(line.field, value)) return [];
  return [
    createReplacementFix(span, value, decidesCrawling(line.field) ? { changes: 'crawling' } : undefined),
  ];
}

export function blocksWholeSite(field: FieldId | undefined, value: string): boolean {
  return field === 'disallow' && matchesEverything(value);
}

export function formatField(field: FieldId, value: string): string {
  return `${fields[field].name}: ${value}`.trimEnd();
}

export function createSplitFix(line: Line, directives: readonly string[], file: RobotsFile): Fix {
  return {
    title: t('Put each on a line of its own'),
    edits: [createReplacement(getContentSpan(line), directives.join(file.lineEnd))],
    changes: 'crawling',
  };
}

export function createCommentOutFix(line: Line): Fix {
  return {
    title: t('Turn the line into a comment'),
    edits: [createInsertion(line.nameStart, '# ')],
    manual: true,
  };
}

/** Keeps a comment on the line. */
export function removeLine(line: Line, file: RobotsFile): TextEdit {
  if (hasComment(line)) return createReplacement({ start: line.nameStart, end: line.commentStart }, '');
  return createReplacement(
    { start: line.start, end: file.maskedRobots.lines[line.number]?.start ?? line.end },
    '',
  );
}

/** Replaces the only rule of a group with an empty one, or the group would merge with the next. */
export function removeRule(line: Line, file: RobotsFile): TextEdit {
  const group = file.maskedRobots.getView(dialects.rfc9309).findGroup(line);
  return group?.rules.length === 1
    ? createReplacement(getContentSpan(line), 'Disallow:')
    : removeLine(line, file);
}

export function insertAfter(line: Line, directives: readonly string[], file: RobotsFile): TextEdit {
  return createInsertion(line.end, directives.map((text) => file.lineEnd + text).join(''));
}
