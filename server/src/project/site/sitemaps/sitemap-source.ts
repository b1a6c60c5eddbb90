import { gunzipStream, isGzip, readStream } from '../../../base/byte-stream.ts';
import { createDecoder } from '../../../base/decode.ts';
import { getUriPath } from '../../../base/uri.ts';
import { findTemplateTags } from '../../../base/template-tags.ts';
import { parseSitemap } from '../../../sitemap/parse-sitemap.ts';
import type { Sitemap } from '../../../sitemap/sitemap.ts';
import { getMaxFileBytes, type Project } from '../../project.ts';
import { SourceFile } from '../../source-file.ts';

/** A template has a tag by its first entry, and a search of a whole built sitemap would take long. */
const TEMPLATE_SAMPLE_LENGTH = 64 * 1024;

/** Thymeleaf, Razor, Velocity, FreeMarker, Smarty and JSP. */
const OTHER_TEMPLATE_SYNTAX =
  /\sth:each=|^[ \t]*(?:@(?:foreach|model|inherits)\b|#foreach\b|<#|\{foreach\b)|<c:forEach\b/m;

export function getSitemap(source: SourceFile): Sitemap {
  return source.getDerived(parseSource);
}

function parseSource({ text }: SourceFile): Sitemap {
  return parseSitemap(text);
}

/** Braces in the caption of an image or a video are not template tags. */
export function isSitemapTemplate({ text }: SourceFile): boolean {
  const sample = text.slice(0, TEMPLATE_SAMPLE_LENGTH);
  const isInCaption = (offset: number): boolean =>
    /<\w+:(?:title|caption|description)>(?:<!\[CDATA\[)?[^<]*$/.test(
      sample.slice(Math.max(0, offset - 2048), offset),
    );
  return (
    OTHER_TEMPLATE_SYNTAX.test(sample) || findTemplateTags(sample).some(({ start }) => !isInCaption(start))
  );
}

/** Reads a sitemap of any name, gzipped or not. Rejects with an InputError. */
export async function readSitemapSource(project: Project, uri: string): Promise<SourceFile> {
  const { host } = project.environment;
  const open = project.environment.findOpenSource(uri);
  if (open) return open;
  const bytes = await host.files.read(uri, getMaxFileBytes('sitemap'));
  return decodeSitemap(bytes, uri, host.formatUri(uri));
}

/** `bytes` may be gzipped. */
export async function decodeSitemap(bytes: Uint8Array, uri: string, name = uri): Promise<SourceFile> {
  const content = isGzip(bytes)
    ? await readStream(gunzipStream([bytes], name), getMaxFileBytes('sitemap'), name)
    : bytes;
  return new SourceFile(createDecoder(content).decode(content), {
    uri,
    kind: 'sitemap',
    path: getUriPath(uri),
  });
}
