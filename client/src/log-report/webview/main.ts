import { getElement, createElement } from '../../report/webview/dom.ts';
import type { PanelMessage, RuleProposal, WebviewMessage } from '../messages.ts';

declare function acquireVsCodeApi(): { postMessage(message: WebviewMessage): void };

const host = acquireVsCodeApi();
const report = getElement('report');
let shownHtml = '';

function showReport({ view, labels }: Extract<PanelMessage, { type: 'report' }>): void {
  // Most edits change no count, and replacing the content would discard the focus and the selection.
  if (view.html === shownHtml) return;
  report.innerHTML = shownHtml = view.html;
  for (const [tableIndex, table] of report.querySelectorAll('table').entries()) {
    const proposals = view.proposals[tableIndex] ?? [];
    if (!proposals.some(Boolean)) continue;
    table.tHead?.rows[0]?.insertCell();
    for (const [rowIndex, proposal] of proposals.entries()) {
      const cell = table.tBodies[0]?.rows[rowIndex]?.insertCell();
      cell?.classList.add('action');
      if (proposal) cell?.append(createRuleButton(proposal, proposal.allow ? labels.allow : labels.block));
    }
  }
}

function createRuleButton(proposal: RuleProposal, label: string): HTMLElement {
  const button = createElement('button', '', label);
  button.ariaLabel = [label, proposal.crawler, ...proposal.patterns].filter(Boolean).join(' ');
  button.addEventListener('click', () => host.postMessage({ type: 'addRule', proposal }));
  return button;
}

window.addEventListener('message', ({ data: message }: MessageEvent<PanelMessage>) => {
  getElement('error').hidden = message.type !== 'error';
  // Counts for an earlier text would read as current.
  report.hidden = message.type === 'error';
  if (message.type === 'error') getElement('error').textContent = message.message;
  else showReport(message);
});
for (const type of ['verify', 'exportCsv', 'exportHtml'] as const)
  getElement(type).addEventListener('click', () => host.postMessage({ type }));
host.postMessage({ type: 'ready' });
