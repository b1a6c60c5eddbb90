import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { applyEdits } from '../../server/src/base/span.ts';
import { parseSitemap } from '../../server/src/sitemap/parse-sitemap.ts';
import { SitemapParser } from '../../server/src/sitemap/sitemap-parser.ts';
import { getFastCheckParameters } from '../support/arbitraries.ts';
import { getDiagnostics } from '../support/checking.ts';
import { createSitemap } from '../support/directories.ts';

const FRAGMENTS = [
  ...['<url>', '</url>', '<loc>', '</loc>', '<lastmod>', '</lastmod>', '<url/>', '</urlset>', '<urlset>'],
  ...[
    '<url><loc>https://example.com/a</loc></url>',
    'https://example.com/b',
    '/c',
    '2025/3/2',
    '<x:a b="',
    '"/>',
  ],
  ...[
    '&',
    '&amp;',
    '&x;',
    '<',
    '>',
    '"',
    '<!--',
    '-->',
    '<![CDATA[',
    ']]>',
    '<?a',
    '?>',
    '<!x',
    '\n',
    '\r\n',
    '\r',
  ],
  ...['\0', '😀', ' '],
];
const junk = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 12 }).map((parts) => parts.join(''));
const TEMPLATE = createSitemap('https://example.com/1', 'https://example.com/2');
const damagedSitemap = fc
  .tuple(fc.nat(TEMPLATE.length), fc.nat(12), junk)
  .map(([start, length, text]) => applyEdits(TEMPLATE, [{ start, end: start + length, text }]));

function isWellFormed(text) {
  try {
    new SaxesParser().write(text).close();
    return true;
  } catch {
    return false;
  }
}

const checkProperty = (...args) => fc.assert(fc.property(...args), getFastCheckParameters(2000));

describe('the sitemap parser', () => {
  it('gives the range and the line of each field', () => {
    const text = '\uFEFF<urlset>\r\n<url>\r<loc> a&amp;b </loc><lastmod>1</lastmod></url>\n</urlset>';
    const [{ loc, lastmod, line, start, end }] = parseSitemap(text).entries;
    assert.deepEqual(
      [loc.text, text.slice(loc.start, loc.end), text.slice(lastmod.start, lastmod.end), line],
      ['a&b', ' a&amp;b ', '1', 3],
    );
    assert.match(text.slice(start, end), /^<url>[^]*<\/url>$/);
  });

  it('reads Atom links and text sitemaps', () => {
    const getUrls = (text) => parseSitemap(text).entries.map(({ loc, line }) => `${line} ${loc.text}`);
    assert.deepEqual(getUrls('<feed><entry><link rel="edit" href="a"/><link href="b"/></entry></feed>'), [
      '1 b',
    ]);
    assert.deepEqual(getUrls('https://example.com/ \r\n\r\n/b'), ['1 https://example.com/', '3 /b']);
  });

  it('gives the same entries for any chunk size', () =>
    checkProperty(damagedSitemap, fc.integer({ min: 1, max: 40 }), (text, size) => {
      const parser = new SitemapParser();
      const entries = [];
      for (let start = 0; start < text.length; start += size)
        entries.push(...parser.write(text.slice(start, start + size)));
      const whole = new SitemapParser();
      assert.deepEqual([...entries, ...parser.end()], [...whole.write(text), ...whole.end()]);
    }));

  it('reports a syntax error exactly if the XML is not well-formed', () =>
    checkProperty(damagedSitemap, (text) => {
      const { root, errors } = parseSitemap(text);
      const hasError = errors.some(
        ({ kind }) => kind !== 'unexpected-element' && kind !== 'undeclared-prefix',
      );
      // An entry within an entry is reported as a missing end tag, even if the tags are balanced.
      const isNested = errors.some(
        ({ kind, start }) => kind === 'unclosed-element' && text[start + 1] !== '/',
      );
      if (root?.format && !isNested) assert.equal(hasError, !isWellFormed(text));
    }));

  it('reads the entry after any damage, or reports that URLs may be missing', () =>
    checkProperty(junk, (text) => {
      const sitemap = createSitemap('https://example.com/last').replace('<url>', () => `${text}<url>`);
      const { entries, errors } = parseSitemap(sitemap);
      const isRead = entries.some(({ loc }) => loc?.text === 'https://example.com/last');
      assert.ok(isRead || errors.some(({ isLossy }) => isLossy));
    }));

  it('gives findings within the text, and safe fixes that keep every URL', () =>
    checkProperty(damagedSitemap, (text) => {
      const getUrls = (xml) => new Set(parseSitemap(xml).entries.flatMap(({ loc }) => loc?.text ?? []));
      for (const { span, fixes } of getDiagnostics(text, 'sitemap.xml')) {
        assert.ok(span.start >= 0 && span.start <= span.end && span.end <= text.length);
        for (const { edits } of fixes?.().filter((fix) => !fix.manual && !fix.changes) ?? [])
          assert.ok(getUrls(text).isSubsetOf(getUrls(applyEdits(text, edits))));
      }
    }));
});
