import { window, type Diagnostic, type Disposable, type Uri } from 'vscode';
import type { Middleware } from 'vscode-languageclient';
import { createCheckLink } from './check-links.ts';
import { hasTab, LIVE_SCHEME } from './documents.ts';

/** Links each diagnostic to the documentation of its check, and shows those of a fetched file only while it has a tab. */
export class DiagnosticsFilter implements Disposable {
  private readonly liveUpdates = new Map<string, () => void>();
  private readonly subscription = window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
    if (opened.length + closed.length > 0) for (const update of this.liveUpdates.values()) update();
  });

  readonly handleDiagnostics: Middleware['handleDiagnostics'] = (
    uri: Uri,
    diagnostics: Diagnostic[],
    next,
  ) => {
    for (const { code } of diagnostics)
      if (typeof code === 'object') code.target = createCheckLink(String(code.value));
    const isLive = uri.scheme === LIVE_SCHEME;
    const update = (): void => {
      next(uri, isLive && !hasTab(uri) ? [] : diagnostics);
    };
    if (isLive && diagnostics.length > 0) this.liveUpdates.set(uri.toString(), update);
    else this.liveUpdates.delete(uri.toString());
    update();
  };

  dispose(): void {
    this.subscription.dispose();
  }
}
