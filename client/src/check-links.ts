import { Uri, type ExtensionContext } from 'vscode';

export function getChecksUri({ extensionUri }: ExtensionContext): Uri {
  return Uri.joinPath(extensionUri, 'docs', 'checks.md');
}

/** A plain link would open the Markdown source, at its top. */
export function createCheckLink(id: string): Uri {
  return Uri.from({ scheme: 'command', path: 'robotsTxt.explainCheck', query: JSON.stringify([id]) });
}
