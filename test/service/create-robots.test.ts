import assert from 'node:assert/strict';
import { createTestService, ROOT } from '../support/checking.ts';
import { createManifest } from '../support/sites.ts';

async function listTargets(files, folders = ['']) {
  const service = createTestService(files);
  service.workspace.setFolders(folders.map((path) => ROOT + path));
  const targets = await service.editor.listRobotsTargets({});
  return targets.map(({ existingUri, proposedUri, needsRoute }) => {
    const state = existingUri ? 'existing' : needsRoute ? 'template' : 'missing';
    return `${state} ${decodeURIComponent((existingUri ?? proposedUri).slice(ROOT.length))}`;
  });
}

describe('listRobotsTargets', () => {
  const next = { 'package.json': createManifest('next'), 'app/page.tsx': '' };
  for (const [title, files, ...expected] of [
    ['an empty directory', {}, 'missing robots.txt'],
    ['a site served from its root', { 'index.html': '', 'static/a.css': '' }, 'missing robots.txt'],
    [
      'Hugo with an ignored build',
      { 'hugo.toml': '', '.gitignore': 'public', 'public/index.html': '' },
      'missing static/robots.txt',
    ],
    [
      'Hugo with a committed build',
      { 'hugo.toml': '', 'public/robots.txt': '' },
      'missing static/robots.txt',
    ],
    ['Hugo with staticDir', { 'hugo.toml': 'staticDir = "files"' }, 'missing files/robots.txt'],
    [
      'Hugo with a template',
      {
        'archetypes/a.md': '',
        'config/_default/hugo.yaml': 'enableRobotsTXT: true',
        'layouts/robots.txt': '',
        'static/robots.txt': '',
      },
      'existing layouts/robots.txt',
    ],
    [
      'Hugo with a disabled template',
      { 'hugo.toml': '', 'layouts/robots.txt': '' },
      'missing static/robots.txt',
    ],
    ['shared hosting', { 'notes.txt': '', 'public_html/index.php': '' }, 'missing public_html/robots.txt'],
    [
      'a web root without an index page',
      { 'public_html/a.php': '', 'static/a.css': '' },
      'missing public_html/robots.txt',
    ],
    ['Django', { 'manage.py': '', 'static/a.css': '' }, 'template templates/robots.txt'],
    [
      'Django with a template',
      { 'manage.py': '', 'shop/templates/robots.txt': '' },
      'existing shop/templates/robots.txt',
    ],
    ['Next.js without a static directory', next, 'missing public/robots.txt'],
    ['Next.js with a generator', { ...next, 'app/robots.ts': '' }, 'existing app/robots.ts'],
    [
      'Next.js with both',
      { ...next, 'app/robots.ts': '', 'public/robots.txt': '' },
      'existing public/robots.txt',
    ],
    [
      'next-sitemap',
      {
        ...next,
        'next-sitemap.config.js': 'module.exports = { generateRobotsTxt: true }',
        'public/robots.txt': '',
      },
      'existing next-sitemap.config.js',
    ],
    [
      'next-sitemap without robots.txt',
      { ...next, 'next-sitemap.config.js': 'module.exports = { generateRobotsTxt: false }' },
      'missing public/robots.txt',
    ],
    [
      'SvelteKit with a stray public/',
      { 'package.json': createManifest('@sveltejs/kit', 'vite'), 'public/robots.txt': '' },
      'missing static/robots.txt',
    ],
    [
      'Remix',
      { 'package.json': createManifest('@remix-run/react'), 'app/routes/robots[.]txt.ts': '' },
      'existing app/routes/robots[.]txt.ts',
    ],
    ['Gatsby', { 'gatsby-config.js': '', 'public/index.html': '' }, 'missing static/robots.txt'],
    ['Jekyll', { '_config.yml': '', '_site/index.html': '', 'static/a.css': '' }, 'missing robots.txt'],
    [
      'Jekyll with a source directory',
      { '_config.yml': 'source: src # pages\r\n' },
      'missing src/robots.txt',
    ],
    [
      'Jekyll with a nested `source` key',
      { '_config.yml': 'images:\n  source: "img"\n' },
      'missing robots.txt',
    ],
    ['Django with MkDocs', { 'manage.py': '', 'mkdocs.yml': '' }, 'template templates/robots.txt'],
    ['Laravel, which uses Vite', { artisan: '', 'vite.config.js': '' }, 'missing public/robots.txt'],
    [
      'Vite with publicDir',
      { 'index.html': '', 'vite.config.ts': "export default { publicDir: './assets' }" },
      'missing assets/robots.txt',
    ],
    [
      'a monorepo',
      {
        'package.json': '{ "workspaces": ["apps/*"] }',
        'apps/api/package.json': createManifest('express'),
        'apps/api/public/a.css': '',
        'apps/docs/package.json': createManifest('@docusaurus/core'),
        'apps/web/package.json': createManifest('astro'),
        'apps/web/src/pages/robots.txt.ts': '',
        'packages/ui/package.json': createManifest('vite'),
      },
      'missing apps/docs/static/robots.txt',
      'existing apps/web/src/pages/robots.txt.ts',
      'missing apps/api/public/robots.txt',
    ],
  ])
    it(`handles ${title}`, async () => assert.deepEqual(await listTargets(files), expected));

  it('covers every workspace folder', async () =>
    assert.deepEqual(await listTargets({ 'a/hugo.toml': '', 'b/artisan': '' }, ['a/', 'b/']), [
      'missing a/static/robots.txt',
      'missing b/public/robots.txt',
    ]));

  it('follows an edit of the configuration', async () => {
    const files = { 'hugo.toml': '', 'layouts/robots.txt': '' };
    const service = createTestService(files);
    assert.equal((await service.editor.listRobotsTargets({}))[0].existingUri, undefined);
    files['hugo.toml'] = 'enableRobotsTXT = true';
    service.workspace.didChangeOnDisk(`${ROOT}hugo.toml`, false);
    assert.equal((await service.editor.listRobotsTargets({}))[0].existingUri, `${ROOT}layouts/robots.txt`);
  });
});
