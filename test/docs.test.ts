import assert from 'node:assert/strict';
import { exec, execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { generateFiles } from '../scripts/generated-files.ts';
import { checkProject } from './support/checking.ts';
import { createEnvWithCommand } from './support/command.ts';
import { readCodeBlocks, DOCS } from './support/docs.ts';
import { readCodeLimits, readDocumentedLimits } from './support/documented-limits.ts';
import { commitAll, copyExamples, createSitemap } from './support/directories.ts';
import { startHttpServer } from './support/http.ts';

const read = (path) => readFileSync(path, 'utf8');

describe('the manual', () => {
  for (const [path, content] of Object.entries(generateFiles()))
    it(`has a current ${path} (npm run generate)`, () => assert.equal(read(path), content));

  it('has no broken link', () => {
    const toAnchor = (heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .trim()
        .replaceAll(' ', '-');
    for (const path of DOCS) {
      for (const [link, file, anchor] of read(path).matchAll(/\]\((?!<?http)([^)#]*)(?:#([^)]*))?\)/g)) {
        const target = file ? join(dirname(path), file) : path;
        assert.ok(
          existsSync(target) &&
            (!anchor ||
              read(target)
                .match(/^#+ .*/gm)
                .map(toAnchor)
                .includes(anchor)),
          `${path}: ${link}`,
        );
      }
    }
  });

  it('names only scripts that exist', () => {
    const { scripts } = JSON.parse(read('package.json'));
    const named = DOCS.flatMap((path) => read(path).match(/(?<=npm run )[\w:]+/g) ?? []);
    assert.deepEqual(
      named.filter((name) => !(name in scripts)),
      [],
    );
  });

  it('states the limits of the code', () => assert.deepEqual(readDocumentedLimits(), readCodeLimits()));

  it('names every export of the library', () => {
    const exported = read('server/src/index.ts')
      .matchAll(/^export (?:(?:type )?\{([^}]+)\}|\w+ (\w+))/gm)
      .flatMap(([, list, name]) => (list ?? name).match(/\w+/g));
    const manual = read('docs/library.md');
    assert.deepEqual(exported.filter((name) => !manual.match(`\`${name}[\`(]`)).toArray(), []);
  });

  it('shows a configuration and saved tests that work', async () => {
    const [[config], [tests]] = [
      readCodeBlocks('docs/configuration.md', 'json'),
      readCodeBlocks('docs/testing-urls.md', 'robots-tests'),
    ];
    const robots = 'User-agent: *\nDisallow: /account/\n\nUser-agent: GPTBot\nDisallow: /\n';
    const files = {
      'robots-txt.config.json': config,
      '.robots-tests': tests,
      'public/robots.txt': robots,
      'dist/index.html': '',
    };
    assert.deepEqual(await checkProject(files), []);
  });
});

describe('the commands of the manual, in a copy of examples/', () => {
  let site;
  before(async function () {
    if (process.platform === 'win32') this.skip();
    site = await startHttpServer({ '/robots.txt': 'User-agent: *\nDisallow: /account/\n' });
    site.routes['/sitemap.xml'] = createSitemap(`${site.origin}/`);
  });
  after(() => site?.close());

  function runShell(command, files) {
    const cwd = commitAll(
      copyExamples({ 'crawl.csv': 'Address,Status\nhttps://example.com/,200\n', ...files }),
    );
    const env = { ...createEnvWithCommand(), GITHUB_BASE_REF: 'HEAD', GITHUB_STEP_SUMMARY: 'summary.md' };
    const local = command
      .replaceAll('https://www.example.com', site.origin)
      .replace(/npx (?:--no )?|origin\//g, '');
    return new Promise((done) =>
      exec(local, { cwd, env }, (error, stdout, stderr) => done({ code: error?.code ?? 0, stdout, stderr })),
    );
  }

  for (const path of DOCS) {
    // In a console block the output follows the command.
    for (const example of readCodeBlocks(path, 'console').flatMap((block) => block.split(/^\$ /m).slice(1))) {
      const [command, ...output] = example.split('\n');
      it(command, async () =>
        assert.equal((await runShell(command)).stdout.trim(), output.join('\n').trim()),
      );
    }
    const lines = readCodeBlocks(path, 'sh|yaml').flatMap((block) => block.split('\n'));
    for (const line of lines.filter((text) => /robots-txt [a-z]/.test(text))) {
      const command = line.replace(/^[\s-]*(?:run|entry): /, '');
      it(command, async () => {
        const { code, stderr } = await runShell(command);
        assert.ok(code < 2 && !/^robots-txt:|fatal/m.test(stderr), stderr);
      });
    }
  }

  it('have the options and choices of --help in their synopses', async () => {
    const getHelp = async (name) =>
      (await promisify(execFile)(process.execPath, ['dist/cli.js', 'help', ...name])).stdout;
    const listOptions = (text, pattern) =>
      Array.from(text.matchAll(pattern), ([, flag, choices = '']) =>
        [flag, ...(choices.match(/\w+/g) ?? [])].join(' '),
      ).sort();
    const expected = {};
    for (const name of (await getHelp([])).match(/(?<=^ {2})(?!help)[a-z][\w-]+/gm))
      expected[name] = listOptions(
        await getHelp([name]),
        /^ {2}(--[\w-]+)(?:(?:(?!^ {2}-)[^])*?\(choices:((?:,?\s+"\w+")+))?/gm,
      );
    const synopses = readCodeBlocks('docs/command-line.md', 'text').map((synopsis) => [
      synopsis.split(' ')[1],
      listOptions(synopsis, /(--[\w-]+)(?: (\w+(?:\|\w+)+))?/g),
    ]);
    assert.deepEqual(Object.fromEntries(synopses), expected);
  });

  it('print what docs/library.md says', async () => {
    for (const code of readCodeBlocks('docs/library.md', 'js')) {
      const { stdout } = await runShell('node example.cjs', {
        'example.cjs': code.replace("'robots-txt-tools'", JSON.stringify(resolve('dist/index.js'))),
      });
      assert.deepEqual(stdout.trim().split('\n'), code.match(/(?<=\/\/ → ).*/g));
    }
  });
});
