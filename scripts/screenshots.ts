// Captures the screenshots of the README and the walkthrough in real VS Code. Needs `pngquant` on PATH.
import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import type { ViewportSize } from 'playwright-core';
import { Workbench } from '../test/editor/ui/workbench.ts';
import { generateLogLines } from '../test/support/access-logs.ts';
import { commitAll, copyExamples, createTempDirectory } from '../test/support/directories.ts';

const OUTPUT_DIRECTORY = 'media/screenshots';

const SETTINGS = {
  'workbench.colorTheme': 'Dark Modern',
  'workbench.activityBar.location': 'hidden',
  'workbench.statusBar.visible': false,
  'workbench.layoutControl.enabled': false,
  'window.commandCenter': false,
  'breadcrumbs.enabled': false,
  'editor.lightbulb.enabled': 'off',
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'typescript.validate.enable': false,
};

/** Rules for the paths of `generateLogLines`. */
const SHOP_ROBOTS = `User-agent: *
Disallow: /cart/
Disallow: /search
Disallow: /*?sort=
Disallow: /old-shop/

User-agent: GPTBot
Disallow: /
Allow: /blog/

Sitemap: https://example.com/sitemap.xml
`;

/** Reduces the image to a palette, because the screenshots count towards the size limit of the .vsix. */
async function saveScreenshot({ page }: Workbench, name: string, size?: ViewportSize): Promise<void> {
  const input = await page.screenshot({ animations: 'disabled', clip: size && { x: 0, y: 0, ...size } });
  const image = execFileSync('pngquant', ['--nofs', '--strip', '--speed=1', '128', '-'], { input });
  writeFileSync(`${OUTPUT_DIRECTORY}/${name}.png`, image);
}

async function runInWorkbench(
  directory: string,
  file: string,
  viewport: ViewportSize,
  capture: (vscode: Workbench) => Promise<void>,
): Promise<void> {
  const vscode = await Workbench.open(commitAll(directory), file, {
    settings: SETTINGS,
    context: { viewport },
  });
  try {
    await vscode.getLens('Since HEAD').waitFor();
    await vscode.runCommand('View: Toggle Primary Side Bar Visibility');
    await capture(vscode);
  } finally {
    await vscode.close();
  }
}

function captureRobotsFile(): Promise<void> {
  const directory = copyExamples({ 'new-site/robots.txt': '' });
  return runInWorkbench(directory, 'public/robots.txt', { width: 1080, height: 600 }, async (vscode) => {
    await vscode.testFromLens('https://example.com/account/help.html');
    await vscode.title.filter({ hasText: 'help.html' }).waitFor();
    await saveScreenshot(vscode, 'test-url', { width: 1080, height: 460 });
    await vscode.closeQuickPick();

    await vscode.runCommand('Robots.txt: Set AI Crawler Policy');
    await vscode.getRow('Block AI training').click();
    await vscode.page.locator('.quick-input-widget input[placeholder*="newly blocked"]').waitFor();
    await saveScreenshot(vscode, 'ai-policy', { width: 860, height: 260 });
    await vscode.closeQuickPick();

    await vscode.replaceLine('Disallow: /blog/drafts/', 'Disallow: /blog');
    await vscode.getLens('1 path newly blocked').waitFor();
    await vscode.showHover('Disallow: /blog', 4, 'A saved test fails');
    await saveScreenshot(vscode, 'saved-tests', { width: 860, height: 420 });
    await vscode.keyboard.press('Escape');

    await vscode.openFile('new-site/robots.txt');
    await vscode.getLens('none blocked').waitFor();
    await vscode.keyboard.press('Control+Space');
    await vscode.getSuggestion('WordPress').waitFor();
    await saveScreenshot(vscode, 'starters', { width: 660, height: 240 });
  });
}

function captureGenerator(): Promise<void> {
  const directory = createTempDirectory();
  cpSync('examples-next', directory, { recursive: true });
  return runInWorkbench(directory, 'app/robots.ts', { width: 1400, height: 560 }, async (vscode) => {
    await vscode.getLens('Preview robots.txt').click();
    await vscode.getLens('Variant 1 of 2').waitFor();
    // Unlike a hover, the inline problem view stays inside its editor group.
    await vscode.getLine('rules: [').click();
    await vscode.keyboard.press('Alt+F8');
    await vscode.page.locator('.marker-widget', { hasText: 'missing-slash' }).waitFor();
    await saveScreenshot(vscode, 'generator');
  });
}

function captureAccessLog(): Promise<void> {
  const directory = createTempDirectory({
    'robots.txt': SHOP_ROBOTS,
    'access.log': [...generateLogLines(40_000)].join(''),
  });
  return runInWorkbench(directory, 'robots.txt', { width: 1400, height: 760 }, async (vscode) => {
    await vscode.runCommand('Robots.txt: Replay Access Log');
    await vscode.getRow('access.log').click();
    await vscode.getLine('/cart/').filter({ hasText: 'hits' }).waitFor();
    await vscode.report.locator('svg').first().waitFor();
    await vscode.getNotification('Reading the log').waitFor({ state: 'hidden' });
    await saveScreenshot(vscode, 'access-log');
  });
}

await captureAccessLog();
await captureGenerator();
await captureRobotsFile();
