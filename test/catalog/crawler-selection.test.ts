import assert from 'node:assert/strict';
import { resolveCrawlerList } from '../../server/src/catalog/crawler-selection.ts';
import { diff, InputError, parse } from '../../server/src/index.ts';

const resolveNames = (text) => resolveCrawlerList(text).map(({ name }) => name);

describe('crawler resolution', () => {
  for (const [text, name] of [
    ['"CCBot/2.0 (https://commoncrawl.org/faq/)"', 'CCBot'],
    ["'gptbot'", 'GPTBot'],
    ['“GPTBot”', 'GPTBot'],
    ['User-agent: GPTBot', 'GPTBot'],
    ['User-Agent: MyBot/1.0', 'MyBot'],
    ['"User-Agent: MyBot/1.0"', 'MyBot'],
    ['"user-agent": "MyBot/1.0"', 'MyBot'],
    ['Baiduspider-image+(+http://www.baidu.com/search/spider.htm)', 'Baiduspider-image'],
    ['Mozilla/5.0+(compatible;+bingbot/2.0;++http://www.bing.com/bingbot.htm)', 'Bingbot'],
    ['Bytespider; feedback@example.com', 'Bytespider'],
    ['Brightbot 1.0', 'Brightbot'],
  ]) {
    it(`resolves ${text} to ${name}`, () => {
      assert.deepEqual(resolveNames(text), [name]);
      const { allowed, crawler } = parse(`User-agent: ${name}\nDisallow: /`).test('/', text);
      assert.deepEqual([allowed, crawler], [false, name]);
    });
  }

  it('expands a purpose to its active crawlers', () => {
    const names = resolveNames('@ai-training');
    assert.deepEqual(
      ['GPTBot', 'TikTokSpider', 'Timpibot', 'anthropic-ai', 'Googlebot'].map((name) => names.includes(name)),
      [true, true, true, false, false],
    );
    for (const list of ['@AI-Training, Bingbot', '@ai-training Bingbot'])
      assert.deepEqual(resolveNames(list), [...names, 'Bingbot']);
  });

  it('rejects an unknown purpose and lists the valid ones', () =>
    assert.throws(() => resolveNames('@ai'), /no purpose `@ai`. Use one of: @search, @ai-training/));

  it('rejects `all` at every entry point of the library', () => {
    const robots = parse('User-agent: all\nDisallow: /\n');
    assert.throws(() => resolveNames('GPTBot, All'), /`All` is not the name of a crawler/);
    assert.throws(() => robots.test('/', 'all'), InputError);
    assert.throws(() => robots.explain('/', '@search'), InputError);
    assert.throws(() => diff(robots, robots, { crawlers: ['all'] }), InputError);
    assert.equal(diff(robots, parse('')).complete, true);
  });
});
