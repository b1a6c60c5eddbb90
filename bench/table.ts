export function formatNumber(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 3 });
}

export function formatMs(milliseconds: number): string {
  return `${formatNumber(milliseconds)} ms`;
}

/** The Ratio and Target cells. */
export function formatMinRatio(ratio: number, target: number): [string, string] {
  return [`${formatNumber(ratio)}x`, `≥ ${target}x${ratio < target ? ' MISSED' : ''}`];
}

/** The Ratio and Target cells. Without `target`, the second is empty. */
export function formatMaxRatio(ratio: number, target?: number): [string, string] {
  return [
    `${formatNumber(ratio)}x`,
    target === undefined ? '' : `≤ ${target}x${ratio > target ? ' MISSED' : ''}`,
  ];
}

/** Prints the head of a Markdown table, and returns the function that prints a row. */
export function printTableHead(title: string, ...columns: string[]): (...cells: string[]) => void {
  const printRow = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n### ${title}\n`);
  printRow(...columns);
  printRow(...columns.map((_, index) => (index === 0 ? '---' : '--:')));
  return printRow;
}
