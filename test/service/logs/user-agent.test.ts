import assert from 'node:assert/strict';
import { crawlers } from '../../../server/src/catalog/crawlers/index.ts';
import { createCrawlerResolver, parseUserAgent } from '../../../server/src/service/logs/user-agent.ts';

const CHROME =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36';

function resolve(header, ...namesInFile) {
  const agent = parseUserAgent(header);
  return agent && createCrawlerResolver(namesInFile.map((name) => ({ name })))(agent)?.name;
}

describe('User-Agent headers of a log', () => {
  it('resolves each crawler of the catalogue, in the usual shapes of a header', () => {
    for (const { name } of crawlers) {
      for (const header of [
        name,
        `${name}/1.0`,
        `Mozilla/5.0 (compatible; ${name.toLowerCase()}/2.1; +https://example.com/bingbot)`,
        `${CHROME} ${name}`,
      ])
        assert.equal(resolve(header), name, header);
    }
  });

  for (const [header, expected, ...namesInFile] of [
    ['TelegramBot (like TwitterBot)', 'TelegramBot'],
    ['ExampleReader/1.0 (like FeedFetcher-Google)', undefined],
    ['adidxbot/2.0; +http://www.bing.com/bingbot.htm', 'AdIdxBot'],
    ['Mozilla/5.0 (compatible; Yahoo! Slurp; http://help.yahoo.com/)', 'Slurp'],
    ['Embedly +support@example.com', 'Embedly'],
    [`'DuckDuckBot/1.1; (+https://example.com/bot)'`, 'DuckDuckBot'],
    ['\\"Googlebot/2.1\\"', 'Googlebot'],
    ['\\x22Googlebot\\x22', 'Googlebot'],
    [`${CHROME} [Bingbot/2.0]`, 'Bingbot'],
    ['Mozilla/5.0+(compatible;+Googlebot/2.1;++https://example.com/)', 'Googlebot'],
    ['Mozilla/5.0%20(compatible;%20Googlebot/2.1)', 'Googlebot'],
    ['NotGooglebot/1.0', undefined],
    ['ExampleBot/1.0 Nutch/1.19', 'Nutch'],
    ['ExampleBot/1.0 Nutch/1.19', 'examplebot', 'examplebot'],
    [`${CHROME} Lighthouse`, 'Lighthouse', 'Lighthouse'],
    ['Mozilla/5.0 (X11; Linux; ExampleSpider) Gecko/1', 'ExampleSpider', 'ExampleSpider'],
    ['Example Site Checker 2.0', 'Example Site Checker', 'Example Site Checker'],
    [CHROME, undefined, 'Mozilla', 'Windows', 'Chrome', 'NT'],
  ])
    it(`resolves ${header} to ${expected}`, () => assert.equal(resolve(header, ...namesInFile), expected));

  it('names bots, but no browser, app or address', () => {
    for (const [header, expected] of [
      ['Mozilla/5.0 (Windows NT 5.1; fr) ExampleBot/1.2 (support@example.com)', 'ExampleBot'],
      ['curl/8.0 (x86_64-pc-linux-gnu) libcurl/8.0', 'curl'],
      ['Examplefeeds - 12 subscribers', 'Examplefeeds'],
      [
        'Mozilla/5.0 (Linux; Android 10; CUBOT X30) AppleWebKit/537.36 Chrome/90.0 Mobile Safari/537.36',
        undefined,
      ],
      ['Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Trident/4.0)', undefined],
      ['Dalvik/2.1.0 (Linux; U; Android 13)', undefined],
      ['192.0.2.1', undefined],
    ])
      assert.equal(parseUserAgent(header)?.botName, expected, header);
  });
});
