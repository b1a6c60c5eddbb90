import assert from 'node:assert/strict';
import { runCommand } from '../../support/command.ts';
import {
  createDisallowRobots,
  createPage,
  createSitemap,
  createTempDirectory,
} from '../../support/directories.ts';

describe('the report of check', () => {
  let report;
  before(async () => {
    const cwd = createTempDirectory({
      'robots.txt': createDisallowRobots('/private/'),
      'sitemap.xml': createSitemap('https://example.com/private/a', 'https://example.com/private/b'),
      'private/a/index.html': createPage(),
    });
    report = (await runCommand(['check', '--format', 'markdown'], { cwd })).stdout;
  });

  it('lists the titles of the findings in the summary', () =>
    assert.match(report, /\| The sitemap lists blocked pages \| warning \| \d \|[^]*## Access by/));

  it('counts a page once if the sitemap lists it without a final slash', () =>
    assert.match(report, /\| `Disallow: \/private\/` \| blocked \| 2 \|/));
});
