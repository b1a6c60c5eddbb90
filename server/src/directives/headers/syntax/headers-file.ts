import { t } from '../../../base/message.ts';
import { createSpan } from '../../../base/span.ts';
import { createTrimmedToken, type Token } from '../../directive-list.ts';
import { MAX_PART_COUNT, MAX_TAG_COUNT } from '../../limits.ts';
import { HEADER_NAME, isHeaderName, type Header, type HeaderError, type ParsedHeaders } from '../header.ts';
import { createUnsentHeaderError, moveCommentAbove } from './statement.ts';

/** A path or URL in `_headers`, and the indented lines below it. */
export interface PathRule {
  readonly path: Token;
  readonly headers: Header[];
  /** It has Cloudflare's `! X-Robots-Tag`, which removes the values of earlier rules. */
  isDetaching: boolean;
}

export interface HeadersFile extends ParsedHeaders {
  readonly syntax: 'headers-file';
  /** Also the rules for other headers, since they count towards Cloudflare's limit and can replace a rule. */
  readonly rules: PathRule[];
}

const PATH = /^(?:\/|https?:\/\/)/;
const STATEMENT = new RegExp(String.raw`^(${HEADER_NAME.source})(?![\w-])[ \t]*(:?)`, 'i');

export function parseHeadersFile(text: string): HeadersFile {
  const file: HeadersFile = { syntax: 'headers-file', headers: [], errors: [], rules: [] };
  for (const match of text.matchAll(/\S[^\r\n]*/g)) {
    if (file.rules.length > MAX_PART_COUNT || file.headers.length + file.errors.length > MAX_TAG_COUNT)
      return { ...file, unreadFrom: match.index };
    const line = createTrimmedToken(match[0], match.index);
    const rule = file.rules.at(-1);
    if (PATH.test(line.text)) file.rules.push({ path: line, headers: [], isDetaching: false });
    else if (rule && line.text.startsWith('!')) rule.isDetaching ||= isHeaderName(line.text.slice(1).trim());
    else addStatement(file, text, line, rule);
  }
  return file;
}

function addStatement(file: HeadersFile, text: string, line: Token, rule: PathRule | undefined): void {
  const [head, nameText, colon] = STATEMENT.exec(line.text) ?? [];
  if (head === undefined || nameText === undefined) return;
  const name = { ...createSpan(line.start, nameText), text: nameText };
  if (!colon) return void file.errors.push(createUnsentHeaderError(name));

  const [valueText = ''] = line.text.slice(head.length).split('#', 1);
  const value = createTrimmedToken(valueText, line.start + head.length);
  const span = { start: line.start, end: value.end };
  const comment = { start: line.start + head.length + valueText.length, end: line.end };
  const error: HeaderError | undefined = !rule
    ? {
        code: 'header-not-sent',
        span,
        message: t('This header is never sent: no path such as `/*` stands above it.'),
      }
    : comment.start < comment.end
      ? {
          code: 'invalid-header-syntax',
          span: comment,
          message: t('The host sends this comment as part of the value. Give it a line of its own.'),
          edits: moveCommentAbove(text, span, comment),
        }
      : undefined;
  if (error) file.errors.push(error);
  const header = { ...span, name, value, isInvalid: error !== undefined, block: file.rules.length + 1 };
  file.headers.push(header);
  rule?.headers.push(header);
}
