import { decodeHTMLAttribute } from 'entities/decode';
import { createDecoder } from '../../base/decode.ts';
import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { MAX_FILE_BYTES } from '../../base/limits.ts';
import { findAttribute } from '../../directives/page.ts';
import { findPage } from '../page-source.ts';
import { SourceFile } from '../source-file.ts';
import type { LiveResponse } from './fetch.ts';

/** One more byte shows that a page exceeds the limit. */
export const PAGE_LIMITS = { maxBytes: MAX_FILE_BYTES + 1, timeoutSeconds: 20 };

/** Googlebot follows as many. */
export const MAX_PAGE_REDIRECT_COUNT = 10;

/** Whether a response with `status` has content to index. */
export function hasContent(status: number): boolean {
  return status < 300 && status !== 204;
}

/** A response that has content. */
export interface LivePage {
  readonly url: URL;
  /** Undefined unless the content is HTML. */
  readonly source: SourceFile | undefined;
  /** `source` ends at the size limit. */
  readonly isTruncated: boolean;
  /** The values of its X-Robots-Tag fields. */
  readonly robotsHeaders: readonly string[];
  /** From a Link header, else from the page. */
  readonly canonicalUrl: URL | undefined;
}

export function toLivePage({ url, headers, body }: LiveResponse): LivePage {
  const contentType = headers['content-type']?.at(-1) ?? '';
  // Crawlers sniff content that has no type.
  const isHtml = /html|^$/i.test(contentType);
  const bytes = body.subarray(0, MAX_FILE_BYTES);
  const source = isHtml
    ? new SourceFile(decodePage(bytes, contentType), {
        uri: url.href,
        kind: 'html',
        path: url.pathname,
        isServed: true,
      })
    : undefined;
  const canonical = /<([^>]*)>[^,]*?;\s*rel="?canonical\b/i.exec(headers.link?.join(', ') ?? '')?.[1];
  return {
    url,
    source,
    isTruncated: isHtml && body.length > MAX_FILE_BYTES,
    robotsHeaders: headers['x-robots-tag'] ?? [],
    canonicalUrl:
      (canonical === undefined ? source && findCanonicalUrl(source, url) : URL.parse(canonical, url)) ??
      undefined,
  };
}

function decodePage(bytes: Uint8Array, contentType: string): string {
  try {
    return createDecoder(bytes, /;\s*charset\s*=\s*["']?([^\s;"']+)/i.exec(contentType)?.[1]).decode(bytes);
  } catch (error) {
    // Clients ignore a charset parameter that they do not know.
    rethrowUnlessInputError(error);
    return createDecoder(bytes).decode(bytes);
  }
}

function findCanonicalUrl(source: SourceFile, url: URL): URL | null {
  const page = findPage(source);
  const link = page?.links.find((element) =>
    /(?:^|\s)canonical(?:\s|$)/i.test(findAttribute(element, 'rel')?.value.text ?? ''),
  );
  const href = link && findAttribute(link, 'href');
  return href
    ? URL.parse(decodeHTMLAttribute(href.value.text), URL.parse(page?.base ?? '', url) ?? url)
    : null;
}
