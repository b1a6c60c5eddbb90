import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { formatLogLine, writeLog } from '../support/access-logs.ts';
import { runCommand, runJsonCommand } from '../support/command.ts';
import { createDisallowRobots, createTempDirectory } from '../support/directories.ts';

const LOGS = ['logs', 'robots.txt', 'access.log'];

function createSite(lineCount, formatLine) {
  const cwd = createTempDirectory({ 'robots.txt': createDisallowRobots('/'), 'empty.txt': '' });
  writeLog(join(cwd, 'access.log'), Array(lineCount).keys().map(formatLine));
  return { cwd, nodeArgs: ['--max-old-space-size=128'] };
}

/** Even lines are hits, and odd ones come from unknown bots. */
const formatDistinctLine = (padding) => (index) =>
  formatLogLine(
    `/d${index}${padding}/e${index}/?p${index}=1`,
    `Client${index}Bot/1.0 ${index % 2 === 0 ? 'Googlebot/2.1' : ''} ${padding}`,
    {
      prefix: `host${index}.example.com `,
    },
  ).replace('2026', String(1000 + (index % 9000)));

describe('access logs in a 128 MB heap', () => {
  for (const [title, lineCount, padding] of [
    ['a million lines', 1_000_000, ''],
    ['long lines', 30_000, 'x'.repeat(8000)],
  ]) {
    describe(`with ${title} whose URLs, User-Agents and hosts are all distinct`, () => {
      let site;
      before(() => (site = createSite(lineCount, formatDistinctLine(padding))));

      it('counts exactly, and says which rankings are approximate', async () => {
        const { stdout, code } = await runCommand([...LOGS, '--format', 'html'], site);
        assert.equal(code, 0);
        assert.ok(
          stdout.includes(`<dt>Would be blocked</dt><dd>${(lineCount / 2).toLocaleString('en')}</dd>`),
        );
        assert.match(stdout, /lower bounds/);
      });

      it('lists every change', async () => {
        const { rows, code } = await runJsonCommand(
          ['diff', 'empty.txt', 'robots.txt', '--logs', 'access.log'],
          site,
        );
        assert.deepEqual([rows.length, code], [lineCount / 2, 1]);
      });

      it('loads and reports them for the editor, in 256 MB', () => {
        const script = `
          import { createNodeFileSystem, toFileUri } from ${JSON.stringify(resolve('server/src/host/node-file-system.ts'))};
          import { toEnglish } from ${JSON.stringify(resolve('server/src/base/message.ts'))};
          import { createService } from ${JSON.stringify(resolve('server/src/service/index.ts'))};
          const { editor } = createService({ files: createNodeFileSystem(String), translate: toEnglish, now: Date.now, formatUri: String });
          await editor.loadLogs({ sessionId: '', uri: toFileUri(process.cwd() + '/robots.txt'), logUris: [toFileUri(process.cwd() + '/access.log')] });
          console.log((await editor.getLogReport({ sessionId: '', baseline: { kind: 'head', text: 'User-agent: *\\nDisallow: *' } })).html);`;
        const html = execFileSync(
          process.execPath,
          ['--max-old-space-size=256', '--input-type=module', '-e', script],
          { cwd: site.cwd, encoding: 'utf8' },
        );
        assert.ok(html.includes(`<dt>Crawler hits</dt><dd>${(lineCount / 2).toLocaleString('en')}</dd>`));
        assert.match(html, /none of the sampled hits[^]*too many distinct User-Agents/);
      });
    });
  }

  it('deduplicates distinct Vercel requests', async () => {
    const formatRecord = (index) =>
      `{"requestId":"request-${index >> 1}","proxy":{"path":"/","userAgent":["Googlebot/2.1"]}}\n`;
    assert.equal((await runJsonCommand(LOGS, createSite(600_000, formatRecord))).rows[0].hitCount, 300_000);
  });

  it('refuses a gzip bomb without line ends', async () => {
    const site = createSite(0, String);
    writeFileSync(join(site.cwd, 'access.log'), Buffer.concat(Array(12).fill(gzipSync('a'.repeat(2 ** 24)))));
    assert.match((await runCommand(LOGS, site)).stderr, /not an access log/);
  });

  it('takes linear time for long runs of special characters in any field', async () => {
    const runs = [
      ...'["\\ {:,.-a1(%\t|',
      '\\"',
      '[17/Nov/',
      '{"a":',
      '1.',
      'a.',
      'like ',
      ' "',
      ': ',
      ' host=',
    ].map((text) => text.repeat(900_000 / text.length));
    const lines = runs.flatMap((run) => [
      `${run}\n`,
      formatLogLine(`/${run}`),
      formatLogLine(run),
      formatLogLine('/', run),
      formatLogLine('/', `Googlebot/${run}`),
      formatLogLine('/', undefined, { prefix: run }),
      formatLogLine('/', undefined, { suffix: run }),
      formatLogLine('/').replace('] ', () => `] ${run} `),
      `#Fields: cs-uri-stem cs(User-Agent) cs-host\n/ Googlebot/2.1 ${run}\n`,
      `{"path":"/","agent":"Googlebot","host":"${run}","time":"${run}"}\n`.slice(0, 1_000_000) + '\n',
    ]);
    const { code, rows } = await runJsonCommand(
      [...LOGS, '--origin', 'https://example.com'],
      createSite(lines.length, (index) => lines[index]),
    );
    assert.deepEqual([code, rows[0].crawler], [0, 'Googlebot']);
  });
});
