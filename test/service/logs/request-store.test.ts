import assert from 'node:assert/strict';
import { runTaskSync } from '../../../server/src/base/task.ts';
import { RequestStore } from '../../../server/src/service/logs/editor/request-store.ts';
import { createCrawlerResolver, parseUserAgent } from '../../../server/src/service/logs/user-agent.ts';

const DAY = 86_400_000;

function createStore(requests, maxBytes) {
  const store = new RequestStore(createCrawlerResolver([]), maxBytes);
  for (let start = 0; start < requests.length; start += 100)
    runTaskSync(store.add(requests.slice(start, start + 100)));
  const entries = [];
  runTaskSync(store.forEach((entry) => entries.push(entry)));
  const count = (predicate) => entries.filter(predicate).reduce((sum, entry) => sum + entry.count, 0);
  return { store, entries, count };
}

describe('the request store of the editor', () => {
  const [google, bing] = ['Googlebot/2.1', 'bingbot/2.0'].map(parseUserAgent);

  it('merges the requests of one agent, day and URL', () => {
    const { store, entries } = createStore(
      [DAY + 5, DAY + 1, 2 * DAY].map((time) => ({ agent: google, path: '/a', time })),
    );
    assert.deepEqual(
      entries.map(({ path, time, count }) => [path, time, count]),
      [
        ['/a', DAY + 5, 2],
        ['/a', 2 * DAY, 1],
      ],
    );
    assert.equal(store.isSampled, false);
  });

  it('keeps totals and frequent URLs exact when it samples, and estimates the rest', () => {
    const requests = Array.from({ length: 100_000 }, (_, index) => ({
      agent: index % 5 === 0 ? bing : google,
      path: index % 10 === 1 ? '/popular' : `/${index % 4 === 0 ? 'a' : 'b'}/${index}`,
      time: DAY * (1 + (index % 3)),
    }));
    const { store, entries, count } = createStore(requests, 1_000_000);
    assert.ok(store.isSampled && entries.length < 5000);
    assert.equal(
      count(({ agent }) => agent === bing),
      20_000,
    );
    assert.equal(
      count(({ time }) => time === 2 * DAY),
      33_333,
    );
    assert.equal(
      count(({ path }) => path === '/popular'),
      10_000,
    );
    assert.ok(Math.abs(count(({ path }) => path.startsWith('/a/')) - 25_000) < 2000);
  });

  it('keeps every crawler hit, however many agents there are', () => {
    const requests = Array.from({ length: 6000 }, (_, index) => ({
      agent: parseUserAgent(`Client${index}/1.0 ${index % 2 === 0 ? 'Googlebot/2.1' : ''}`),
      path: '/',
      time: DAY,
    }));
    const { store, count } = createStore(requests);
    assert.deepEqual(
      [count(({ agent }) => agent.crawler?.name === 'Googlebot'), store.droppedCount],
      [3000, 2000],
    );
  });
});
