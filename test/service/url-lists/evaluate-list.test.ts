import assert from 'node:assert/strict';
import { localize, toEnglish } from '../../../server/src/base/message.ts';
import { createTestService, ROOT } from '../../support/checking.ts';
import { createSitemap, createSitemapIndex } from '../../support/directories.ts';

async function evaluate(files, path, urls, crawlers = ['Googlebot']) {
  const { editor } = createTestService(files);
  return { editor, ...localize(await editor.evaluateUrls({ uri: ROOT + path, urls, crawlers }), toEnglish) };
}

describe('the data of the URL report', () => {
  it('has the source line of a generator, and no verdict where its variants disagree', async () => {
    const text = `export default function robots() {
      const rules = { userAgent: '*', disallow: ['/cart/'] };
      return { rules: process.env.BETA ? { ...rules, disallow: ['/cart/', '/beta/'] } : rules };
    }`;
    const files = { 'package.json': '{"dependencies":{"next":"16"}}', 'app/robots.ts': text };
    const { outcomes } = await evaluate(files, 'app/robots.ts', ['/', '/cart/a', '/beta/a']);
    assert.deepEqual(
      outcomes.map(({ allowed }) => allowed),
      [true, false, null],
    );
    assert.match(outcomes[1].reason, /^Disallow: \/cart\/ \(line [23]\)$/);
    assert.match(outcomes[2].reason, /^blocked if .*BETA/);
  });

  it('is exported from the given verdicts, with a note for a crawler that ignores robots.txt', async () => {
    const files = { 'robots.txt': 'User-agent: *\nDisallow: /a\n' };
    const urls = ['/a', '/b'];
    const { editor, ...evaluation } = await evaluate(files, 'robots.txt', urls, ['Perplexity-User']);
    delete files['robots.txt'];
    const csv = await editor.exportReport({ ...evaluation, format: 'csv', urls, urlIndexes: [0] });
    assert.match(
      csv,
      /^\uFEFFurl,.*,note\r\n\/a,Perplexity-User,false,2,Disallow: \/a,".*does not obey.*"\r\n$/,
    );
  });

  it('follows an unsaved index to the files beside it', async () => {
    const { editor } = createTestService({
      'robots.txt': '',
      'part.xml': createSitemap('https://example.com/a'),
    });
    const text = createSitemapIndex('https://example.com/part.xml');
    const source = { kind: 'text', name: 'index.xml', text, uri: `${ROOT}index.xml` };
    assert.deepEqual((await editor.loadUrls({ uri: `${ROOT}robots.txt`, source })).urls, [
      'https://example.com/a',
    ]);
  });
});
