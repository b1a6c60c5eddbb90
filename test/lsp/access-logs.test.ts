import assert from 'node:assert/strict';
import { formatLogLine } from '../support/access-logs.ts';
import { createDisallowRobots, createTempDirectory } from '../support/directories.ts';
import { LanguageClient } from '../support/language-client.ts';

const createGenerator = (path) => `export default function robots() {
  return { rules: { userAgent: '*', disallow: process.env.VERCEL_ENV === 'preview' ? '/' : '${path}' } };
}`;

describe('the Since HEAD lens during a replay', () => {
  for (const [name, languageId, createText] of [
    ['robots.txt', 'robots-txt', (path) => createDisallowRobots(path)],
    ['app/robots.ts', 'typescript', createGenerator],
  ]) {
    it(`adds the hits that an edit of ${name} would block, until the log is closed`, async () => {
      const log = formatLogLine('/new').repeat(1204) + formatLogLine('/other');
      const client = await LanguageClient.start({
        directory: createTempDirectory({ [name]: createText('/old'), 'access.log': log }),
        isExtensionClient: true,
        handlers: { 'robotsTxt/baseline': () => ({ kind: 'head', text: createText('/old') }) },
      });
      const getTitle = async () => {
        const lens = (await client.sendDocumentRequest('codeLens', name)).find(
          ({ data }) => data?.kind === 'changes',
        );
        return (await client.request('codeLens/resolve', lens)).command.title;
      };
      try {
        await client.open(name, createText('/new'), languageId);
        await client.sendCustomRequest('loadLogs', name, {
          sessionId: 'a',
          logUris: [client.getUri('access.log')],
        });
        assert.match(await getTitle(), /^Since HEAD: .* · would block 1,204 Googlebot hits$/);
        await client.sendCustomRequest('closeLogs', name, { sessionId: 'a' });
        assert.doesNotMatch(await getTitle(), /would/);
      } finally {
        await client.stop();
      }
    });
  }
});
