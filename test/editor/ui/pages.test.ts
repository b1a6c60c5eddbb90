import { createTempDirectory } from '../../support/directories.ts';
import { assertText, repeatUntilVisible, useWorkbench, Workbench } from './workbench.ts';

describe('a page of Next.js', () => {
  const editor = useWorkbench(() =>
    Workbench.open(
      createTempDirectory({
        'package.json': '{ "dependencies": { "next": "16" } }',
        'public/robots.txt': 'User-agent: *\nDisallow: /cart\n',
        'app/(shop)/thanks/page.js':
          'export const metadata = { robots: { googleBot: { noindex: true } } };\n',
      }),
      'app/(shop)/thanks/page.js',
    ),
  );

  it('fixes a dropped value, and then answers for each engine', async () => {
    const { vscode } = editor;
    const action = vscode.page.locator('.action-widget .monaco-list-row', { hasText: 'index: false' });
    await vscode.page.locator('.squiggly-error').waitFor();
    await vscode.keyboard.press('F8');
    await repeatUntilVisible(action, () => vscode.keyboard.press('Control+.'));
    await vscode.keyboard.press('Enter');
    await vscode.page.locator('.squiggly-error').waitFor({ state: 'detached' });
    await vscode.runCommand('Robots.txt: Test This Page');
    await assertText(vscode.getRow('not indexed · Google'), /index: false/);
    await vscode.getRow('may be indexed · Bing, Yandex and Apple').waitFor();
  });
});
