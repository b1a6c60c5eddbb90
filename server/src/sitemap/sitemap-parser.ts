import { SaxesParser, type SaxesTagPlain } from 'saxes';
import type { Span } from '../base/span.ts';
import { EntryBuilder } from './entry-builder.ts';
import type { SitemapEntry, SitemapError, SitemapRoot } from './sitemap.ts';

export const MAX_ERROR_COUNT = 100_000;
export const MAX_ELEMENT_DEPTH = 100;

/** Of one tag, text, comment or CDATA section. */
export const MAX_NODE_LENGTH = 1_000_000;

/** saxes would read all text up to the next semicolon as the name of an entity. */
export const UNESCAPED_AMPERSAND = /&(?!#?\w{1,32};)/g;

/** Replaces an unescaped `&` without moving an offset. It is a Unicode noncharacter, which XML 1.0 accepts. */
const AMPERSAND_SENTINEL = '\uFDD0';

/** The tags at which parsing can resume after a syntax error. */
const RESUME_TAG =
  /<(?:((?:\w{1,32}:)?(?:url|sitemap|item|entry))|(\/?)(?:\w{1,32}:)?(?:urlset|sitemapindex|rss|feed|html))(?=[\s>])/gi;

/** PHP prints its warnings in these, ahead of the document. */
const ERROR_OUTPUT_ELEMENT = /^(?:br|b|div|font|p|pre)$/;

/** Unwinds the XML parser, whose state is unusable after an error. */
const ABORT = new Error('The XML parser was aborted.');

/**
 * A streaming parser for XML sitemaps and feeds. It never throws: after a syntax error it records the error, skips to
 * the next entry, and continues there with a new XML parser.
 */
export class SitemapParser {
  /** The caller may empty this between writes. */
  readonly errors: SitemapError[] = [];
  /** No further input is parsed, because the document is not a sitemap or exceeds a limit. */
  isStopped = false;
  private readonly builder = new EntryBuilder((...args) => this.addError(...args));
  /** Undefined while input is skipped. */
  private xml: SaxesParser | undefined;
  /** The text after the last `>`, which may end inside a tag or an entity. */
  private pending = '';
  /** The text that is being parsed, with its offset and line. It holds at most one tag to resume at, at its start. */
  private segment = '';
  private segmentOffset = 0;
  private segmentLine = 1;
  /** Added to a position or a line of `xml`, these give that of the document. */
  private offsetDelta = 0;
  private lineDelta = 0;
  private nodeStart = 0;
  private lastEntryOffset = -1;
  private errorCount = 0;
  private hasSentinel = false;
  private isRootClosed = false;
  /** The error was detected at the segment's first tag, so the segment is parsed again. */
  private isSegmentRejected = false;

  constructor() {
    this.startXmlParser('');
  }

  get root(): SitemapRoot | undefined {
    return this.builder.root;
  }

  /** Returns the entries that `text` completes. Memory is bounded if each `text` is. */
  write(text: string): SitemapEntry[] {
    if (this.isStopped) return [];
    const completeLength = text.lastIndexOf('>') + 1;
    if (completeLength > 0) {
      this.parseText(this.pending + text.slice(0, completeLength));
      this.pending = '';
    }
    this.pending += text.slice(completeLength);
    const unparsedLength = this.pending.length + (this.xml ? this.segmentOffset - this.nodeStart : 0);
    if (unparsedLength > MAX_NODE_LENGTH) this.stopAtLimit();
    return this.builder.takeEntries();
  }

  end(): SitemapEntry[] {
    this.parseText(this.pending);
    const { root } = this;
    if (this.isStopped || !root) return [];
    if (this.isRootClosed) this.writeXml(null);
    else {
      const span = { start: Math.max(0, this.segmentOffset - 1), end: this.segmentOffset };
      this.xml = undefined;
      this.addError('truncated', span, root.name, true);
      this.builder.discardOpenElements();
    }
    return this.builder.takeEntries();
  }

  private parseText(rawText: string): void {
    const text = rawText.replace(UNESCAPED_AMPERSAND, AMPERSAND_SENTINEL);
    this.hasSentinel ||= text !== rawText;
    let previous: RegExpExecArray | undefined;
    for (const match of text.matchAll(RESUME_TAG)) {
      this.parseSegment(text.slice(previous?.index, match.index), previous);
      previous = match;
    }
    this.parseSegment(text.slice(previous?.index), previous);
  }

  private parseSegment(segment: string, tag: RegExpExecArray | undefined): void {
    if (this.isStopped) return;
    this.segment = segment;
    if (tag?.[1]) this.lastEntryOffset = this.segmentOffset;
    const isResumed = !this.xml;
    if (isResumed && tag) this.resumeAt(tag);
    this.writeXml(segment);
    if (this.isSegmentRejected && tag && !isResumed) {
      this.resumeAt(tag);
      this.writeXml(segment);
    }
    this.isSegmentRejected = false;
    this.segmentOffset += segment.length;
    // saxes holds back a final CR until it sees the next character.
    this.segmentLine = this.xml
      ? this.line + Number(segment.endsWith('\r'))
      : this.segmentLine + segment.split(/\r\n?|\n/).length - 1;
  }

  private resumeAt([, entryName, slash]: RegExpExecArray): void {
    const { root } = this;
    if (!root) {
      if (slash === '') this.startXmlParser('');
    } else if (entryName?.toLowerCase() === this.builder.entryName || slash === '/') {
      this.isRootClosed = false;
      this.startXmlParser(`<${root.name}>`);
    }
  }

  /** @param prolog Restores the state of the previous parser. It raises no event. */
  private startXmlParser(prolog: string): void {
    const xml = (this.xml = new SaxesParser().write(prolog));
    this.offsetDelta = this.segmentOffset - prolog.length;
    this.lineDelta = this.segmentLine - 1;
    this.nodeStart = this.segmentOffset;
    const takeNode = (end = xml.position + this.offsetDelta): Span => {
      const span = { start: this.nodeStart, end };
      this.nodeStart = end;
      return span;
    };
    // An eighth handler would put the parser object into V8's dictionary mode, which is several times slower.
    xml.on('opentag', (tag) => this.openElement(tag, takeNode()));
    xml.on('closetag', (tag) => this.closeElement(tag, takeNode()));
    xml.on('text', (text) => {
      const span = takeNode(xml.position + this.offsetDelta - 1);
      this.builder.addText(this.restoreAmpersands(text, span));
    });
    xml.on('cdata', (text) => {
      takeNode();
      this.builder.addText(this.restoreAmpersands(text));
    });
    xml.on('comment', () => void takeNode(xml.position + this.offsetDelta + 1));
    xml.on('processinginstruction', () => void takeNode());
    xml.on('error', ({ message }) => {
      const end = Math.min(xml.position + this.offsetDelta, this.segmentOffset + this.segment.length);
      // An error at the first character, such as a `<` in an attribute, or after the root's end tag, is caused by the preceding segment.
      this.isSegmentRejected =
        end === this.segmentOffset + 1 || (this.isRootClosed && this.nodeStart === this.segmentOffset);
      this.abortAtError(
        'syntax',
        { start: Math.min(this.nodeStart, end), end },
        message.replace(/^\d+:\d+: /, ''),
      );
    });
  }

  private openElement(tag: SaxesTagPlain, span: Span): void {
    const { builder } = this;
    if (!this.root && ERROR_OUTPUT_ELEMENT.test(tag.name)) this.abortAtError('syntax', span, tag.name);
    if (!tag.isSelfClosing && builder.isNestedEntry(tag.name.toLowerCase())) {
      this.isSegmentRejected = span.start === this.segmentOffset;
      this.abortAtError('unclosed-element', span, tag.name);
    }
    if (this.hasSentinel) {
      for (const [key, value] of Object.entries(tag.attributes))
        tag.attributes[key] = this.restoreAmpersands(value, span);
    }
    // Whitespace at the start of a document raises no event, and is not part of the root's start tag.
    const start = this.root ? span.start : Math.max(span.start, this.segmentOffset);
    builder.openElement(tag, { start, end: span.end }, this.line);
    if (builder.depth > MAX_ELEMENT_DEPTH) this.stopAtLimit();
    if (!this.root?.format) this.isStopped = true;
    if (this.isStopped) this.abort();
  }

  private closeElement({ name, isSelfClosing }: SaxesTagPlain, span: Span): void {
    // saxes raises this event for the innermost open element, even if the end tag has another name.
    const endTag = this.segment.slice(span.start - this.segmentOffset, span.end - this.segmentOffset);
    if (!isSelfClosing && endTag.slice(2, -1).trimEnd() !== name) {
      this.isSegmentRejected = span.start === this.segmentOffset;
      this.abortAtError('unclosed-element', span, name);
    }
    this.builder.closeElement(span);
    this.isRootClosed = this.builder.depth === 0;
  }

  /** @param span The node, unless `&` is literal in it. */
  private restoreAmpersands(text: string, span?: Span): string {
    if (!this.hasSentinel || !text.includes(AMPERSAND_SENTINEL)) return text;
    if (span) this.addError('ampersand', span, '', false);
    return text.replaceAll(AMPERSAND_SENTINEL, '&');
  }

  private abortAtError(kind: SitemapError['kind'], span: Span, detail: string): never {
    const isInsideRoot = this.root !== undefined && !this.isRootClosed;
    // An unclosed comment or CDATA section hides the entries after its start.
    const hidesEntry = span.start < this.lastEntryOffset && !this.isSegmentRejected;
    this.addError(kind, span, detail, hidesEntry || (isInsideRoot && !this.builder.entry?.loc));
    this.abort();
  }

  private abort(): never {
    this.builder.discardOpenElements();
    this.xml = undefined;
    throw ABORT;
  }

  private writeXml(text: string | null): void {
    try {
      this.xml?.write(text);
    } catch (error) {
      if (error !== ABORT) throw error;
    }
  }

  private get line(): number {
    return this.xml ? this.xml.line + this.lineDelta : this.segmentLine;
  }

  private addError(kind: SitemapError['kind'], { start, end }: Span, detail: string, isLossy: boolean): void {
    if (this.isStopped) return;
    this.errors.push({ kind, start, end, detail, line: this.line, isLossy });
    if (++this.errorCount === MAX_ERROR_COUNT) this.stopAtLimit();
  }

  private stopAtLimit(): void {
    this.addError('limit', { start: this.nodeStart, end: this.nodeStart + 1 }, '', true);
    this.isStopped = true;
  }
}
