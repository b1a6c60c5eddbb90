import type { UrlListEvaluation } from '../messages.ts';
import { createElement, formatNumber, getElement, getVerdictName } from './dom.ts';

type Outcome = UrlListEvaluation['outcomes'][number];

const MAX_BAR_COUNT = 200;

/** One bar for each deciding rule. Its length is the number of URLs that the rule decides for some crawler. */
export class Breakdown {
  /** The outcome to which the table is filtered, as an index into the current evaluation. */
  selectedIndex: number | undefined;
  /** It is kept while no outcome matches it, as happens in the middle of an edit. */
  private selection: Outcome | undefined;
  private readonly container = getElement('breakdown');
  private readonly onSelect: () => void;

  constructor(onSelect: () => void) {
    this.onSelect = onSelect;
  }

  show(evaluation: UrlListEvaluation): void {
    const { outcomes, columns } = evaluation;
    this.selectedIndex = this.selection && findSameOutcome(outcomes, this.selection);
    this.selection = outcomes[this.selectedIndex ?? -1] ?? this.selection;
    const urlCounts = countUrls(evaluation);
    const outcomeSets = columns.map((column) => new Set(column.outcomes));
    const bars = outcomes
      .map((outcome, index) => ({ outcome, index, urlCount: urlCounts[index] ?? 0 }))
      .sort((a, b) => Number(a.outcome.allowed) - Number(b.outcome.allowed) || b.urlCount - a.urlCount)
      .slice(0, MAX_BAR_COUNT);
    const maxUrlCount = Math.max(...bars.map(({ urlCount }) => urlCount));
    const buttons = bars.map(({ outcome, index, urlCount }) => {
      const crawlers = columns
        .flatMap(({ label }, column) => (outcomeSets[column]?.has(index) ? label : []))
        .join(', ');
      const bar = createElement('span', 'bar');
      bar.style.width = `${(100 * urlCount) / maxUrlCount}%`;
      const button = createElement(
        'button',
        getVerdictName(outcome.allowed),
        createElement('span', 'reason', outcome.reason, createElement('small', '', crawlers)),
        createElement('span', 'number', formatNumber(urlCount)),
        createElement('span', '', bar),
      );
      button.addEventListener('click', () => this.toggleSelection(button, outcome, index));
      const ariaPressed = String(index === this.selectedIndex);
      return Object.assign(button, { title: `${outcome.reason}\n${crawlers}`, ariaPressed });
    });
    this.container.replaceChildren(...buttons);
  }

  private toggleSelection(button: HTMLElement, outcome: Outcome, index: number): void {
    const isSelected = index !== this.selectedIndex;
    [this.selection, this.selectedIndex] = isSelected ? [outcome, index] : [undefined, undefined];
    for (const other of this.container.children) other.ariaPressed = String(isSelected && other === button);
    this.onSelect();
  }
}

/** An edit moves a rule to another line, or changes its text on the same line. */
function findSameOutcome(outcomes: readonly Outcome[], { rule, line, reason }: Outcome): number | undefined {
  const getDistance = (other: Outcome): number => Math.abs((other.line ?? 0) - (line ?? 0));
  const [nearest] = outcomes
    .filter((other) => (rule === null ? other.reason === reason : other.rule === rule))
    .sort((a, b) => getDistance(a) - getDistance(b));
  const match = nearest ?? outcomes.find((other) => line !== null && other.line === line);
  return match && outcomes.indexOf(match);
}

function countUrls({ outcomes, columns }: UrlListEvaluation): number[] {
  const urlCounts = outcomes.map(() => 0);
  const lastUrlIndexes = outcomes.map(() => -1);
  for (let urlIndex = 0; urlIndex < (columns[0]?.outcomes.length ?? 0); urlIndex++) {
    for (const column of columns) {
      const index = column.outcomes[urlIndex] ?? 0;
      if (lastUrlIndexes[index] !== urlIndex) urlCounts[index] = (urlCounts[index] ?? 0) + 1;
      lastUrlIndexes[index] = urlIndex;
    }
  }
  return urlCounts;
}
