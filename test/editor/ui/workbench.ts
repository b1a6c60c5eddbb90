import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { basename, dirname, join } from 'node:path';
import { openBrowser } from '../../../scripts/vscode/browser.ts';
import { startCodeServer, createWorkbenchUrl } from '../../../scripts/vscode/code-server.ts';
import { findChromium, findOrInstall, getVsixPath } from '../../../scripts/vscode/programs.ts';

/** Only a failing test waits this long, so it can allow for a loaded machine. */
const TIMEOUT_MS = Number(process.env.UI_TIMEOUT_MS ?? 60_000);

/** How long an action that VS Code may drop gets before it is repeated. */
const RETRY_DELAY_MS = 3000;

// code-server is detached, and is stopped by an `exit` listener, which a signal would skip.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

/** Real VS Code with the packaged extension installed, driven by mouse and keyboard. */
export class Workbench {
  /** Without `directory`, it opens an empty window. */
  static async open(directory, file, { vsix = getVsixPath(), settings, trust, context, language } = {}) {
    const server = await startCodeServer(
      findOrInstall('code-server') ?? assert.fail('Install code-server or micromamba.'),
      { vsix, settings, trust },
    );
    const browser = await openBrowser(
      findChromium() ?? assert.fail('Install Chromium, or set CHROMIUM.'),
      context,
    );
    const { page } = browser;
    page.setDefaultTimeout(TIMEOUT_MS);
    // A language pack does no more than this for an extension.
    if (language) await page.addInitScript(`globalThis._VSCODE_NLS_LANGUAGE = '${language}'`);
    await page.goto(
      directory
        ? createWorkbenchUrl(server.url, directory, file ? [['openFile', join(directory, file)]] : [])
        : `${server.url}/?ew=true`,
    );
    await page
      .locator(file ? '.view-line' : directory ? '.explorer-folders-view' : '.editor-group-watermark')
      .first()
      .waitFor();
    return Object.assign(new Workbench(), { server, browser, page, keyboard: page.keyboard, directory });
  }

  async close() {
    await this.browser.close();
    this.server.stop();
  }

  get input() {
    return this.page.locator('.quick-input-widget input[type=text]');
  }

  get title() {
    return this.page.locator('.quick-input-title');
  }

  get report() {
    return this.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  getLens(text) {
    return this.page.locator('.codelens-decoration a:visible', { hasText: text }).first();
  }

  getRow(text) {
    return this.page.locator('.quick-input-list .monaco-list-row:visible', { hasText: text }).first();
  }

  getSuggestion(text) {
    return this.page.locator('.suggest-widget.visible .monaco-list-row', { hasText: text }).first();
  }

  getHover(text) {
    return this.page.locator('.monaco-hover:visible', { hasText: text }).first();
  }

  getNotification(text) {
    return this.page.locator('.notification-list-item', { hasText: text }).first();
  }

  /** The editor renders spaces as no-break spaces. */
  getLine(text) {
    return this.page.locator('.view-line', { hasText: text.replaceAll(' ', '\u00A0') }).first();
  }

  /** The visible lines of the active editor. Their order in the DOM is arbitrary. */
  getEditorText() {
    return this.page.locator('.editor-group-container.active .view-line').evaluateAll((lines) =>
      lines
        .toSorted((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => line.textContent.replaceAll('\u00A0', ' '))
        .join('\n'),
    );
  }

  /** Waits for the focus first, or the keys would go to the document. */
  async typeInQuickPick(text) {
    await this.page.locator('.quick-input-widget input[type=text]:focus').waitFor();
    await this.keyboard.press('Control+A');
    await this.keyboard.type(text);
  }

  async runCommand(title) {
    const label = new RegExp(`^${title.replace(/[.…]/g, '.')}$`);
    const item = this.page.locator('.quick-input-list .label-name:visible', { hasText: label }).first();
    // The palette lists only the commands that were registered when it opened, and F1 does not reopen it.
    let attemptCount = 0;
    await repeatUntilVisible(item, async () => {
      if (attemptCount++ > 0) await this.keyboard.press('Escape');
      await this.keyboard.press('F1');
      await this.input.fill(`>${title}`, { timeout: RETRY_DELAY_MS });
    });
    await item.click();
  }

  async runCommandOnSite(title, origin) {
    await this.runCommand(title);
    await assertText(this.title, /Fetch the robots.txt/);
    await this.typeInQuickPick(`${origin}\n`);
  }

  async testFromLens(url) {
    await this.getLens(/^Test URL$/).click();
    await this.typeInQuickPick(url);
  }

  async openFile(path) {
    await this.keyboard.press('Control+P');
    await this.typeInQuickPick(path);
    await this.getRow(new RegExp(`^${basename(path)}\\s*${dirname(path)}?`)).click();
    await this.page
      .locator(`.monaco-editor.focused[data-uri$="${encodeURIComponent(basename(path))}"]`)
      .waitFor();
  }

  /** Returns the hover that contains `hoverText`. A lens that appears meanwhile moves the line, so it retries. */
  async showHover(lineText, column, hoverText) {
    const hover = this.getHover(hoverText);
    await repeatUntilVisible(hover, async () => {
      const { x, y, width, height } = await this.getLine(lineText).locator('> span').boundingBox();
      const { length } = await this.getLine(lineText).textContent();
      await this.page.mouse.move(0, 0);
      await this.page.mouse.move(x + (width * (column - 1)) / length, y + height / 2);
      await this.page.mouse.move(x + (width * (column + 0.5)) / length, y + height / 2, { steps: 3 });
    });
    return hover;
  }

  async replaceLine(oldText, newText) {
    await this.getLine(oldText).click();
    for (const key of ['End', 'Shift+Home']) await this.keyboard.press(key);
    await this.keyboard.insertText(newText);
    await this.keyboard.press('Escape');
  }

  async closeQuickPick() {
    await this.keyboard.press('Escape');
    await this.page.locator('.quick-input-widget').waitFor({ state: 'hidden' });
  }

  saveScreenshot(name) {
    return this.page.screenshot({ path: `.vscode-test/${name}.png` });
  }

  /** The id of the language server's process among the descendants of this code-server. */
  findLanguageServerPid() {
    const processes = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
      .matchAll(/^ *(\d+) +(\d+) (.*)$/gm)
      .map(([, pid, parentPid, args]) => ({ pid: Number(pid), parentPid: Number(parentPid), args }))
      .toArray();
    const getDescendants = (pid) =>
      processes
        .filter(({ parentPid }) => parentPid === pid)
        .flatMap((child) => [child, ...getDescendants(child.pid)]);
    return getDescendants(this.server.pid).find(({ args }) => args.includes('dist/server/main.js'))?.pid;
  }
}

export async function repeatUntilVisible(locator, action) {
  const deadline = performance.now() + TIMEOUT_MS;
  for (;;) {
    try {
      await action();
      return await locator.waitFor({ timeout: RETRY_DELAY_MS });
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
  }
}

export async function assertText(locator, pattern) {
  // After a timeout, the assertion reports the actual text.
  await locator
    .filter({ hasText: pattern })
    .waitFor()
    .catch(() => undefined);
  assert.match(await locator.innerText({ timeout: RETRY_DELAY_MS }), pattern);
}

/** Opens a workbench for the tests of a `describe`, and saves a screenshot of each failure. */
export function useWorkbench(open) {
  const holder = {};
  before(async () => (holder.vscode = await open()));
  afterEach(async function () {
    // A test that is about to be retried has no state.
    if (['passed', 'pending'].includes(this.currentTest.state)) return;
    await holder.vscode.saveScreenshot(`failed-${this.currentTest.title.replace(/\W+/g, '-').slice(0, 50)}`);
    await holder.vscode.keyboard.press('Escape');
  });
  after(() => holder.vscode?.close());
  return holder;
}
