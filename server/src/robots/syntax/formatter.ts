import { InputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { applyEdits, createReplacement, type TextEdit } from '../../base/span.ts';
import { isWithinByteLimit } from '../../base/utf8.ts';
import { fields } from '../../catalog/fields.ts';
import { getContentSpan, hasComment, hasContent, MAX_LINE_BYTES, type Line } from './lines.ts';
import { MAX_ROBOTS_BYTES } from '../robots.ts';
import type { RobotsFile } from '../robots-file.ts';

/** Any edit to a file past the size limit moves the truncation offset, which changes the rules that crawlers read. */
export function assertRewritable(...versions: readonly string[]): void {
  if (versions.every((text) => isWithinByteLimit(text, MAX_ROBOTS_BYTES))) return;
  throw new InputError(
    t(
      'The file is left as it is: it is, or would become, larger than 500 KiB, so an edit would change which rules crawlers read.',
    ),
  );
}

/**
 * Normalizes case and spacing. Lines on which dialects disagree stay as they are, since fixing
 * those changes verdicts. So do blank lines, which separate groups for Yandex.
 */
export function computeFormattingEdits(file: RobotsFile): TextEdit[] {
  if (file.isUtf16 || file.nonRobotsContent) return [];
  assertRewritable(file.text);
  const edits = file.maskedRobots.lines.flatMap((line) => {
    const written = file.text.slice(line.start, line.end);
    const formatted = line.shortened || file.hasTagsIn(line) ? undefined : formatLine(line, file.text);
    if (formatted === undefined || !isWithinByteLimit(formatted, MAX_LINE_BYTES)) return [];
    // Emptying a line between a lone CR and an LF would make one line end of the two.
    const joinsLineEnds =
      formatted === '' && file.text[line.start - 1] === '\r' && file.text[line.end] === '\n';
    return !joinsLineEnds && formatted !== written ? createReplacement(line, formatted) : [];
  });
  assertRewritable(applyEdits(file.text, edits));
  return edits;
}

function formatLine(line: Line, text: string): string | undefined {
  let commentEnd = line.end;
  while (commentEnd > line.commentStart && /[ \t]/.test(text.charAt(commentEnd - 1))) commentEnd--;
  const comment = text.slice(line.commentStart, commentEnd);
  if (!hasContent(line)) return comment;
  if (!line.field) return undefined;

  const name = line.field === 'acap-' ? line.name : fields[line.field].name;
  // People align their comments, and `/#/admin` must still show that its `#` truncates the path.
  const gap = hasComment(line) ? text.slice(getContentSpan(line).end, line.commentStart) : '';
  return `${name}:${line.value === '' ? '' : ' '}${line.value}${gap}${comment}`;
}
