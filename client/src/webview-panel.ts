import { env, Uri, ViewColumn, window, type WebviewPanel } from 'vscode';

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * Opens a panel beside the editor. Its page may load only `media/NAME.css` and the bundle of
 * `client/src/NAME/webview/main.ts`.
 */
export function createWebviewPanel(
  extensionUri: Uri,
  name: string,
  title: string,
  body: string,
): WebviewPanel {
  const panel = window.createWebviewPanel(`robotsTxt.${name}`, title, ViewColumn.Beside, {
    enableScripts: true,
    enableForms: false,
    // Keeps the state and the scroll position while another tab is active.
    retainContextWhenHidden: true,
    localResourceRoots: ['dist', 'media'].map((directory) => Uri.joinPath(extensionUri, directory)),
  });
  const { webview } = panel;
  const getAssetUrl = (path: string): string =>
    escapeHtml(webview.asWebviewUri(Uri.joinPath(extensionUri, path)).toString());
  const nonce = crypto.randomUUID();
  webview.html = `<!doctype html>
<html lang="${escapeHtml(env.language)}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${escapeHtml(webview.cspSource)}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'">
<link rel="stylesheet" href="${getAssetUrl(`media/${name}.css`)}">
</head>
<body>
${body}
<script nonce="${nonce}" src="${getAssetUrl(`dist/webview/${name}.js`)}"></script>
</body>
</html>`;
  return panel;
}
