import type { SaxesTagPlain } from 'saxes';
import type { Span } from '../base/span.ts';
import {
  isProtocolFormat,
  XML_FORMATS,
  type SitemapEntry,
  type SitemapError,
  type SitemapRoot,
  type XmlFormat,
} from './sitemap.ts';

type Mutable<Value> = { -readonly [Key in keyof Value]: Value[Key] };

export type ReportError = (kind: SitemapError['kind'], span: Span, detail: string, isLossy: boolean) => void;

const OPTIONAL_FIELDS = new Set(['lastmod', 'changefreq', 'priority']);

/** Builds entries from the element events of an XML parser. */
export class EntryBuilder {
  root: SitemapRoot | undefined;
  /** The number of open elements. */
  depth = 0;
  /** The qualified name of an entry's element, in lower case. */
  entryName = '';
  entry: Mutable<SitemapEntry> | undefined;
  private completedEntries: SitemapEntry[] = [];
  private entryDepth = 0;
  private field: { readonly name: 'loc' | 'lastmod'; readonly start: number; text: string } | undefined;
  private prefix = '';
  private urlName = '';
  private isProtocol = false;
  private readonly knownPrefixes = new Set(['xml', 'xmlns']);
  private readonly reportError: ReportError;

  constructor(reportError: ReportError) {
    this.reportError = reportError;
  }

  takeEntries(): SitemapEntry[] {
    const entries = this.completedEntries;
    this.completedEntries = [];
    return entries;
  }

  openElement(tag: SaxesTagPlain, span: Span, line: number): void {
    const depth = ++this.depth;
    this.checkPrefixes(tag, span);
    if (!this.root) return this.openRoot(tag, span);
    const name = tag.name.toLowerCase();
    const isExtension = name.includes(':') && !(this.prefix !== '' && name.startsWith(this.prefix));
    let isExpected = true;
    if (!this.entry) {
      if (name === this.entryName) {
        this.entry = { start: span.start, end: span.end, line, loc: undefined, lastmod: undefined };
        this.entryDepth = depth;
      }
      isExpected = depth > 2 || tag.name === this.entryName;
    } else if (depth === this.entryDepth + 1 && !isExtension) {
      const localName = name.slice(this.prefix.length);
      if (name === this.urlName) {
        isExpected = !this.entry.loc;
        if (this.isProtocol || !this.entry.loc) this.openUrl(this.entry, tag, span, line);
      } else if (localName === 'lastmod') this.field = { name: 'lastmod', start: span.end, text: '' };
      isExpected &&= name === tag.name && (name === this.urlName || OPTIONAL_FIELDS.has(localName));
    }
    // An element that declares its own default namespace is an extension too.
    if (!isExpected && this.isProtocol && !isExtension && tag.attributes.xmlns === undefined)
      this.reportError('unexpected-element', span, tag.name, !this.entry);
  }

  addText(text: string): void {
    if (this.field) this.field.text += text;
  }

  closeElement(span: Span): void {
    const depth = this.depth--;
    const { entry, field } = this;
    if (!entry) return;
    entry.end = span.end;
    if (depth === this.entryDepth) this.closeEntry();
    else if (field && depth === this.entryDepth + 1) {
      const { name, start, text } = field;
      entry[name] = { start, end: Math.max(start, span.start), text: text.trim() };
      this.field = undefined;
    }
  }

  /** Whether an element of this name can only follow an entry that lacks its end tag. */
  isNestedEntry(name: string): boolean {
    return this.entry !== undefined && this.depth === this.entryDepth && name === this.entryName;
  }

  /** Keeps what was complete of the current entry, and continues as a child of the root. */
  discardOpenElements(): void {
    if (this.entry?.loc) this.closeEntry();
    this.entry = this.field = undefined;
    this.depth = this.root ? 1 : 0;
  }

  private closeEntry(): void {
    if (this.entry) this.completedEntries.push(this.entry);
    this.entry = undefined;
  }

  private openRoot({ name, attributes }: SaxesTagPlain, span: Span): void {
    const prefix = name.slice(0, name.indexOf(':') + 1);
    const localName = name.slice(prefix.length).toLowerCase();
    const format = Object.hasOwn(XML_FORMATS, localName) ? (localName as XmlFormat) : undefined;
    const namespace = attributes[prefix === '' ? 'xmlns' : `xmlns:${prefix.slice(0, -1)}`];
    this.root = { ...span, name, format, namespace };
    if (!format) return;
    this.prefix = prefix.toLowerCase();
    this.entryName = this.prefix + XML_FORMATS[format].entry;
    this.urlName = this.prefix + XML_FORMATS[format].url;
    this.isProtocol = isProtocolFormat(format);
  }

  private openUrl(entry: Mutable<SitemapEntry>, tag: SaxesTagPlain, span: Span, line: number): void {
    // A second `loc` is invalid, but a list must not lose its URL.
    if (entry.loc) this.completedEntries.push({ ...entry });
    entry.line = line;
    const { href, rel = 'alternate' } = tag.attributes;
    if (href === undefined) this.field = { name: 'loc', start: span.end, text: '' };
    else if (rel === 'alternate') entry.loc = { ...span, text: href.trim() };
  }

  /** Ignores the scope of a declaration. saxes can check it, but would then reject every entry that uses the prefix. */
  private checkPrefixes({ name, attributes }: SaxesTagPlain, span: Span): void {
    for (const key in attributes) if (key.startsWith('xmlns:')) this.knownPrefixes.add(key.slice(6));
    for (const key in attributes) this.checkPrefix(key, span);
    this.checkPrefix(name, span);
  }

  private checkPrefix(name: string, span: Span): void {
    const colonIndex = name.indexOf(':');
    const prefix = colonIndex === -1 ? undefined : name.slice(0, colonIndex);
    if (prefix === undefined || this.knownPrefixes.has(prefix)) return;
    this.knownPrefixes.add(prefix);
    this.reportError('undeclared-prefix', span, prefix, false);
  }
}
