import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand, runJsonCommand } from '../support/command.ts';
import { createTempDirectory } from '../support/directories.ts';

const createNextFile = (rules) => [
  'app/robots.ts',
  `export default function robots() {\n  return {\n    rules: ${rules},\n  };\n}\n`,
];

const EDITABLE = {
  'a list of rules': createNextFile(`[\n      { userAgent: '*', disallow: '/a' }, // private\n    ]`),
  'a list without a final comma': createNextFile(
    `[\n      { userAgent: '*', disallow: '/a' } // private\n    ]`,
  ),
  'a list on one line': createNextFile(`[{ userAgent: "*", disallow: "/a" }]`),
  'a single rule': createNextFile(`{\n      userAgent: '*',\n      disallow: '/a',\n    }`),
  'the production branch': createNextFile(
    `process.env.VERCEL_ENV === 'production' ? [{ disallow: '/a' }] : [{ disallow: '/' }]`,
  ),
  'a typed variable, with CRLF and tabs': [
    'app/robots.ts',
    `const rules = [\r\n\t{ disallow: '/a' },\r\n] as const;\r\nexport default () => ({ rules });\r\n`,
  ],
  'next-sitemap': [
    'next-sitemap.config.js',
    `module.exports = { siteUrl: 'https://example.com', generateRobotsTxt: true, robotsTxtOptions: { policies: [{ userAgent: '*', disallow: '/a' }] } };`,
  ],
  Nuxt: [
    'nuxt.config.ts',
    `export default defineNuxtConfig({ modules: ['@nuxtjs/robots'], robots: { disallow: '/a', groups: [] } });`,
  ],
};

const NOT_EDITABLE = {
  'a last rule without paths, which would join the new group': createNextFile(`[{ userAgent: '*' }]`),
  'rules that are not known': createNextFile(`[...loadRules()]`),
  'a route handler': [
    'app/robots.txt/route.ts',
    `export const GET = () => new Response('User-agent: *\\nAllow: /');`,
  ],
};

describe('the AI policy in a script generator', () => {
  for (const [name, [path, text]] of Object.entries(EDITABLE))
    it(`edits ${name}`, async () => {
      const cwd = createTempDirectory({ [path]: text });
      const setPolicy = async (...args) =>
        (await runCommand(['ai-policy', path, '--block', ...args], { cwd })).code;
      assert.equal(await setPolicy('ai-training,ai-search'), 0);
      assert.equal(await setPolicy('ai-training'), 0);
      const crawlers = ['GPTBot', 'CCBot', 'OAI-SearchBot', 'Googlebot'].flatMap((crawler) => [
        '--crawler',
        crawler,
      ]);
      const { rows } = await runJsonCommand(['test', path, '/', ...crawlers], { cwd });
      assert.deepEqual(
        rows.map(({ allowed }) => allowed),
        [false, false, true, true],
      );
      const edited = readFileSync(join(cwd, path), 'utf8');
      assert.equal(edited.match(/BEGIN AI crawler policy/g).length, 1);
      assert.equal(/(?<!\r)\n/.test(edited), !text.includes('\r'));
      assert.equal(edited.includes('// private'), text.includes('// private'));
    });

  for (const [name, [path, text]] of Object.entries(NOT_EDITABLE))
    it(`leaves ${name}`, async () => {
      const cwd = createTempDirectory({ [path]: text });
      const { code } = await runCommand(['ai-policy', path, '--block', 'ai-training'], { cwd });
      assert.deepEqual([code, readFileSync(join(cwd, path), 'utf8')], [2, text]);
    });
});
