import { createTempDirectory } from '../../support/directories.ts';
import { assertText, useWorkbench, Workbench } from './workbench.ts';

const HUGO_SITE = {
  'hugo.toml': 'baseURL = "https://example.com/"\nenableRobotsTXT = true\n',
  'content/_index.md': '# Home\n',
  'layouts/robots.txt': `User-agent: *
{{- if hugo.IsProduction }}
Disallow: /drafts/
{{- else }}
Disallow: /
{{- end }}

Sitemap: {{ "sitemap.xml" | absURL }}
`,
};

const NEXT_SITE = {
  'package.json': '{ "dependencies": { "next": "*" } }',
  'app/robots.ts': "export default () => ({ rules: { userAgent: '*', disallow: '/drafts/' } });\n",
};

for (const [name, files] of Object.entries({
  'a Hugo template': HUGO_SITE,
  'a Next.js generator': NEXT_SITE,
})) {
  describe(`a workspace that has only ${name}, with no open editor`, () => {
    const editor = useWorkbench(() =>
      Workbench.open(createTempDirectory(files), undefined, {
        settings: { 'workbench.colorTheme': 'Dark Modern', 'typescript.validate.enable': false },
      }),
    );
    const getPreviewLine = (text) =>
      editor.vscode.page.locator('.monaco-editor[data-uri^="robots-txt-preview"] .view-line', {
        hasText: text,
      });

    it('tests a URL', async () => {
      const { vscode } = editor;
      await vscode.runCommand('Robots.txt: Test URL');
      await vscode.typeInQuickPick('/drafts/a');
      await assertText(vscode.getRow('Googlebot'), /blocked · Googlebot/);
      await vscode.closeQuickPick();
    });

    it('shows the preview', async () => {
      const { vscode } = editor;
      await vscode.runCommand('Robots.txt: Preview robots.txt');
      await getPreviewLine('/drafts/').waitFor();
      await vscode.saveScreenshot(`preview-${name.replace(/\W+/g, '-')}`);
    });
  });
}
