import {
  CancellationError,
  ProgressLocation,
  Range,
  ThemeIcon,
  Uri,
  window,
  type CancellationToken,
  type QuickPick,
  type QuickPickItem,
} from 'vscode';
import { escapeNotificationText, quoteCodeSpans } from '../../common/plain-text.ts';
import type { Range as ServerRange } from '../../common/protocol.ts';

export { escapeNotificationText };

/** The protocol's code for a cancelled request. */
const REQUEST_CANCELLED = -32800;

/** Pickers draw theme icons without their colour. These stand out on light and dark alike, and differ in shape too. */
function createIcon(color: string, path: string): Uri {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="8" cy="8" r="7" fill="${color}"/><path d="${path}" fill="none" stroke="#fff" stroke-width="2"/></svg>`;
  return Uri.parse(`data:image/svg+xml;base64,${btoa(svg)}`);
}

export const ICONS = {
  allowed: createIcon('#2e9147', 'M4.5 8.2 7 10.5l4.5-5'),
  partial: createIcon('#b07d00', 'M4 8h2m1 0h2m1 0h2'),
  blocked: createIcon('#d83b3b', 'M5 5l6 6m0-6-6 6'),
  unknown: new ThemeIcon('question'),
} as const;

export function toRange({ start, end }: ServerRange): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

/** `line` counts from 1. */
export function getLineRange(line: number): Range {
  return new Range(line - 1, 0, line - 1, 0);
}

/** Quick picks render `$(name)` as an icon, and no Markdown. */
export function escapeQuickPickLabel(text: string): string {
  return quoteCodeSpans(text).replaceAll('$(', '\\$(');
}

export function createNoteItem(note: string): QuickPickItem {
  return { label: `$(warning) ${escapeQuickPickLabel(note)}` };
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showError(error: unknown): void {
  void window.showErrorMessage(escapeNotificationText(getErrorMessage(error)));
}

export function isCancellation(error: unknown): boolean {
  return (
    error instanceof CancellationError ||
    (error as { code?: unknown } | undefined)?.code === REQUEST_CANCELLED
  );
}

export async function withProgress<Result>(
  title: string,
  task: (token: CancellationToken) => Promise<Result>,
): Promise<Result> {
  return window.withProgress(
    { location: ProgressLocation.Notification, title: escapeNotificationText(title), cancellable: true },
    (_, token) => task(token),
  );
}

/** Shows a picker, and resolves with the chosen item once it is closed. */
export function showQuickPick<Item extends QuickPickItem>(
  picker: QuickPick<Item>,
): Promise<Item | undefined> {
  return new Promise((resolve) => {
    let chosen: Item | undefined;
    picker.onDidAccept(() => {
      [chosen] = picker.activeItems;
      picker.hide();
    });
    picker.onDidHide(() => {
      picker.dispose();
      resolve(chosen);
    });
    picker.show();
  });
}
