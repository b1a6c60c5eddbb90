import type { ResultOf } from '../../../common/protocol.ts';

export type UrlListEvaluation = ResultOf<'evaluateUrls'>;
export type ExportFormat = 'csv' | 'html';

export interface ReportList {
  /** Names the list and the robots.txt. */
  readonly heading: string;
  readonly urls: readonly string[];
}

/** From the panel to its webview. `list` is sent only if it has changed, and always with its own evaluation. */
export type PanelMessage =
  | {
      readonly type: 'update';
      readonly list: ReportList | undefined;
      readonly evaluation: UrlListEvaluation;
      readonly labels: Labels;
    }
  | { readonly type: 'error'; readonly message: string };

export type WebviewMessage =
  | { readonly type: 'ready' | 'chooseCrawlers' | 'reload' }
  | { readonly type: 'reveal'; readonly urlIndex: number; readonly column: number }
  | {
      readonly type: 'export';
      readonly format: ExportFormat;
      /** The URLs that pass the filters. */
      readonly urlIndexes: readonly number[];
    };

/** Translated templates, since a webview has no access to `l10n`. */
export type Labels = Readonly<
  Record<
    'url' | 'allowed' | 'blocked' | 'unknown' | 'blockedCount' | 'shownCount' | 'line' | 'anyCrawler',
    string
  >
>;
