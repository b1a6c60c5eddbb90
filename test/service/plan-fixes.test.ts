import assert from 'node:assert/strict';
import { createTestService, ROOT } from '../support/checking.ts';

const planFixes = (path, text) => createTestService({ [path]: text }).editor.planFixes({ uri: ROOT + path });
const getChanges = ({ changes }) =>
  changes.map(({ allowed, path }) => `${allowed ? 'allowed' : 'blocked'} ${path}`);

describe('planFixes', () => {
  it('fixes ordinary errors, lists each affected path once, and counts what is left', async () => {
    const plan = await planFixes(
      'robots.txt',
      [
        'User agent: *',
        'Disalow: /cart/',
        'Disallow /tmp/',
        'Disallow: "/beta/"',
        'Disallow: /admin, private',
        'Disallow: .pdf',
        'Allow: https://example.com/tmp/public/',
        'Crawl-delay: 5s',
        'Noindex: /thanks',
      ].join('\n'),
    );
    assert.deepEqual(plan.text.split('\n'), [
      'User-agent: *',
      'Disallow: /cart/',
      'Disallow: /tmp/',
      'Disallow: /beta/',
      'Disallow: /admin',
      'Disallow: /private',
      'Disallow: /*.pdf',
      'Allow: /tmp/public/',
      'Crawl-delay: 5',
      'Noindex: /thanks',
    ]);
    assert.deepEqual(getChanges(plan).sort(), [
      'allowed /tmp/public/',
      ...['/admin', '/beta/', '/cart/', '/page.pdf', '/private', '/tmp/'].map((path) => `blocked ${path}`),
    ]);
    assert.deepEqual([plan.fixCount, plan.remainingCount], [8, 1]);
  });

  it('covers every branch of a template', async () => {
    const plan = await planFixes(
      'robots.txt.liquid',
      'User-agent: *\n{% if a %}\nDisallow: a/\n{% else %}\nDisallow: b/\n{% endif %}\n',
    );
    assert.deepEqual(getChanges(plan).sort(), ['blocked /a/', 'blocked /b/']);
  });
});
