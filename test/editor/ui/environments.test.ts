import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { copyExamples, createTempDirectory, createPage, writeFiles } from '../../support/directories.ts';
import { startHttpServer } from '../../support/http.ts';
import { readCorpusText, describeWithPublicData } from '../../support/public-data.ts';
import { assertText, useWorkbench, Workbench } from './workbench.ts';

/** With no `main`, the extension runs in the web worker host, as on vscode.dev. */
async function packageForWeb() {
  const cwd = createTempDirectory();
  for (const file of await listFiles({ packageManager: PackageManager.None })) cpSync(file, join(cwd, file));
  writeFiles(cwd, {
    'package.json': JSON.stringify({ ...JSON.parse(readFileSync('package.json', 'utf8')), main: undefined }),
    '.vscodeignore': '',
  });
  const packagePath = join(cwd, '..', 'web.vsix');
  await createVSIX({
    cwd,
    packagePath,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  return packagePath;
}

describe('the web build', () => {
  const editor = useWorkbench(async () => {
    const directory = copyExamples();
    cpSync('examples-next', join(directory, 'next-site'), { recursive: true });
    return Workbench.open(directory, 'public/robots.txt', { vsix: await packageForWeb() });
  });

  it('checks across files and tests a URL, with no server process', async () => {
    const { vscode } = editor;
    await vscode.testFromLens('/account/sign-in.html');
    await assertText(vscode.getRow('Googlebot'), /blocked · Googlebot/);
    await vscode.getRow('noindex is hidden').waitFor();
    await vscode.closeQuickPick();
    await vscode.showHover('Disallow: /account/', 13, 'hidden-noindex');
    assert.equal(vscode.findLanguageServerPid(), undefined);
  });

  it('evaluates a generator', async () => {
    const { vscode } = editor;
    await vscode.openFile('next-site/app/robots.ts');
    await vscode.getLens('Preview robots.txt').click();
    await vscode.getLine('User-Agent: CCBot').waitFor();
    assert.equal(vscode.findLanguageServerPid(), undefined);
  });

  it('reports a fetch that the browser forbids', async () => {
    const { vscode } = editor;
    const site = await startHttpServer({ '/robots.txt': '' });
    try {
      await vscode.runCommandOnSite('Robots.txt: Open from Site', site.origin);
      await vscode.getNotification('The browser did not let us fetch').waitFor();
    } finally {
      site.close();
    }
  });
});

describe('Restricted Mode', () => {
  const settings = { 'security.workspace.trust.startupPrompt': 'never' };
  const editor = useWorkbench(() =>
    Workbench.open(copyExamples(), 'public/robots.txt', { trust: true, settings }),
  );

  it('has verdicts, and compares with the saved file', async () => {
    const { vscode } = editor;
    await vscode.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
    await vscode.getLens('Since last save: no change').waitFor();
    await vscode.testFromLens('/account/');
    await assertText(vscode.getRow('Googlebot'), /blocked · Googlebot/);
  });
});

describe('VS Code in German', () => {
  const editor = useWorkbench(() => Workbench.open(copyExamples(), 'public/robots.txt', { language: 'de' }));

  it('translates the manifest, the client and the server', async () => {
    const { vscode } = editor;
    await vscode.getLens('Suchmaschinen').waitFor();
    await vscode.runCommand('Robots.txt: URL testen');
    await assertText(vscode.title, /URL .* testen/);
    await vscode.typeInQuickPick('/account/');
    await assertText(vscode.getRow('Googlebot'), /gesperrt · Googlebot.*Zeile 5/s);
  });
});

describe('a workspace with no robots.txt', () => {
  const editor = useWorkbench(() =>
    Workbench.open(
      createTempDirectory({ 'public/index.html': createPage('<!-- here -->') }),
      'public/index.html',
    ),
  );

  it('starts the server only once a page has a possible robots tag', async () => {
    const { vscode } = editor;
    await vscode.runCommand('Developer: Show Running Extensions');
    await vscode.page.locator('.runtime-extensions-editor .name', { hasText: 'Robots.txt Tools' }).waitFor();
    assert.equal(vscode.findLanguageServerPid(), undefined);
    await vscode.openFile('public/index.html');
    await vscode.replaceLine('here', '<meta name="robot" content="noindex">');
    await vscode.page.locator('.squiggly-error').waitFor();
    assert.ok(vscode.findLanguageServerPid());
  });

  it('leads from "Test URL" to a new file from a starter', async () => {
    const { vscode } = editor;
    await vscode.runCommand('Robots.txt: Test URL');
    await vscode.getNotification('has no robots.txt').getByText('Create robots.txt').click();
    await vscode.page.locator('.quick-input-widget .monaco-button', { hasText: 'OK' }).click();
    await vscode.page.locator('.suggest-widget .monaco-list-row', { hasText: 'no AI training' }).click();
    await vscode.getLine('BEGIN AI crawler policy').waitFor();
    await vscode.getLens('Search engines: open · AI training: all blocked').waitFor();
    await vscode.keyboard.type(' /private/');
    await vscode.getLine('Disallow: /private/').waitFor();
    assert.match(await vscode.getEditorText(), /^User-agent: \*\nDisallow: \/private\/\n/);
  });
});

describeWithPublicData('a real file of 5,000 rules', () => {
  const editor = useWorkbench(() =>
    Workbench.open(
      createTempDirectory({ 'robots.txt': readCorpusText('2019-www.runescape.com.robots.txt') }),
      'robots.txt',
    ),
  );

  it('gets its verdict', async () => {
    const [, path] = [
      ...readCorpusText('2019-www.runescape.com.robots.txt').matchAll(/^Disallow: (\/[\w/.-]+)\r?$/gm),
    ].at(-1);
    await editor.vscode.testFromLens(path);
    await assertText(editor.vscode.getRow('Googlebot'), /blocked · Googlebot\s*Disallow: /);
  });
});
