import assert from 'node:assert/strict';
import { runCommand } from './command.ts';
import { createTempDirectory } from './directories.ts';
import { addTestEdit, LONG_URL } from './generated.ts';
import { createPosition, LanguageClient } from './language-client.ts';

const nodeArgs = ['--max-old-space-size=256'];

/** One job for each interface, on one file and under a small heap. Each job must answer, or refuse and name the limit. */
export function createStressJobs(text) {
  const cwd = createTempDirectory({ 'robots.txt': text, 'new.txt': addTestEdit(text) });
  const createCommandJob =
    (...args) =>
    async () => {
      const { code, stdout, stderr } = await runCommand(args, { cwd, nodeArgs });
      assert.ok(code === 0 || code === 1 || (code === 2 && /limit of \d+/.test(stdout + stderr)), stderr);
      assert.doesNotMatch(stderr, /^\s+at /m);
      return code === 2 ? 'refused' : 'answered';
    };
  return {
    check: createCommandJob('check', 'robots.txt'),
    test: createCommandJob('test', 'robots.txt', LONG_URL),
    diff: createCommandJob('diff', 'robots.txt', 'new.txt'),
    async server() {
      const client = await LanguageClient.start({ directory: cwd, isExtensionClient: true, nodeArgs });
      try {
        await client.open('robots.txt', text);
        await client.waitForDiagnostics('robots.txt');
        await client.sendDocumentRequest('hover', 'robots.txt', { position: createPosition(1, 12) });
        const [, summary] = await client.sendDocumentRequest('codeLens', 'robots.txt');
        await client.request('codeLens/resolve', summary);
        const { rows } = await client.sendCustomRequest('testUrl', 'robots.txt', {
          url: LONG_URL,
          crawlers: [],
        });
        assert.equal(rows[0].label, 'Googlebot');
        return 'answered';
      } finally {
        client.stop();
      }
    },
  };
}
