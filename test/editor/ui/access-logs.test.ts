import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatLogLine, generateLogLines, USER_AGENTS, writeLog } from '../../support/access-logs.ts';
import { commitAll, createTempDirectory } from '../../support/directories.ts';
import { assertText, repeatUntilVisible, useWorkbench, Workbench } from './workbench.ts';

const ROBOTS =
  'User-agent: *\nDisallow: /cart/\nDisallow: /admin/\nDisallow: /unused/\n\nUser-agent: GPTBot\nDisallow: /\n';
const GENERATOR = `export default function robots() {
  return { rules: { userAgent: '*', disallow: ['/admin/', '/unused/'] } };
}
`;

// No test clicks Verify Crawlers while the log has a crawler with published ranges: that would request them.
const LOG =
  [...generateLogLines(3000)].join('') +
  formatLogLine('/admin/users').repeat(1204) +
  formatLogLine('/admin/<img/src=x>', USER_AGENTS.bingbot).repeat(300) +
  formatLogLine('/draft').repeat(7);

async function replayFromExplorer(vscode, name) {
  const item = vscode.page.locator('.context-view .action-label', { hasText: 'Replay Access Log' });
  await repeatUntilVisible(item, () =>
    vscode.page.locator('.explorer-item', { hasText: name }).click({ button: 'right' }),
  );
  // A menu ignores a mouse release that comes within 100 ms of its opening.
  await item.click({ delay: 200 });
}

const WIDE_DARK_WINDOW = {
  context: { viewport: { width: 1900, height: 1000 } },
  settings: { 'workbench.colorTheme': 'Default Dark Modern' },
};

const getReportRow = (vscode, text) => vscode.report.locator('tbody tr', { hasText: text }).first();

describe('Replay Access Log', () => {
  const holder = useWorkbench(() =>
    Workbench.open(
      commitAll(createTempDirectory({ 'robots.txt': ROBOTS, 'access.log': LOG })),
      'robots.txt',
      {
        context: { viewport: { width: 1500, height: 1000 } },
      },
    ),
  );

  it('shows the hit count beside each rule, with crawlers and URLs in its hover', async () => {
    const { vscode } = holder;
    await vscode.getLens(/Since HEAD/).waitFor();
    await vscode.runCommand('Robots.txt: Replay Access Log');
    await vscode.getRow('access.log').click();
    await assertText(vscode.getLine('/admin/'), /1,504\shits/);
    await assertText(vscode.getLine('/unused/'), /0\shits/);
    const hover = await vscode.showHover('/admin/', 21, 'would block');
    await assertText(hover, /Googlebot: 1,204, last seen 2026-11-17[^]*\/admin\/users[^]*only a claim/);
    await vscode.saveScreenshot('access-log-hover');
    await vscode.page.mouse.move(0, 0);
    await hover.waitFor({ state: 'hidden' });
  });

  it('shows the report', async () => {
    const { vscode } = holder;

    await assertText(
      vscode.report.locator('main'),
      /Hits per day[^]*Fetches for a user[^]*Rules without hits[^]*ExampleBot/,
    );
    assert.equal(await vscode.report.locator('svg g').count(), 30);
    assert.equal(await vscode.report.locator('img').count(), 0);
  });

  it('follows an edit, and tells its cost since HEAD', async () => {
    const { vscode } = holder;
    await vscode.replaceLine('/unused/', 'Disallow: /draft');
    await assertText(vscode.getLine('/draft'), /7\shits/);
    await vscode.getLens(/Since HEAD.*would block 7 Googlebot hits/).waitFor();
    await assertText(vscode.report.locator('.warning'), /^Since HEAD: would block 7 Googlebot hits$/);
    await getReportRow(vscode, 'Disallow: /draft').waitFor();
  });

  it('adds a rule from a row, after showing its effect', async () => {
    const { vscode } = holder;
    await getReportRow(vscode, 'ExampleBot').locator('button').click();
    await assertText(vscode.getRow('Add a group'), /would block \d+ ExampleBot hits/);
    await vscode.saveScreenshot('access-log-add-rule');
    await vscode.keyboard.press('Enter');
    await vscode.getLine('User-agent: ExampleBot').waitFor();
    await getReportRow(vscode, /Other\s*ExampleBot/).waitFor();
  });

  it('exports CSV and HTML', async () => {
    const { vscode } = holder;
    const save = async (name) => {
      await vscode.getRow('.git').waitFor();
      await vscode.keyboard.press('Enter');
      await vscode.getNotification(`Saved ${name}`).waitFor();
      return readFileSync(join(vscode.directory, name), 'utf8');
    };
    assert.ok(!existsSync(join(vscode.directory, 'rule-hits.csv')));
    await vscode.report.locator('#exportCsv').click();
    await vscode.getRow('each rule').click();
    assert.match(
      await save('rule-hits.csv'),
      /^\uFEFFline,rule,hitCount,lastSeen\r\n[^]*\n4,Disallow: \/draft,7,/,
    );
    await vscode.report.locator('#exportHtml').click();
    assert.match(await save('crawler-hits.html'), /^<!doctype html>[^]*<svg/);
  });

  it('removes the counts when the report is closed', async () => {
    const { vscode } = holder;
    await vscode.page.locator('.tab', { hasText: 'Crawler hits' }).click({ button: 'middle' });
    await assertText(vscode.getLine('/admin/'), /^Disallow:\s\/admin\/$/);
    await assertText(vscode.getLens(/Since HEAD/), /^(?!.*would block)/);
  });
});

describe('Replay Access Log on a generator', () => {
  const holder = useWorkbench(() =>
    Workbench.open(
      commitAll(
        createTempDirectory({
          'package.json': '{ "dependencies": { "next": "*" } }',
          'app/robots.ts': GENERATOR,
          'ahrefs.log':
            formatLogLine('/admin/', 'AhrefsBot/7.0').repeat(3) + formatLogLine('/new/', 'AhrefsBot/7.0'),
        }),
      ),
      'app/robots.ts',
      WIDE_DARK_WINDOW,
    ),
  );

  it('shows the counts in the source, and verifies on request', async () => {
    const { vscode } = holder;
    await vscode.getLens(/Since HEAD/).waitFor();
    await replayFromExplorer(vscode, 'ahrefs.log');
    await assertText(vscode.getLine('disallow'), /'\/admin\/'\s*3\shits,\s'\/unused\/'\s*0\shits/);
    await vscode.report.locator('#verify').click();
    await assertText(vscode.report.locator('dl'), /Unverifiable\s*4/);
    await vscode.replaceLine(
      'disallow',
      "return { rules: { userAgent: '*', disallow: ['/admin/', '/new/'] } };",
    );
    await assertText(vscode.getLine('disallow'), /'\/new\/'\s*1\shit/);
    await assertText(vscode.report.locator('.warning'), /Since HEAD: would block 1 AhrefsBot hit/);
    await vscode.saveScreenshot('access-log-generator');
  });
});

describe('Replay Access Log on a large log', () => {
  const holder = useWorkbench(() => {
    const directory = createTempDirectory({ 'robots.txt': ROBOTS });
    // Five million lines are 1 GB.
    writeLog(join(directory, 'large.log'), generateLogLines(Number(process.env.LOG_LINE_COUNT ?? 3_000_000)));
    return Workbench.open(directory, 'robots.txt', WIDE_DARK_WINDOW);
  });

  it('shows progress, and can be cancelled', async () => {
    const { vscode } = holder;
    await replayFromExplorer(vscode, 'large.log');
    const notification = vscode.getNotification(/Reading the log.*\d+%/);
    await notification.getByRole('button', { name: 'Cancel' }).click();
    await notification.waitFor({ state: 'hidden' });
    await vscode.showHover('/cart/', 3, /Disallow/);
    assert.equal(await vscode.page.locator('.tab', { hasText: 'Crawler hits' }).count(), 0);
  });

  it('says that it approximates', async () => {
    const { vscode } = holder;
    await replayFromExplorer(vscode, 'large.log');
    await assertText(vscode.report.locator('main'), /rare ones were sampled/);
    await assertText(vscode.getLine('/cart/'), /≈[\d,]+\shits/);
    await vscode.saveScreenshot('access-log-large');
  });
});
