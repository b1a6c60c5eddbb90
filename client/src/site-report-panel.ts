import { l10n, ViewColumn, window } from 'vscode';
import type { ResultOf } from '../../common/protocol.ts';
import { saveExport } from './save-export.ts';
import { showError } from './ui.ts';

type RenderedReport = ResultOf<'inspectUrl'>;

/** Makes the report follow the editor's theme. */
const THEME_STYLE = `
body { margin-top: 1rem; color: var(--vscode-foreground); --muted: var(--vscode-descriptionForeground); --line: var(--vscode-panel-border); --shade: var(--vscode-textCodeBlock-background); --tone: var(--vscode-foreground); }
html { color-scheme: normal; } code { color: inherit; }
.good { --tone: var(--vscode-charts-green); } .warning { --tone: var(--vscode-editorWarning-foreground); } .bad { --tone: var(--vscode-errorForeground); }
nav { display: flex; gap: .5rem; justify-content: end; }
button { padding: .3rem .7rem; border: 1px solid var(--vscode-button-border, transparent); border-radius: 2px; color: var(--vscode-button-foreground); background: var(--vscode-button-background); font: inherit; font-size: .85rem; cursor: pointer; }`;

/** Shows a finished report, with a button for each export format. `fileName` has no extension. */
export function showSiteReport(title: string, fileName: string, report: RenderedReport): void {
  const panel = window.createWebviewPanel('robotsTxt.siteReport', title, ViewColumn.Active, {
    enableScripts: true,
    enableFindWidget: true,
    localResourceRoots: [],
  });
  const nonce = crypto.randomUUID();
  const toolbar = `<style>${THEME_STYLE}</style>
<nav><button value="html">${l10n.t('Export as HTML')}</button><button value="markdown">${l10n.t('Export as Markdown')}</button></nav>
<script nonce="${nonce}">const api = acquireVsCodeApi(); for (const button of document.querySelectorAll('nav button')) button.onclick = () => api.postMessage(button.value);</script>`;
  // Both anchors precede all site text, which is escaped anyway.
  panel.webview.html = report.html
    .replace("default-src 'none';", `$& script-src 'nonce-${nonce}';`)
    .replace('<h1>', () => `${toolbar}<h1>`);
  panel.webview.onDidReceiveMessage((format: unknown) => {
    const [extension, text] = format === 'html' ? ['html', report.html] : ['md', report.markdown];
    saveExport(`${fileName}.${extension}`, undefined, () => ({
      text,
      formatConfirmation: (path) => l10n.t('Saved {0}.', path),
    })).catch(showError);
  });
}
