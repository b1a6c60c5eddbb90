import { l10n } from 'vscode';
import { escapeHtml } from '../webview-panel.ts';

/** The report without data. Users' text never passes through here: the script adds it as text nodes. */
export function createReportBody(hasReloadButton: boolean): string {
  const filter = escapeHtml(l10n.t('Filter URLs'));
  return `<div class="toolbar">
<h1 id="heading"></h1>
<button id="reload"${hasReloadButton ? '' : ' hidden'}>${escapeHtml(l10n.t('Fetch Again'))}</button>
<button id="crawlers">${escapeHtml(l10n.t('Crawlers…'))}</button>
<button id="export-csv">${escapeHtml(l10n.t('Export CSV…'))}</button>
<button id="export-html">${escapeHtml(l10n.t('Export HTML…'))}</button>
</div>
<p id="error" role="alert" hidden></p>
<ul id="notes"></ul>
<details open><summary>${escapeHtml(l10n.t('By deciding rule'))}</summary><div id="breakdown"></div></details>
<div class="toolbar">
<input id="filter" type="search" placeholder="${filter}" aria-label="${filter}">
<label><input id="blocked-only" type="checkbox"> ${escapeHtml(l10n.t('Blocked for'))}</label>
<select id="blocked-crawler" aria-label="${escapeHtml(l10n.t('Blocked for'))}"></select>
<span id="count" role="status"></span>
</div>
<div id="grid" role="grid" tabindex="0" aria-label="${escapeHtml(l10n.t('Verdicts by URL and crawler'))}">
<div id="head" role="row" aria-rowindex="1"></div><div id="rows" role="rowgroup"></div>
</div>`;
}
