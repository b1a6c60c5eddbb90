import assert from 'node:assert/strict';
import { toEnglish } from '../../server/src/base/message.ts';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { isComplete } from '../../server/src/base/notice.ts';
import { readList } from '../../server/src/url-sources/read-list.ts';
import { UrlCollector } from '../../server/src/url-sources/collect-urls.ts';
import { createStreamSource } from '../../server/src/service/url-lists/list-sources.ts';
import { formatCsvRows, VERDICT_COLUMNS } from '../../server/src/service/url-lists/verdict-csv.ts';
import { createSitemap } from '../support/directories.ts';
import { generateUrls } from '../support/generated.ts';

const [A, B, C] = ['https://example.com/a', 'https://example.com/über?x=1&y=2', 'https://example.com/c,d'];
const XML = createSitemap(A, B.replace('&', '&amp;'), `<![CDATA[${C}]]>`);

async function collect(content, origin, options = {}) {
  const collector = new UrlCollector({ origin, likelyHost: options.likelyHost }, options);
  const urls = [];
  for await (const batch of collector.collect([createStreamSource('list', [Buffer.from(content)])]))
    urls.push(...batch.map(({ url }) => url));
  const notes = collector.notices.map(({ message }) => toEnglish(message)).join('\n');
  return { urls, notes, isIncomplete: !isComplete(collector), columns: collector.ambiguousColumns };
}

const createZip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));

describe('a list of URLs', () => {
  it('says that text after a space was tested as part of the URL', async () => {
    assert.match((await collect(`${A}\n${A} 200\n`)).notes, /contain a space.*: 1 \(line 2\)/);
  });

  for (const [name, content] of Object.entries({
    'plain text': `${A}\n${B}\n${C}`,
    'text with a mark, blank lines, spaces and CR': `\uFEFF ${A} \r\r${B}\t\r${C}\r`,
    'Screaming Frog': `\uFEFF"Internal - All"\r\n"Address","Content Type","Canonical"\r\n"${A}","text/html; charset=UTF-8",""\r\n"${B}","a\r\nb",""\r\n"${C}","",""\r\n`,
    'Search Console': `Top pages,Clicks,CTR\n${A},10,1.5%\n${B},2,3%\n"${C}",1,0%\n`,
    'German Excel': `sep=;\r\nBericht;;\r\n;;\r\nDatum;Seite;Rate\r\n1/2/2027;${A};1,5\r\n1/3/2027;${B};2,5\r\n1/4/2027;${C};3\r\n`,
    'Excel as Unicode text': Buffer.from(`\uFEFFページ\t数\r\n${A}\t1\r\n${B}\t2\r\n${C}\t3\r\n`, 'utf16le'),
    'a table whose title names the site': `Report,https://example.com/\n\nURL,Clicks\n${A},3\n${B},4\n"${C}",5\n`,
    'a table with no quotes whose title names the site': `Site;https://example.com/\nAdresse;Klicks\n${A};3\n${B};4\n${C};5\n`,
    'a TSV that starts with a stray quote': `Title\tURL\n"Best" hats\t${A}\nb\t${B}\n"Big" one\t${C}`,
    'one line with commas': `${A},${B}, ${C}`,
    'a TSV with stray quotes': `URL\tTitle\n${A}\t"Best screen\n${B}\t"Big" one\n${C}\t27"\n`,
    'a Search Console ZIP in which a query is a URL': createZip({
      'Queries.csv': `Top queries,Clicks\nhats,9\nexample.com,3\n${A}/old,2\nshoes,1\n`,
      'Pages.csv': `Top pages,Clicks\n${A},3\n${B},4\n"${C}",5\n`,
    }),
    'a sitemap': XML,
    'concatenated gzip files': Buffer.concat([gzipSync(`${A}\n`), gzipSync(`${B}\n${C}`)]),
    'a sitemap with images, on one line': XML.replaceAll(
      '</loc>',
      '</loc><image:image><image:loc>https://example.com/i.png</image:loc></image:image>',
    ).replaceAll('\n', ''),
    'a gzipped sitemap': gzipSync(XML),
    'a sitemap with an unescaped ampersand': createSitemap(A, B, C),
    'a sitemap after a PHP warning': `Warning: headers already sent\n${XML}`,
    'a sitemap in Latin-1': Buffer.from(XML.replace('UTF-8', 'ISO-8859-1'), 'latin1'),
    'a table with a meta charset in a cell': `URL,Head\n${A},<meta charset=iso-8859-1>\n${B},\n"${C}",\n`,
    'a list with a header, comments and a total': `URL\n# Shop\n${A}\n${B}\n# See https://example.com/x\n${C}\nTotal\n`,
    'a table with a total and a repeated header': `Page,Clicks\n${A},1\n(not set),2\nPage,Clicks\n${B},3\n"${C}",4\n,10\n`,
    "Search Console's performance export": createZip({
      'Queries.csv': 'Top queries,Clicks\nhats,3\n',
      'Pages.csv': `Top pages,Clicks\n${A},1\n${B},2\n"${C}",3\n`,
      'Filters.csv': 'Filter,Value\nSearch type,Web\nPage,https://example.com/filter\n',
    }),
    "Search Console's indexing export": createZip({
      'Table.csv': `URL,Last crawled\n${A},2025-01-01\n${B},2025-01-01\n"${C}",2025-01-01\n`,
      'Metadata.csv': 'Property,Value\nSitemap,https://example.com/sitemap.xml\n',
    }),
  })) {
    it(`is read from ${name}`, async () => {
      const { urls, isIncomplete } = await collect(content);
      assert.deepEqual({ urls, isIncomplete }, { urls: [A, B, C], isIncomplete: false });
    });
  }

  it('loses no row between the pieces of a long table', async () => {
    const urls = generateUrls(5000);
    assert.deepEqual(
      (await collect(`n,url\r\n${urls.map((url) => `"ü\r\nü",${url}\r\n`).join('')}`)).urls,
      urls,
    );
  });

  it('accounts for every row without a verdict', async () => {
    const { urls, notes } = await collect(
      `URL\n${A}\nNote\nhttps://example.net/a\nhttps://[\n/b\n`,
      'https://example.com',
    );
    assert.deepEqual(urls, [A, '/b']);
    assert.match(
      notes,
      /cannot be read, and were not tested: 1[^]*no URL, such as headers: 2 \(line 1, line 3\)[^]*than https:..example.com, which were not tested: 1/,
    );
  });

  it("takes the column of the site's own URLs", async () =>
    assert.deepEqual((await collect(`From,To\nhttps://example.net/x,${A}\n`, 'https://example.com')).urls, [
      A,
    ]));

  for (const [name, content, cause] of [
    ['a URL without a scheme', `www.example.com/b\n${A}`, /neither `https:..`.*: 1 \(line 1/],
    ['a path without a slash', `${A}\nprivate/a\nabout\n`, /were not tested: 2/],
    ['a misspelt scheme', `URL,Clicks\nhtps://example.com/b,1\n${A},2\n`, /line 2: `htps:/],
    ['a shifted cell', `Title,URL\nHats,${A}\nRed, blue,https://example.com/b\n`, /line 3/],
    ['an invalid port', `${A}\nhttps://example.com:x/\n`, /cannot be read/],
    ['a bad loc', createSitemap('undefined/b', A), /line 3: `undefined.b`/],
    ['a malformed entry', createSitemap('https://example.com/<b', A), /invalid XML on line 3/],
    ['a missing end tag', createSitemap(A).replace('</urlset>', ''), /ends in the middle/],
  ]) {
    it(`is incomplete with ${name}, and keeps its other URLs`, async () => {
      const { urls, notes, isIncomplete } = await collect(content);
      assert.deepEqual({ urls, isIncomplete }, { urls: [A], isIncomplete: true });
      assert.match(notes, cause);
    });
  }

  it('only counts the URLs of another scheme or port than the origin', async () => {
    const content = `http://example.com/a\nhttps://example.com:8443/a\n${A}\nHTTPS://Example.com:443/b\n`;
    const { urls, notes, isIncomplete } = await collect(content, 'https://example.com');
    assert.deepEqual([urls, isIncomplete], [[A, 'HTTPS://Example.com:443/b'], false]);
    assert.match(notes, /another host, scheme or port than https:..example.com, which were not tested: 2/);
  });

  it('takes the host of the Sitemap lines only if most of the whole list has it', async () => {
    const createUrls = (host, count) =>
      Array.from({ length: count }, (_, index) => `https://${host}/${index}`);
    const [own, other] = [createUrls('example.com', 9000), createUrls('example.net', 6000)];
    const read = async (urls) =>
      (await collect(urls.join('\n'), undefined, { likelyHost: 'example.com' })).urls;
    assert.deepEqual(await read([...other, ...own]), own);
    assert.deepEqual(await read([...own.slice(4000), ...other]), [...own.slice(4000), ...other]);
  });

  it('takes a column by header or by number, and names the alternatives', async () => {
    const table = `Links\nType,Source,Destination\nLink,${A},${B}\n`;
    assert.deepEqual((await collect(table)).columns, ['Source', 'Destination']);
    for (const column of ['Destination', ' destination', '3'])
      assert.deepEqual((await collect(table, undefined, { column })).urls, [B]);
    assert.deepEqual((await collect(`URL\n${C}\n`, undefined, { column: 'url' })).urls, [C]);
    for (const column of ['Target', '0', '4'])
      await assert.rejects(
        collect(table, undefined, { column }),
        /has no column.*`Source` and `Destination`/,
      );
  });

  it('takes an encoding, unless a byte order mark contradicts it', async () => {
    const options = { encoding: 'windows-1252' };
    assert.deepEqual((await collect(Buffer.from(B, 'latin1'), undefined, options)).urls, [B]);
    assert.deepEqual((await collect(`\uFEFF${B}`, undefined, options)).urls, [B]);
    await assert.rejects(collect(B, undefined, { encoding: 'ansi' }), /encoding `ansi` is not supported/);
  });

  for (const [name, head] of Object.entries({
    'an HTML page': '<html>',
    'a gzipped HTML page': gzipSync(`<html>${'x'.repeat(200_000)}`),
    'a binary file': '\0\0\0\0',
    'a list that is abandoned': `${A}\n`,
  })) {
    it(`closes the stream of ${name}`, async () => {
      let isClosed = false;
      async function* generateBytes() {
        try {
          for (let index = 0; index < 100_000; index++) yield Buffer.from(head);
        } finally {
          isClosed = true;
        }
      }
      const batches = readList(generateBytes(), 'list', { addNotice: () => undefined });
      await batches.next().then(
        () => batches.return(),
        (error) => assert.equal(error.name, 'InputError'),
      );
      assert.ok(isClosed);
    });
  }

  it('points out a URL that only looks like another', async () =>
    assert.match((await collect(B.normalize('NFD'))).notes, /accent apart from its letter/));

  it('guesses no verdict for a URL in another encoding', async () => {
    const { urls, notes, isIncomplete } = await collect(Buffer.from(`${A}\n${B}\n`, 'latin1'));
    assert.deepEqual([urls, isIncomplete], [[A], true]);
    assert.match(notes, /line 2.*Save the list as UTF-8/);
  });

  for (const [content, message] of [
    ['', /holds no URL/],
    ['name,count\na,1\n', /holds no URL/],
    ['PK\x03\x04', /damaged ZIP/],
    [createZip({ 'xl/workbook.xml': '<workbook/>' }), /save it as CSV/],
    [
      '192.0.2.1 - - [01/Jan/2026:00:00:01 +0000] "GET /a HTTP/1.1" 200 5 "-" "Bot/1.0 (see https://example.com/bot)"\n',
      /access log/,
    ],
    ['<html><body>Not found</body></html>', /is an HTML page/],
    [gzipSync(XML).subarray(0, 60), /damaged gzip/],
    [`url,title\n${A},"open\n${B},b\n`, /stray quote/],
    [`url,title\n${A},"open\n${B},27"\n`, /stray quote/],
  ]) {
    it(`is refused with ${message}`, () => assert.rejects(collect(content), message));
  }
});

describe('verdicts as CSV', () => {
  it('hold no formula', () =>
    assert.equal(
      formatCsvRows(
        [{ url: '=1+1', crawler: '@a', allowed: true, line: null, rule: 'a,"b"' }],
        VERDICT_COLUMNS,
      ),
      `"'=1+1","'@a",true,,"a,""b"""\r\n`,
    ));
});
