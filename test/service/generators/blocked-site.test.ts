import assert from 'node:assert/strict';
import { toEnglish } from '../../../server/src/base/message.ts';
import { createTestService, ROOT } from '../../support/checking.ts';
import { checkFiles } from '../../support/sites.ts';

describe('a script generator that blocks the whole site', () => {
  const files = { 'app/robots.ts': `export default () => ({ rules: [{ userAgent: '*', disallow: '/' }] });` };

  it('is not told to write a line of robots.txt', async () =>
    assert.match(
      (await checkFiles(files)).rows[0].message,
      /whole site.*Remove it, or limit it to previews/,
    ));

  it('is named as the cause when the AI policy cannot be set', async () => {
    const robots = { kind: 'file', uri: `${ROOT}app/robots.ts` };
    const { effect } = await createTestService(files).editor.planAiPolicy({ robots, block: ['ai-training'] });
    assert.match(toEnglish(effect), /blocks the whole site in production/);
  });
});
