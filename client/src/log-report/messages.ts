import type { ResultOf } from '../../../common/protocol.ts';

type LogReportView = ResultOf<'getLogReport'>;

export type RuleProposal = NonNullable<LogReportView['proposals'][number][number]>;

/** The messages between the panel and its webview. */

export type PanelMessage =
  | {
      readonly type: 'report';
      readonly view: LogReportView;
      /** The webview has no access to the translations. */
      readonly labels: Readonly<Record<'allow' | 'block', string>>;
    }
  | { readonly type: 'error'; readonly message: string };

export type WebviewMessage =
  | { readonly type: 'ready' | 'verify' | 'exportCsv' | 'exportHtml' }
  | { readonly type: 'addRule'; readonly proposal: RuleProposal };
