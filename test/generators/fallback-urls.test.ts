import assert from 'node:assert/strict';
import { runJsonCommand } from '../support/command.ts';
import { createTempDirectory } from '../support/directories.ts';

describe('the origin of a generated Sitemap', () => {
  for (const [origin, expected] of [
    [`process.env.SITE_URL || 'http://localhost:3000'`, ['information']],
    [`process.env.SITE_URL ?? ''`, ['information']],
    [`process.env.NODE_ENV === 'production' ? 'https://example.com' : 'http://localhost:3000'`, []],
    [`'http://localhost:3000'`, ['warning']],
    [`process.env.NODE_ENV === 'production' ? '' : 'https://example.com'`, ['error']],
  ])
    it(`gives ${expected[0] ?? 'no finding'} for ${origin}`, async () => {
      const text = `export default () => ({ rules: { allow: '/' }, sitemap: (${origin}) + '/sitemap.xml' });`;
      const { rows } = await runJsonCommand(['check', '.'], {
        cwd: createTempDirectory({ 'app/robots.ts': text }),
      });
      assert.deepEqual(
        rows.map(({ severity }) => severity),
        expected,
      );
    });
});
