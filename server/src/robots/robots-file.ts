import { detectLineEnd, type Span } from '../base/span.ts';
import { maskTags, getTagsWithin, type TemplateTag } from '../base/template-tags.ts';
import { looksLikeUtf16 } from '../base/utf8.ts';
import { decidesCrawling } from '../catalog/fields.ts';
import { findNonRobotsContent, type NonRobotsContent } from './syntax/content-sniffing.ts';
import { getContentSpan, getNameSpan, type Line } from './syntax/lines.ts';
import { Robots } from './robots.ts';
import { findTemplate } from './syntax/template.ts';
import type { Message } from '../base/message.ts';

export interface RobotsFileOptions {
  /** Its name may mark it as a template, or differ from the one that crawlers request. */
  readonly path: string;
  /** How an editor decoded it, by VS Code's names. Otherwise it was decoded as UTF-8. */
  readonly encoding?: string | undefined;
  /** The HTTP status, for a file from a live site. */
  readonly status?: number | undefined;
  /** Scheme and host of its site, where the configuration or a live URL gives them. */
  readonly origin?: string | undefined;
  /** For the output of a generator, which is never a template itself. */
  readonly generated?: GeneratedText | undefined;
}

export interface GeneratedText {
  /** In text order. */
  readonly holes: readonly Span[];
  readonly formatLineNumber: (line: Line) => Message;
}

/** A robots.txt with its name and encoding. It may be the source of a template, or generated text with holes. */
export class RobotsFile {
  /** The literal text. */
  readonly robots: Robots;
  readonly path: string;
  readonly encoding: string;
  readonly origin: string | undefined;
  readonly lineEnd: string;
  /** The tags of a template, or the holes of generated text. */
  readonly template: readonly TemplateTag[] | undefined;
  /** The text with template syntax masked, on which checks run. For a plain file this is `robots`. */
  readonly maskedRobots: Robots;
  readonly nonRobotsContent: NonRobotsContent | undefined;
  readonly text: string;

  constructor(text: string, { path, encoding = 'utf8', status, origin, generated }: RobotsFileOptions) {
    this.text = text;
    this.robots = new Robots(text, status, generated?.formatLineNumber);
    this.path = path;
    this.origin = origin;
    this.encoding = encoding;
    const readText = text.slice(0, this.robots.truncationOffset);
    this.lineEnd = detectLineEnd(readText);
    const holes = generated?.holes.map(({ start, end }): TemplateTag => ({ start, end, kind: 'expression' }));
    this.template = holes?.length === 0 ? undefined : (holes ?? findTemplate(readText, path));
    this.maskedRobots = this.template
      ? new Robots(maskTags(readText, this.template), status, generated?.formatLineNumber)
      : this.robots;
    this.nonRobotsContent = findNonRobotsContent(this.maskedRobots);
  }

  get isUtf16(): boolean {
    return this.encoding.startsWith('utf16') || looksLikeUtf16(this.text);
  }

  /** Whether the text determines every rule, so that the checks of their combined effect can run. */
  get hasKnownRules(): boolean {
    if (this.isUtf16 || this.nonRobotsContent?.isWholeFile) return false;
    if (!this.template) return true;
    const mayHoldRules = (line: Line): boolean =>
      line.separator !== 'colon' || decidesCrawling(line.lenientField) || this.hasTagsIn(getNameSpan(line));
    return (
      this.template.every((tag) => tag.kind !== 'control') &&
      !this.maskedRobots.lines.some(
        (line) => line.name !== '' && mayHoldRules(line) && this.hasTemplateSyntax(line),
      )
    );
  }

  /** Whether `line` has a template tag or a hole before its comment. */
  hasTemplateSyntax(line: Line): boolean {
    return this.template !== undefined && this.hasTagsIn({ start: line.start, end: line.commentStart });
  }

  hasTagsIn(span: Span): boolean {
    return getTagsWithin(this.template ?? [], span).length > 0;
  }

  /** The line without indentation and comment. */
  getLineContent(line: Line): string {
    const { start, end } = getContentSpan(line);
    return this.maskedRobots.text.slice(start, end);
  }
}
