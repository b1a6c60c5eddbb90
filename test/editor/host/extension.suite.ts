import assert from 'node:assert/strict';
import { commands, extensions, Position, workspace } from 'vscode';
import {
  applyFirstFix,
  getCompletionLabels,
  createDocument,
  waitForDiagnostic,
  waitForLenses,
  getHoverText,
  getPosition,
  executeProvider,
  getRange,
  replaceRange,
  showDocument,
  getWorkspaceUri,
} from './editor.ts';

describe('the extension in its host', () => {
  let robots;
  before(async () => {
    robots = await showDocument(getWorkspaceUri('public/robots.txt'));
    await waitForDiagnostic(robots, 'missing-slash');
  });

  it('takes robots.txt and its variants, and no other text file', async () => {
    const getLanguageId = async (name) => (await createDocument(`names/${name}`, '')).languageId;
    for (const name of [
      'robots.staging.txt',
      'robots-dev.txt',
      '_robots.txt',
      'Robots.txt',
      'robots.txt.liquid',
      'robots.txt.erb',
    ])
      assert.equal(await getLanguageId(name), 'robots-txt', name);
    for (const name of ['notes.txt', 'robotstxt-notes.txt'])
      assert.equal(await getLanguageId(name), 'plaintext', name);
  });

  it('registers every command of its manifest', async () => {
    const { contributes } = extensions.all.find(({ id }) => id.endsWith('.robots-txt-tools')).packageJSON;
    const registered = await commands.getCommands();
    assert.deepEqual(
      contributes.commands.filter(({ command }) => !registered.includes(command)),
      [],
    );
  });

  it('completes, fixes, formats and comments an untitled document', async () => {
    const document = await showDocument({
      language: 'robots-txt',
      content: 'user-agent:*\ndisallow: old-shop\n',
    });
    await applyFirstFix(document, 'missing-slash');
    assert.ok((await getCompletionLabels(document, new Position(0, 11))).includes('GPTBot'));
    await commands.executeCommand('editor.action.formatDocument');
    await commands.executeCommand('editor.action.commentLine');
    assert.equal(document.getText(), '# User-agent: *\nDisallow: /old-shop\n');
    assert.equal(
      document.getText(document.getWordRangeAtPosition(getPosition(document, 'shop'))),
      'old-shop',
    );
  });

  it('fixes all that is safe', async () => {
    const document = await createDocument(
      'safe/robots.txt',
      'User-agent: *\nDisallow: /a\nDisallow: /a\nDisallow: b\n',
    );
    await waitForDiagnostic(document, 'duplicate-rule');
    await commands.executeCommand('editor.action.fixAll');
    await waitForDiagnostic(document, 'duplicate-rule', false);
    assert.equal(document.getText(), 'User-agent: *\nDisallow: /a\nDisallow: b\n');
  });

  it('sees the UTF-16 that the editor hides', async () => {
    const document = await createDocument(
      'wide/robots.txt',
      Buffer.from('\uFEFFUser-agent: *\nDisallow: /a\n', 'utf16le'),
    );
    assert.match((await waitForDiagnostic(document, 'wrong-encoding')).message, /UTF-16/);
  });

  it('gives hover, completion and a fix in HTML, beside the built-in support', async () => {
    const document = await createDocument(
      'public/new.html',
      '<title>t</title>\n<meta name="robots" content="nofollow, no-index">\n<',
    );
    await applyFirstFix(document, 'unknown-directive');
    assert.match(document.getText(), /content="nofollow, noindex"/);
    assert.match(await getHoverText(document, 'noindex'), /Keeps the page out of search results/);
    assert.ok((await getCompletionLabels(document, getPosition(document, 'noindex'))).includes('nosnippet'));
    await extensions.getExtension('vscode.html-language-features').activate();
    assert.match(await getHoverText(document, 'title'), /MDN/);
    assert.ok((await getCompletionLabels(document, new Position(2, 1))).includes('div'));
  });

  it('shows and drops a hidden noindex as robots.txt is edited', async () => {
    const page = await createDocument(
      'public/gone.html',
      '<!doctype html><meta name="robots" content="noindex">',
    );
    await replaceRange(robots, getRange(robots, '/blog/drafts/'), '/gone');
    assert.equal(
      (await waitForDiagnostic(page, 'hidden-noindex')).relatedInformation[0].location.uri.path,
      robots.uri.path,
    );
    await replaceRange(robots, getRange(robots, '/gone'), '/blog/drafts/');
    await waitForDiagnostic(page, 'hidden-noindex', false);
  });

  it('follows the configuration on disk', async () => {
    await waitForDiagnostic(robots, 'page-directive');
    await workspace.fs.writeFile(
      getWorkspaceUri('robots-txt.config.json'),
      Buffer.from('{ "checks": { "page-directive": "off" } }'),
    );
    await waitForDiagnostic(robots, 'page-directive', false);
  });

  it('gives each lens a command without arguments, which VS Code would discard at the next edit', async () => {
    const groups = Array.from({ length: 30 }, (_, index) => `User-agent: Bot${index}\nDisallow: /${index}\n`);
    const document = await createDocument('lenses/robots.txt', groups.join(''));
    const lenses = await waitForLenses(document);
    const registered = await commands.getCommands();
    assert.ok(lenses.length > 30);
    assert.deepEqual(
      lenses.filter(({ command }) => command.arguments?.length || !registered.includes(command.command)),
      [],
    );
  });

  it('has a setting that switches the lenses off', async () => {
    // The previous test replaced its preview tab, after which VS Code may close the document.
    robots = await showDocument(robots.uri);
    assert.equal((await waitForLenses(robots))[0].command.title, 'Test URL');
    await workspace.getConfiguration('robotsTxt').update('codeLens', false);
    assert.deepEqual(await executeProvider('CodeLens', robots), []);
  });
});
