import { createTestService, ROOT } from './checking.ts';

/** The rows and notices of `test` on a project in memory. */
export async function testProjectUrls(files, robots, urls, { crawlers, ...hostOverrides } = {}) {
  const service = createTestService(files, hostOverrides);
  const { batches, notices } = await service.testUrls({
    robots: { kind: 'file', uri: ROOT + robots },
    urls,
    crawlers,
  });
  return { rows: (await Array.fromAsync(batches)).flat(), notices };
}

/** Maps each of `urls` to `page.indexable`, which is undefined if the URL has no local page. */
export async function getIndexable(files, robots, urls, options) {
  const { rows } = await testProjectUrls(files, robots, urls, options);
  return Object.fromEntries(rows.map(({ url, page }) => [url, page?.indexable]));
}
